// A process, and the columns of its row.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "puzzle/symmetry_group.h"

namespace twistbook {

/// One row of the library: a string that stands for all its rotated, mirrored and inverse images.
/// Processes sort as the table does.
struct Process {
  Key effect = 0;
  int64_t id = 0;
  int length = 0;  ///< in htm
  Word word;

  bool operator==(const Process& other) const { return word == other.word; }
  bool operator<(const Process& other) const {
    return std::tie(length, effect, id, word) <
           std::tie(other.length, other.effect, other.id, other.word);
  }
};

/// The columns that follow from a process's string.
struct ProcessColumns {
  std::string moves;
  int qtm = 0;
  int stm = 0;
  int64_t layers = 0;
  std::string rotation;
  std::vector<uint8_t> moved;
  uint64_t shape = 0;  ///< a hash, by which it is listed; the row does not hold it

  bool operator==(const ProcessColumns& other) const {
    return std::tie(moves, qtm, stm, layers, rotation, moved) ==
           std::tie(other.moves, other.qtm, other.stm, other.layers, other.rotation, other.moved);
  }
};

/// Turns strings into rows and back. Safe to share among threads.
class ProcessCodec {
 public:
  explicit ProcessCodec(const Puzzle& puzzle) : group_(SymmetryGroup::whole(puzzle)) {}

  const Puzzle& puzzle() const { return group_.puzzle(); }
  const SymmetryGroup& group() const { return group_; }

  /// Replays `word`, which may be any member of its class.
  Process process_of(const Word& word) const;
  /// The same for the least member.
  Process process_of_least(const Word& least) const;
  /// The same where the string has been replayed already.
  Process process_of_least(const Word& least, Key effect) const;
  int64_t id_of(const Word& word) const { return id_of_least(group_.least(word)); }
  /// Reuses the storage of `columns`.
  void describe(const Process& process, ProcessColumns& columns) const;
  /// Reads a string as it is stored: nothing unless it is canonical, and spelt with single spaces.
  std::optional<Word> read(std::string_view moves) const;

 private:
  int64_t id_of_least(const Word& least) const;

  SymmetryGroup group_;
};

}  // namespace twistbook
