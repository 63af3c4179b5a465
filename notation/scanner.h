// What every reader of typed text is built on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace twistbook {

/// Room for the longest string that may be typed, with long names and comments.
constexpr size_t kMaxTypedBytes = size_t{4} << 20;

/// Reads typed UTF-8 from left to right, and says where a mistake is.
/// It sees the plain form of whatever keyboards and word processors put for it: curly primes,
/// full-width letters, superscripts, dashes and odd spaces. Invisible characters, and quotes round
/// the whole, are gone.
class Scanner {
 public:
  explicit Scanner(std::string_view text);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  bool at_end() const { return at_ == text_.size(); }
  size_t offset() const { return at_; }
  std::string_view rest() const { return text_.substr(at_); }
  /// Zero past the end.
  char peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void go_to(size_t offset) { at_ = offset; }

  bool accept(std::string_view token);
  std::string_view accept_while(bool (*test)(char));
  /// Passes white space and comments.
  void skip_blanks();

  /// The next character in quotes, with its code point if it is not plain ASCII.
  std::string describe_next() const;
  /// "at character N", counting the characters as they were typed, from 1.
  std::string place_of(size_t offset) const;
  [[noreturn]] void reject_at(size_t offset, std::string_view problem) const;

 private:
  void fold(std::string_view typed);

  std::string folded_;
  std::vector<size_t> characters_before_;  ///< for each byte of `folded_`, and its end
  std::string_view text_;
  size_t at_ = 0;
};

/// Whether a line of a file is empty, or starts with `#` or `//`.
bool is_blank_or_comment(std::string_view line);

}  // namespace twistbook
