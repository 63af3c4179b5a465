// Some hundreds of processes, in order, packed to fill one page of the file.
#pragma once

#include <cstring>

#include "macrodb/blocks/process.h"

namespace twistbook {

/// With the other columns of its row, a block then needs no overflow page.
constexpr size_t kBlockBytes = 8080;

/// What a block says of itself, so that a misplaced one is noticed, and a stray one can be read.
struct BlockLabel {
  int64_t pile = 0;
  uint32_t number = 0;  ///< within its pile
  Shelf shelf = {};
  Image image = Image::least;

  /// Of its row in the file.
  int64_t id() const { return pile << 32 | number; }
  bool operator==(const BlockLabel&) const = default;
};

/// Bytes that sort as the processes of one shelf do, for SQLite to find a block by.
std::string sort_key(const Place& place, const BigNumber& string);

class BlockWriter {
 public:
  bool empty() const { return rows_.empty(); }
  const Process& first() const { return rows_.front(); }
  /// Each must come after the last. Returns false, and leaves it out, if the block is full.
  bool try_adding(const Process& process);
  /// Gives the sealed block, and starts another.
  std::string take(const BlockLabel& label, Key puzzle);

 private:
  void close_place();

  std::vector<Process> rows_;
  std::vector<uint32_t> eras_;
  size_t width_ = 1;
  std::string places_;
  size_t place_count_ = 0;
  size_t rows_placed_ = 0;
};

class Block {
 public:
  /// Nothing unless it is a sound block of that puzzle.
  static std::optional<Block> read(std::string bytes, Key puzzle);

  const BlockLabel& label() const { return label_; }
  size_t size() const { return ends_.back(); }
  /// In order, and each once.
  const std::vector<Place>& places() const { return places_; }
  /// For each place, the first row that is past it.
  const std::vector<uint16_t>& ends() const { return ends_; }
  /// The row must be at that place.
  Process row(size_t place, size_t row) const;
  Process first() const { return row(0, 0); }
  Process last() const { return row(places_.size() - 1, size() - 1); }
  std::vector<Process> rows() const;

  /// Of a row's string, by which strings sort first.
  uint64_t lowest_bits(size_t row) const {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes_[strings_at_ + row * width_], sizeof bits);
    return width_ < sizeof bits ? bits & ((uint64_t{1} << (8 * width_)) - 1) : bits;
  }

 private:
  size_t era_number(size_t row) const;

  BlockLabel label_;
  std::string bytes_;  ///< with room to read a machine word at any row
  std::vector<Place> places_;
  std::vector<uint16_t> ends_;
  std::vector<uint32_t> eras_;
  size_t width_ = 0;
  size_t eras_at_ = 0;
  size_t strings_at_ = 0;
};

}  // namespace twistbook
