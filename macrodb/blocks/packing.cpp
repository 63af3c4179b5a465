#include "macrodb/blocks/packing.h"

#include <algorithm>
#include <stdexcept>

namespace twistbook {

void multiply_and_add(BigNumber& number, uint64_t factor, uint64_t more) {
  for (uint64_t& part : number) {
    const __uint128_t product = __uint128_t{part} * factor + more;
    part = static_cast<uint64_t>(product);
    more = static_cast<uint64_t>(product >> 64);
  }
}

uint64_t divide(BigNumber& number, uint64_t divisor) {
  uint64_t remainder = 0;
  for (size_t at = number.size(); at-- > 0;) {
    if (remainder == 0 && number[at] == 0) continue;
    const __uint128_t part = __uint128_t{remainder} << 64 | number[at];
    number[at] = static_cast<uint64_t>(part / divisor);
    remainder = static_cast<uint64_t>(part) - number[at] * divisor;
  }
  return remainder;
}

Packing::Packing(const Puzzle& puzzle, size_t layers, const Moves& openings) : puzzle_(&puzzle) {
  const std::span turns = std::span(puzzle.moves()).first(puzzle.turn_count());
  for (const Move& move : turns) {
    if (move.layer >= layers) break;
    const auto own = std::ranges::equal_range(turns, move.layer, {}, &Move::layer);
    neighbours_.push_back(
        {static_cast<uint8_t>(own.begin() - turns.begin()), static_cast<uint8_t>(own.size())});
  }
  for (const Neighbours& own : neighbours_)
    radix_ = std::max<uint64_t>(radix_, neighbours_.size() - own.count);
  std::ranges::copy_if(openings, std::back_inserter(openings_),
                       [&](MoveId move) { return move < neighbours_.size(); });
  for (; digits_in_chunk_ < Word::kCapacity && chunk_ <= UINT64_MAX / radix_; ++digits_in_chunk_)
    chunk_ *= radix_;
}

// The first move is the lowest digit, and the length says where the string ends.
BigNumber Packing::pack(const Word& word) const {
  BigNumber number{};
  if (word.empty()) return number;
  for (size_t end = word.size(); end > 1;) {
    uint64_t digits = 0;
    uint64_t scale = 1;
    for (size_t count = 0; count < digits_in_chunk_ && end > 1; ++count, scale *= radix_) {
      const MoveId move = word[--end];
      const Neighbours barred = neighbours_[word[end - 1]];
      if (move >= barred.first && move < barred.first + barred.count)
        throw std::logic_error("a string to be stored is not canonical");
      digits = digits * radix_ + (move < barred.first ? move : uint64_t{move} - barred.count);
    }
    multiply_and_add(number, scale, digits);
  }
  const auto opening = std::ranges::find(openings_, word[0]);
  if (opening == openings_.end()) throw std::logic_error("a string to be stored is not the least");
  multiply_and_add(number, openings_.size(), static_cast<uint64_t>(opening - openings_.begin()));
  return number;
}

std::optional<Word> Packing::unpack(BigNumber number, int length) const {
  Word word;
  const auto append = [&](MoveId move) {
    word.push_back(move);
    length -= puzzle_->moves()[move].length[static_cast<size_t>(Metric::htm)];
  };
  if (length > 0 && !openings_.empty()) append(openings_[divide(number, openings_.size())]);
  uint64_t digits = 0;
  for (size_t left = 0; length > 0 && !word.empty(); --left, digits /= radix_) {
    if (left == 0) {
      digits = divide(number, chunk_);
      left = digits_in_chunk_;
    }
    const Neighbours barred = neighbours_[word.back()];
    const uint64_t digit = digits % radix_;
    const uint64_t move = digit < barred.first ? digit : digit + barred.count;
    if (move >= neighbours_.size() || word.size() == Word::kCapacity) return std::nullopt;
    append(static_cast<MoveId>(move));
  }
  if (length != 0 || digits != 0 || number != BigNumber{}) return std::nullopt;
  return word;
}

}  // namespace twistbook
