// The job that writes a library's sheets, or its processes, out.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ExportResult : Reply {
  std::size_t exported = 0;
  bool are_processes = false;
  std::string output;  ///< the file, if one was written
  std::string text;    ///< the sheet, if it went nowhere else
};

struct ExportRequest : Common, GoalFields, OutputFields, LetterFields {
  using Result = ExportResult;
  static constexpr const char* kName = "export";
  static constexpr const char* kHelp = "Write sheets as CSV, JSON, a workbook or a page to print";

  Texts sheets;
  bool processes = false;
};

void declare(Form& form, ExportRequest& request);
ExportResult run(const ExportRequest& request, Call& call);
void write(const ExportResult& result, Record& record);

}  // namespace twistbook::service
