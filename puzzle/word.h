// Short strings, held without an allocation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace twistbook {

/// Indexes `Puzzle::moves()`. Moves are numbered layer by layer, turns before rotations.
using MoveId = uint8_t;

/// A string as people type it: any length, any order, rotations allowed.
using Moves = std::vector<MoveId>;

/// One bit for each layer.
using LayerSet = uint64_t;

/// A string of turns short enough to search for and to store. Words sort by size, then by their
/// moves.
class Word {
 public:
  /// With its size, a word fills five machine words.
  static constexpr size_t kCapacity = 39;

  /// There must be no more moves than fit.
  static Word of(std::span<const MoveId> moves) {
    Word word;
    word.bytes_[0] = static_cast<uint8_t>(moves.size());
    std::copy_n(moves.data(), std::min(moves.size(), kCapacity), &word.bytes_[1]);
    return word;
  }

  size_t size() const { return bytes_[0]; }
  bool empty() const { return size() == 0; }
  MoveId operator[](size_t at) const { return bytes_[at + 1]; }
  MoveId back() const { return bytes_[size()]; }
  const MoveId* data() const { return &bytes_[1]; }
  const MoveId* begin() const { return data(); }
  const MoveId* end() const { return data() + size(); }

  void push_back(MoveId move) { bytes_[++bytes_[0]] = move; }
  void replace(size_t at, MoveId move) { bytes_[at + 1] = move; }
  void pop_back() { bytes_[bytes_[0]--] = 0; }
  void append(const Word& more) {
    const size_t first = size() + 1;
    const size_t count = more.size();
    bytes_[0] = static_cast<uint8_t>(first - 1 + count);
    // Copying the zeros too makes it one move of a fixed size.
    if (count <= 16 && first + 16 <= bytes_.size()) {
      std::memcpy(&bytes_[first], more.data(), 16);
    } else {
      std::copy_n(more.data(), count, bytes_.data() + first);
    }
  }
  void insert(size_t at, MoveId move) {
    for (size_t place = at; place < size(); ++place) std::swap(move, bytes_[place + 1]);
    push_back(move);
  }
  Moves moves() const { return {begin(), end()}; }

  bool operator==(const Word& other) const {
    return std::memcmp(&bytes_, &other.bytes_, sizeof bytes_) == 0;
  }
  bool operator<(const Word& other) const {
    return std::memcmp(&bytes_, &other.bytes_, sizeof bytes_) < 0;
  }

 private:
  // The size, then the moves, then zeros: so one memcmp compares two words.
  std::array<uint8_t, kCapacity + 1> bytes_{};
};

}  // namespace twistbook
