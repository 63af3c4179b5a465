#include "solver/practice/cutting.h"

#include <cmath>
#include <map>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

constexpr size_t kNever = SIZE_MAX;
/// Fewer turns after a cancellation are only the end of the same step.
constexpr size_t kFewestTurnsInStep = 2;
/// A piece may be solved in passing, before the one that the solver is working on.
constexpr size_t kEndsTried = 2;
// In a method's fit. These tell apart solves that were made by each built-in method.
constexpr double kCostOfMoreSteps = 0.2;
constexpr double kCostOfSkip = 0.05;
/// Goals that leave the centres free are met on the way to those that do not, as Roux's are by
/// CFOP.
constexpr double kCostOfFreeCentres = 0.3;
/// A first goal that asks more is less often met by chance.
constexpr double kWorthOfSticker = 0.005;
/// For each sticker that a solve which is not finished has still to do.
constexpr double kCostOfUnsolved = 0.1;
constexpr double kWorthOfLabel = 0.25;

/// The state after each count of moves.
std::vector<Effect> states_along(const Puzzle& puzzle, const SpeedSolve& solve) {
  std::vector<Effect> states = {puzzle.effect_of(solve.scramble)};
  for (const MoveId move : solve.moves)
    states.push_back(states.back().then(puzzle.moves()[move].effect));
  return states;
}

/// One solve, seen by one method in one hold.
class Following {
 public:
  /// Steps end where the `lines` do, wherever the moves bear that out.
  Following(const Plan& plan, const Viewer& viewer, const Symmetry& hold, const Moves& moves,
            const std::vector<Effect>& states, std::span<const size_t> lines)
      : plan_(plan),
        puzzle_(plan.method().puzzle()),
        viewer_(viewer),
        hold_(hold),
        moves_(moves),
        lines_(lines),
        turns_before_(1) {
    for (const Effect& state : states) {
      if (views_.emplace_back(viewer.views_of(hold.backward.then(state))).empty())
        reject("these moves leave the puzzle in no position that it can be held in");
    }
    for (const MoveId move : moves)
      turns_before_.push_back(turns_before_.back() + (move < puzzle_.turn_count() ? 1 : 0));
  }

  /// The sum of the squares of the steps' turns, which is least where they are most even.
  size_t unevenness() { return best_from(plan_.start(), 0).unevenness; }

  std::vector<CutStep> steps() {
    std::vector<CutStep> steps;
    size_t point = plan_.start();
    size_t begin = 0;
    while (point != Plan::kEnd) {
      const Exit& exit = best_from(point, begin).exit;
      const Goal& before = plan_.points()[point].choices.front().step.before;
      const Viewer::View* view = view_meeting(before, begin);
      if (view == nullptr) view = &views_[begin].front();
      const size_t end = std::min(exit.end, moves_.size());
      steps.push_back({{&hold_, view->state, point, {}, steps.size(), view->grip},
                       exit.goal,
                       exit.pieces,
                       begin,
                       end});
      count_looks(before, steps.back());
      if (exit.goal == nullptr) break;
      point = exit.to;
      begin = end;
    }
    return steps;
  }

  size_t turns_between(size_t begin, size_t end) const {
    return turns_before_[end] - turns_before_[begin];
  }

 private:
  /// A way on from a point, and where the solve takes it.
  struct Exit {
    const Goal* goal = nullptr;
    PieceSet pieces = {};
    size_t to = Plan::kEnd;
    size_t end = kNever;
  };
  struct Best {
    Exit exit;
    size_t unevenness;
  };

  const Viewer::View* view_meeting(const Goal& goal, size_t made) const {
    const auto view = std::ranges::find_if(
        views_[made], [&](const Viewer::View& one) { return goal.met_by(one.state); });
    return view != views_[made].end() ? &*view : nullptr;
  }
  bool meets(const Goal& goal, size_t made) const { return view_meeting(goal, made) != nullptr; }

  size_t first_meeting(const Goal& goal, size_t made) const {
    while (made < views_.size() && !meets(goal, made)) ++made;
    return made < views_.size() ? made : kNever;
  }

  /// Whether one more turn, of any of these layers, would meet the goal.
  bool nearly_meets(const Goal& goal, size_t made, LayerSet layers) const {
    const Viewer::View& any = views_[made].front();
    const Effect held = any.state.then(any.grip->forward);
    for (size_t turn = 0; turn < puzzle_.turn_count(); ++turn) {
      if ((puzzle_.layer_of(static_cast<MoveId>(turn)) & layers) == 0) continue;
      for (const Viewer::View& view : viewer_.views_of(held.then(puzzle_.moves()[turn].effect))) {
        if (goal.met_by(view.state)) return true;
      }
    }
    return false;
  }

  /// Whether some step from a point is done.
  bool is_past(size_t point, size_t made) const {
    return point != Plan::kEnd &&
           std::ranges::any_of(plan_.points()[point].choices, [&](const Plan::Choice& choice) {
             return meets(choice.step.after, made);
           });
  }

  /// At the first move that meets its goal, but for what people do and write round that.
  size_t end_of(const Exit& exit, size_t begin) const {
    const Goal& goal = *exit.goal;
    const size_t met = first_meeting(goal, begin);
    if (met == kNever || met == begin) return met;
    const bool ends_next_too = is_past(exit.to, met);
    const auto line_end = std::ranges::lower_bound(lines_, met);
    const bool ends_line = line_end != lines_.end() && turns_between(met, *line_end) == 0;
    // A line may leave a layer to be lined up by the next.
    for (const size_t end : lines_) {
      if (end > begin && end < met && (ends_next_too || !ends_line) &&
          nearly_meets(goal, end, ~LayerSet{0}))
        return end;
    }
    // Its last turn may cancel into the next step, as the R2 of R U R2' U' R does.
    const bool may_cancel = exit.to != Plan::kEnd &&
                            plan_.points()[exit.to].stage->supply == Supply::eye &&
                            (ends_next_too || !ends_line);
    for (size_t end = begin + 1; may_cancel && turns_between(end, met) >= kFewestTurnsInStep;
         ++end) {
      const MoveId turn = moves_[end - 1];
      const bool passes_through =
          puzzle_.inverse(turn) == turn && plan_.points()[exit.to].stage->at_a_time > 0;
      if ((ends_next_too || passes_through) && nearly_meets(goal, end, puzzle_.layer_of(turn)))
        return end;
    }
    if (line_end == lines_.end()) return met;
    for (size_t end = met + 1; end <= *line_end; ++end) {
      if (is_past(exit.to, end) && !ends_next_too) return met;
    }
    return meets(goal, *line_end) || nearly_meets(goal, *line_end, ~LayerSet{0}) ? *line_end : met;
  }

  /// To where a later stage starts afresh, since people need not go the method's way to there.
  std::optional<Exit> fresh_start_after(size_t point) const {
    for (size_t later = plan_.after_stage(point); later != Plan::kEnd;
         later = plan_.after_stage(later)) {
      const Stage& stage = *plan_.points()[later].stage;
      if (stage.starts_afresh) return Exit{&stage.whole.before, {}, later};
    }
    return std::nullopt;
  }

  /// Soonest first.
  std::vector<Exit> exits_from(size_t point, size_t begin) const {
    std::vector<Exit> exits;
    for (const Plan::Choice& choice : plan_.points()[point].choices)
      exits.push_back({&choice.step.after, choice.pieces, choice.to});
    const bool is_first_stage = plan_.points()[point].stage == &plan_.method().stages.front();
    if (const std::optional<Exit> fresh = is_first_stage ? std::nullopt : fresh_start_after(point))
      exits = {*fresh};
    for (Exit& exit : exits) exit.end = end_of(exit, begin);
    std::erase_if(exits, [](const Exit& exit) { return exit.end == kNever; });
    std::ranges::stable_sort(exits, {}, &Exit::end);
    exits.erase(std::ranges::unique(exits, {}, &Exit::end).begin(), exits.end());
    exits.resize(std::min(exits.size(), kEndsTried));
    return exits;
  }

  const Best& best_from(size_t point, size_t begin) {
    if (const auto known = best_.find({point, begin}); known != best_.end()) return known->second;
    const size_t left = turns_between(begin, moves_.size());
    Best best{{}, left * left};
    for (const Exit& exit : point != Plan::kEnd ? exits_from(point, begin) : std::vector<Exit>()) {
      const size_t turns = turns_between(begin, exit.end);
      const size_t sum = turns * turns + best_from(exit.to, exit.end).unevenness;
      if (best.exit.goal == nullptr || sum < best.unevenness) best = {exit, sum};
    }
    return best_[{point, begin}] = best;
  }

  void count_looks(const Goal& before, CutStep& step) const {
    step.looks = 0;
    for (size_t made = step.begin + 1; made <= step.end; ++made) {
      const bool is_back = meets(before, made);
      const bool was_back = meets(before, made - 1);
      step.looks += is_back && !was_back ? 1 : 0;
      step.lining_up = is_back && was_back ? step.lining_up + 1 : 0;
    }
  }

  const Plan& plan_;
  const Puzzle& puzzle_;
  const Viewer& viewer_;
  const Symmetry& hold_;
  const Moves& moves_;
  std::span<const size_t> lines_;
  std::vector<std::vector<Viewer::View>> views_;  ///< by how many moves have been made
  std::vector<size_t> turns_before_;              ///< likewise
  std::map<std::pair<size_t, size_t>, Best> best_;
};

/// The runs of letters in a text, in capitals, with a space round each.
std::string words_in(std::string_view text) {
  std::string letters = in_capitals(text);
  std::ranges::replace_if(letters, std::not_fn(is_letter), ' ');
  return " " + join(split(letters, " "), " ") + " ";
}

double stickers_in(const Goal& goal) {
  double count = 0;
  for (size_t sticker = 0; sticker < goal.layout().stickers(); ++sticker)
    count += goal.colours()[sticker] != 0 ? 1 : 0;
  return count;
}

/// A solve meets the goals of its own method one after another, and those of any other all at once
/// or late. So the fit is the entropy of the steps' shares of the turns, with some corrections.
double fit_of(const Method& method, const Following& following, const std::vector<CutStep>& steps,
              const std::string& labels) {
  const auto all = static_cast<double>(following.turns_between(0, steps.back().end));
  double fit = -kCostOfMoreSteps * std::log(steps.size());
  if (method.moves.touched_centres().any()) fit -= kCostOfFreeCentres;
  for (const CutStep& step : steps) {
    const auto turns = static_cast<double>(following.turns_between(step.begin, step.end));
    fit -= turns > 0 ? turns / all * std::log(turns / all) : kCostOfSkip;
  }
  if (const Goal* first = steps.front().goal) fit += kWorthOfSticker * stickers_in(*first);
  if (steps.back().goal == nullptr) {
    const double reached = steps.size() > 1 ? stickers_in(*steps[steps.size() - 2].goal) : 0;
    fit -= kCostOfUnsolved * (static_cast<double>(method.puzzle().layout().stickers()) - reached);
  }
  for (const Stage& stage : method.stages)
    fit += labels.find(words_in(stage.name())) != std::string::npos ? kWorthOfLabel : 0;
  return fit;
}

}  // namespace

Cutter::Cutter(std::span<const Method* const> methods) {
  for (const Method* method : methods) methods_.emplace_back(*method);
}

CutSolve Cutter::cut(const SpeedSolve& solve) const {
  const std::vector<Effect> states = states_along(plan(0).method().puzzle(), solve);
  const std::string labels = words_in(solve.text);
  CutSolve best{0, nullptr, {}};
  double best_fit = -HUGE_VAL;
  for (size_t number = 0; number < methods_.size(); ++number) {
    heed_budget("following the solve");
    const Candidate& method = methods_[number];
    std::unique_ptr<Following> evenest;
    for (const Symmetry* hold : method.holds) {
      auto following = std::make_unique<Following>(method.plan, method.viewer, *hold, solve.moves,
                                                   states, std::span<const size_t>());
      if (!evenest || following->unevenness() < evenest->unevenness())
        evenest = std::move(following);
    }
    const std::vector<CutStep> steps = evenest->steps();
    const double fit = fit_of(method.plan.method(), *evenest, steps, labels);
    if (fit <= best_fit) continue;
    best_fit = fit;
    best = {number, steps.front().from.hold, steps};
  }
  return solve.line_ends.size() > 1 ? cut_like(solve, best) : best;
}

CutSolve Cutter::cut_like(const SpeedSolve& solve, const CutSolve& other) const {
  const Candidate& method = methods_[other.method];
  const std::vector<Effect> states = states_along(method.plan.method().puzzle(), solve);
  const bool has_lines = solve.line_ends.size() > 1;
  Following following(method.plan, method.viewer, *other.hold, solve.moves, states,
                      has_lines ? std::span(solve.line_ends) : std::span<const size_t>());
  return {other.method, other.hold, following.steps()};
}

}  // namespace twistbook
