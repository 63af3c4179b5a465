#include "service/parts/output_file.h"

#include <filesystem>

#include "base/file_writing.h"

namespace twistbook::service {
namespace {

std::string real_place(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

}  // namespace

void check_output(const Call& call, const std::string& output, const Texts& inputs) {
  if (output.empty()) reject("the file to write needs a name");
  const std::string place = real_place(output);
  const std::string library = real_place(call.workspace().library_path());
  if (!place.empty() && place == library) reject("{} is the library itself", output);
  if (is_database(place))
    reject("{} is a library or another database, so it is not replaced: name another file", output);
  for (const std::string_view ending : {"-wal", "-shm", "-journal", "-lock", "-job"}) {
    if (!place.ends_with(ending)) continue;
    const std::string owner = place.substr(0, place.size() - ending.size());
    if (owner == library || is_database(owner))
      reject("{} is part of the library {}: name another file", output, owner);
  }
  for (const std::string& input : inputs) {
    if (!place.empty() && place == real_place(input))
      reject("{} is one of the files to read: name another to write", output);
  }
  require_replaceable(output);
}

void write_output(const Call& call, const std::string& output,
                  const std::function<void(std::ostream&)>& write) {
  check_output(call, output);
  replace_file(output, write);
}

}  // namespace twistbook::service
