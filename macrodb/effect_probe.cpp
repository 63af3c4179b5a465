#include "macrodb/effect_probe.h"

#include <algorithm>

namespace twistbook {
namespace {

/// Filtering so many takes about twice as long as one probe of the blocks.
constexpr size_t kPlacesInStretch = 4000;
/// With a word for each place, one probe in 5,000 passes wrongly. A large stock makes do with a
/// quarter of that memory, and one in 200.
constexpr uint64_t kProcessesOfLargeStock = 1000000;
constexpr size_t kPlacesInWordOfLargeStock = 4;
/// For its node in a map, and its list.
constexpr size_t kBytesBesideFilter = 128;

uint64_t hash_of_place(const Place& place) { return mix(place.family ^ place.spot); }

size_t word_for(uint64_t hash, size_t words) {
  return static_cast<size_t>(__uint128_t{hash} * words >> 64);
}

uint64_t bits_of(uint64_t hash) {
  const auto bit = [&](int shift) { return uint64_t{1} << ((hash >> shift) & 63); };
  return bit(0) | bit(6) | bit(12) | bit(18);
}

}  // namespace

EffectProbe::EffectProbe(ProcessTable& processes, std::shared_mutex& guard, size_t memory)
    : processes_(processes),
      guard_(guard),
      memory_left_(memory),
      by_pieces_(processes.puzzle().layout().pieces().size() + 1) {
  for (const Pile& pile : processes.reader().piles()) {
    for (size_t pieces = 0; pieces < by_pieces_.size() && pile.has_processes(); ++pieces) {
      if (pile.rows_with(pieces) == 0) continue;
      std::vector<Stock>& stocks = by_pieces_[pieces];
      if (stocks.empty() || !stocks.back().is_in(pile)) stocks.push_back({pile.shelf.length});
      stocks.back().processes += pile.rows_with(pieces);
    }
  }
}

int EffectProbe::longest_with(size_t pieces, uint64_t processes) const {
  int longest = -1;
  for (const Stock& stock : by_pieces_[pieces]) {
    if (stock.processes >= processes) longest = stock.length;
  }
  return longest;
}

bool EffectProbe::Stock::may_have(const Place& place) const {
  const auto stretch = stretches.upper_bound(place);
  if (stretch == stretches.end() || place < stretch->second.from) return true;
  const std::vector<uint64_t>& filter = stretch->second.filter;
  const uint64_t hash = hash_of_place(place);
  return (filter[word_for(hash, filter.size())] & bits_of(hash)) == bits_of(hash);
}

/// Where there are many, it brings `to` nearer.
std::vector<uint64_t> EffectProbe::hash_places(const Stock& stock, const Place& from, Place& to) {
  std::vector<const Pile*> piles;
  for (const Pile& pile : processes_.reader().piles()) {
    if (stock.is_in(pile) && pile.rows_with(from.pieces()) > 0) piles.push_back(&pile);
  }
  // The largest pile is the likeliest to say how far the others need be read.
  std::ranges::sort(piles, std::greater(),
                    [&](const Pile* pile) { return pile->rows_with(from.pieces()); });
  std::vector<uint64_t> hashes;
  for (const Pile* pile : piles) {
    const size_t most = hashes.size() + kPlacesInStretch;
    PileCursor cursor(processes_.reader(), *pile);
    for (cursor.seek(from); cursor.process().place < to;) {
      for (const Place& place : cursor.places_ahead()) {
        if (place < to) hashes.push_back(hash_of_place(place));
      }
      const Place past_block = cursor.places_ahead().back().next();
      if (hashes.size() >= most) to = std::min(to, past_block);
      if (past_block >= to) break;
      cursor.seek(past_block);
    }
  }
  return hashes;
}

/// Adds a stretch, from the start of the place's family or from where its filters end.
void EffectProbe::filter_towards(const Place& place, Stock& stock) {
  const auto next = stock.stretches.upper_bound(place);
  Place to =
      next != stock.stretches.end() ? next->second.from : Place::first_with(place.pieces() + 1);
  if (to <= place || memory_left_ == 0) return;
  Stretch stretch{{place.family, 0}, {}};
  if (next != stock.stretches.begin())
    stretch.from = std::max(stretch.from, std::prev(next)->first);

  const std::vector<uint64_t> hashes = hash_places(stock, stretch.from, to);
  const size_t in_word = stock.processes < kProcessesOfLargeStock ? 1 : kPlacesInWordOfLargeStock;
  const size_t words = hashes.size() / in_word + 1;
  stretch.filter.resize(words);
  for (const uint64_t hash : hashes) stretch.filter[word_for(hash, words)] |= bits_of(hash);
  memory_left_ -= std::min(memory_left_, words * sizeof(uint64_t) + kBytesBesideFilter);
  const std::unique_lock lock(stretches_guard_);
  stock.stretches.emplace(to, std::move(stretch));
}

void EffectProbe::find(const Effect& effect, size_t pieces, int shortest, int longest,
                       const MoveSet& moves, std::vector<Word>& found) {
  const auto is_in_range = [&](const Stock& stock) {
    return shortest <= stock.length && stock.length <= longest;
  };
  if (std::ranges::none_of(by_pieces_[pieces], is_in_range)) return;
  const Place place = processes_.codec().place_of(effect);
  std::shared_lock filtering(stretches_guard_);
  for (Stock& stock : by_pieces_[pieces]) {
    if (!is_in_range(stock) || !stock.may_have(place)) continue;
    filtering.unlock();
    {
      const std::unique_lock reading(guard_);
      processes_.library().database().transaction([&] {
        filter_towards(place, stock);
        if (!stock.may_have(place)) return;
        processes_.add_performing(
            effect, place, moves, [&](const Pile& pile) { return stock.is_in(pile); }, found);
      });
    }
    filtering.lock();
    // One move longer may cancel more, but no further.
    if (!found.empty()) longest = std::min(longest, stock.length + 1);
  }
}

}  // namespace twistbook
