#include "solver/lookup/browse.h"

#include "base/text.h"
#include "puzzle/canonical.h"
#include "puzzle/group.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// Asking the group about an effect takes as long as trying so many strings.
constexpr size_t kStringsWorthGroupTest = 16;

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
    std::optional<PieceSet> moved;
    for (const Symmetry& symmetry : puzzle_.symmetries()) {
      const auto is_allowed = [&](MoveId move) {
        return !moves_ || moves_->contains(symmetry.turn_image[move]);
      };
      if (!std::ranges::all_of(word, is_allowed)) continue;
      if (!moved) moved = puzzle_.layout().moved_by(puzzle_.effect_of(word));
      if ((*moved & must_stay_[symmetry.number]).none() && !visit(symmetry)) return;
    }
  }

  /// Whether any string of the moves could do what an image of this one does.
  bool may_pass_otherwise(const Word& word) {
    if (!moves_) return true;
    if (!group_) group_.emplace(puzzle_.layout().stickers(), moves_->effects());
    const Effect effect = puzzle_.effect_of(word);
    const PieceSet moved = puzzle_.layout().moved_by(effect);
    return std::ranges::any_of(puzzle_.symmetries(), [&](const Symmetry& symmetry) {
      return (moved & must_stay_[symmetry.number]).none() &&
             group_->contains(symmetry.image(effect));
    });
  }

 private:
  const Puzzle& puzzle_;
  const std::optional<MoveSet>& moves_;
  std::optional<Group> group_;  ///< of those moves, once it is needed
  std::vector<PieceSet> must_stay_;
};

Selection selection_for(const ProcessCodec& codec, const Browsing& browsing) {
  const Layout& layout = codec.puzzle().layout();
  Selection selection{.first_era = browsing.first_era};
  PieceSet kept = browsing.kept;
  if (const auto& moves = browsing.moves) {
    selection.moves = codec.shelf_of(moves->moves());
    kept |= layout.all_pieces() & ~moves->touched();
  }
  selection.keep_one_of(codec.puzzle(), {kept});
  if (browsing.pieces) selection.change_between(*browsing.pieces, *browsing.pieces);
  if (browsing.kinds) selection.have_kinds(Shape(layout, *browsing.kinds));
  if (browsing.cycles) selection.have_cycles(Shape(layout, *browsing.cycles));
  return selection;
}

}  // namespace

bool Browsing::admits(const Puzzle& puzzle, const Effect& effect) const {
  const PieceSet moved = puzzle.layout().moved_by(effect);
  return (moved & kept).none() && (!pieces || pieces == moved.count()) &&
         (!kinds || kinds == Shape(puzzle.layout(), effect).kinds()) &&
         (!cycles || cycles == Shape(puzzle.layout(), effect).cycles());
}

bool Browsing::admits(const Puzzle& puzzle, const Word& word) const {
  return (!moves || moves->contains_all(word)) && puzzle.length_of(word, Metric::htm) <= longest &&
         admits(puzzle, puzzle.effect_of(word));
}

std::vector<Word> browse(ProcessTable& processes, const Browsing& browsing, size_t wanted,
                         const Stop& stop) {
  const Puzzle& puzzle = processes.puzzle();
  ImageTest test(puzzle, browsing);
  std::vector<Word> found;
  const auto take = [&](const Word& word) {
    test.for_each_passing(word, [&](const Symmetry& symmetry) {
      const Word image = canonical_image(puzzle, word, symmetry, false);
      if (!browsing.admits(puzzle, image)) return true;
      // The empty string is stored, but is no use to anyone.
      if (!image.empty() || browsing.only) found.push_back(image);
      return false;
    });
  };
  if (browsing.only) {
    if (processes.holds(*browsing.only, browsing.first_era)) take(*browsing.only);
    return found;
  }
  Selection selection = selection_for(processes.codec(), browsing);
  processes.library().database().transaction([&] {
    for (const auto& entry : processes.by_length()) {
      selection.length = entry.first;
      if (selection.length > browsing.longest) return;
      Place place;
      size_t tried = 0;
      for (Scan scan(processes.reader(), selection); scan.next();) {
        take(scan.word());
        if (found.size() == wanted || stop.requested()) return;
        if (std::exchange(place, scan.process().place) != scan.process().place) tried = 0;
        if (++tried == kStringsWorthGroupTest && !test.may_pass_otherwise(scan.word()))
          scan.skip_place();
      }
    }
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

std::vector<const Stage*> stages_called(const Method& method,
                                        const std::optional<std::string>& name) {
  std::vector<std::string> names;
  std::vector<const Stage*> stages;
  for (const Stage& stage : method.stages) {
    names.push_back(stage.name());
    if (!name || in_capitals(*name) == in_capitals(stage.name())) stages.push_back(&stage);
  }
  if (name && stages.empty())
    reject("method {} has no stage '{}': use one of {}", method.name, *name, join(names, ", "));
  return stages;
}

std::vector<Case> missing_cases(MethodIndex& index, const std::vector<const Stage*>& stages) {
  const Puzzle& puzzle = index.method().puzzle();
  std::vector<Case> missing;
  std::set<const void*> seen;
  for (const Stage* stage : stages) {
    const std::string name = stage->name();
    for (const Step& step : stage->main_steps(puzzle.layout())) {
      if (index.summary_of(step).is_full() || !seen.insert(index.view_of(step).slot).second)
        continue;
      CaseSet set{step.name == name ? name : name + ": " + step.name + ",", step.before,
                  step.after};
      list_cases(puzzle, set);
      std::ranges::copy_if(set.cases, std::back_inserter(missing), [&](const Case& each) {
        return index.strings_for(step, each.state).empty();
      });
    }
  }
  return missing;
}

}  // namespace twistbook
