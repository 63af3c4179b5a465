// Splitting, joining and inspecting UTF-8 text.
#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twistbook {

/// The non-empty parts of `text` between any of the `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view trim(std::string_view text);
/// With `fresh` for every `old`.
std::string replaced(std::string_view text, std::string_view old, std::string_view fresh);
/// Blank ones too, so that the first is line 1.
std::vector<std::string_view> lines_of(std::string_view text);
/// As in "1 row" and "2 rows".
std::string counted(size_t count, std::string_view noun);

/// Counted from 1.
size_t line_at(std::string_view text, size_t offset);

/// Nothing unless all of `text` is one whole number that fits.
template <std::integral Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
  Number value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size() ? std::optional(value)
                                                                             : std::nullopt;
}
/// The same for a number that may have a fraction.
std::optional<double> parse_decimal(std::string_view text);

/// The bytes at the front of `text` that make one UTF-8 character. The size is 0 if they make none.
struct Character {
  char32_t code = 0;
  size_t size = 0;
};
Character first_character(std::string_view text);
/// Where the first byte that is not UTF-8 is, if there is one.
std::optional<size_t> find_invalid_utf8(std::string_view text);

/// With the letters a to z as capitals.
std::string in_capitals(std::string_view text);
/// With each control character as a space, so that it can be printed on one line of a terminal.
std::string on_one_line(std::string_view text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

}  // namespace twistbook
