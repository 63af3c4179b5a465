#include "macrodb/effect_probe.h"

#include <algorithm>

namespace twistbook {
namespace {

/// With four bits set for each, about one probe in 200 passes wrongly.
constexpr uint64_t kPlacesInWord = 4;
/// Filtering so many takes about as long as one probe of the blocks.
constexpr uint64_t kRowsWorthProbe = 3000;
constexpr size_t kRowsFilteredAtOnce = 30000;
/// About as many misses as a core can have in flight.
constexpr size_t kHashesAhead = 16;

uint64_t hash_of_place(const Place& place) { return mix(place.family ^ place.spot); }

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
      std::deque<Stock>& stocks = by_pieces_[pieces];
      if (stocks.empty() || !stocks.back().is_in(pile))
        stocks.emplace_back().length = pile.shelf.length;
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

void EffectProbe::filter_some(Stock& stock, size_t pieces) {
  if (stock.filter.empty()) {
    const size_t words = stock.processes / kPlacesInWord + 1;
    if (++stock.probes * kRowsWorthProbe < stock.processes ||
        words * sizeof(uint64_t) > memory_left_)
      return;
    memory_left_ -= words * sizeof(uint64_t);
    stock.filter.resize(words);
    stock.filtered_to = Place::first_with(pieces);
  }
  std::vector<const Pile*> piles;
  for (const Pile& pile : processes_.reader().piles()) {
    if (stock.is_in(pile) && pile.rows_with(pieces) > 0) piles.push_back(&pile);
  }
  // The largest pile says how far this step goes.
  std::ranges::sort(piles, std::greater(),
                    [&](const Pile* pile) { return pile->rows_with(pieces); });
  const Place end = Place::first_with(pieces + 1);
  Place to = end;
  std::vector<uint64_t> hashes;
  for (const Pile* pile : piles) {
    const size_t most = hashes.size() + kRowsFilteredAtOnce;
    PileCursor cursor(processes_.reader(), *pile);
    for (cursor.seek(stock.filtered_to); cursor.process().place < to;) {
      for (const Place& place : cursor.places_ahead()) {
        if (place < to) hashes.push_back(hash_of_place(place));
      }
      cursor.seek(cursor.places_ahead().back().next());
      if (hashes.size() >= most) to = std::min(to, cursor.process().place);
    }
  }
  for (size_t at = 0; at < hashes.size(); ++at) {
    __builtin_prefetch(&stock.word_for(hashes[std::min(at + kHashesAhead, hashes.size() - 1)]));
    stock.word_for(hashes[at]) |= bits_of(hashes[at]);
  }
  stock.filtered_to = to;
  stock.is_filtered = to == end;
}

void EffectProbe::find(const Effect& effect, size_t pieces, int shortest, int longest,
                       const MoveSet& moves, std::vector<Word>& found) {
  std::optional<Place> place;
  for (Stock& stock : by_pieces_[pieces]) {
    if (stock.length > longest) return;
    if (stock.length < shortest) continue;
    if (!place) place = processes_.codec().place_of(effect);
    const uint64_t hash = hash_of_place(*place);
    if (stock.is_filtered && (stock.word_for(hash) & bits_of(hash)) != bits_of(hash)) continue;
    const std::unique_lock lock(guard_);
    processes_.library().database().transaction([&] {
      processes_.add_performing(
          effect, *place, moves, [&](const Pile& pile) { return stock.is_in(pile); }, found);
      if (!stock.is_filtered) filter_some(stock, pieces);
    });
    // One move longer may cancel more, but no further.
    if (!found.empty()) longest = std::min(longest, stock.length + 1);
  }
}

}  // namespace twistbook
