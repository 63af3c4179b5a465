#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twistbook {

/// The non-empty parts of `text` between any of the `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view trim(std::string_view text);

/// Counted from 1.
size_t line_at(std::string_view text, size_t offset);

/// Nothing unless all of `text` is one number that fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size() ? std::optional(value)
                                                                             : std::nullopt;
}

/// Reads typed UTF-8 from left to right, and says where a mistake is.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  bool at_end() const { return at_ == text_.size(); }
  size_t offset() const { return at_; }
  std::string_view rest() const { return text_.substr(at_); }
  bool accept(std::string_view token);
  std::string_view accept_while(bool (*test)(char));

  /// Passes white space, invisible characters and `//` comments.
  void skip_blanks();

  /// The next character in quotes, with its code point if it is not plain ASCII.
  std::string describe_next() const;

  /// Throws "`problem` at character N", counting characters from 1.
  [[noreturn]] void reject_at(size_t offset, std::string_view problem) const;

 private:
  std::string_view text_;
  size_t at_ = 0;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

}  // namespace twistbook
