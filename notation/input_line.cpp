#include "notation/input_line.h"

#include "base/text.h"
#include "notation/scramble_label.h"

namespace twistbook {
namespace {

/// "#1 R U" is no comment, and "Extra 1" alone is only a heading.
bool holds_item(std::string_view line) {
  constexpr size_t kBytesThatShowLabel = 4096;
  Scanner scanner(trim(line).substr(0, kBytesThatShowLabel));
  return !is_blank_or_comment(accept_scramble_label(scanner) ? scanner.rest() : line);
}

}  // namespace

std::vector<InputLine> input_lines(std::string_view text) {
  std::vector<InputLine> lines;
  size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    if (holds_item(line)) lines.push_back({number, std::string(line)});
  }
  return lines;
}

}  // namespace twistbook
