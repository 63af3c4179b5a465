#include "solver/grow.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "macrodb/ledger.h"
#include "puzzle/error.h"
#include "solver/case_counter.h"
#include "solver/case_table.h"

namespace twistbook {
namespace {

/// A table holds every case of a step in memory.
constexpr double kMostCases = 5e6;

Key stage_key(const Method& method, const Stage& stage) {
  uint64_t hash = hash_bytes(method.moves.moves(), 2 * stage.at_a_time + (stage.fixed_order ? 1 : 0));
  hash = stage.whole.after.hash(stage.whole.before.hash(hash));
  for (const Step& step : stage.fallback_steps()) hash = step.after.hash(step.before.hash(hash));
  return to_key(hash);
}

GrowthRecord growth_of(Library& library, const Method& method, const Stage& stage) {
  const Key key = stage_key(method, stage);
  for (const GrowthRecord& record : Ledger(library, method.puzzle()).growths()) {
    if (record.stage == key) return record;
  }
  return {key, fmt::format("{}: {}", method.name, stage.name())};
}

/// Files the strings that keep one goal under the cases of the steps that start from it.
class CaseSink : public Sink {
 public:
  CaseSink(const SymmetryGroup& group, std::vector<CaseTable*> tables, SearchObserver& observer,
           double probes_per_unit)
      : group_(group), tables_(std::move(tables)), observer_(observer), probes_per_unit_(probes_per_unit) {}

  void take(std::span<const Find> finds) override {
    const std::lock_guard lock(mutex_);
    for (const Find& find : finds) {
      const Effect effect = group_.puzzle().effect_of(find.word);
      for (const Symmetry* symmetry : group_.members())
        offer_image(group_.puzzle(), find.word, *symmetry, symmetry->image(effect), tables_);
    }
  }
  void advance(double units) override { observer_.advance(units * probes_per_unit_); }

 private:
  const SymmetryGroup& group_;
  std::vector<CaseTable*> tables_;
  SearchObserver& observer_;
  double probes_per_unit_;
  std::mutex mutex_;
};

class Grower {
 public:
  Grower(ProcessTable& processes, const Method& method, const Request& limits, SearchObserver& observer,
         const Stop& stop)
      : processes_(processes),
        method_(method),
        limits_(limits),
        observer_(observer),
        stop_(stop),
        counter_(method.moves) {}

  /// Leaves in `record` how deep it went, and whether every case is now filled.
  void grow(const Stage& stage, GrowthRecord& record) {
    record.complete = grow_steps(stage.name(), stage.main_steps(method_.puzzle().layout()), record.depth);
    if (record.complete) return;
    // A search for whole effects has already stored whatever a narrower fallback could use.
    const bool covers_fallbacks = stage.at_a_time == 0 && fixes_everything(stage.whole) && !stage.wider;
    if (!covers_fallbacks) grow_steps(stage.name() + " (fallbacks)", stage.fallback_steps(), record.depth);
    record.depth = std::max(record.depth, limits_.depth);
  }

 private:
  /// Whether a step's cases are just the effects that `--keep` passes. They are not if the centres can move.
  bool fixes_everything(const Step& step) {
    return step.before.as_kept_pieces() && counter_.preserving(step.after) == 1 &&
           !Filter::keep(method_.moves, step.before.home_pieces()).follows_centres();
  }

  bool grow_steps(const std::string& title, const std::vector<Step>& steps, int& deepest) {
    const SymmetryGroup group = Filter::none(method_.moves).symmetries();
    std::set<Key> seen;
    std::deque<CaseTable> tables;
    std::map<Goal, std::vector<CaseTable*>> by_start;
    bool filled = true;
    for (const Step& step : steps) {
      const StepClass found = StepClass::of(step, method_.moves, group);
      if (!seen.insert(found.key).second) continue;
      const double cases = counter_.cases(found.before, found.after);
      if (cases > kMostCases)
        reject("stage '{}' has {:.0f} cases, over the limit of {:.0f}: split it", title, cases, kMostCases);
      if (steps.size() == 1 && fixes_everything(step)) {
        filled = search_effects(title, step, cases, deepest);
      } else {
        by_start[found.before].push_back(&tables.emplace_back(found, StepSummary{cases}));
      }
    }
    for (const auto& [before, family] : by_start)
      filled = search_cases(title, before, family, deepest) && filled;
    store(title, tables);
    return filled;
  }

  /// Each case is one effect, so this is a plain `--keep` search: it resumes, and its ledger proves lookups.
  bool search_effects(const std::string& title, const Step& step, double cases, int& deepest) {
    double effects = 0;
    SearchJob job{limits_};
    job.request.filter = Filter::keep(method_.moves, step.before.home_pieces());
    job.title = title;
    job.wants_more = [&](const LevelCounts& level) {
      deepest = std::max(deepest, level.length);
      effects += static_cast<double>(level.effects.value_or(0));
      return effects < cases;
    };
    run_search(processes_, job, observer_, stop_);
    return effects >= cases;
  }

  bool search_cases(const std::string& title, const Goal& before, std::vector<CaseTable*> open,
                    int& deepest) {
    Request request = limits_;
    request.filter = Filter::preserve(method_.moves, before);
    request.memory = plan_memory(limits_.memory, true).engine;
    const auto enumerator = make_enumerator(request);
    const int depth = std::min(limits_.depth, enumerator->deepest());
    for (int length = 0; length <= depth && !open.empty(); ++length) {
      observer_.begin_level(fmt::format("{}, length {}", title, length), enumerator->probes(length), 0);
      CaseSink sink(enumerator->group(), open, observer_,
                    enumerator->probes(length) / static_cast<double>(enumerator->units(length)));
      enumerator->run_whole(length, sink, stop_);
      if (stop_.requested()) return false;
      std::ranges::for_each(open, &CaseTable::recount);
      std::erase_if(open, [](const CaseTable* table) { return table->summary().is_full(); });
      deepest = std::max(deepest, length);
    }
    return open.empty();
  }

  void store(const std::string& title, const std::deque<CaseTable>& tables) {
    if (tables.empty() || stop_.requested()) return;
    std::vector<Process> rows;
    for (const CaseTable& table : tables) {
      for (const auto& entry : table.entries()) {
        for (const Word& word : entry.second.strings) rows.push_back(processes_.codec().process_of(word));
      }
    }
    const uint64_t before = processes_.gains().added();
    processes_.add(rows);
    observer_.end_level(title, fmt::format("{} new processes", processes_.gains().added() - before));
  }

  ProcessTable& processes_;
  const Method& method_;
  const Request& limits_;
  SearchObserver& observer_;
  const Stop& stop_;
  CaseCounter counter_;
};

}  // namespace

GrowthReport grow_method(ProcessTable& processes, const Method& method, const Request& limits,
                         SearchObserver& observer, const Stop& stop) {
  Library& library = processes.library();
  const Library::Writing writing(library, "search --method " + method.name, stop);
  Grower grower(processes, method, limits, observer, stop);
  GrowthReport report;
  for (const Stage& stage : method.stages) {
    GrowthRecord record = growth_of(library, method, stage);
    if (!record.complete && record.depth < limits.depth) {
      record.depth = 0;
      grower.grow(stage, record);
      if (stop.requested()) return {false, report.deepest};
      library.write([&] { Ledger(library, method.puzzle()).record_growth(record); });
    }
    report.deepest = std::max(report.deepest, std::min(record.depth, limits.depth));
  }
  return report;
}

bool is_grown_to(Library& library, const Method& method, int depth) {
  return std::ranges::all_of(method.stages, [&](const Stage& stage) {
    const GrowthRecord record = growth_of(library, method, stage);
    return record.complete || record.depth >= depth;
  });
}

bool grow_starter(ProcessTable& processes, const Method& method, size_t memory, SearchObserver& observer,
                  const Stop& stop) {
  Library& library = processes.library();
  if (is_grown_to(library, method, method.starter_depth)) return false;
  std::string refusal;
  const auto writing = library.try_writing("growing a starter library", refusal, 5);
  if (!writing) {
    library.notify("using the library as it is: " + refusal);
    return false;
  }
  library.notify(fmt::format("growing a starter library for {}", method.name));
  Request limits{Filter::none(method.moves), method.starter_depth};
  limits.memory = memory;
  if (!grow_method(processes, method, limits, observer, stop).complete)
    fail(ErrorKind::not_found, "stopped while growing the library");
  return true;
}

}  // namespace twistbook
