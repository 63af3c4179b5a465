#include "macrodb/effect_probe.h"

namespace twistbook {
namespace {

/// With four bits set for each, about one probe in 200 passes wrongly.
constexpr uint64_t kPlacesInWord = 4;
/// Filtering so many takes about as long as one probe of the blocks.
constexpr uint64_t kRowsWorthProbe = 1500;
constexpr uint64_t kRowsFilteredAtOnce = 8000;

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
  Cursor cursor(processes_.reader(),
                [&](const Pile& pile) { return stock.is_in(pile) && pile.rows_with(pieces) > 0; });
  for (uint64_t count = 0; count < kRowsFilteredAtOnce; ++count) {
    cursor.seek(stock.filtered_to);
    if (cursor.is_done() || cursor.process().place.pieces() > pieces) {
      stock.is_filtered = true;
      return;
    }
    const uint64_t hash = hash_of_place(cursor.process().place);
    stock.word_for(hash) |= bits_of(hash);
    stock.filtered_to = cursor.process().place.next();
  }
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
