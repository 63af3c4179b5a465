#include "cli/merge.h"

#include <filesystem>

#include "base/units.h"
#include "cli/commands.h"
#include "cli/summaries.h"
#include "macrodb/merge.h"

namespace twistbook::cli {

ExitCode merge_files(Context& context, const std::vector<std::string>& paths, const Json& fields) {
  Json json = fields;
  std::vector<std::string> others;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) reject("there is no file {}", path);
    // A library already holds itself, as when a wildcard takes in --db.
    if (!std::filesystem::equivalent(path, context.library_path(), error))
      others.push_back(Library(path).path());
  }
  const Library::LongJob writing(context.library(), "merge", context.stop());
  uint64_t added = 0;
  for (const std::string& path : others) {
    Library source(path);
    const uint64_t gained = merge(context.library(), source, context.stop());
    if (context.stop().interrupted()) fail(ErrorKind::not_found, "stopped while merging {}", path);
    context.progress().note(fmt::format("{}: {} new processes", path, format_count(gained)));
    added += gained;
  }
  json.update({{"merged", paths.size()}, {"added", added}});
  std::string text;
  describe_library(context.library(), nullptr, json, text);
  context.print(json, text);
  return kDone;
}

ExitCode merge_command(Context& context) {
  if (context.options().words.empty()) reject("merge needs the files to add to --db");
  return merge_files(context, context.options().words, Json::object());
}

}  // namespace twistbook::cli
