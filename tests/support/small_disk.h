// A disk of a few megabytes that a test can fill.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "tests/support/child.h"

namespace twistbook::testing {

/// It is mounted for the programs that are run through it, and for nothing else on the machine.
class SmallDisk {
 public:
  explicit SmallDisk(size_t megabytes)
      : holder_({"unshare", "--map-root-user", "--mount", "sh", "-c",
                 R"(mount -t tmpfs -o "size=$1" none "$0" && echo mounted >&2 && exec sleep 900)",
                 folder_.path(), fmt::format("{}M", megabytes)}),
        is_mounted_(holder_.wait_for_message("mounted")) {}

  /// Some containers forbid it.
  bool is_mounted() const { return is_mounted_; }
  /// As the programs name it.
  std::string operator/(const std::string& name) const { return folder_ / name; }
  /// As the test itself reaches it.
  std::string seen(const std::string& name) const {
    return fmt::format("/proc/{}/root{}", holder_.id(), folder_ / name);
  }
  uint64_t free_bytes() const { return std::filesystem::space(seen(".")).available; }
  void fill() const { write_file(seen("filler"), std::string(free_bytes(), 'x')); }

  /// Its temporary files are on this disk too.
  Outcome run(const Words& command) const {
    return testing::run(Words{"nsenter", "--user", "--mount", "--preserve-credentials", "--target",
                              std::to_string(holder_.id())} +
                            command,
                        {.environment = {"TMPDIR=" + folder_.path()}});
  }

 private:
  Scratch folder_;
  Child holder_;
  bool is_mounted_;
};

}  // namespace twistbook::testing
