#include "puzzle/input_line.h"

#include "puzzle/scanner.h"
#include "puzzle/text.h"

namespace twistbook {

std::vector<InputLine> input_lines(std::string_view text) {
  std::vector<InputLine> lines;
  size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    if (!is_blank_or_comment(line)) lines.push_back({number, std::string(line)});
  }
  return lines;
}

}  // namespace twistbook
