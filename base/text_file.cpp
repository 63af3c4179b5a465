#include "base/text_file.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "base/error.h"

namespace twistbook {
namespace {

std::string from_utf16(std::string bytes, const std::string& path) {
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(
      iconv_open("UTF-8", "UTF-16"), iconv_close);
  std::string text(bytes.size() * 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  if (iconv(converter.get(), &in, &in_left, &out, &out_left) == static_cast<size_t>(-1)) {
    reject("{} is not valid UTF-16 at byte {}", path, bytes.size() - in_left + 1);
  }
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

std::string read_bytes(const std::string& path, size_t max_bytes) {
  const std::unique_ptr<FILE, int (*)(FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) reject("cannot read {}: {}", path, std::strerror(errno));
  std::string bytes;
  std::array<char, 65536> block{};
  while (const size_t count = std::fread(block.data(), 1, block.size(), file)) {
    bytes.append(block.data(), count);
    if (bytes.size() > max_bytes) reject("{} is over the limit of {} MB", path, max_bytes >> 20);
  }
  if (std::ferror(file) != 0) reject("cannot read {}: {}", path, std::strerror(errno));
  return bytes;
}

std::string read_text_file(const std::string& path, size_t max_bytes) {
  return decode_text(read_bytes(path, max_bytes), path);
}

std::string decode_text(std::string bytes, const std::string& path) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    bytes = from_utf16(bytes, path);
  if (bytes.find('\0') != std::string::npos)
    reject("{} is not a text file: save it as UTF-8", path);
  std::string text;
  text.reserve(bytes.size());
  for (size_t at = bytes.starts_with("\ufeff") ? 3 : 0; at < bytes.size(); ++at) {
    if (bytes[at] == '\r' && bytes[at + 1] == '\n') continue;
    text += bytes[at] == '\r' ? '\n' : bytes[at];
  }
  return text;
}

uint64_t file_bytes(const std::string& path) {
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(path, error);
  return error ? 0 : size;
}

}  // namespace twistbook
