// How large a library is, and may become.
#include <algorithm>

#include "base/disk.h"
#include "base/text_file.h"
#include "base/units.h"
#include "macrodb/library.h"

namespace twistbook {
namespace {

/// A search stops short by one part in so many, which is for indexing and recording what it found.
constexpr uint64_t kPartsForOneSpare = 20;

/// Each shard stands for all of them, and for the library that they are merged into.
uint64_t files_alike(const DiskLimit& limit) { return limit.shards > 1 ? 2 * limit.shards : 1; }

}  // namespace

uint64_t Library::bytes() const { return file_bytes(path_) + file_bytes(path_ + "-wal"); }

/// The size of the file once the log is in it.
uint64_t Library::pages_bytes() {
  return static_cast<uint64_t>(database_->integer("PRAGMA page_count") *
                               database_->integer("PRAGMA page_size"));
}

uint64_t Library::room(bool is_search) {
  if (path_.empty()) return UINT64_MAX / 2;
  is_search = is_search || is_search_turn_ || (long_job_ && writers_ == 0);
  const uint64_t size = pages_bytes();
  // A sheet or a proof is small, and must fit in a library that searching has filled. So the rule
  // counts such a write alone.
  const uint64_t by_rule = disk_limit_.is_forced ? UINT64_MAX / 2
                           : is_search ? disk_allowance(path_, bytes(), files_alike(disk_limit_))
                                       : size + disk_allowance(path_, 0);
  uint64_t most = std::min(disk_limit_.most, by_rule);
  if (is_search) most -= most / kPartsForOneSpare;
  return most - std::min(most, size);
}

void Library::report_full() const {
  const bool is_by_rule =
      !disk_limit_.is_forced &&
      disk_allowance(path_, bytes(), files_alike(disk_limit_)) < disk_limit_.most;
  throw LibraryFull(fmt::format(
      "{} is as large as it may be, {}. What was saved is sound, and the same command goes on from "
      "here",
      path_,
      is_by_rule
          ? fmt::format("since the {} that is free on its disk is kept for repairs and for "
                        "other work: make room, or give ‹force› to a search",
                        format_bytes(static_cast<double>(free_disk(path_))))
          : fmt::format("which is {}", format_bytes(static_cast<double>(disk_limit_.most)))));
}

}  // namespace twistbook
