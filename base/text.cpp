#include "base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <locale>
#include <sstream>

namespace twistbook {

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (size_t start = 0;
       (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end;
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) text.append(i > 0 ? separator : "").append(parts[i]);
  return text;
}

std::string_view trim(std::string_view text) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(" \t\r\n") + 1 - start);
}

std::string replaced(std::string_view text, std::string_view old, std::string_view fresh) {
  std::string result;
  for (size_t at = 0; (at = text.find(old)) != std::string_view::npos;
       text.remove_prefix(at + old.size()))
    result.append(text.substr(0, at)).append(fresh);
  return result.append(text);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

size_t line_at(std::string_view text, size_t offset) {
  return static_cast<size_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

std::optional<double> parse_decimal(std::string_view text) {
  // Apple's library has no from_chars for these.
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  double value = 0;
  return in >> std::noskipws >> value && in.eof() ? std::optional(value) : std::nullopt;
}

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size =
      utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
  return size > 0 ? Character{static_cast<char32_t>(code), static_cast<size_t>(size)} : Character{};
}

std::optional<size_t> find_invalid_utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const size_t size = first_character(text.substr(at)).size;
    if (size == 0) return at;
    at += size;
  }
  return std::nullopt;
}

std::string in_capitals(std::string_view text) {
  static const auto& letters = std::use_facet<std::ctype<char>>(std::locale::classic());
  std::string result(text);
  letters.toupper(result.data(), result.data() + result.size());
  return result;
}

std::string on_one_line(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](char c) { return static_cast<uint8_t>(c) < ' ' || c == '\x7f'; }, ' ');
  return result;
}

}  // namespace twistbook
