#include "solver/layered.h"

#include <stdexcept>

#include "puzzle/error.h"
#include "puzzle/notation.h"
#include "search/filter.h"

namespace twistbook {
namespace {

/// One solve in progress.
class Attempt {
 public:
  Attempt(MethodIndex& index, const Effect& state)
      : index_(&index), puzzle_(&index.method().puzzle()), state_(state) {}

  void solve_stage(const Stage& stage) {
    solution_.stages.push_back({stage.name(), {}});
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

  std::optional<Offer> cheapest(const Step& step) const {
    std::optional<Offer> best;
    for (const Word& word : index_->strings_for(step, state_)) {
      Moves line = solution_.line;
      append_cancelling(*puzzle_, line, word);
      const Offer offer{puzzle_->length_of(line, Metric::htm), word};
      if (!best || offer < *best) best = offer;
    }
    return best;
  }

  void play(const std::string& name, const Word& word) {
    if (word.empty()) return;
    state_ = state_.then(puzzle_->effect_of(word));
    append_cancelling(*puzzle_, solution_.line, word);
    solution_.stages.back().steps.push_back({name, word, index_->codec().id_of(word)});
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
    fail(ErrorKind::not_found,
         "the library has no strings for this case of stage '{}': run `twistbook search --method {}`",
         stage.name(), index_->method().name);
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

Effect as_held(const Puzzle& puzzle, const Effect& state) {
  const Symmetry* rotation = puzzle.net_rotation(state.inverse());
  if (rotation == nullptr) {
    fail(ErrorKind::impossible, "impossible: no way of holding the puzzle puts the {} like this",
         puzzle.layout().format_pieces(puzzle.spec().frame));
  }
  return rotation->forward.then(state);
}

Solution LayeredSolver::solve(const Effect& state) const {
  const Puzzle& puzzle = index_.method().puzzle();
  const Effect start = as_held(puzzle, state);
  legality_.require(start);
  Attempt attempt(index_, start);
  for (const Stage& stage : index_.method().stages) attempt.solve_stage(stage);
  if (!start.then(puzzle.effect_of(attempt.solution().line)).is_identity())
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
  return best.value_or(Moves{});
}

}  // namespace twistbook
