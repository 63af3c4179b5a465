// Saves and imports sheets in each of the forms that people use.
#pragma once

#include <xlsxwriter.h>

#include "base/text.h"
#include "tests/support/program.h"

namespace twistbook::testing {

using Cells = std::vector<Words>;

inline std::string as_delimited(const Cells& rows, char delimiter,
                                const std::string& line_end = "\n") {
  std::string text;
  for (const Words& row : rows) {
    Words quoted;
    for (const std::string& cell : row)
      quoted.push_back(cell.find(delimiter) != std::string::npos ? '"' + cell + '"' : cell);
    text += join(quoted, std::string(1, delimiter)) + line_end;
  }
  return text;
}

inline std::string as_utf16(const std::string& text) {
  std::string bytes = "\xff\xfe";
  for (std::string_view rest = text; !rest.empty();
       rest.remove_prefix(first_character(rest).size)) {
    const char32_t code = first_character(rest).code;
    bytes += {static_cast<char>(code & 0xff), static_cast<char>(code >> 8)};
  }
  return bytes;
}

inline void write_workbook(const std::string& path, const std::map<std::string, Cells>& tabs,
                           bool inline_strings) {
  lxw_workbook_options options{};
  options.constant_memory = inline_strings ? 1 : 0;
  lxw_workbook* workbook = workbook_new_opt(path.c_str(), &options);
  for (const auto& [name, rows] : tabs) {
    lxw_worksheet* sheet = workbook_add_worksheet(workbook, name.c_str());
    for (size_t row = 0; row < rows.size(); ++row) {
      for (size_t column = 0; column < rows[row].size(); ++column)
        worksheet_write_string(sheet, static_cast<lxw_row_t>(row), static_cast<lxw_col_t>(column),
                               rows[row][column].c_str(), nullptr);
    }
  }
  REQUIRE(workbook_close(workbook) == LXW_NO_ERROR);
}

inline Json import_text(const Program& program, const std::string& name, const std::string& bytes,
                        const Words& options = {}) {
  write_file(program.scratch() / name, bytes);
  const Outcome outcome =
      program.run(Words{"import", program.scratch() / name, "--json"} + options);
  INFO(outcome.err);
  Json report = Json::parse(outcome.out);
  REQUIRE(outcome.status == (report.at("bad").empty() ? 0 : 1));
  return report;
}

/// What was stored and what was refused, wherever in the file they were.
inline Json outcome_of(const std::string& name, const std::string& bytes) {
  const Program program;
  Json bad = import_text(program, name, bytes)["bad"];
  for (Json& cell : bad) cell = {cell["text"], cell["message"]};
  return {program.ask({"export"})["algorithms"], bad};
}

inline Words names_and_moves(const std::string& name, const std::string& bytes) {
  Words found;
  const Json outcome = outcome_of(name, bytes);
  for (const Json& one : outcome[0])
    found.push_back(one["name"].get<std::string>() + "|" + one["moves"].get<std::string>());
  for (const Json& bad : outcome[1]) found.push_back("bad|" + bad[0].get<std::string>());
  return found;
}

}  // namespace twistbook::testing
