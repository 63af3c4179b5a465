#include "solver/grow/method_growth.h"

#include <algorithm>
#include <set>

#include "base/budget.h"
#include "base/error.h"
#include "search/listing/strings.h"
#include "solver/grow/composed_cases.h"
#include "solver/grow/stage_growth.h"
#include "solver/solve/method/borrowing.h"
#include "solver/solve/tables/insertion_table.h"
#include "solver/solve/tables/method_check.h"
#include "solver/solve/tables/method_index.h"

namespace twistbook {
namespace {

/// Longer than any built-in starter library takes.
constexpr double kSecondsForOtherGrowth = 300;
/// In matches, shared among the stages: a few seconds.
constexpr double kWorkForStarter = 2e7;
constexpr double kShareBeforeComposing = 0.35;

Key stage_key(const Method& method, const Stage& stage) {
  uint64_t hash =
      hash_bytes(stage.moves().moves(), 2 * stage.at_a_time + (stage.fixed_order ? 1 : 0));
  hash += static_cast<uint64_t>(stage.moves().metric());
  hash = stage.whole.after.hash(stage.whole.before.hash(hash));
  for (const Step& step : stage.fallback_steps()) hash = step.after.hash(step.before.hash(hash));
  if (stage.shortcut || stage.connected || stage.units.size() != stage.demand.pieces().count()) {
    for (const Step& step : stage.main_steps(method.puzzle().layout()))
      hash = step.after.hash(hash);
  }
  return to_key(hash);
}

GrowthRecord growth_of(Library& library, const Method& method, Key key, const std::string& name) {
  for (const GrowthRecord& record : Ledger(library, method.puzzle()).growths()) {
    if (record.stage == key) return record;
  }
  return {key, fmt::format("{}: {}", method.name, name)};
}

GrowthRecord growth_of(Library& library, const Method& method, const Stage& stage) {
  return growth_of(library, method, stage_key(method, stage), stage.name());
}

uint64_t hash_of_stages(const Method& method) {
  uint64_t hash = 0;
  for (const Stage& stage : method.stages)
    hash = mix(hash + static_cast<uint64_t>(stage_key(method, stage)));
  return hash;
}

GrowthRecord composing_of(Library& library, const Method& method) {
  return growth_of(library, method, to_key(hash_of_stages(method)), "composing");
}

/// It stands for the stages that a starter library leaves unfinished.
GrowthRecord starter_of(Library& library, const Method& method) {
  const InsertionLimits insertions = method.insertions.value_or(InsertionLimits());
  const uint64_t hash =
      mix(hash_of_stages(method) + insertions.pieces) + static_cast<uint64_t>(insertions.depth);
  return growth_of(library, method, to_key(mix(hash)), "starter");
}

/// The stages that have a string for every case.
std::set<std::string> stages_answered(ProcessTable& processes, const Method& method,
                                      const Stop& stop) {
  std::set<std::string> names;
  if (processes.by_length().empty()) return names;
  for (const StageCoverage& stage : MethodIndex(processes, method, stop).coverage()) {
    if (stage.missing == 0) names.insert(stage.name);
  }
  return names;
}

double starter_work_for_stage(const Method& method) {
  const auto stages = std::ranges::count(method.stages, Supply::stored, &Stage::supply);
  // A match takes time in proportion to the width of an effect.
  const size_t widths = method.puzzle().width() / kernel_width(1);
  return kWorkForStarter * (method.composes ? kShareBeforeComposing : 1) /
         static_cast<double>(std::max<size_t>(1, static_cast<size_t>(stages)) * widths);
}

/// A depth is given in htm. In another metric it is one that takes a few times as long.
int depth_for(const Stage& stage, int depth) {
  constexpr double kTimesAsManyStrings = 16;
  const MoveSet& moves = stage.moves();
  if (depth < kMaxDepth) depth = std::min(depth + stage.deeper, kMaxDepth - 1);
  if (moves.metric() == Metric::htm || depth == kMaxDepth) return depth;
  const double strings = StringCounts(moves.counted_in(Metric::htm)).about(depth);
  return StringCounts(moves).longest_within(kTimesAsManyStrings * strings, kMaxDepth - 1);
}

bool reaches(const GrowthRecord& record, int depth) {
  return record.complete || record.depth >= depth;
}

}  // namespace

GrowthReport grow_method(ProcessTable& processes, const Method& method, SearchJob limits,
                         Progress& progress, const Stop& stop) {
  if (!method.uses_library()) return {};
  if (method.in_htm) {
    const GrowthReport report = grow_method(processes, *method.in_htm, limits, progress, stop);
    // Composed strings are shortest in no metric, so they are not made again.
    if (!report.complete || method.composes) return report;
    // No search for a method fills the tables of another metric, so their starter is not cut short.
    limits.most_work = HUGE_VAL;
  }
  check_method(method);
  Library& library = processes.library();
  const Library::LongJob writing(library, "search for method " + method.name, stop);
  int& depth = limits.request.depth;
  // Such a method has stages that no search will ever fill.
  if (method.composes && depth == kMaxDepth) depth = method.starter_depth;

  GrowthReport report;
  const auto grow_unless_done = [&](GrowthRecord record, int own_depth,
                                    const std::function<bool(GrowthRecord&)>& grow_in_full) {
    if (!reaches(record, own_depth) && report.complete) {
      record.depth = 0;
      const bool is_in_full = grow_in_full(record);
      report.complete = !stop.requested();
      if (report.complete && is_in_full)
        library.write([&] { Ledger(library, method.puzzle()).record_growth(record); });
    }
    if (report.complete) report.deepest = std::max(report.deepest, std::min(record.depth, depth));
  };
  const std::set<std::string> answered =
      limits.is_starter() ? stages_answered(processes, method, stop) : std::set<std::string>();
  for (const Stage& stage : method.stages) {
    // A borrowed stage's own puzzle is small enough to search for each case as it comes up.
    if (answered.contains(stage.name()) ||
        (limits.is_starter() && stage.supply == Supply::borrowed))
      continue;
    if (stage.supply == Supply::stored) {
      SearchJob own = limits;
      own.request.depth = depth_for(stage, depth);
      grow_unless_done(growth_of(library, method, stage), own.request.depth,
                       [&](GrowthRecord& record) {
                         return grow_stage(processes, method, stage, own, progress, stop, record);
                       });
    } else if (stage.supply == Supply::borrowed && report.complete) {
      const Method& lent = stage.borrowing->method();
      ProcessTable lender(library, lent.puzzle());
      SearchJob loan = limits;
      loan.request.depth = std::max(depth, lent.starter_depth);
      const GrowthReport part = grow_method(lender, lent, loan, progress, stop);
      report = {part.complete, std::max(report.deepest, std::min(part.deepest, depth))};
    }
  }
  if (method.insertions && !method.in_htm && report.complete) {
    report.complete =
        run_search(processes,
                   insertion_job(method.moves, *method.insertions, limits.request.memory), progress,
                   stop)
            .complete;
  }
  if (!method.composes) return report;
  grow_unless_done(composing_of(library, method), depth, [&](GrowthRecord& record) {
    record.complete = compose_missing(processes, method, limits.is_starter(), progress, stop);
    record.depth = depth;
    return !limits.is_starter();
  });
  return report;
}

void grow_span(ProcessTable& processes, const Method& method, const Plan::Span& span, Key key,
               const SearchJob& limits, Progress& progress, const Stop& stop) {
  Library& library = processes.library();
  const Library::LongJob writing(library, "search for a span", stop);
  Stage stage{span.choice.step, {}};
  stage.demand.solve = span.choice.pieces;
  GrowthRecord record{key, std::string(kSpanGrowth) + span.title, 0};
  grow_stage(processes, method, stage, limits, progress, stop, record);
  if (!stop.requested())
    library.write([&] { Ledger(library, method.puzzle()).record_growth(record); });
}

bool is_grown_to(Library& library, const Method& method, int depth) {
  if (method.in_htm && !is_grown_to(library, *method.in_htm, depth)) return false;
  if (method.in_htm && method.composes) return true;
  if (method.insertions && !method.in_htm &&
      !is_search_done(library, insertion_job(method.moves, *method.insertions,
                                             Request{Filter::none(method.moves)}.memory)))
    return false;
  if (method.composes && method.uses_library())
    return reaches(composing_of(library, method), depth);
  return std::ranges::all_of(method.stages, [&](const Stage& stage) {
    if (stage.supply == Supply::stored)
      return reaches(growth_of(library, method, stage), depth_for(stage, depth));
    return stage.supply != Supply::borrowed ||
           is_grown_to(library, stage.borrowing->method(),
                       std::max(depth, stage.borrowing->method().starter_depth));
  });
}

bool has_starter(Library& library, const Method& method) {
  return is_grown_to(library, method, method.starter_depth) ||
         reaches(starter_of(library, method), method.starter_depth);
}

bool grow_starter(ProcessTable& processes, const Method& method, size_t memory, Progress& progress,
                  const Stop& stop) {
  Library& library = processes.library();
  if (has_starter(library, method)) return false;
  std::string refusal;
  const auto writing =
      library.try_writing("growing a starter library", refusal, kSecondsForOtherGrowth, stop);
  if (!writing) {
    library.notify("using the library as it is: " + refusal);
    return false;
  }
  // Another process may have done it while this one waited.
  if (has_starter(library, method)) return false;
  library.notify(fmt::format("growing a starter library for {}", method.name));
  SearchJob limits{{Filter::none(method.moves), method.starter_depth}};
  limits.request.memory = memory;
  limits.most_work = starter_work_for_stage(method);
  if (!grow_method(processes, method, limits, progress, stop).complete)
    give_up("growing the library", stop);
  if (is_grown_to(library, method, method.starter_depth)) return true;
  GrowthRecord record = starter_of(library, method);
  record.depth = method.starter_depth;
  library.write([&] { Ledger(library, method.puzzle()).record_growth(record); });
  return true;
}

SearchJob insertion_job(const MoveSet& moves, const InsertionLimits& limits, size_t memory) {
  SearchJob job{{Filter::max_pieces(moves, limits.pieces), limits.depth}};
  job.request.memory = memory;
  job.title = "insertions";
  return job;
}

}  // namespace twistbook
