// Ranks strings by ease.
#pragma once

#include "base/data_file.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// A model of what a string costs the fingers. Safe to share among threads.
class Hands {
 public:
  /// The puzzle's built-in model, changed by whatever `own` says.
  explicit Hands(const Puzzle& puzzle, const std::optional<DataFile>& own = {});

  int cost_of(std::span<const MoveId> moves) const;
  /// The same effect with wide turns, slices and rotations wherever those are cheaper. `turns` must
  /// be default moves.
  Moves respelt(std::span<const MoveId> turns) const;
  /// Sets of moves whose strings are often easy, though they are longer than the shortest.
  const std::vector<std::string>& also_try() const { return also_try_; }
  uint64_t hash() const { return hash_; }

 private:
  struct Wrist {
    LayerSet layers;
    int least;
    int most;
  };
  /// A turn in some hold: the default moves that it stands for, and the hold that it leaves.
  struct Spelling {
    MoveId typed;
    Moves turns;
    size_t hold;
  };

  void read(const DataFile& file);
  int cost_after(LayerSet last, MoveId move) const;
  int regrips(const Wrist& wrist, std::span<const MoveId> moves) const;

  const Puzzle& puzzle_;
  std::vector<std::optional<int>> listed_;  ///< by move
  std::vector<int> costs_;
  std::optional<int> other_;
  int regrip_ = 0;
  std::map<LayerSet, int> pairs_;
  std::vector<Wrist> wrists_;
  std::vector<std::string> also_try_;
  std::vector<std::vector<std::vector<Spelling>>> spellings_;  ///< [hold][first default move]
  uint64_t hash_ = 0;
};

}  // namespace twistbook
