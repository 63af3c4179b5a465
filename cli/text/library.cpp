// The text of results that tell what a library holds, or has gained.

#include "base/text.h"
#include "base/units.h"
#include "cli/text/text.h"
#include "service/parts/methods.h"

namespace twistbook::cli {
namespace {

using service::Holdings;
using service::Sample;
using service::SearchResult;

std::string search_line(const Holdings::Search& search) {
  if (search.filled)
    return fmt::format("{}: {} length {}", search.filter,
                       *search.filled ? "every case filled by" : "searched to", search.depth);
  std::string progress;
  for (const Holdings::Level& level : search.levels) {
    if (!level.is_finished)
      progress = fmt::format("; length {} has {} of {} units", level.length, level.units_done,
                             level.units);
  }
  return fmt::format("{} {}, moves {}, {}: {}{}", search.per_effect ? "search for" : "count of",
                     search.filter, search.moves, search.metric,
                     search.finished_to < 0
                         ? "no length finished"
                         : fmt::format("finished to length {}", search.finished_to),
                     progress);
}

std::string holdings_text(const Holdings& library) {
  std::string text =
      fmt::format("{}: {} processes, {}", library.path, format_count(library.processes),
                  format_bytes(static_cast<double>(library.bytes)));
  for (size_t number = 0; number < library.puzzles.size(); ++number) {
    const Holdings::OfPuzzle& puzzle = library.puzzles[number];
    text += fmt::format("\n{}: {} processes", puzzle.name, format_count(puzzle.processes));
    for (const auto& [name, size] : puzzle.sheets)
      text += fmt::format("\n  sheet {}: {} algorithms", name, format_count(size));
    for (const Holdings::Search& search : library.searches) {
      if (search.puzzle_number == number) text += "\n  " + search_line(search);
    }
  }
  return text;
}

std::string histogram_text(const std::string& name, const Sample::Lengths& lengths) {
  constexpr size_t kLongestBar = 40;
  std::string text =
      fmt::format("\n\n{}: mean {:.2f}, longest {}", name, lengths.mean, lengths.longest);
  size_t most = 1;
  for (const auto& entry : lengths.histogram) most = std::max(most, entry.second);
  for (const auto& [length, count] : lengths.histogram)
    text += fmt::format("\n{:5} {:7} {}", length, count,
                        std::string((count * kLongestBar + most - 1) / most, '#'));
  return text;
}

std::string sample_text(const Sample& sample) {
  std::string text;
  for (const Sample::Stage& stage : sample.stages) {
    text += histogram_text(stage.name, stage.lengths);
    for (const Sample::Costly& costly : stage.costliest)
      text += fmt::format("\n  {} moves in {} after {}", costly.length,
                          counted(costly.processes, "string"), costly.setup);
  }
  if (sample.whole)
    text += histogram_text(
        fmt::format("whole solves of {} states, in {}", sample.states, sample.metric),
        *sample.whole);
  if (sample.cost) text += fmt::format("\n\nTheir mean cost is {:.1f}", *sample.cost);
  if (sample.unsolved > 0)
    text += fmt::format("\n\nThe library could not solve {} of {} states", sample.unsolved,
                        sample.states);
  return text;
}

std::string runs_text(const std::vector<service::StatsResult::Run>& runs) {
  std::string text = runs.empty() ? "" : "\n";
  for (const auto& run : runs) {
    text += fmt::format("\nrun {}, {}: {} added {} in {}", run.id, run.started, run.job,
                        format_count(run.added), format_seconds(run.seconds));
    for (const auto& mean : run.means)
      text += fmt::format("; {} from {:.2f} to {:.2f}", mean.method, mean.before, mean.after);
  }
  return text;
}

std::string comparison_text(const std::vector<service::StatsResult::Compared>& methods) {
  if (methods.empty()) return "";
  std::string text =
      fmt::format("\n\non the same {}, in {}\n{:22} {:>8} {:>8} {:>9} {:>10}",
                  counted(methods.front().sample.states, "state"), methods.front().sample.metric,
                  "method", "mean", "longest", "unsolved", "ms each");
  for (const auto& method : methods) {
    const Sample::Lengths whole = method.sample.whole.value_or(Sample::Lengths());
    text += fmt::format("\n{:22} {:8.2f} {:8} {:9} {:10.2f}", method.name, whole.mean,
                        whole.longest, method.sample.unsolved, 1000 * method.seconds);
    if (const auto& cost = method.sample.cost) text += fmt::format("  cost {:.1f}", *cost);
  }
  return text;
}

std::string estimate_text(const SearchResult::Estimate& estimate) {
  return fmt::format(
      "time    about {}\nmemory  about {}\nrows    about {}\ndisk    about {}, of {} free\n"
      "(scaled up from a trial to length {}){}",
      format_seconds(estimate.seconds), format_bytes(estimate.memory_bytes),
      format_count(estimate.rows), format_bytes(estimate.disk_bytes),
      format_bytes(estimate.free_disk_bytes), estimate.measured_to,
      estimate.warning.empty() ? "" : "\n" + estimate.warning);
}

std::string levels_text(const std::vector<SearchResult::Level>& levels) {
  std::string text = "length";
  if (levels.empty() || levels.front().strings) text += fmt::format(" {:>20}", "strings");
  if (!levels.empty() && levels.front().effects) text += fmt::format(" {:>16}", "effects");
  for (const SearchResult::Level& level : levels) {
    text += fmt::format("\n{:6}", level.length);
    if (level.strings) text += fmt::format(" {:>20}", format_count(*level.strings));
    if (level.effects) text += fmt::format(" {:>16}", format_count(*level.effects));
  }
  return text;
}

std::string whole_text(const SearchResult::Whole& whole) {
  return fmt::format("\n\n{} in all, with a mean of {:.3f}. The farthest are {} of length {}{}{}\n",
                     format_count(whole.total), whole.mean, format_count(whole.at_longest),
                     whole.longest, whole.farthest.empty() ? "" : ", such as:\n",
                     join(whole.farthest, "\n"));
}

std::string gains_text(const SearchResult::Gains& gains) {
  std::string text = fmt::format("\n\n{} new processes", format_count(gains.added));
  if (!gains.added_by_length.empty())
    text += fmt::format(", of length {} to {}", gains.added_by_length.begin()->first,
                        gains.added_by_length.rbegin()->first);
  if (gains.shortened > 0)
    text += fmt::format("\n{} known cases got shorter, such as:", format_count(gains.shortened));
  for (const SearchResult::Shortened& example : gains.examples)
    text += fmt::format("\n  {}: from {} to {}, {}", example.cycles, example.was, example.now,
                        example.moves);
  return text;
}

std::string ease_text(const std::vector<service::ImportResult::Ease>& all) {
  std::string text;
  size_t count = 0;
  for (const auto& own : all) {
    if (!own.easier) continue;
    const service::FoundString& found = *own.easier;
    text += fmt::format("\n{}: {}  // cost {}\n  easier: {}  // cost {}{}", own.place,
                        on_one_line(own.text), own.cost, found.spelling, found.cost.value_or(0),
                        found.commutator.empty() ? "" : ", " + found.commutator);
    ++count;
  }
  return text + fmt::format("\na clearly easier string is known for {} of {}", count, all.size());
}

std::string stored_text(std::string_view what,
                        const std::vector<service::ImportResult::Stored>& all) {
  std::string text;
  for (const auto& one : all)
    text += fmt::format("\n{} {}: {}{}", what, one.sheet, one.name.empty() ? "" : one.name + ": ",
                        on_one_line(one.text));
  return text;
}

}  // namespace

std::string text_of(const SearchResult& result) {
  if (result.estimate) return estimate_text(*result.estimate);
  std::string text = result.probes || !result.can_resume ? levels_text(result.levels) : "";
  if (result.whole) text += whole_text(*result.whole);
  if (result.stages) text += service::coverage_table(*result.stages);
  if (result.gains) text += gains_text(*result.gains);
  return text + fmt::format("\n{} after {}{}", result.complete ? "Complete" : "Stopped",
                            format_seconds(result.seconds),
                            result.complete || !result.can_resume
                                ? ""
                                : ": the same command goes on from here");
}

std::string text_of(const service::StatsResult& result) {
  const std::string of_methods =
      comparison_text(result.methods) +
      (result.stages ? "\n\n" + service::coverage_table(*result.stages) : "") +
      (result.sample ? sample_text(*result.sample) : "");
  if (of_methods.empty()) return holdings_text(result.library) + runs_text(result.runs);
  return of_methods.substr(of_methods.find_first_not_of('\n'));
}

std::string text_of(const service::MergeResult& result) { return holdings_text(result.library); }

std::string text_of(const service::VerifyResult& result) {
  std::string text =
      fmt::format("{} rows replayed, {} bad", format_count(result.checked), result.bad);
  for (const std::string& fault : result.faults) text += "\n  " + fault;
  if (!result.repaired) return text;
  return text +
         fmt::format("\n{} sound processes are now in {}{}", format_count(result.recovered),
                     *result.repaired,
                     result.bad > 0
                         ? "; run your searches on it again to restore the rest, and the proofs"
                         : "");
}

std::string text_of(const service::ImportResult& result) {
  std::string text = counted(result.algorithms, "algorithm");
  for (const std::string& part : result.reading) text += "; " + part;
  for (const auto& kind : result.passed_over)
    text += fmt::format("\npassed over, {}: {} ({}{})", kind.what, kind.count,
                        kind.count > 1 ? "from " : "", kind.first);
  for (const auto& bad : result.bad)
    text +=
        fmt::format("\n{}: {}\n  {}", bad.place, on_one_line(bad.text), on_one_line(bad.message));
  text += stored_text("because of a bad cell, kept in", result.kept);
  text += stored_text(result.was_stored ? "dropped from" : "would be dropped from", result.dropped);
  if (result.ease) text += ease_text(*result.ease);
  text += fmt::format("\n{} good, {} bad", format_count(uint64_t{result.imported}),
                      format_count(uint64_t{result.bad.size()}));
  if (result.was_stored)
    text += fmt::format("; {} new in {} for the {}", format_count(result.added),
                        join(result.sheets, ", "), result.puzzle);
  if (result.was_stored && !result.dropped.empty())
    text += fmt::format(", and {} dropped", format_count(uint64_t{result.dropped.size()}));
  return text;
}

std::string text_of(const service::ForgetResult& result) {
  return "forgot " + counted(result.forgotten, "algorithm");
}

std::string text_of(const service::ExportResult& result) {
  return fmt::format("wrote {} {} to {}", result.exported,
                     result.are_processes ? "processes" : "algorithms", result.output);
}

std::string text_of(const service::LearnResult& result) {
  std::string text = fmt::format("{} for {}:", counted(result.algorithms, "algorithm"),
                                 counted(result.cases, "case"));
  for (const auto& [set, cases] : result.sets) text += fmt::format("\n  {}: {}", set, cases);
  if (result.left_out == 0) {
    text += "\nthere are too few cases to leave any out, so agreement is not measured";
  } else {
    text += fmt::format("\nof {} left out of a trial fit, with {} and then with that fit:",
                        counted(result.left_out, "case"), on_one_line(result.base));
    using Agreement = service::LearnResult::Agreement;
    for (const auto& [what, count] :
         {std::pair{"your favourite is first", &Agreement::favourite_first},
          {"it is in the first five", &Agreement::favourite_in_five},
          {"one of yours is first", &Agreement::any_first},
          {"one is in the first five", &Agreement::any_in_five}})
      text += fmt::format("\n  {:25}{:5} ->{:5}", what, result.before.*count, result.after.*count);
  }
  return text + fmt::format("\nwrote {}, fitted to all of them", result.output);
}

}  // namespace twistbook::cli
