// Reads files within a limit, and replaces them whole.
#pragma once

#include <cstdint>
#include <functional>
#include <ostream>
#include <string>

namespace twistbook {

/// A whole text file as UTF-8, whether it was saved as UTF-8 or UTF-16, with "\n" for every line
/// end.
/// "-" is standard input.
std::string read_text_file(const std::string& path, size_t max_bytes);

/// The two halves of that.
std::string read_bytes(const std::string& path, size_t max_bytes);
std::string decode_text(std::string bytes, const std::string& path);

/// Replaces a file whole, or leaves it as it was.
void write_text_file(const std::string& path, const std::function<void(std::ostream&)>& write);

/// 0 if there is no such file.
uint64_t file_bytes(const std::string& path);

}  // namespace twistbook
