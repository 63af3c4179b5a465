#include "sheets/export.h"

#include <csv.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "notation/cycles.h"
#include "puzzle/respelling.h"
#include "sheets/layouts.h"
#include "sheets/picture.h"

namespace twistbook {
namespace {

constexpr std::string_view kPageStart = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 11pt system-ui, sans-serif; margin: 1em; color: #111; print-color-adjust: exact }
h1 { font-size: 1.3em; break-after: avoid }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(19em, 100%), 1fr));
  gap: 0 1em }
article { display: flex; gap: .8em; align-items: center; padding: .4em 0;
  border-top: 1px solid #ccc; break-inside: avoid }
svg { flex: none; height: 5.5em; max-width: 45% }
h2 { font-size: 1em; margin: 0 }
p { margin: .2em 0 }
h1, h2, p { overflow-wrap: anywhere }
small { color: #555; white-space: nowrap }
</style>
)";

Effect effect_of(const Puzzle& puzzle, const Algorithm& algorithm) {
  return without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves));
}

/// A turn in brackets at either end, as in "(U) R U R' (U2)", only lines the case up, and is not
/// counted.
int counted_length(const Puzzle& puzzle, const Algorithm& algorithm, Metric metric) {
  std::vector<std::string> words =
      split(algorithm.spelling.substr(0, algorithm.spelling.find("//")), " \n");
  std::erase_if(words, [&](const std::string& word) {
    const std::optional<MoveId> move = puzzle.find_move(word);
    return move && *move >= puzzle.turn_count();
  });
  int length = puzzle.length_of(algorithm.moves, metric);
  if (words.size() < 2) return length;
  for (const std::string& word : {words.front(), words.back()}) {
    const bool is_free =
        word.starts_with('(') && word.ends_with(')') && count_moves(puzzle, word) == 1;
    if (is_free) length -= puzzle.length_of(parse_moves(puzzle, word), metric);
  }
  return length;
}

/// A spreadsheet would run a text that starts like a formula, and shows one after an apostrophe as
/// it is.
std::string csv_cell(std::string text) {
  if (text.find_first_of("=+-@'\t\r\n") == 0 || text.starts_with("＝") || text.starts_with("＋") ||
      text.starts_with("－") || text.starts_with("＠"))
    text.insert(0, "'");
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

void write_csv(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, Metric metric,
               std::ostream& out) {
  // Without the byte-order mark, Excel reads another encoding.
  out << "\ufeff" << join({kExportColumns.begin(), kExportColumns.end()}, ",") << "\n";
  for (const Algorithm& algorithm : algorithms) {
    out << fmt::format("{},{},{},{},{},{}\n", csv_cell(algorithm.sheet), csv_cell(algorithm.name),
                       csv_cell(algorithm.spelling),
                       csv_cell(format_cycles(puzzle.layout(), effect_of(puzzle, algorithm))),
                       counted_length(puzzle, algorithm, metric), csv_cell(puzzle.name()));
  }
}

void write_json(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, Metric metric,
                std::string_view line_end, std::ostream& out) {
  const auto text_of = [](const nlohmann::ordered_json& json) {
    return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  };
  out << R"({"puzzle":)" << text_of(puzzle.name()) << R"(,"algorithms":[)";
  for (const Algorithm& algorithm : algorithms) {
    out << (&algorithm == algorithms.data() ? "" : ",") << line_end
        << text_of({{"sheet", algorithm.sheet},
                    {"name", algorithm.name},
                    {"moves", algorithm.spelling},
                    {"cycles", format_cycles(puzzle.layout(), effect_of(puzzle, algorithm))},
                    {"length", counted_length(puzzle, algorithm, metric)}});
  }
  out << line_end << "]}\n";
}

void write_html(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, Metric metric,
                const Goal& goal, std::ostream& out) {
  out << fmt::format("{}<title>{}</title>\n", kPageStart,
                     escape_markup(algorithms.empty() ? "" : algorithms.front().sheet));
  const Algorithm* last = nullptr;
  for (const Algorithm& algorithm : algorithms) {
    const Effect effect = effect_of(puzzle, algorithm);
    const bool starts_sheet = last == nullptr || last->sheet != algorithm.sheet;
    // Algorithms share a picture only if they are done from the same side.
    const bool starts_case =
        starts_sheet || last->name != algorithm.name ||
        goal.case_solved_by(effect_of(puzzle, *last)) != goal.case_solved_by(effect);
    if (last != nullptr && starts_case)
      out << (starts_sheet ? "</div></article>\n</section>\n" : "</div></article>\n");
    if (starts_sheet)
      out << fmt::format("<h1>{}</h1>\n<section>\n", escape_markup(algorithm.sheet));
    if (starts_case)
      out << fmt::format("<article>{}<div><h2>{}</h2>", svg_picture(puzzle, effect.inverse(), goal),
                         escape_markup(algorithm.name));
    out << fmt::format("<p>{} <small>{} {}</small></p>", escape_markup(algorithm.spelling),
                       counted_length(puzzle, algorithm, metric), metric_name(metric));
    last = &algorithm;
  }
  out << (last != nullptr ? "</div></article>\n</section>\n" : "") << "</html>\n";
}

}  // namespace

SheetFormat parse_sheet_format(std::string_view name) {
  const std::string capitals = in_capitals(name);
  if (capitals == "CSV") return SheetFormat::csv;
  if (capitals == "JSON") return SheetFormat::json;
  if (capitals == "HTML" || capitals == "HTM") return SheetFormat::html;
  reject("unknown format '{}': use csv, json or html", name);
}

void write_sheet(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, SheetFormat format,
                 Metric metric, const Goal& goal, std::ostream& out) {
  if (format == SheetFormat::csv) return write_csv(puzzle, algorithms, metric, out);
  if (format == SheetFormat::html) return write_html(puzzle, algorithms, metric, goal, out);
  write_json(puzzle, algorithms, metric, format == SheetFormat::json ? "\n" : "", out);
}

}  // namespace twistbook
