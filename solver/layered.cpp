#include "solver/layered.h"

#include <stdexcept>

#include "puzzle/error.h"
#include "puzzle/notation.h"
#include "search/filter.h"
#include "solver/borrowing.h"
#include "solver/holding.h"

namespace twistbook {
namespace {

/// One solve in progress.
class Attempt {
 public:
  Attempt(MethodIndex& index, const Effect& state)
      : index_(&index), puzzle_(&index.method().puzzle()), state_(state) {}

  void solve_stage(const Stage& stage) {
    solution_.stages.push_back({stage.name(), {}});
    if (stage.any_hold) state_ = as_held(*puzzle_, state_);
    if (!stage.whole.before.met_by(state_))
      reject("stage '{}' cannot take 'any_hold': that undoes the stages before it", stage.name());
    if (stage.borrowing) return borrow(stage);
    PieceSet done;
    for (std::vector<Stage::Choice> choices; !(choices = stage.choices(puzzle_->layout(), done)).empty();) {
      done = take_one_of(stage, choices);
    }
  }

  Solution& solution() { return solution_; }

 private:
  struct Offer {
    int cost;  ///< the length of the whole line with it, after cancellation
    Word word;

    bool operator<(const Offer& other) const {
      return std::tie(cost, word) < std::tie(other.cost, other.word);
    }
  };

  int cost_with(std::span<const MoveId> moves) const {
    Moves line = solution_.line;
    append_cancelling(*puzzle_, line, moves);
    return puzzle_->length_of(line, Metric::htm);
  }

  std::optional<Offer> cheapest(const Step& step) const {
    std::optional<Offer> best;
    for (const Word& word : index_->strings_for(step, state_)) {
      const Offer offer{cost_with(word), word};
      if (!best || offer < *best) best = offer;
    }
    return best;
  }

  void play(const SolvedStep& step) {
    if (step.moves.empty()) return;
    state_ = state_.then(puzzle_->effect_of(step.moves));
    append_cancelling(*puzzle_, solution_.line, step.moves);
    solution_.stages.back().steps.push_back(step);
  }

  void play(const std::string& name, const Word& word) {
    play({name, word.moves(), index_->codec().id_of(word)});
  }

  [[noreturn]] void report_missing(const Stage& stage) const {
    fail(ErrorKind::not_found,
         "the library has no strings for this case of stage '{}': run `twistbook search --method {}`",
         stage.name(), index_->method().name);
  }

  void borrow(const Stage& stage) {
    const Method& lent = stage.borrowing->method();
    const std::optional<Effect> projected = stage.borrowing->project(state_);
    if (!projected)
      reject("stage '{}' borrows from the {}, so its pieces must be gathered first", stage.name(),
             lent.puzzle().name());
    MethodIndex& lender = index_->lender_of(stage);
    const std::vector<Word> words =
        lender.strings_for(lent.stages.front().whole, as_held(lent.puzzle(), *projected));
    if (words.empty()) report_missing(stage);
    std::optional<SolvedStep> best;
    for (const Word& word : words) {
      const std::optional<Moves> own = stage.borrowing->translate(word, state_, stage.whole.after);
      if (!own || (best && cost_with(best->moves) <= cost_with(*own))) continue;
      best = {stage.name(), *own, word.empty() ? std::nullopt : std::optional(lender.codec().id_of(word))};
    }
    if (!best)
      reject("the borrowed strings do not finish stage '{}': see its 'moves' and 'finish'", stage.name());
    play(*best);
  }

  /// Returns the pieces that are then done.
  PieceSet take_one_of(const Stage& stage, const std::vector<Stage::Choice>& choices) {
    std::optional<Offer> best;
    const Stage::Choice* chosen = nullptr;
    for (const Stage::Choice& choice : choices) {
      const std::optional<Offer> offer = cheapest(choice.step);
      if (!offer || (best && !(*offer < *best))) continue;
      best = offer;
      chosen = &choice;
    }
    if (best) {
      play(chosen->step.name, best->word);
      return chosen->done;
    }
    for (const std::vector<Step>& route : stage.fallbacks) {
      if (try_route(route)) return stage.demand.pieces();
    }
    for (const Stage::Choice& choice : choices) {
      if (try_chain(choice.step)) return choice.done;
    }
    if (stage.wider && try_chain(*stage.wider)) return stage.demand.pieces();
    report_missing(stage);
  }

  bool try_route(const std::vector<Step>& route) {
    Attempt trial = *this;
    for (const Step& step : route) {
      const std::optional<Offer> offer = trial.cheapest(step);
      if (!offer) return false;
      trial.play(step.name, offer->word);
    }
    *this = std::move(trial);
    return true;
  }

  bool try_chain(const Step& step) {
    const std::optional<std::vector<Word>> chain = index_->chain_for(step, state_);
    if (!chain) return false;
    for (size_t i = 0; i < chain->size(); ++i)
      play(fmt::format("{}, {} of {}", step.name, i + 1, chain->size()), (*chain)[i]);
    return true;
  }

  MethodIndex* index_;
  const Puzzle* puzzle_;
  Effect state_;
  Solution solution_;
};

}  // namespace

Solution LayeredSolver::solve(const Effect& state) const {
  const Puzzle& puzzle = index_.method().puzzle();
  Attempt attempt(index_, starting_state(index_.method(), legality_, state));
  for (const Stage& stage : index_.method().stages) attempt.solve_stage(stage);
  if (!looks_solved(puzzle, state.then(puzzle.effect_of(attempt.solution().line))))
    throw std::logic_error("a solution does not replay");
  return std::move(attempt.solution());
}

Moves LayeredSolver::compose(const Effect& effect) const {
  const Puzzle& puzzle = index_.method().puzzle();
  std::optional<Moves> best;
  Filter::none(index_.method().moves).symmetries().for_each([&](const Symmetry& symmetry, bool inverted) {
    const Effect image = symmetry.image(effect);
    Moves line = solve(inverted ? image : image.inverse()).line;
    if (best && puzzle.length_of(line, Metric::htm) >= puzzle.length_of(*best, Metric::htm)) return;
    for (MoveId& move : line) move = puzzle.symmetries()[symmetry.inverse].turn_image[move];
    best = inverted ? invert(puzzle, line) : line;
  });
  Moves line = best.value_or(Moves{});
  const std::optional<Moves> rotation = puzzle.spell(puzzle.effect_of(line).inverse().then(effect));
  if (!rotation || puzzle.length_of(*rotation, Metric::htm) > 0)
    fail(ErrorKind::not_found, "the method cannot tell like pieces apart");
  line.insert(line.end(), rotation->begin(), rotation->end());
  return line;
}

}  // namespace twistbook
