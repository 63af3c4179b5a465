#include "solver/stage_growth.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "puzzle/error.h"
#include "solver/case_counter.h"
#include "solver/case_search.h"

namespace twistbook {
namespace {

/// Past this many classes of strings in one length, the join gives way to a `CaseSearch`.
constexpr double kMostFinds = 3e5;

/// Files the strings that keep one goal under the cases of the steps that start from it.
class CaseSink : public Sink {
 public:
  CaseSink(const SymmetryGroup& group, std::vector<CaseTable*> tables, SearchObserver& observer,
           double probes_per_unit)
      : group_(group), tables_(std::move(tables)), observer_(observer), probes_per_unit_(probes_per_unit) {}

  void take(std::span<const Find> finds) override {
    const std::lock_guard lock(mutex_);
    finds_ += finds.size();
    for (const Find& find : finds) {
      const Effect effect = group_.puzzle().effect_of(find.word);
      for (const Symmetry* symmetry : group_.members())
        offer_image(group_.puzzle(), find.word, *symmetry, symmetry->image(effect), tables_);
    }
  }
  void advance(double units) override { observer_.advance(units * probes_per_unit_); }
  size_t finds() const { return finds_; }

 private:
  const SymmetryGroup& group_;
  std::vector<CaseTable*> tables_;
  SearchObserver& observer_;
  double probes_per_unit_;
  std::mutex mutex_;
  size_t finds_ = 0;
};

class Grower {
 public:
  Grower(ProcessTable& processes, const Method& method, const MoveSet& moves, const Request& limits,
         SearchObserver& observer, const Stop& stop)
      : processes_(processes),
        method_(method),
        moves_(moves),
        limits_(limits),
        observer_(observer),
        stop_(stop),
        counter_(moves) {}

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
           !Filter::keep(moves_, step.before.home_pieces()).follows_centres();
  }

  bool grow_steps(const std::string& title, const std::vector<Step>& steps, int& deepest) {
    StepClassifier classifier(moves_);
    std::set<Key> seen;
    std::deque<CaseTable> tables;
    std::map<Goal, std::vector<CaseTable*>> by_start;
    bool filled = true;
    for (const Step& step : steps) {
      const StepClass found = classifier.classify(step);
      if (!seen.insert(found.key).second) continue;
      const double cases = counter_.cases(found.before, found.after);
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
    job.request.filter = Filter::keep(moves_, step.before.home_pieces());
    job.request.per_effect = method_.per_effect.value_or(limits_.per_effect);
    job.title = title;
    job.wants_more = [&](const LevelCounts& level) {
      deepest = std::max(deepest, level.length);
      effects += static_cast<double>(level.effects.value_or(0));
      return effects < cases;
    };
    run_search(processes_, job, observer_, stop_);
    return effects >= cases;
  }

  /// Lists the strings that keep `before`, for as long as they are few. Returns the next length to search.
  int join_while_few(const std::string& title, const Goal& before, std::vector<CaseTable*>& open) {
    Request request = limits_;
    request.filter = Filter::preserve(moves_, before);
    request.memory = plan_memory(limits_.memory, true).engine;
    const auto enumerator = make_enumerator(request);
    const StringCounts counts(moves_);
    const int depth = std::min(limits_.depth, enumerator->deepest());
    int length = 0;
    for (double share = 0; length <= depth && !open.empty() && share * counts.about(length) <= kMostFinds;
         ++length) {
      observer_.begin_level(fmt::format("{}, length {}", title, length), enumerator->probes(length), 0);
      CaseSink sink(enumerator->group(), open, observer_,
                    enumerator->probes(length) / static_cast<double>(enumerator->units(length)));
      enumerator->run_whole(length, sink, stop_);
      if (stop_.requested()) break;
      std::ranges::for_each(open, &CaseTable::recount);
      std::erase_if(open, [](const CaseTable* table) { return table->summary().is_full(); });
      share = static_cast<double>(sink.finds()) / std::max(1.0, counts.about(length));
    }
    return length;
  }

  bool search_cases(const std::string& title, const Goal& before, std::vector<CaseTable*> open,
                    int& deepest) {
    const double patterns = counter_.cases(Goal(before.layout()), before);
    // With nothing to keep, a join would pair every string with every other.
    const int first = patterns == 1 ? 0 : join_while_few(title, before, open);
    deepest = std::max(deepest, first - 1);
    for (CaseTable* table : open) {
      if (first > limits_.depth || stop_.requested()) return false;
      CaseSearch search(moves_, *table, patterns, !method_.composes,
                        plan_memory(limits_.memory, true).engine);
      for (int length = first; length <= limits_.depth && !table->summary().is_full() && !stop_.requested();
           ++length) {
        if (!search.search(length, title, observer_, stop_)) break;
        deepest = std::max(deepest, length);
      }
    }
    return std::ranges::all_of(open, [](const CaseTable* table) { return table->summary().is_full(); });
  }

  void store(const std::string& title, const std::deque<CaseTable>& tables) {
    if (tables.empty() || stop_.requested()) return;
    std::vector<Word> words;
    for (const CaseTable& table : tables) {
      for (const auto& entry : table.entries())
        words.insert(words.end(), entry.second.strings.begin(), entry.second.strings.end());
    }
    const uint64_t before = processes_.gains().added();
    processes_.add_words(words);
    observer_.end_level(title, fmt::format("{} new processes", processes_.gains().added() - before));
  }

  ProcessTable& processes_;
  const Method& method_;
  const MoveSet& moves_;
  const Request& limits_;
  SearchObserver& observer_;
  const Stop& stop_;
  CaseCounter counter_;
};

}  // namespace

void grow_stage(ProcessTable& processes, const Method& method, const Stage& stage, const Request& limits,
                SearchObserver& observer, const Stop& stop, GrowthRecord& record) {
  Grower(processes, method, stage.moves(), limits, observer, stop).grow(stage, record);
}

}  // namespace twistbook
