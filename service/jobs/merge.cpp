#include "service/jobs/merge.h"

#include <filesystem>

#include "base/budget.h"
#include "base/units.h"
#include "macrodb/merge.h"
#include "macrodb/runs.h"
#include "service/call.h"
#include "service/parts/searches.h"
#include "service/record.h"

namespace twistbook::service {

void declare(Form& form, MergeRequest& request) {
  form.subject("files", &request.files, "FILE...");
  declare_disk(form, request);
}

MergeResult run(const MergeRequest& request, Call& call) {
  if (request.files.empty()) reject("merge needs the files to add to ‹db›");
  const Notify remark = [&](const std::string& line) { call.note(line); };
  Texts others;
  for (const std::string& path : request.files) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) reject("there is no file {}", path);
    // A library already holds itself, as when a wildcard takes it in.
    if (!std::filesystem::equivalent(path, call.workspace().library_path(), error))
      others.push_back(Library(path, remark, Library::Older::left).path());
  }
  limit_disk(call, request);
  const Library::LongJob writing(call.library(), "merge", call.stop());
  const Run history(call.library(), "merge");
  MergeResult result;
  for (const std::string& path : others) {
    Library source(path, remark, Library::Older::copied);
    const uint64_t gained = merge(call.library(), source, call.stop());
    if (call.stop().interrupted()) give_up("merging " + path, call.stop());
    call.note(fmt::format("{}: {} new processes", path, format_count(gained)));
    result.added += gained;
  }
  for (const auto& puzzle : call.library().stored_puzzles()) {
    ProcessTable processes(call.library(), *puzzle);
    // The tables of the other libraries' searches do not come with them, and are made from the
    // rows.
    constexpr double kSpareTime = 10;
    index_new_rows(call, processes, call.stop(), kSpareTime);
  }
  result.merged = request.files.size();
  result.library = read_holdings(call, Scope::all_puzzles);
  return result;
}

void write(const MergeResult& result, Record& record) {
  write(result.library, record.add("merged", result.merged).add("added", result.added));
}

}  // namespace twistbook::service
