// A depth-first search under a pattern database, for the millions of short steps of a beam.
#pragma once

#include "search/near/distance_map.h"

namespace twistbook {

/// Lists the strings of one length that reach a goal, but for those that reach it early. Unlike a
/// guided search it needs no setting up, and its distances are exact.
class StepWalk {
 public:
  /// Returns whether more are wanted.
  using Visit = std::function<bool(const Word&)>;

  StepWalk(const MoveSet& moves, const Goal& goal, const DistanceMap& map, const Visit& visit,
           const Stop& stop)
      : moves_(moves),
        puzzle_(moves.puzzle()),
        goal_(goal),
        map_(map),
        visit_(visit),
        stop_(stop) {}

  /// `undone` is the inverse of the state that `line` has led to. With `may_merge`, a first move
  /// that merges with one of the line's last is free.
  void run(const Effect& undone, int length, const Word& line, bool may_merge);

 private:
  Effect undone_after(MoveId move, const Effect& undone) const {
    return puzzle_.moves()[puzzle_.inverse(move)].effect.then(undone);
  }
  // These two return whether more strings are wanted.
  bool take(MoveId move, const Effect& undone, LayerSet barred, int left);
  bool branch(const Effect& undone, LayerSet barred, int length);

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  const Goal& goal_;
  const DistanceMap& map_;
  const Visit& visit_;
  const Stop& stop_;
  Word word_;
  size_t branches_ = 0;
};

}  // namespace twistbook
