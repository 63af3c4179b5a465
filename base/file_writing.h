// Replaces a file whole, or leaves it as it was.
#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <string>

namespace twistbook {

/// Throws if the file is a folder, or is write-protected, even for a user who could override that.
void require_replaceable(const std::string& path);

/// A file that is replaced keeps its permissions and its owner. Until then the bytes are in a
/// draft, named by the path, a hyphen and a number.
void replace_file(const std::string& path, const std::function<void(std::ostream&)>& write);
/// The same for a writer that must open the draft itself, and is given its name.
void replace_file_by_name(const std::string& path,
                          const std::function<void(const std::string&)>& write);

/// Whether no running program is writing this draft.
bool is_abandoned_draft(const std::filesystem::path& draft);

}  // namespace twistbook
