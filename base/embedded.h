// The files that are compiled into the program.
#pragma once

#include <span>
#include <string_view>

namespace twistbook {

/// A file of db/, compiled into the program. `path` is relative to that folder.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

/// Sorted by path.
std::span<const EmbeddedFile> embedded_files();

}  // namespace twistbook
