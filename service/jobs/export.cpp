#include "service/jobs/export.h"

#include <sstream>

#include "service/parts/cases.h"
#include "service/parts/output_file.h"
#include "service/record.h"

namespace twistbook::service {

void declare(Form& form, ExportRequest& request) {
  form.subject("sheet", &request.sheets, "SHEET... (default: all of them)");
  declare_output(form, request);
  declare_goal(form, request);
  declare_letters(form, request);
}

ExportResult run(const ExportRequest& request, Call& call) {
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
