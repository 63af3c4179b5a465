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

/// Empty if the stickers can lie in more than `most` ways.
std::vector<std::vector<uint32_t>> list_successors(const std::vector<Effect>& moves,
                                                   const std::u16string& home, size_t most) {
  std::vector<std::vector<uint32_t>> successors(moves.size());
  std::vector<std::u16string> arrangements = {home};
  std::unordered_map<std::u16string, uint32_t> numbers = {{home, 0}};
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
  Successors columns =
      list_successors(effects, column_stickers, kMostCensusBits / static_cast<size_t>(row_count));
  for (Effect& effect : effects) effect = effect.inverse();
  Successors rows = list_successors(effects, row_stickers, kMostCensusBits);
  if (rows.empty() || columns.empty()) return nullptr;
  return std::unique_ptr<Census>(new Census(filter, std::move(rows), std::move(columns)));
}

Census::Census(const Filter& filter, Successors rows, Successors columns)
    : group_(filter.symmetries()),
      counts_(filter.moves()),
      rows_(std::move(rows)),
      columns_(std::move(columns)) {}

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
  for (const uint64_t bits : frontier_) effects += static_cast<uint64_t>(std::popcount(bits));
  sink.advance(1);
  sink.finish({0, counts_.exactly(length), effects});
}

}  // namespace twistbook
