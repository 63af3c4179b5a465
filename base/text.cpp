#include "base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace twistbook {
namespace {

bool continues_character(char byte) { return (static_cast<uint8_t>(byte) & 0xc0) == 0x80; }

}  // namespace

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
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
  for (size_t at = 0; (at = text.find(old)) != std::string_view::npos; text.remove_prefix(at + old.size()))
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

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0x80) return {lead, 1};
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || text.size() < size ||
      !std::ranges::all_of(text.substr(1, size - 1), continues_character))
    return {};
  char32_t code = lead & (0x7fU >> size);
  for (const char byte : text.substr(1, size - 1)) code = (code << 6) | (static_cast<uint8_t>(byte) & 0x3fU);
  constexpr std::array<char32_t, 3> kLeastOfSize = {0x80, 0x800, 0x10000};
  const bool is_valid =
      code >= kLeastOfSize.at(size - 2) && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return is_valid ? Character{code, size} : Character{};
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
  std::string result(text);
  for (char& letter : result) letter = is_letter(letter) ? static_cast<char>(letter & ~0x20) : letter;
  return result;
}

std::string on_one_line(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](char c) { return static_cast<uint8_t>(c) < ' ' || c == '\x7f'; }, ' ');
  return result;
}

}  // namespace twistbook
