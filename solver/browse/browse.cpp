#include "solver/browse/browse.h"

#include <bit>

#include "base/text.h"
#include "macrodb/listing.h"
#include "puzzle/canonical.h"
#include "solver/tables/method_index.h"

namespace twistbook {
namespace {

/// Tells which images of a string keep the pieces and use the moves.
class ImageTest {
 public:
  ImageTest(const Puzzle& puzzle, const Browsing& browsing)
      : puzzle_(puzzle), moves_(browsing.moves) {
    for (const Symmetry& symmetry : puzzle.symmetries())
      must_stay_.push_back(puzzle.layout().carry(browsing.kept, symmetry.backward));
  }

  /// `visit(symmetry)` returns whether to go on.
  template <class Visit>
  void for_each_passing(const Word& word, Visit visit) const {
    const PieceSet moved = puzzle_.layout().moved_by(puzzle_.effect_of(word));
    for (const Symmetry& symmetry : puzzle_.symmetries()) {
      const auto is_allowed = [&](MoveId move) {
        return !moves_ || moves_->contains(symmetry.turn_image[move]);
      };
      if ((moved & must_stay_[symmetry.number]).none() && std::ranges::all_of(word, is_allowed) &&
          !visit(symmetry))
        return;
    }
  }

 private:
  const Puzzle& puzzle_;
  const std::optional<MoveSet>& moves_;
  std::vector<PieceSet> must_stay_;
};

/// Whether any process of the shape could pass.
bool may_pass(const Puzzle& puzzle, const Browsing& browsing, const ListedShape& shape) {
  if (browsing.pieces.value_or(shape.pieces) != shape.pieces ||
      browsing.kinds.value_or(shape.kinds) != shape.kinds ||
      browsing.cycles.value_or(shape.cycles) != shape.cycles)
    return false;
  if (const auto& moves = browsing.moves) {
    LayerSet layers = 0;
    for (const MoveId move : moves->moves()) layers |= puzzle.layer_of(move);
    if (shape.layers > static_cast<size_t>(std::popcount(layers))) return false;
  }
  const Layout& layout = puzzle.layout();
  PieceSet free = layout.all_pieces() & ~browsing.kept;
  if (browsing.moves) free &= browsing.moves->touched();
  if (free == layout.all_pieces()) return true;
  if (shape.pieces > free.count()) return false;
  std::vector<size_t> free_in(layout.orbits().size());
  for (const size_t piece : layout.members(free)) ++free_in[layout.pieces()[piece].orbit];
  // A symmetry may swap two orbits, so only their sizes are compared.
  const bool swaps_orbits = std::ranges::any_of(puzzle.symmetries(), [&](const Symmetry& symmetry) {
    return std::ranges::any_of(layout.pieces(), [&](const Piece& piece) {
      return layout.pieces()[layout.piece_of(symmetry.forward[piece.first_sticker])].orbit !=
             piece.orbit;
    });
  });
  const Shape kinds(layout, shape.kinds);
  for (size_t orbit = 0; orbit < free_in.size() && !swaps_orbits; ++orbit) {
    if (kinds.pieces_in(orbit) > free_in[orbit]) return false;
  }
  return true;
}

}  // namespace

bool Browsing::admits(const Puzzle& puzzle, const Word& word) const {
  const Effect effect = puzzle.effect_of(word);
  const Shape shape(puzzle.layout(), effect);
  return pieces.value_or(shape.pieces()) == shape.pieces() &&
         kinds.value_or(shape.kinds()) == shape.kinds() &&
         cycles.value_or(shape.cycles()) == shape.cycles() &&
         (puzzle.layout().moved_by(effect) & kept).none() &&
         (!moves || moves->contains_all(word)) && puzzle.length_of(word, Metric::htm) <= longest;
}

std::vector<Word> browse(ProcessTable& processes, const Browsing& browsing, size_t wanted,
                         const Stop& stop) {
  const Puzzle& puzzle = processes.puzzle();
  const ImageTest test(puzzle, browsing);
  std::vector<Word> found;
  const auto take = [&](const Word& word) {
    test.for_each_passing(word, [&](const Symmetry& symmetry) {
      const Word image = canonical_image(puzzle, word, symmetry, false);
      if (!browsing.admits(puzzle, image)) return true;
      // The empty string is stored, but is no use to anyone.
      if (!image.empty() || browsing.id) found.push_back(image);
      return false;
    });
    return found.size() < wanted && !stop.requested();
  };
  Listings listings(processes);
  processes.library().database().transaction([&] {
    listings.for_each_shape([&](const ListedShape& shape) {
      if (shape.length > browsing.longest) return false;
      return !may_pass(puzzle, browsing, shape) ||
             listings.for_each_process(shape, browsing.after_batch, browsing.id, take);
    });
  });
  return found;
}

Word easiest_image(const Puzzle& puzzle, const Word& word, const Browsing& browsing,
                   const Hands& hands) {
  std::pair<int, Word> best = {hands.cost_of(word), word};
  ImageTest(puzzle, browsing).for_each_passing(word, [&](const Symmetry& symmetry) {
    for (const bool inverted : {false, true}) {
      const Word image = canonical_image(puzzle, word, symmetry, inverted);
      const int cost = hands.cost_of(image);
      if (cost < best.first && browsing.admits(puzzle, image)) best = {cost, image};
    }
    return true;
  });
  return best.second;
}

std::vector<Case> missing_cases(ProcessTable& processes, const Method& method,
                                const std::optional<std::string>& stage, const Stop& stop) {
  const Puzzle& puzzle = method.puzzle();
  std::vector<std::string> names;
  names.reserve(method.stages.size());
  for (const Stage& one : method.stages) names.push_back(one.name());
  if (stage && std::ranges::count(names, *stage) == 0)
    reject("method {} has no stage '{}': use one of {}", method.name, *stage, join(names, ", "));

  MethodIndex index(processes, method, stop);
  std::vector<Case> missing;
  std::set<const void*> seen;
  for (const Stage& one : method.stages) {
    if (stage.value_or(one.name()) != one.name()) continue;
    for (const Step& step : one.main_steps(puzzle.layout())) {
      if (index.summary_of(step).is_full() || !seen.insert(index.view_of(step).slot).second)
        continue;
      CaseSet set{step.name == one.name() ? one.name() : one.name() + ": " + step.name + ",",
                  step.before, step.after};
      list_cases(puzzle, set);
      std::ranges::copy_if(set.cases, std::back_inserter(missing), [&](const Case& each) {
        return index.strings_for(step, each.state).empty();
      });
    }
  }
  return missing;
}

}  // namespace twistbook
