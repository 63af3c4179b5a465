#include "service/workspace.h"

#include "base/text.h"

#include <sys/stat.h>

#include <cstdlib>
#include <mutex>

#include "notation/definition.h"

namespace twistbook::service {
namespace {

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Loaded once, however many workspaces there are.
std::shared_ptr<const Puzzle> builtin_puzzle(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const Puzzle>> loaded;
  const std::lock_guard lock(mutex);
  std::shared_ptr<const Puzzle>& puzzle = loaded[name];
  if (!puzzle) puzzle = load_puzzle(name);
  return puzzle;
}

}  // namespace

const Legality& KnownMethod::legality() {
  return legality_ ? *legality_ : legality_.emplace(method_.moves);
}

KnownMethod* KnownMethod::practising(const std::string& name) {
  for (const Stage& stage : method_.practice) {
    if (in_capitals(stage.name()) != in_capitals(name)) continue;
    std::unique_ptr<KnownMethod>& known = practising_[stage.name()];
    if (!known) known = std::make_unique<KnownMethod>(method_.for_practising(stage));
    return known.get();
  }
  return nullptr;
}

Workspace::FileStamp Workspace::stamp() const {
  struct stat status {};
  if (stat(library_path().c_str(), &status) != 0) return {};
  // Systems differ in what they call the fractions of a second in `status`.
  std::error_code ignored;
  return {status.st_ino, status.st_size, std::filesystem::last_write_time(library_path(), ignored)};
}

void Workspace::begin_job(Progress& progress) {
  if (library_ && (stamp() != opened_as_ || library_->is_stale())) {
    warm_solver_.reset();
    library_.reset();
  }
  if (library_) library_->limit_disk({});
  progress_ = &progress;
}

std::string Workspace::library_path() const {
  if (path_) return *path_;
  if (std::string path = from_environment("TWISTBOOK_DB"); !path.empty()) return path;
  if (const std::string data = from_environment("XDG_DATA_HOME"); !data.empty())
    return data + "/twistbook/library.db";
  if (const std::string home = from_environment("HOME"); !home.empty())
    return home + "/.local/share/twistbook/library.db";
  reject("there is no home directory for the library: give ‹db› FILE");
}

GuideStore& Workspace::guides(const std::optional<std::string>& folder) {
  std::string cache = from_environment("XDG_CACHE_HOME");
  if (const std::string home = from_environment("HOME"); cache.empty() && !home.empty())
    cache = home + "/.cache";
  const std::string chosen = folder.value_or(cache.empty() ? "" : cache + "/twistbook");
  return guides_.try_emplace(chosen, chosen).first->second;
}

Library& Workspace::library() {
  if (library_) return *library_;
  opened_as_ = stamp();
  return library_.emplace(library_path(), [this](const std::string& remark) {
    if (progress_ != nullptr) progress_->note(remark);
  });
}

std::shared_ptr<const Puzzle> Workspace::puzzle(const std::string& name_or_file) {
  std::shared_ptr<const Puzzle>& puzzle = puzzles_[name_or_file];
  if (puzzle) return puzzle;
  // A file may be called what people call a built-in puzzle.
  std::error_code ignored;
  const bool is_file =
      !is_builtin_puzzle(name_or_file) && std::filesystem::is_regular_file(name_or_file, ignored);
  const std::string name = full_puzzle_name(name_or_file);
  puzzle = !is_file && is_builtin_puzzle(name) ? builtin_puzzle(name) : load_puzzle(name_or_file);
  return puzzle;
}

KnownMethod& Workspace::method(const Puzzle& puzzle, const DataFile& file, const std::string& moves,
                               Metric metric, Style style) {
  const std::tuple key(&puzzle.usual(), file.origin, file.text, moves, metric, style);
  const auto known = methods_.find(key);
  return (known != methods_.end()
              ? known
              : methods_.try_emplace(key, parse_method(puzzle.usual(), file, moves, metric, style))
                    .first)
      ->second;
}

}  // namespace twistbook::service
