#include "service/jobs/export.h"

#include <sstream>

#include "base/text_file.h"
#include "service/parts/cases.h"
#include "service/record.h"

namespace twistbook::service {

void declare(Form& form, ExportRequest& request) {
  form.subject("sheet", &request.sheets, "SHEET... (default: all of them)");
  declare_output(form, request);
  declare_goal(form, request);
}

ExportResult run(const ExportRequest& request, Call& call) {
  const Door& door = call.door();
  const std::optional<SheetFormat> asked = read_sheet_format(call, request);
  const bool is_json_reply = door.wants_json && door.out != nullptr && !request.output;
  if (is_json_reply && asked.value_or(SheetFormat::json) != SheetFormat::json)
    reject("with ‹json›, another ‹format› needs ‹output›");
  const SheetFormat format =
      is_json_reply ? SheetFormat::json_line : asked.value_or(SheetFormat::csv);
  const std::vector<Algorithm> algorithms = read_sheets(call, request.sheets);
  if (algorithms.empty())
    fail(ErrorKind::not_found,
         "the library has no sheets for the {}: use import, or generate with ‹sheet›",
         call.puzzle().name());
  const Goal goal = read_goal(call, request);
  const auto write_to = [&](std::ostream& out) {
    write_sheet(call.puzzle(), algorithms, format, call.metric(), goal, out);
  };

  ExportResult result;
  result.exported = algorithms.size();
  if (request.output) {
    write_text_file(*request.output, write_to);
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

void write(const ExportResult& result, Record& record) {
  record.add("exported", result.exported).add("output", result.output);
}

}  // namespace twistbook::service
