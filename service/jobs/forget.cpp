#include "service/jobs/forget.h"

#include "macrodb/sheet_table.h"
#include "service/call.h"
#include "service/record.h"

namespace twistbook::service {

void declare(Form& form, ForgetRequest& request) {
  form.subject("sheet", &request.sheets, "SHEET..., each by its whole name");
}

ForgetResult run(const ForgetRequest& request, Call& call) {
  if (request.sheets.empty()) reject("forget needs the name of a sheet, which «stats» lists");
  SheetTable table(call.processes());
  std::map<std::string, uint64_t> sizes = table.sheets();
  ForgetResult result;
  for (const std::string& sheet : request.sheets) {
    if (!sizes.contains(sheet))
      reject("the library has no sheet '{}' for the {}", sheet, call.puzzle().name());
    result.forgotten += std::exchange(sizes[sheet], 0);
  }
  const Library::Writing writing(call.library(), "forget", call.stop());
  call.library().write([&] {
    for (const std::string& sheet : request.sheets) table.remove(sheet);
  });
  return result;
}

void write(const ForgetResult& result, Record& record) {
  record.add("forgotten", result.forgotten);
}

}  // namespace twistbook::service
