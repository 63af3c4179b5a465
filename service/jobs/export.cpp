#include "service/jobs/export.h"

#include <filesystem>
#include <sstream>

#include "base/text.h"
#include "macrodb/plain_table.h"
#include "service/parts/cases.h"
#include "service/parts/output_file.h"
#include "service/record.h"

namespace twistbook::service {
namespace {

uint64_t write_processes_as_csv(Library& library, const Puzzle* puzzle, std::ostream& out) {
  out << kCsvOpening << join(readable_columns(library), ",") << "\n";
  return for_each_readable_row(library, puzzle, [&](const Query& row) {
    for (int column = 0; column < row.columns(); ++column) {
      const bool is_text = row.is_text(column);
      const std::string text(row.text(column));
      out << (column == 0 ? "" : ",") << (is_text ? csv_cell(text) : text);
    }
    out << "\n";
  });
}

ExportResult export_processes(const ExportRequest& request, Call& call) {
  if (!request.sheets.empty()) reject("‹processes› writes no sheet, so name none");
  if (call.puzzle().notation() != kUsualNotation)
    reject("‹processes› are written as the library spells them, so give no ‹notation›");
  if (request.metric) reject("‹processes› are written with every length, so give no ‹metric›");
  const Door& door = call.door();
  if (!request.output && (door.out == nullptr || door.wants_json))
    reject("‹processes› needs ‹output› here, since there may be a great many");
  const std::string ending = std::filesystem::path(request.output.value_or("")).extension();
  const std::string format = request.format.value_or(ending.empty() ? "csv" : ending.substr(1));
  const bool is_sqlite = std::ranges::count(Texts{"SQLITE", "DB"}, in_capitals(format)) > 0;
  if (!is_sqlite && in_capitals(format) != "CSV")
    reject("‹processes› are written as csv or sqlite, not as '{}'", format);
  if (is_sqlite && !request.output) reject("‹format› sqlite needs ‹output›");

  Library& library = call.library();
  const Puzzle* puzzle = request.puzzle ? &call.processes().puzzle() : nullptr;
  ExportResult result;
  result.are_processes = true;
  result.output = request.output.value_or("");
  result.was_streamed = !request.output;
  const auto write_to = [&](std::ostream& out) {
    result.exported = write_processes_as_csv(library, puzzle, out);
  };
  if (is_sqlite) {
    check_output(call, result.output);
    result.exported = write_plain_table(library, puzzle, result.output);
  } else if (request.output) {
    write_output(call, result.output, write_to);
  } else {
    write_to(*door.out);
  }
  return result;
}

}  // namespace

void declare(Form& form, ExportRequest& request) {
  form.subject("sheet", &request.sheets, "SHEET... (default: all of them)");
  declare_output(form, request);
  declare_goal(form, request);
  declare_letters(form, request);
  form.flag("processes", request.processes, "Write every process, as a table in csv or sqlite")
      .local()
      .excludes({"layout", "ignore", "orient", "alike", "buffer", "scheme"});
}

ExportResult run(const ExportRequest& request, Call& call) {
  if (request.processes) return export_processes(request, call);
  const Door& door = call.door();
  const bool is_json_reply = door.wants_json && door.out != nullptr && !request.output;
  SheetStyle style =
      read_sheet_style(call, request, is_json_reply ? SheetFormat::json : SheetFormat::csv);
  if (is_json_reply && style.format != SheetFormat::json)
    reject("with ‹json›, another ‹format› needs ‹output›");
  if (is_json_reply) style.format = SheetFormat::json_line;
  const std::optional<LetterScheme> letters = read_letters(call, request);
  if (letters && !style.prefers_grid()) reject("‹buffer› is for ‹layout› grid");
  if (letters) style.letters = &*letters;
  const std::vector<Algorithm> algorithms = read_sheets(call, request.sheets);
  if (algorithms.empty())
    fail(ErrorKind::not_found,
         "the library has no sheets for the {}: use import, or generate with ‹sheet›",
         call.puzzle().name());
  const Goal goal = read_goal(call, request);
  const auto write_to = [&](std::ostream& out) {
    write_sheet(call.puzzle(), algorithms, style, goal, out);
  };

  ExportResult result;
  result.exported = algorithms.size();
  if (request.output) {
    write_output(call, *request.output, write_to);
    result.output = *request.output;
  } else if (door.out != nullptr) {
    write_to(*door.out);
    result.was_streamed = true;
  } else {
    std::ostringstream held;
    write_to(held);
    result.text = std::move(held).str();
  }
  return result;
}

/// As `write_sheet` gives it in JSON.
struct SheetEntry {};

void write(const SheetEntry& /*entry*/, Record& record) {
  for (const char* key : {"sheet", "name", "moves", "cycles"}) record.add(key, std::string());
  record.add("length", 0).add_some("commutator", std::string());
}

/// With no `output`, the sheet itself is sent in place of this. Its fields are only declared here.
void write(const ExportResult& result, Record& record) {
  record.add_if(!result.was_streamed, "exported", result.exported)
      .add_if(!result.was_streamed, "output", result.output)
      .add_some("puzzle", std::string())
      .add_some("algorithms", std::vector<SheetEntry>())
      .as_table();
}

}  // namespace twistbook::service
