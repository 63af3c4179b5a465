#include "solver/lookup/browse.h"

#include <bit>

#include "base/text.h"
#include "macrodb/listing.h"
#include "puzzle/canonical.h"
#include "puzzle/moves.h"
#include "solver/solve/tables/method_index.h"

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

bool swaps_orbits(const Puzzle& puzzle) {
  const Layout& layout = puzzle.layout();
  return std::ranges::any_of(puzzle.symmetries(), [&](const Symmetry& symmetry) {
    return std::ranges::any_of(layout.pieces(), [&](const Piece& piece) {
      return layout.pieces()[layout.piece_of(symmetry.forward[piece.first_sticker])].orbit !=
             piece.orbit;
    });
  });
}

/// Tells whether any process of a shape could pass.
class ShapeTest {
 public:
  ShapeTest(const Puzzle& puzzle, const Browsing& browsing)
      : layout_(puzzle.layout()), browsing_(browsing) {
    PieceSet free = layout_.all_pieces() & ~browsing.kept;
    if (const auto& moves = browsing.moves) {
      most_layers_ = static_cast<size_t>(std::popcount(layers_of(puzzle, moves->moves())));
      most_quarters_ = quartered_layers(puzzle, moves->moves());
      free &= moves->touched();
    }
    most_pieces_ = free.count();
    if (free == layout_.all_pieces() || swaps_orbits(puzzle)) return;
    most_in_orbit_.resize(layout_.orbits().size());
    for (const size_t piece : layout_.members(free))
      ++most_in_orbit_[layout_.pieces()[piece].orbit];
  }

  bool may_pass(const ListedShape& shape) const {
    if (browsing_.pieces.value_or(shape.pieces) != shape.pieces ||
        browsing_.kinds.value_or(shape.kinds) != shape.kinds ||
        browsing_.cycles.value_or(shape.cycles) != shape.cycles || shape.layers > most_layers_ ||
        shape.quarters > most_quarters_ || shape.pieces > most_pieces_)
      return false;
    if (most_in_orbit_.empty()) return true;
    const Shape kinds(layout_, shape.kinds);
    for (size_t orbit = 0; orbit < most_in_orbit_.size(); ++orbit) {
      if (kinds.pieces_in(orbit) > most_in_orbit_[orbit]) return false;
    }
    return true;
  }

 private:
  const Layout& layout_;
  const Browsing& browsing_;
  size_t most_layers_ = kMaxLayers;
  size_t most_quarters_ = kMaxLayers;
  size_t most_pieces_;
  std::vector<size_t>
      most_in_orbit_;  ///< empty where an image could be in another orbit, or all may change
};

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
  const ShapeTest shapes(puzzle, browsing);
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
      return !shapes.may_pass(shape) ||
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
  if (stage && std::ranges::count(names, in_capitals(*stage), in_capitals) == 0)
    reject("method {} has no stage '{}': use one of {}", method.name, *stage, join(names, ", "));

  MethodIndex index(processes, method, stop);
  std::vector<Case> missing;
  std::set<const void*> seen;
  for (const Stage& one : method.stages) {
    if (stage && in_capitals(*stage) != in_capitals(one.name())) continue;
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
