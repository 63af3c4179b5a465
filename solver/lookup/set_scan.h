// Goes through a library for the strings that solve a set's cases.
#pragma once

#include "macrodb/process_table.h"
#include "solver/cases/case_set.h"

namespace twistbook {

class SetScan {
 public:
  /// It gives strings of `moves` whose effects `admits` accepts.
  SetScan(ProcessTable& processes, const MoveSet& moves, const CaseSet& set, const CaseIndex& index,
          std::function<bool(const Effect&)> admits);

  /// Gives each image of a process of this length that solves a case. Returns whether it finished.
  bool read(int length, const std::function<void(const Word&)>& take, const Stop& stop);
  /// This case wants no more.
  void leave_out(size_t which) { is_left_out_[which] = true; }

 private:
  bool take_images(const Word& word, const std::function<void(const Word&)>& take) const;

  ProcessTable& processes_;
  const MoveSet& moves_;
  const CaseIndex& index_;
  std::function<bool(const Effect&)> admits_;
  std::vector<bool> is_left_out_;  ///< by case
  Selection selection_;
  /// For each symmetry, the pieces that a process must leave alone for its image to be of use.
  std::vector<PieceSet> needs_unmoved_;
  /// Of an exact set: where each case's strings are filed, in order.
  std::vector<std::pair<Place, size_t>> places_;
};

}  // namespace twistbook
