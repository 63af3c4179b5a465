#include "solver/grow/stage_growth.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "base/error.h"
#include "search/chooser.h"
#include "search/near/case_search.h"
#include "solver/grow/last_cases.h"
#include "solver/grow/stage_draft.h"
#include "solver/solve/method/case_counter.h"

namespace twistbook {
namespace {

/// Past this many classes of strings in one length, the join gives way to a `CaseSearch`.
constexpr double kMostFinds = 3e5;
constexpr double kMostFindsInHaste = 1e3;
constexpr double kMostCasesInStarter = 1e5;
constexpr size_t kCasesToStartWith = 30000;
/// In the time of one match.
constexpr double kProbesLikeMatch = 6;
constexpr double kMatchesLikeFind = 16;
/// A starter with nothing to compose may always take this: the cube's last layer to 14 moves.
constexpr double kLeastWorkForJoin = 1.2e7;

/// Whether some of its strings in a row solve any case. Until then a starter may not stop.
bool can_chain_to_every_case(const Puzzle& puzzle, const CaseTable& cases) {
  constexpr size_t kSurelyEnough = 2000;
  if (cases.entries().size() >= kSurelyEnough) return true;
  std::vector<Effect> effects;
  effects.reserve(cases.entries().size());
  for (const auto& entry : cases.entries())
    effects.push_back(puzzle.effect_of(entry.second.strings.front()));
  const Goal& goal = cases.step().after;
  return std::round(Group(goal.layout().stickers(), effects).cases_of(goal)) >=
         cases.summary().cases;
}

/// Files the strings that keep one goal under the cases of the steps that start from it.
class CaseSink : public Sink {
 public:
  CaseSink(const SymmetryGroup& group, std::vector<CaseTable*> tables, Progress& progress,
           double probes_per_unit)
      : group_(group),
        tables_(std::move(tables)),
        progress_(progress),
        probes_per_unit_(probes_per_unit) {}

  void take(std::span<const Find> finds) override {
    const std::lock_guard lock(mutex_);
    finds_ += finds.size();
    for (const Find& find : finds) {
      const Effect effect = group_.puzzle().effect_of(find.word);
      for (const Symmetry* symmetry : group_.members())
        offer_image(group_.puzzle(), find.word, *symmetry, symmetry->image(effect), tables_);
    }
  }
  void advance(double units) override { progress_.advance(units * probes_per_unit_); }
  size_t finds() const { return finds_; }

 private:
  const SymmetryGroup& group_;
  std::vector<CaseTable*> tables_;
  Progress& progress_;
  double probes_per_unit_;
  std::mutex mutex_;
  size_t finds_ = 0;
};

class Grower {
 public:
  Grower(ProcessTable& processes, const Method& method, const MoveSet& moves,
         const SearchJob& limits, Progress& progress, const Stop& stop)
      : processes_(processes),
        method_(method),
        moves_(moves),
        limits_(limits),
        progress_(progress),
        stop_(stop),
        counter_(moves),
        draft_(processes, method, limits, stop) {}

  void grow(const Stage& stage, GrowthRecord& record) {
    record.complete =
        grow_steps(stage.name(), stage.main_steps(method_.puzzle().layout()), record.depth);
    if (!record.complete) {
      // A search for whole effects has already stored whatever a narrower fallback could use.
      const bool covers_fallbacks =
          stage.at_a_time == 0 && fixes_everything(stage.whole) && !stage.wider;
      if (!covers_fallbacks)
        grow_steps(stage.name() + " (fallbacks)", stage.fallback_steps(), record.depth);
      record.depth = std::max(record.depth, limits_.request.depth);
    }
    if (!stop_.requested()) draft_.discard();
  }

  bool was_cut_short() const { return was_cut_short_; }

 private:
  /// The tables that start from one goal.
  using Family = std::vector<GrowingTable*>;

  /// Whether a step's cases are just the effects that `--keep` passes. They are not if the centres
  /// can move.
  bool fixes_everything(const Step& step) {
    return step.before.as_kept_pieces() && counter_.preserving(step.after) == 1 &&
           !Filter::keep(moves_, step.before.home_pieces()).follows_centres();
  }

  bool grow_steps(const std::string& title, const std::vector<Step>& steps, int& deepest) {
    StepClassifier classifier(moves_);
    std::set<Key> seen;
    std::map<Goal, Family> by_start;
    bool filled = true;
    for (const Step& step : steps) {
      const StepClass found = classifier.classify(step);
      if (!seen.insert(found.key).second) continue;
      const double cases = counter_.cases(step.before, step.after);
      if (steps.size() == 1 && fixes_everything(step)) {
        filled = search_effects(title, step, cases, deepest);
      } else {
        by_start[found.before].push_back(&draft_.open(found, cases));
      }
    }
    work_for_table_ = limits_.most_work / static_cast<double>(std::max<size_t>(1, seen.size()));
    for (const auto& [before, family] : by_start)
      filled = search_cases(title, before, family, deepest) && filled;
    if (!by_start.empty() && !stop_.requested()) store(title);
    return filled;
  }

  /// Each case is one effect, so this is a plain `--keep` search: it resumes, and its ledger proves
  /// lookups.
  bool search_effects(const std::string& title, const Step& step, double cases, int& deepest) {
    double effects = 0;
    SearchJob job = limits_;
    job.request.filter = Filter::keep(moves_, step.before.home_pieces());
    job.request.per_effect = method_.per_effect.value_or(limits_.request.per_effect);
    job.title = title;
    LastCases last(processes_, job, progress_, stop_);
    bool is_guided = false;
    job.wants_more = [&](const LevelCounts& level) {
      deepest = std::max(deepest, level.length);
      effects += static_cast<double>(level.effects.value_or(0));
      is_guided = effects < cases && last.are_quicker(level.length + 1, cases, cases - effects);
      return effects < cases && !is_guided;
    };
    run_search(processes_, job, progress_, stop_);
    const std::optional<int> longest = is_guided ? last.search() : std::nullopt;
    deepest = std::max(deepest, longest.value_or(0));
    return effects >= cases || longest;
  }

  size_t engine_memory() const { return plan_memory(limits_.request.memory, true).engine; }

  /// Lists the strings that keep `before`, for as long as they are few.
  void join_while_few(const std::string& title, const Goal& before, Family open) {
    const auto any_is_open = [&] {
      std::erase_if(open, [](const GrowingTable* table) {
        return table->is_full() || !table->progress.joining;
      });
      return !open.empty();
    };
    if (!any_is_open()) return;
    Request request = limits_.request;
    request.filter = Filter::preserve(moves_, before);
    request.memory = engine_memory();
    const auto enumerator = make_enumerator(request);
    const StringCounts counts(moves_);
    const int depth = std::min(request.depth, enumerator->deepest());
    while (any_is_open()) {
      int length = kMaxDepth;
      std::vector<CaseTable*> tables;
      for (GrowingTable* table : open) {
        length = std::min(length, table->progress.next_length);
        tables.push_back(&table->cases);
      }
      progress_.begin_level(looking_for(length, " for " + title), enumerator->probes(length), 0);
      CaseSink sink(enumerator->group(), tables, progress_,
                    enumerator->probes(length) / static_cast<double>(enumerator->units(length)));
      if (!enumerator->run_whole(length, sink, stop_)) return;
      const double share = static_cast<double>(sink.finds()) / std::max(1.0, counts.about(length));
      const double finds = share * counts.about(length + 1);
      const bool goes_on =
          length < depth && finds <= (limits_.in_haste ? kMostFindsInHaste : kMostFinds);
      const double work =
          enumerator->probes(length + 1) / kProbesLikeMatch + finds * kMatchesLikeFind;
      const double allowed = std::max(work_for_table_ * static_cast<double>(open.size()),
                                      method_.composes ? 0 : kLeastWorkForJoin);
      const auto can_chain = [&](const GrowingTable* table) {
        return can_chain_to_every_case(moves_.puzzle(), table->cases);
      };
      const bool is_cut =
          goes_on && work > allowed && (method_.composes || std::ranges::all_of(open, can_chain));
      for (GrowingTable* table : open) {
        table->advance(length + 1, goes_on && !is_cut);
        was_cut_short_ = was_cut_short_ || (is_cut && !table->is_full());
      }
      draft_.save_if_due();
    }
  }

  /// A beam with setup moves does well with the short cases of a large table, and filing the others
  /// would take most of a first solve.
  bool is_enough_to_start(const GrowingTable& table) const {
    return limits_.is_starter() && method_.beam > 0 && method_.setup > 0 &&
           table.cases.summary().cases > kMostCasesInStarter &&
           table.cases.entries().size() >= kCasesToStartWith;
  }

  void search_case_by_case(const std::string& title, GrowingTable& table, double patterns) {
    const int depth = limits_.request.depth;
    std::optional<CaseSearch> search;
    while (table.progress.next_length <= depth && !table.is_full() && !stop_.requested()) {
      if (is_enough_to_start(table)) {
        was_cut_short_ = true;
        return;
      }
      // Composing uses all the method's moves, so it is no help to a stage with fewer.
      const bool may_sample = !method_.composes || moves_.moves() != method_.moves.moves();
      const bool must_go_on =
          may_sample && limits_.is_starter() &&
          (method_.composes ? table.cases.entries().size() <= 1
                            : !can_chain_to_every_case(moves_.puzzle(), table.cases));
      if (!search) search.emplace(moves_, table.cases, patterns, may_sample, engine_memory());
      search->limit_work(must_go_on ? HUGE_VAL : work_for_table_);
      const bool goes_on =
          search->search(table.progress.next_length, title,
                         {table.progress.within, [&] { draft_.save_if_due(); }, progress_, stop_});
      if (stop_.requested()) return;
      was_cut_short_ = was_cut_short_ || search->was_cut_short();
      table.advance((goes_on ? table.progress.next_length : depth) + 1, false);
      draft_.save_if_due();
    }
  }

  bool search_cases(const std::string& title, const Goal& before, const Family& family,
                    int& deepest) {
    if (stop_.requested()) return false;
    const double patterns = counter_.cases(Goal(before.layout()), before);
    // With nothing to keep, a join would pair every string with every other.
    if (patterns != 1) join_while_few(title, before, family);
    for (GrowingTable* table : family) {
      search_case_by_case(title, *table, patterns);
      deepest = std::max(deepest, table->progress.next_length - 1);
    }
    return std::ranges::all_of(family, &GrowingTable::is_full);
  }

  void store(const std::string& title) {
    const uint64_t before = processes_.gains().added();
    draft_.store();
    progress_.end_level(title,
                        fmt::format("{} new processes", processes_.gains().added() - before));
  }

  ProcessTable& processes_;
  const Method& method_;
  const MoveSet& moves_;
  const SearchJob& limits_;
  Progress& progress_;
  const Stop& stop_;
  CaseCounter counter_;
  StageDraft draft_;
  double work_for_table_ = HUGE_VAL;
  bool was_cut_short_ = false;
};

}  // namespace

bool grow_stage(ProcessTable& processes, const Method& method, const Stage& stage,
                const SearchJob& limits, Progress& progress, const Stop& stop,
                GrowthRecord& record) {
  Grower grower(processes, method, stage.moves(), limits, progress, stop);
  grower.grow(stage, record);
  return !grower.was_cut_short();
}

}  // namespace twistbook
