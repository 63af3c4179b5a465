#include "cli/summaries.h"

#include "base/units.h"
#include "macrodb/candidates.h"
#include "macrodb/sheet_table.h"
#include "notation/cycles.h"
#include "notation/move_text.h"

namespace twistbook::cli {
namespace {

Json whole_number(double value) { return value < 0x1p63 ? Json(static_cast<int64_t>(value)) : Json(value); }

Json per_effect_json(int64_t per_effect) {
  if (per_effect == SearchKey::kCounted) return nullptr;
  return per_effect == Request::kAll ? Json("all") : Json(per_effect);
}

void describe_search(Ledger& ledger, const Puzzle& puzzle, const SearchRecord& search, Json& searches,
                     std::string& text) {
  const SearchKey& key = search.key;
  Json levels = Json::array();
  std::string progress;
  for (const LevelRecord& level : ledger.levels(search.id)) {
    Json entry = {{"length", level.length},
                  {"units", level.units},
                  {"units_done", level.units_done},
                  {"strings", level.strings}};
    if (level.finished && (key.per_effect != SearchKey::kCounted || key.filter == "all"))
      entry["effects"] = level.effects;
    levels.push_back(entry);
    if (!level.finished)
      progress = fmt::format("; length {} has {} of {} units", level.length, level.units_done, level.units);
  }
  const bool counted = key.per_effect == SearchKey::kCounted;
  searches.push_back({{"puzzle", puzzle.name()},
                      {"filter", key.filter},
                      {"moves", key.moves},
                      {"metric", key.metric},
                      {"per_effect", per_effect_json(key.per_effect)},
                      {"depth", search.depth},
                      {"finished_to", search.finished_to},
                      {"complete", search.finished_to >= search.depth},
                      {"levels", levels}});
  text += fmt::format("\n  {} {}, moves {}, {}: {}{}", counted ? "count of" : "search for", key.filter,
                      key.moves, key.metric,
                      search.finished_to < 0 ? "no length finished"
                                             : fmt::format("finished to length {}", search.finished_to),
                      progress);
}

void describe_growth(const Puzzle& puzzle, const GrowthRecord& growth, Json& searches, std::string& text) {
  searches.push_back({{"puzzle", puzzle.name()},
                      {"filter", "stage " + growth.name},
                      {"depth", growth.depth},
                      {"finished_to", growth.depth},
                      {"complete", true},
                      {"filled", growth.complete}});
  text += fmt::format("\n  stage {}: {} length {}", growth.name,
                      growth.complete ? "every case filled by" : "searched to", growth.depth);
}

}  // namespace

void describe_coverage(const std::vector<StageCoverage>& stages, Json& json, std::string& text) {
  json["stages"] = Json::array();
  size_t width = 22;
  for (const StageCoverage& stage : stages) width = std::max(width, stage.name.size());
  text += fmt::format("{}{:{}} {:>10} {:>10} {:>8}", text.empty() ? "" : "\n\n", "stage", width, "cases",
                      "missing", "longest");
  for (const StageCoverage& stage : stages) {
    json["stages"].push_back({{"name", stage.name},
                              {"cases", whole_number(stage.cases)},
                              {"missing", whole_number(stage.missing)},
                              {"longest", stage.longest}});
    text += fmt::format("\n{:{}} {:>10} {:>10} {:>8}", stage.name, width, format_count(stage.cases),
                        format_count(stage.missing), stage.longest);
  }
}

void describe_gains(const Puzzle& puzzle, const Gains& gains, Json& json, std::string& text) {
  text += fmt::format("\n\n{} new processes", format_count(gains.added()));
  if (!gains.added_by_length.empty()) {
    text += fmt::format(", of length {} to {}", gains.added_by_length.begin()->first,
                        gains.added_by_length.rbegin()->first);
  }
  Json by_length = Json::array();
  for (const auto& [length, count] : gains.added_by_length)
    by_length.push_back({{"length", length}, {"processes", count}});
  if (gains.shortened > 0)
    text += fmt::format("\n{} known cases got shorter, such as:", format_count(gains.shortened));
  Json examples = Json::array();
  for (const Gains::Shortened& example : gains.examples) {
    const std::string cycles = format_cycles(puzzle.layout(), puzzle.effect_of(example.word));
    const std::string moves = format_moves(puzzle, example.word);
    examples.push_back({{"cycles", cycles}, {"moves", moves}, {"was", example.was}, {"now", example.now}});
    text += fmt::format("\n  {}: from {} to {}, {}", cycles, example.was, example.now, moves);
  }
  json["added"] = gains.added();
  json["added_by_length"] = by_length;
  json["shortened"] = {{"cases", gains.shortened}, {"examples", examples}};
}

void describe_library(Library& library, const Puzzle* only, Json& json, std::string& text) {
  uint64_t total = 0;
  uint64_t provisional = 0;
  Json puzzles = Json::array();
  Json searches = Json::array();
  std::string details;
  library.database().transaction([&] {
    for (const auto& puzzle : library.stored_puzzles()) {
      if (only != nullptr && only->fingerprint() != puzzle->fingerprint()) continue;
      ProcessTable processes(library, *puzzle);
      const uint64_t candidates = count_candidates(processes);
      uint64_t count = candidates;
      Json by_length = Json::array();
      for (const auto& [length, rows] : processes.shelves()) {
        by_length.push_back({{"length", length}, {"processes", rows}});
        count += rows;
      }
      total += count;
      provisional += candidates;
      puzzles.push_back({{"name", puzzle->name()}, {"processes", count}, {"by_length", by_length}});
      details += fmt::format("\n{}: {} processes", puzzle->name(), format_count(count));
      puzzles.back()["sheets"] = Json::array();
      for (const auto& [name, size] : SheetTable(processes).sheets()) {
        puzzles.back()["sheets"].push_back({{"name", name}, {"algorithms", size}});
        details += fmt::format("\n  sheet {}: {} algorithms", name, format_count(size));
      }
      Ledger ledger(library, *puzzle);
      for (const SearchRecord& search : ledger.searches())
        describe_search(ledger, *puzzle, search, searches, details);
      for (const GrowthRecord& growth : ledger.growths()) describe_growth(*puzzle, growth, searches, details);
    }
  });
  json.update({{"processes", total},
               {"provisional", provisional},
               {"bytes", library.bytes()},
               {"puzzles", puzzles},
               {"searches", searches}});
  text += fmt::format("{}: {} processes, {}{}", library.path(), format_count(total),
                      format_bytes(static_cast<double>(library.bytes())), details);
}

}  // namespace twistbook::cli
