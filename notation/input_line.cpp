#include "notation/input_line.h"

#include "base/text.h"
#include "notation/scanner.h"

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
