// Writes the types of the jobs' results: twistbook_result_types FILE.py, or FILE.ts.

#include <fmt/os.h>

#include <regex>

#include "base/text.h"
#include "service/jobs/jobs.h"
#include "service/kept_progress.h"

namespace twistbook::service {

/// What any job's result may have.
struct Result {};

void write(const Result& /*result*/, Record& record) {
  record.add_some("notes", Texts()).add_some("error", std::optional<Failure>());
}

namespace {

bool is_of_job(const RecordType& type) {
  return type.name != "Result" && type.name.ends_with("Result");
}

std::string in_python(const RecordType& type) {
  std::string fields;
  std::string tables;
  for (const RecordType::Field& field : type.fields) {
    // As an attribute, that name is a method of every record.
    if (field.name == "rows") continue;
    fields +=
        fmt::format("    {}: {}{}\n", field.name, field.type, field.is_optional ? " | None" : "");
    if (field.is_table) tables += fmt::format("\"{}\", ", field.name);
  }
  if (!tables.empty()) fields += fmt::format("    _tables = ({})\n", tables);
  return fmt::format("\n\nclass {}({}):\n{}", type.name, is_of_job(type) ? "Result" : "Record",
                     fields);
}

std::string in_typescript(const RecordType& type) {
  std::string fields;
  for (const RecordType::Field& field : type.fields)
    fields += fmt::format("  {}{}: {};\n", field.name, field.is_optional ? "?" : "", field.type);
  for (const auto& [python, typescript] : {std::pair{"list\\[", "Array<"},
                                           {"dict\\[", "Record<"},
                                           {"\\]", ">"},
                                           {"\\bstr\\b", "string"},
                                           {"\\b(int|float)\\b", "number"},
                                           {"\\bbool\\b", "boolean"},
                                           {"\\bNone\\b", "null"},
                                           {"\\bobject\\b", "unknown"}})
    fields = std::regex_replace(fields, std::regex(python), typescript);
  return fmt::format("\nexport interface {}{} {{\n{}}}\n", type.name,
                     is_of_job(type) ? " extends Result" : "", fields);
}

void write_types(const std::string& path) {
  std::vector<RecordType> types;
  Record::type_of<Result>(types);
  Record::type_of<JobProgress>(types);
  Jobs::for_each(
      [&]<class Request>(const Request&) { Record::type_of<typename Request::Result>(types); });
  const bool is_python = path.ends_with(".py");
  auto file = fmt::output_file(path);
  file.print(
      fmt::runtime(is_python ? "\"\"\"{}\"\"\"\n\nfrom ._record import Record\n" : "// {}\n"),
      "Each job's result, as written by twistbook_result_types.");
  for (const RecordType& type : types)
    file.print("{}", is_python ? in_python(type) : in_typescript(type));
}

}  // namespace
}  // namespace twistbook::service

int main(int count, char** arguments) try {
  for (const char* path : std::span(arguments + 1, arguments + count))
    twistbook::service::write_types(path);
} catch (const std::exception& error) {
  std::ignore = std::fputs(error.what(), stderr);
  return 1;
}
