#include "notation/scramble_label.h"

#include "base/text.h"

namespace twistbook {
namespace {

void pass_spaces(Scanner& scanner) {
  scanner.accept_while([](char c) { return c == ' ' || c == '\t'; });
}

bool accept_label_word(Scanner& scanner) {
  const size_t start = scanner.offset();
  const std::string word = in_capitals(scanner.accept_while(is_letter));
  const bool is_label = word == "SCRAMBLE" || word == "EXTRA";
  is_label ? pass_spaces(scanner) : scanner.go_to(start);
  return is_label;
}

/// Not the start of a move such as 3Rw.
bool accept_label_number(Scanner& scanner) {
  const size_t start = scanner.offset();
  scanner.accept("#");
  const bool is_number = !scanner.accept_while(is_digit).empty() &&
                         (scanner.at_end() || std::string_view(" \t\r\n.:)").find(scanner.peek()) !=
                                                  std::string_view::npos);
  is_number ? pass_spaces(scanner) : scanner.go_to(start);
  return is_number;
}

}  // namespace

bool accept_scramble_label(Scanner& scanner) {
  const size_t start = scanner.offset();
  pass_spaces(scanner);
  bool has_word = false;
  while (accept_label_word(scanner)) has_word = true;
  const bool has_sign = scanner.peek() == '#';
  const bool has_number = accept_label_number(scanner);
  const bool is_numbered = has_number && (has_sign || scanner.peek() == ':');
  if (!has_word && !is_numbered) {
    scanner.go_to(start);
    return false;
  }
  if (!scanner.accept(":") && !scanner.accept(".")) scanner.accept(")");
  return true;
}

}  // namespace twistbook
