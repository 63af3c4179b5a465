// Reads files within a limit.
#pragma once

#include <cstdint>
#include <string>

namespace twistbook {

/// A whole text file as UTF-8, whether it was saved as UTF-8 or UTF-16, with "\n" for every line
/// end.
/// "-" is standard input.
std::string read_text_file(const std::string& path, size_t max_bytes);

/// The two halves of that.
std::string read_bytes(const std::string& path, size_t max_bytes);
std::string decode_text(std::string bytes, const std::string& path);

/// 0 if there is no such file.
uint64_t file_bytes(const std::string& path);

}  // namespace twistbook
