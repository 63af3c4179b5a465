#include "sheets/export.h"

#include <csv.h>

#include <nlohmann/json.hpp>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "sheets/export_table.h"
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
.drill { color: #555; font-size: .75em }
.drill::before { content: "Drill: " }
table { border-collapse: collapse; font-size: .7em }
th, td { border: 1px solid #ccc; padding: .2em .4em }
th { background: #eee; white-space: nowrap }
td:empty { background: #f6f6f6 }
@page grid { size: A3 landscape }
.grid { page: grid }
</style>
)";

void write_csv(const ExportTable& table, std::ostream& out) {
  out << kCsvOpening;
  for (const std::vector<ExportTable::Cell>& row : table.rows) {
    const bool is_heading = table.layout == SheetLayout::list && &row == table.rows.data();
    for (const ExportTable::Cell& cell : row) {
      out << (&cell == row.data() ? "" : ",");
      if (const std::string* text = std::get_if<std::string>(&cell)) {
        out << (is_heading ? *text : csv_cell(*text));
      } else {
        out << std::get<int>(cell);
      }
    }
    out << "\n";
  }
}

void write_json(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, Metric metric,
                std::string_view line_end, std::ostream& out) {
  const auto text_of = [](const nlohmann::ordered_json& json) {
    return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  };
  out << R"({"puzzle":)" << text_of(puzzle.name()) << R"(,"algorithms":[)";
  for (const Algorithm& algorithm : algorithms) {
    heed_budget("writing the sheet");
    const AlgorithmFacts facts(puzzle, algorithm, metric);
    nlohmann::ordered_json fields = {{"sheet", algorithm.sheet},
                                     {"name", algorithm.name},
                                     {"moves", algorithm.spelling},
                                     {"cycles", format_cycles(puzzle.layout(), facts.effect)},
                                     {"length", facts.length}};
    if (!facts.commutator.empty()) fields["commutator"] = facts.commutator;
    out << (&algorithm == algorithms.data() ? "" : ",") << line_end << text_of(fields);
  }
  out << line_end << "]}\n";
}

void write_html_grid(const ExportTable& grid, std::ostream& out) {
  out << fmt::format("<div class=\"grid\"><h1>{}, from {}</h1>\n<table>\n",
                     escape_markup(grid.name),
                     escape_markup(std::get<std::string>(grid.rows.front().back())));
  for (size_t row = 1; row < grid.rows.size(); ++row) {
    out << "<tr>";
    for (size_t column = 0; column < grid.rows[row].size(); ++column) {
      out << fmt::format("<{0}>{1}</{0}>", row == 1 || column == 0 ? "th" : "td",
                         escape_markup(std::get<std::string>(grid.rows[row][column])));
    }
    out << "</tr>\n";
  }
  out << "</table></div>\n";
}

void write_html_cases(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms,
                      const SheetStyle& style, const Goal& usual_goal, std::ostream& out) {
  const Metric metric = style.metric;
  const CaseCard plain{usual_goal, {}};
  const Algorithm* last = nullptr;
  Key last_case = 0;
  for (const Algorithm& algorithm : algorithms) {
    heed_budget("writing the sheet");
    const AlgorithmFacts facts(puzzle, algorithm, metric);
    const auto& [goal, scrambles] =
        style.cards.empty() ? plain
                            : style.cards.at(static_cast<size_t>(&algorithm - algorithms.data()));
    const Key own_case = goal.case_solved_by(facts.effect);
    const bool starts_sheet = last == nullptr || last->sheet != algorithm.sheet;
    // Algorithms share a picture only if they are done from the same side.
    const bool starts_case = starts_sheet || last->name != algorithm.name || last_case != own_case;
    if (last != nullptr && starts_case)
      out << (starts_sheet ? "</div></article>\n</section>\n" : "</div></article>\n");
    if (starts_sheet)
      out << fmt::format("<h1>{}</h1>\n<section>\n", escape_markup(algorithm.sheet));
    if (starts_case)
      out << fmt::format("<article>{}<div><h2>{}</h2>",
                         svg_picture(puzzle, facts.effect.inverse(), goal),
                         escape_markup(algorithm.name));
    out << fmt::format("<p>{} <small>{} {}</small>", escape_markup(algorithm.spelling),
                       facts.length, metric_name(metric));
    if (!facts.commutator.empty() && algorithm.spelling.find('[') == std::string::npos)
      out << fmt::format("<br>{}", escape_markup(facts.commutator));
    out << "</p>";
    for (const std::string& scramble : scrambles)
      out << fmt::format("<p class=\"drill\">{}</p>", escape_markup(scramble));
    last = &algorithm;
    last_case = own_case;
  }
  out << (last != nullptr ? "</div></article>\n</section>\n" : "");
}

}  // namespace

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

SheetFormat parse_sheet_format(std::string_view name) {
  const std::string capitals = in_capitals(name);
  if (capitals == "CSV") return SheetFormat::csv;
  if (capitals == "JSON") return SheetFormat::json;
  if (capitals == "HTML" || capitals == "HTM") return SheetFormat::html;
  if (capitals == "XLSX") return SheetFormat::xlsx;
  reject("unknown format '{}': use csv, json, html or xlsx", name);
}

void write_sheet(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms,
                 const SheetStyle& style, const Goal& goal, std::ostream& out) {
  if (style.format == SheetFormat::json || style.format == SheetFormat::json_line)
    return write_json(puzzle, algorithms, style.metric,
                      style.format == SheetFormat::json ? "\n" : "", out);
  std::vector<Algorithm> listed = algorithms;
  std::vector<ExportTable> tables = take_grids(puzzle, listed, style);
  if (style.format == SheetFormat::html) {
    out << fmt::format("{}<title>{}</title>\n", kPageStart,
                       escape_markup(algorithms.empty() ? "" : algorithms.front().sheet));
    for (const ExportTable& grid : tables) write_html_grid(grid, out);
    // Unless only the grid is asked for, its cases have their pictures too.
    write_html_cases(puzzle, style.layout ? listed : algorithms, style, goal, out);
    out << "</html>\n";
    return;
  }
  if (!listed.empty() || tables.empty()) tables.push_back(as_list(puzzle, listed, style.metric));
  if (style.format == SheetFormat::xlsx) {
    out << as_workbook(tables, style.work_folder);
  } else if (tables.size() == 1) {
    write_csv(tables.front(), out);
  } else {
    reject("a CSV file holds one grid: name one sheet, or write .xlsx");
  }
}

}  // namespace twistbook
