#include "solver/solve/beam/course.h"

#include "base/budget.h"
#include "solver/solve/steps/fallback_source.h"
#include "solver/solve/steps/memo_source.h"
#include "solver/solve/steps/sheet_source.h"
#include "solver/solve/steps/span_source.h"

namespace twistbook {
namespace {

/// Enough for nearly every case of a step by eye, and listed in about a second.
constexpr size_t kHalvesWithoutPractice = 60000;

/// One whose last move keeps the step's goal would leave the case on the other side as it is.
std::vector<Lead> leads_for(const Step& step, int longest) {
  const Puzzle& puzzle = step.moves->puzzle();
  std::vector<Lead> leads;
  const Setups setups = setups_for(step, longest);
  for (const Setup& setup : std::span(*setups).subspan(1)) {
    if (!ends_needlessly(puzzle, setup.word, step.after))
      leads.push_back({setup.word, setup.undone.inverse()});
  }
  return leads;
}

}  // namespace

Course::Course(const Method& method, const Cost& cost, const Supplies& supplies, const Stop& stop)
    : plan_(method), costs_{cost}, supplies_(supplies), distances_(method) {
  const Person* person = supplies.person;
  if (person != nullptr) eyes_.emplace(EyeSource::Shared{*person, method, easy_});
  const std::vector<Symmetry>& holds = method.puzzle().symmetries();
  for (size_t at = 1; at < 2 * holds.size() && cost.is_ease() && !method.shows_hold(); ++at)
    costs_.push_back(cost.turned_as(holds[holds[at / 2].inverse], at % 2 == 1));
  for (size_t point = 0; point < plan_.points().size(); ++point) {
    heed_budget("preparing the method");
    ranks_.push_back(ranks_for(point));
    spans_.push_back(supplies.spans ? span_exits(point) : Rank());
  }
  distances_.grow(supplies.memory, supplies.means, stop);
  easy_.fill(person != nullptr ? std::optional(kHalvesWithoutPractice << (2 * person->practice))
                               : std::nullopt,
             supplies.means, stop);
  if (method.insertions)
    insertions_.emplace(supplies.index->processes(), method.counted_in_htm().moves,
                        *method.insertions);
}

std::unique_ptr<const StepSource> Course::source_for(const Stage& stage, const Step& step,
                                                     const Setups& setups, bool ends_solve) {
  switch (stage.supply) {
    case Supply::live:
      return std::make_unique<LiveSource>(stage, distances_.table_for(step));
    case Supply::shortest:
      return std::make_unique<ShortestSource>(
          step, supplies_.memory, supplies_.means,
          cost().metric() == Metric::stm && !method().is_human());
    case Supply::sheet:
      return std::make_unique<SheetSource>(*supplies_.repertoire, stage, step, 1);
    case Supply::eye:
      if (!eyes_) throw std::logic_error("a step by eye needs a person");
      return std::make_unique<EyeSource>(stage, step, *eyes_);
    case Supply::memo:
      return std::make_unique<MemoSource>(stage, *supplies_.person, *supplies_.repertoire);
    case Supply::borrowed:
      if (step.before == stage.whole.before && step.after == stage.whole.after)
        return std::make_unique<BorrowedSource>(*supplies_.index, stage);
      break;
    case Supply::stored:
      break;
  }
  // A setup cannot shorten the last step, but it may make it easier.
  return std::make_unique<StoredSource>(*supplies_.index, stage, step, setups,
                                        ends_solve && !cost().is_ease());
}

std::unique_ptr<const StepSource> Course::fallback_for(const Stage& stage,
                                                       const std::vector<Step>& steps) {
  std::vector<FallbackSource::Leg> legs;
  legs.reserve(steps.size());
  for (const Step& step : steps)
    legs.push_back({step.name, source_for(stage, step, setups_for(step, 0), false)});
  return std::make_unique<FallbackSource>(std::move(legs));
}

std::unique_ptr<const StepSource> Course::easy_source_for(const Stage& stage, const Step& step) {
  if (!cost().is_ease() || !method().shows_hold() || stage.supply != Supply::stored ||
      method().is_human())
    return nullptr;
  return std::make_unique<EasySource>(easy_.table_for(step, *cost().hands()),
                                      setups_for(step, std::max(1, method().setup)));
}

Exit Course::exit_by(const Plan::Point& point, const Plan::Choice& choice,
                     std::unique_ptr<const StepSource> source) const {
  // Renaming the colours would change what earlier moves on the inverse mean.
  const bool is_renamed_later =
      std::any_of(point.stage + 1, method().stages.data() + method().stages.size(),
                  std::mem_fn(&Stage::any_hold));
  // A step that ends the solve is the same string, undone, on the other side.
  const bool is_same_inverted = choice.to == Plan::kEnd && choice.pieces.any();
  return {&point, &choice, std::move(source),
          method().uses_inverse && !is_renamed_later && !is_same_inverted ? 2U : 1U};
}

Rank Course::usual_exits(const Plan::Point& point) {
  const Stage& stage = *point.stage;
  const Plan::Choice& first = point.choices.front();
  const Setups setups = setups_for(first.step, stage.supply == Supply::eye ? 0 : method().setup);
  Rank exits;
  for (const Plan::Choice& choice : point.choices) {
    Exit& exit = exits.emplace_back(
        exit_by(point, choice, source_for(stage, choice.step, setups, choice.to == Plan::kEnd)));
    if (exit.sides == 2) exit.leads = leads_for(choice.step, stage.switch_after);
    if (auto easy = easy_source_for(stage, choice.step))
      exits.push_back(exit_by(point, choice, std::move(easy)));
  }
  if (!method().insertions) return exits;
  if (const std::optional<Plan::Choice>& shortcut = point.shortcut)
    exits.push_back(exit_by(point, *shortcut, source_for(stage, shortcut->step, setups, false)));
  if (first.to != Plan::kEnd) return exits;
  extra_choices_.push_back(
      {{"line up", first.step.before, first.step.before, first.step.moves}, Plan::kEnd, {}});
  exits.push_back({&point, &extra_choices_.back(), std::make_unique<LineUpSource>(setups), 1});
  return exits;
}

Rank Course::span_exits(size_t number) {
  const Plan::Point& point = plan_.points()[number];
  MethodIndex& index = *supplies_.index;
  Rank exits;
  for (Plan::Span& possible : plan_.spans_from(number)) {
    const bool ends_solve = possible.choice.to == Plan::kEnd;
    if (!ends_solve && !index.has_table(possible.choice.step)) continue;
    const Plan::Span& span = span_choices_.emplace_back(std::move(possible));
    const Step& step = span.choice.step;
    std::unique_ptr<const StepSource> source;
    if (ends_solve) {
      source = std::make_unique<SpanSource>(index, *point.stage, step);
    } else {
      source = std::make_unique<StoredSource>(index, *point.stage, step,
                                              setups_for(step, std::min(1, method().setup)), false);
    }
    exits.emplace_back(exit_by(point, span.choice, std::move(source))).span = &span;
    // From further out, hardly any solve would meet one of the easy strings.
    const size_t next = point.choices.front().to;
    const bool is_last_two = ends_solve && plan_.points()[next].choices.front().to == Plan::kEnd;
    if (auto easy = is_last_two ? easy_source_for(*point.stage, step) : nullptr)
      exits.emplace_back(exit_by(point, span.choice, std::move(easy))).span = &span;
  }
  return exits;
}

std::vector<Rank> Course::ranks_for(size_t number) {
  const Plan::Point& point = plan_.points()[number];
  const Stage& stage = *point.stage;
  std::vector<Rank> ranks;
  ranks.push_back(usual_exits(point));
  const auto add_rank = [&](const Plan::Choice& choice, std::unique_ptr<const StepSource> source) {
    ranks.emplace_back().push_back(exit_by(point, choice, std::move(source)));
  };
  if (stage.supply == Supply::sheet) {
    for (size_t most = 2; most <= kMostAlgorithmsInRow; ++most) {
      ranks.emplace_back();
      for (const Plan::Choice& choice : point.choices)
        ranks.back().push_back(exit_by(
            point, choice,
            std::make_unique<SheetSource>(*supplies_.repertoire, stage, choice.step, most)));
    }
    return ranks;
  }
  if (stage.supply == Supply::memo) return ranks;
  if (stage.supply == Supply::eye && eyes_) {
    const Cost* own_cost = &cost_for(stage);
    // A solver may outlive the job that it would report to.
    const SearchMeans quietly{supplies_.means.guidance};
    for (const Plan::Choice& choice : point.choices)
      add_rank(choice, std::make_unique<ShortestSource>(choice.step, supplies_.memory, quietly,
                                                        false, own_cost));
    return ranks;
  }
  const auto whole_stage = [&]() -> const Plan::Choice& {
    return extra_choices_.emplace_back(
        Plan::Choice{stage.whole, plan_.after_stage(number), stage.demand.pieces()});
  };
  // Stored fallbacks and chains compete, so that a deeper library never takes a longer way.
  Rank making_do;
  for (const std::vector<Step>& steps : stage.fallbacks) {
    if (stage.supply == Supply::stored) {
      making_do.push_back(exit_by(point, whole_stage(), fallback_for(stage, steps)));
    } else {
      add_rank(whole_stage(), fallback_for(stage, steps));
    }
  }
  if (stage.supply == Supply::stored) {
    for (const Plan::Choice& choice : point.choices) {
      making_do.push_back(exit_by(
          point, choice, std::make_unique<ChainSource>(*supplies_.index, stage, choice.step)));
      ranks.push_back(std::exchange(making_do, Rank()));
    }
  }
  if (const std::optional<Step>& wider = stage.wider) {
    add_rank(whole_stage(), stage.supply == Supply::live
                                ? fallback_for(stage, {*wider})
                                : std::make_unique<ChainSource>(*supplies_.index, stage, *wider));
  }
  return ranks;
}

}  // namespace twistbook
