#include "search/breadth_first/census.h"

#include <bit>
#include <unordered_map>

#include "base/parallel.h"
#include "puzzle/group.h"

namespace twistbook {
namespace {

/// Three tables of this many bits fit the least --memory.
constexpr size_t kMostCensusBits = size_t{1} << 25;
constexpr size_t kMostCensusMoves = size_t{1} << 18;

/// Adds to `arrangements`, which begins with home. Empty if there are more than `most`.
std::vector<std::vector<uint32_t>> list_successors(const std::vector<Effect>& moves,
                                                   std::vector<std::u16string>& arrangements,
                                                   size_t most) {
  std::vector<std::vector<uint32_t>> successors(moves.size());
  std::unordered_map<std::u16string, uint32_t> numbers = {{arrangements.front(), 0}};
  for (size_t done = 0; done < arrangements.size();
       ++done) {  // NOLINT(modernize-loop-convert): it grows
    if (arrangements.size() > std::min(most, kMostCensusMoves / moves.size())) return {};
    for (size_t move = 0; move < moves.size(); ++move) {
      std::u16string next = arrangements[done];
      for (char16_t& place : next) place = static_cast<char16_t>(moves[move][place]);
      const auto [entry, added] = numbers.try_emplace(next, arrangements.size());
      if (added) arrangements.push_back(next);
      successors[move].push_back(entry->second);
    }
  }
  return successors;
}

}  // namespace

std::unique_ptr<Census> Census::make(const Filter& filter) {
  const MoveSet& moves = filter.moves();
  std::vector<Effect> effects = moves.effects();
  const Group group(moves.puzzle().layout().stickers(), effects);
  if (moves.longest_move() > 1 || group.order() > kMostCensusBits) return nullptr;
  std::u16string row_stickers;
  std::u16string column_stickers;
  double row_count = 1;
  for (const auto& [sticker, places] : group.base()) {
    const bool in_row = row_count * row_count < group.order();
    (in_row ? row_stickers : column_stickers) += static_cast<char16_t>(sticker);
    row_count *= in_row ? static_cast<double>(places) : 1;
  }
  std::array<Arrangements, 2> arrangements = {{{row_stickers}, {column_stickers}}};
  Successors columns =
      list_successors(effects, arrangements[1], kMostCensusBits / static_cast<size_t>(row_count));
  for (Effect& effect : effects) effect = effect.inverse();
  Successors rows = list_successors(effects, arrangements[0], kMostCensusBits);
  if (rows.empty() || columns.empty()) return nullptr;
  return std::unique_ptr<Census>(
      new Census(filter, std::move(rows), std::move(columns), std::move(arrangements)));
}

Census::Census(const Filter& filter, Successors rows, Successors columns,
               std::array<Arrangements, 2> arrangements)
    : group_(filter.symmetries()),
      counts_(filter.moves()),
      rows_(std::move(rows)),
      columns_(std::move(columns)),
      arrangements_(std::move(arrangements)),
      generators_(filter.moves().effects()) {}

/// The one effect that takes the stickers of a row and a column to those places.
Effect Census::effect_at(size_t bit) const {
  const Layout& layout = group_.puzzle().layout();
  const size_t bits_in_row = 64 * words_in_row();
  const std::u16string homes = arrangements_[0].front() + arrangements_[1].front();
  const std::u16string places =
      arrangements_[0][bit / bits_in_row] + arrangements_[1][bit % bits_in_row];
  // Any permutation that does so is undone, as far as they show, by that effect's inverse.
  Effect like(layout.stickers());
  StickerMap labels(layout.stickers());
  for (size_t at = 0; at < homes.size(); ++at) {
    like.send(like.inverse()[places[at]], like[homes[at]]);
    like.send(homes[at], places[at]);
    labels.set(homes[at], at + 1);
  }
  const Group group(layout.stickers(), generators_);
  return group.solutions(Goal(layout).with_labels(labels), {like}).front().value_or(like).inverse();
}

std::vector<Effect> Census::farthest() const {
  std::vector<Effect> effects;
  effects.reserve(farthest_.size());
  for (const size_t bit : farthest_) effects.push_back(effect_at(bit));
  return effects;
}

void Census::advance() {
  const size_t width = words_in_row();
  std::vector<uint64_t> next(words());
  for_each_in_parallel(rows_[0].size(), [&](size_t row, size_t) {
    uint64_t* const target = &next[row * width];
    for (size_t move = 0; move < rows_.size(); ++move) {
      const uint64_t* const source = &frontier_[rows_[move][row] * width];
      const uint32_t* const successors = columns_[move].data();
      for (size_t word = 0; word < width; ++word) {
        for (uint64_t bits = source[word]; bits != 0; bits &= bits - 1) {
          const uint32_t column =
              successors[64 * word + static_cast<size_t>(std::countr_zero(bits))];
          target[column / 64] |= uint64_t{1} << column % 64;
        }
      }
    }
    for (size_t word = 0; word < width; ++word) {
      target[word] &= ~seen_[row * width + word];
      seen_[row * width + word] |= target[word];
    }
  });
  frontier_ = std::move(next);
  ++reached_;
}

void Census::run(int length, std::span<const uint64_t> /*units*/, Sink& sink, const Stop& stop) {
  if (reached_ < 0 || length < reached_) {
    seen_.assign(words(), 0);
    seen_[0] = 1;
    frontier_ = seen_;
    reached_ = 0;
  }
  while (reached_ < length && !stop.requested()) advance();
  if (reached_ < length) return;
  uint64_t effects = 0;
  std::vector<size_t> some;
  for (size_t word = 0; word < frontier_.size(); ++word) {
    const uint64_t bits = frontier_[word];
    effects += static_cast<uint64_t>(std::popcount(bits));
    if (bits != 0 && some.size() < kFarthestShown)
      some.push_back(64 * word + static_cast<size_t>(std::countr_zero(bits)));
  }
  if (!some.empty()) farthest_ = some;
  sink.advance(1);
  sink.finish({0, counts_.exactly(length), effects});
}

}  // namespace twistbook
