// Where a solve begins: how the puzzle is held, and how far the user's own moves have got.
#pragma once

#include "puzzle/legality.h"
#include "puzzle/moves.h"
#include "puzzle/respelling.h"
#include "solver/solve/method/plan.h"

namespace twistbook {

/// The state as one way of holding the puzzle sees it.
struct Start {
  const Symmetry* hold;
  Effect state;
  size_t point;
  Sides given = {};  ///< the user's moves that led there, as that hold names them
  size_t steps_done = 0;
  /// The rotation from that hold to how those moves leave the puzzle. Null if there are none.
  const Symmetry* grip = nullptr;
};

/// The ways in which a method may see a puzzle that is held anyhow.
class Viewer {
 public:
  struct View {
    Effect state;          ///< as the method names it
    const Symmetry* grip;  ///< the rotation from there to how the puzzle is held
  };

  explicit Viewer(const Method& method);

  /// There are several where the method's moves turn the centres. `held` has its colours renamed
  /// for one hold already.
  std::vector<View> views_of(const Effect& held) const;

 private:
  const Puzzle& puzzle_;
  std::vector<const Symmetry*> unseen_;  ///< the rotations that move nothing that is given
};

/// Where the user's moves lead from the start of a plan. Nothing if the method cannot go on from
/// there in that hold. `legality` is that of its moves.
std::optional<Start> start_after(const Plan& plan, const Legality& legality,
                                 const Respeller& respeller, const Start& start,
                                 const Sides& given);

}  // namespace twistbook
