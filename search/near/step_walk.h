// A depth-first search under tables of distances, for the millions of short steps of a beam.
#pragma once

#include "search/near/step_bounds.h"

namespace twistbook {

/// Lists the strings of one length that reach a goal, but for those that reach it early. Unlike a
/// guided search it needs no setting up. `Bounds` is one of those in step_bounds.h.
template <class Bounds>
class StepWalk {
 public:
  /// Returns whether more are wanted.
  using Visit = std::function<bool(const Word&)>;

  StepWalk(const MoveSet& moves, const Goal& goal, Bounds bounds, const Visit& visit,
           const Stop& stop)
      : moves_(moves),
        puzzle_(moves.puzzle()),
        goal_(goal),
        bounds_(bounds),
        visit_(visit),
        stop_(stop) {}

  /// `undone` is the inverse of the state that `line` has led to. With `may_merge`, a first move
  /// that merges with one of the line's last is free.
  void run(const Effect& undone, int length, const Word& line, bool may_merge);

 private:
  using Position = typename Bounds::Position;

  // These two return whether more strings are wanted.
  bool take(const Position& from, MoveId move, Position& to, LayerSet barred, int left);
  bool branch(const Position& from, LayerSet barred, int length);
  bool has_arrived() const { return goal_.met_by(state_.then(puzzle_.effect_of(word_))); }

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  const Goal& goal_;
  Bounds bounds_;
  const Visit& visit_;
  const Stop& stop_;
  Effect state_ = Effect();
  Word word_;
  size_t branches_ = 0;
};

}  // namespace twistbook
