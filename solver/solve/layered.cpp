#include "solver/solve/layered.h"

#include <stdexcept>

#include "base/error.h"
#include "notation/move_text.h"
#include "search/filter.h"
#include "solver/method/borrowing.h"
#include "solver/method/holding.h"

namespace twistbook {

/// One solve in progress, in one hold.
class LayeredSolver::Attempt {
 public:
  Attempt(const LayeredSolver& solver, const Symmetry& hold, const Effect& state)
      : solver_(&solver),
        index_(&solver.index_),
        puzzle_(&index_->method().puzzle()),
        hold_(&hold),
        state_(state),
        at_(solver.plan_.start()) {}

  /// Solves, and adds itself to `finished`, as does any other attempt that branches from it.
  void finish(std::vector<Attempt>& finished) {
    const Method& method = index_->method();
    while (at_ != Plan::kEnd) {
      point_ = &solver_->plan_.points()[at_];
      const Stage& stage = *point_->stage;
      if (point_->starts_stage) begin(stage);
      const std::optional<Offer> best = stage.borrowing ? std::nullopt : cheapest_link(nullptr);
      if (best && point_->starts_stage && method.runner_up == &stage - method.stages.data())
        branch(best->link, finished);
      best ? take(*best) : make_do(stage);
    }
    finished.push_back(std::move(*this));
  }

  int length() const { return puzzle_->length_of(line_, Metric::htm); }
  Moves hold() const { return hold_->notation.value_or(Moves{}); }

  Solution present() const {
    Solution solution{image_of(puzzle_->symmetries()[hold_->inverse], line_), hold(), {}};
    auto played = played_.begin();
    for (const Stage& stage : index_->method().stages) {
      const size_t first = solution.stages.size();
      for (; played != played_.end() && played->point->stage == &stage; ++played) {
        if (solution.stages.size() == first || solution.stages.back().name != played->point->name)
          solution.stages.push_back({played->point->name, {}});
        if (played->step.moves.empty()) continue;
        SolvedStep& step = solution.stages.back().steps.emplace_back(played->step);
        if (!played->borrowed) step.process = index_->codec().id_of(Word::of(step.moves));
      }
      if (solution.stages.size() == first) solution.stages.push_back({stage.name(), {}});
    }
    return solution;
  }

 private:
  struct Offer {
    int cost;  ///< how much longer it makes the line, after cancellation
    Word word;
    const Plan::Link* link;

    bool operator<(const Offer& other) const {
      return std::tie(cost, word) < std::tie(other.cost, other.word);
    }
  };
  struct Played {
    const Plan::Point* point;
    SolvedStep step;
    bool borrowed;
  };

  void begin(const Stage& stage) {
    if (!stage.any_hold) return;
    state_ = as_held(*puzzle_, state_);
    if (!stage.whole.before.met_by(state_))
      reject("stage '{}' cannot take 'any_hold': that undoes the stages before it", stage.name());
  }

  int cost_with(std::span<const MoveId> moves) const { return added_length(*puzzle_, line_, moves); }

  void consider(const MethodIndex::View& view, const Effect& undone, const Plan::Link* link,
                std::optional<Offer>& best) const {
    for (const Word& stored : index_->stored_for(view, undone)) {
      const Word word = index_->carry_back(view, stored);
      const Offer offer{cost_with(word), word, link};
      if (!best || offer < *best) best = offer;
    }
  }

  std::optional<Offer> cheapest_link(const Plan::Link* except) const {
    const Effect undone = state_.inverse();
    std::optional<Offer> best;
    for (const Plan::Link& link : point_->links) {
      if (&link != except) consider(solver_->view_of(link), undone, &link, best);
    }
    return best;
  }

  void play(const SolvedStep& step, bool borrowed = false) {
    state_ = state_.then(puzzle_->effect_of(step.moves));
    append_cancelling(*puzzle_, line_, step.moves);
    played_.push_back({point_, step, borrowed});
  }

  void play(const Step& step, const Word& word) {
    play({step.name, word.moves(), {}});
    if (!step.after.met_by(state_)) index_->report_wrong_string();
  }

  void take(const Offer& offer) {
    play(offer.link->step, offer.word);
    at_ = offer.link->to;
  }

  void branch(const Plan::Link* taken, std::vector<Attempt>& finished) const {
    const std::optional<Offer> second = cheapest_link(taken);
    if (!second) return;
    Attempt other = *this;
    other.take(*second);
    other.finish(finished);
  }

  [[noreturn]] void report_missing(const Stage& stage) const {
    fail(ErrorKind::not_found,
         "the library has no strings for this case of stage '{}': run `twistbook search --method {}` for "
         "this puzzle",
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
    play(*best, true);
  }

  /// Goes on where no step has a stored string of its own.
  void make_do(const Stage& stage) {
    at_ = solver_->plan_.after_stage(at_);
    if (stage.borrowing) return borrow(stage);
    if (std::ranges::any_of(stage.fallbacks,
                            [&](const std::vector<Step>& route) { return try_route(route); }))
      return;
    for (const Plan::Link& link : point_->links) {
      if (!try_chain(link.step)) continue;
      at_ = link.to;
      return;
    }
    if (!stage.wider || !try_chain(*stage.wider)) report_missing(stage);
  }

  bool try_route(const std::vector<Step>& route) {
    Attempt trial = *this;
    for (const Step& step : route) {
      if (!trial.try_step(step)) return false;
    }
    *this = std::move(trial);
    return true;
  }

  bool try_step(const Step& step) {
    std::optional<Offer> offer;
    consider(index_->view_of(step), state_.inverse(), nullptr, offer);
    if (offer) play(step, offer->word);
    return offer.has_value();
  }

  bool try_chain(const Step& step) {
    const std::vector<Word> chain = index_->chain_for(step, state_).value_or(std::vector<Word>());
    for (size_t i = 0; i < chain.size(); ++i)
      play({fmt::format("{}, {} of {}", step.name, i + 1, chain.size()), chain[i].moves(), {}});
    return !chain.empty();
  }

  const LayeredSolver* solver_;
  MethodIndex* index_;
  const Puzzle* puzzle_;
  const Symmetry* hold_;
  Effect state_;
  size_t at_;
  const Plan::Point* point_ = nullptr;
  Moves line_;
  std::vector<Played> played_;
};

LayeredSolver::LayeredSolver(MethodIndex& index, Legality legality, const std::string& faces)
    : index_(index),
      legality_(std::move(legality)),
      plan_(index.method()),
      views_(plan_.links().size()),
      faces_(faces),
      holds_(plan_.holds(faces)) {
  for (const Plan::Point& point : plan_.points()) {
    if (point.stage->borrowing) continue;
    for (const Plan::Link& link : point.links) views_[link.number] = &index.view_of(link.step);
    if (const auto& shortcut = point.shortcut) views_[shortcut->number] = &index.view_of(shortcut->step);
  }
}

std::vector<std::pair<const Symmetry*, Effect>> LayeredSolver::starts(
    const Effect& state, const std::vector<const Symmetry*>& holds) const {
  const Method& method = index_.method();
  const Effect given = starting_state(method, legality_, state);
  std::vector<std::pair<const Symmetry*, Effect>> result;
  for (const Symmetry* hold : holds) {
    if (!plan_.starts_on(faces_, *hold, state)) continue;
    const Effect start = hold->number == 0 ? given : as_held(method.puzzle(), hold->image(given));
    if (legality_.can_make(start) && method.stages.front().whole.before.met_by(start))
      result.emplace_back(hold, start);
  }
  if (result.empty())
    fail(ErrorKind::impossible, "impossible: the moves of {} cannot solve it from that side", method.name);
  return result;
}

Solution LayeredSolver::solve(const Effect& state) const {
  const Method& method = index_.method();
  std::vector<Attempt> finished;
  finished.reserve(2 * holds_.size());
  for (const auto& [hold, start] : starts(state, holds_)) Attempt(*this, *hold, start).finish(finished);
  const auto rank = [&](const Attempt& attempt) {
    return method.keeps_longest ? -attempt.length() : attempt.length();
  };
  Solution solution = std::ranges::min_element(finished, {}, rank)->present();
  for (const Attempt& attempt : finished) {
    if (finished.size() > 1) solution.spread.push_back({attempt.hold(), attempt.length()});
  }
  if (!looks_solved(method.puzzle(), state.then(method.puzzle().effect_of(solution.line))))
    throw std::logic_error("a solution does not replay");
  return solution;
}

Moves LayeredSolver::compose(const Effect& effect, const Stop& stop) const {
  const Puzzle& puzzle = index_.method().puzzle();
  std::optional<Moves> best;
  Filter::none(index_.method().moves).symmetries().for_each([&](const Symmetry& symmetry, bool inverted) {
    if (best && stop.requested()) return;
    const Effect image = symmetry.image(effect);
    Moves line = solve(inverted ? image : image.inverse()).line;
    if (best && puzzle.length_of(line, Metric::htm) >= puzzle.length_of(*best, Metric::htm)) return;
    line = image_of(puzzle.symmetries()[symmetry.inverse], line);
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
