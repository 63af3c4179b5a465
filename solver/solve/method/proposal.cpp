#include "solver/solve/method/proposal.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/budget.h"
#include "base/error.h"
#include "puzzle/group.h"
#include "search/listing/strings.h"
#include "solver/solve/method/method.h"

namespace twistbook {
namespace {

/// So that a stage's search takes seconds.
constexpr double kMostCasesInStage = 4000;
/// Like pieces are solved together, so that it does not matter which goes where, up to this many
/// cases.
constexpr double kMostCasesOfLikePieces = 50000;
/// On the megaminx it saves a fifth of the moves, and a solve still takes a fraction of a second.
constexpr int kProposedBeam = 100;

std::vector<PieceSet> like_pieces(const Layout& layout, const PieceSet& pieces) {
  std::map<size_t, PieceSet> by_look;
  for (const size_t piece : layout.members(pieces))
    by_look[layout.piece_of(layout.look_of(layout.pieces()[piece].first_sticker))].set(piece);
  std::vector<PieceSet> groups;
  groups.reserve(by_look.size());
  for (const auto& entry : by_look) groups.push_back(entry.second);
  return groups;
}

LayerSet layers_touching(const MoveSet& moves, const PieceSet& pieces) {
  const Puzzle& puzzle = moves.puzzle();
  LayerSet layers = 0;
  for (const MoveId move : moves.moves()) {
    if ((puzzle.layout().moved_by(puzzle.moves()[move].effect) & pieces).any())
      layers |= puzzle.layer_of(move);
  }
  return layers;
}

/// Builds a block, as people do: next come the pieces that leave the most layers free to turn. When
/// a layer must be given up, it is the one that lets the most pieces join the block.
std::vector<PieceSet> block_order(const MoveSet& moves, std::vector<PieceSet> waiting) {
  std::vector<std::pair<PieceSet, LayerSet>> left;
  left.reserve(waiting.size());
  for (const PieceSet& pieces : waiting) left.emplace_back(pieces, layers_touching(moves, pieces));
  waiting.clear();
  for (LayerSet blocked = 0; !left.empty();) {
    const auto cost = [&](const std::pair<PieceSet, LayerSet>& next) {
      const auto enclosed = std::ranges::count_if(
          left, [&](const auto& other) { return (other.second & ~(blocked | next.second)) == 0; });
      return std::pair(std::popcount(next.second & ~blocked),
                       std::popcount(next.second & ~blocked) == 0 ? 0 : -enclosed);
    };
    const auto best = std::ranges::min_element(left, {}, cost);
    blocked |= best->second;
    waiting.push_back(best->first);
    left.erase(best);
  }
  return waiting;
}

/// Cuts an order of pieces into stages, each as large as its table may be.
class Stager {
 public:
  Stager(const MoveSet& moves, const PieceSet& given)
      : layout_(moves.puzzle().layout()),
        goal_(Goal(layout_).with_home(given)),
        group_(Group(layout_.stickers(), moves.effects()).stabiliser(goal_)) {}

  void add(const PieceSet& pieces) {
    const Goal goal = goal_.with_solved(pieces);
    const std::optional<Group> group = stabiliser_within_limit(goal);
    const double cases =
        group ? std::round(static_cast<double>(group_.vast_order() / group->vast_order()))
              : HUGE_VAL;
    if (!group || (cases > kMostCasesOfLikePieces && pieces.count() > 1)) {
      for (const size_t piece : layout_.members(pieces)) add(PieceSet().set(piece));
      return;
    }
    if (cases > 1 && cases_ > 1 && cases_ * cases > kMostCasesInStage) end_stage();
    pieces_ |= pieces;
    cases_ *= cases;
    goal_ = goal;
    group_ = *group;
  }

  std::string finish() {
    end_stage();
    return text_;
  }

 private:
  std::optional<Group> stabiliser_within_limit(const Goal& goal) const {
    try {
      return group_.stabiliser(goal);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  void end_stage() {
    std::string names;
    for (const size_t piece : layout_.members(pieces_))
      names += (names.empty() ? "" : " ") + layout_.pieces()[piece].name;
    text_ += fmt::format("\n[[stage]]  # {1:.0f} cases\nname = \"{0}\"\nsolve = \"{0}\"\n", names,
                         cases_);
    pieces_.reset();
    cases_ = 1;
  }

  const Layout& layout_;
  Goal goal_;
  Group group_;
  PieceSet pieces_;
  double cases_ = 1;
  std::string text_;
};

}  // namespace

std::string propose_method(const Puzzle& puzzle, const Stop& stop) {
  const MoveSet moves = MoveSet::usual(puzzle);
  const PieceSet centres = moves.touched_centres();
  Stager stager(moves, centres);
  for (const PieceSet& pieces :
       block_order(moves, like_pieces(puzzle.layout(), moves.touched() & ~centres))) {
    if (stop.requested()) give_up("proposing a method", stop);
    stager.add(pieces);
  }
  return fmt::format(
      "# Proposed by twistbook. Stages may be renamed, reordered, split or joined: the next solve "
      "finds what "
      "they lack.\n"
      "name = \"{}\"\nstarter_depth = {}\ncompose = true\nbeam = {}\n{}",
      kProposedMethod, quick_depth(moves), kProposedBeam, stager.finish());
}

}  // namespace twistbook
