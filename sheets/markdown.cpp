#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/link.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

constexpr size_t kLinesThatTell = 2000;

/// The line under a table's heading.
bool is_rule(std::string_view line) {
  return line.find('|') != std::string_view::npos && line.find('-') != std::string_view::npos &&
         line.find_first_not_of("|-: \t") == std::string_view::npos;
}

bool has_bullet(std::string_view line) {
  return line.starts_with("- ") || line.starts_with("* ") || line.starts_with("+ ") ||
         line.starts_with("• ") || line.starts_with("> ");
}

/// A backtick is also typed for a prime, but then it follows its move.
size_t find_code(std::string_view text) {
  for (size_t at = 0; (at = text.find('`', at)) != std::string_view::npos; ++at) {
    const bool follows_move = at > 0 && (is_letter(text[at - 1]) || is_digit(text[at - 1]) ||
                                         text[at - 1] == ')' || text[at - 1] == ']');
    if (!follows_move && text.find('`', at + 1) != std::string_view::npos) return at;
  }
  return std::string_view::npos;
}

/// "[text](address)" as its text, or as its address if only that has the moves. A picture is
/// nothing.
void flatten_links(const Puzzle& puzzle, std::string& text) {
  for (size_t middle = 0; (middle = text.find("](", middle)) != std::string::npos;) {
    const std::string address(find_address(std::string_view(text).substr(middle + 2)));
    size_t start = middle;
    for (int depth = 1; depth > 0 && start > 0;)
      depth += text[--start] == '[' ? -1 : text[start] == ']' ? 1 : 0;
    const bool is_picture = start > 0 && text[start - 1] == '!';
    const bool is_web = !address.empty() && text.compare(middle + 2, address.size(), address) == 0;
    const size_t end = text.find(')', middle + 2 + (is_web ? address.size() : 0));
    if (end == std::string::npos || text[start] != '[' || (!is_picture && !is_web)) {
      ++middle;
      continue;
    }
    const std::string shown = text.substr(start + 1, middle - start - 1);
    const std::string plain = is_picture                                                   ? ""
                              : read_link(address) && !looks_like_algorithm(puzzle, shown) ? address
                                                                                           : shown;
    middle = start - (is_picture ? 1 : 0);
    text.replace(middle, end + 1 - middle, plain);
  }
}

std::string without_markup(const Puzzle& puzzle, std::string_view marked) {
  if (marked.size() > kMaxCellBytes * 4) return std::string(marked);
  std::string text = replaced(replaced(replaced(marked, "**", ""), "__", ""), "\\'", "'");
  flatten_links(puzzle, text);
  for (size_t open = 0; (open = find_code(text)) != std::string::npos;) {
    text.erase(text.find('`', open + 1), 1);
    text.erase(open, 1);
  }
  return text;
}

void add_table_row(const Puzzle& puzzle, std::string_view line, size_t number, Grid& table) {
  if (line.starts_with('|')) line.remove_prefix(1);
  for (size_t column = 1; !line.empty(); ++column) {
    const std::string_view cell = line.substr(0, line.find('|'));
    const std::string text = without_markup(puzzle, trim(cell));
    table.add(number, column,
              replaced(replaced(replaced(text, "<br />", "\n"), "<br/>", "\n"), "<br>", "\n"));
    line.remove_prefix(std::min(line.size(), cell.size() + 1));
  }
}

}  // namespace

std::string without_fence(std::string text) {
  const std::string_view whole = trim(text);
  if (!whole.starts_with("```") || !whole.ends_with("\n```") ||
      whole.find("```", 3) != whole.size() - 3)
    return text;
  text.erase(text.rfind("```"));
  const size_t start = text.find("```");
  return text.erase(start, text.find('\n', start) - start);
}

bool looks_like_markdown(std::string_view text) {
  const std::vector<std::string_view> lines =
      lines_of(text.substr(0, kLinesThatTell * kMaxNameBytes));
  return std::ranges::any_of(lines, [](std::string_view line) {
    line = trim(line);
    return is_rule(line) || has_bullet(line) || line.starts_with("```") || line.starts_with("**") ||
           find_code(line) != std::string_view::npos;
  });
}

void read_markdown(const Reader& reader, std::string_view text, SheetFile& file) {
  const std::vector<std::string_view> lines = lines_of(text);
  if (lines.size() > kMaxCells) reject("it is over the limit of {} cells", kMaxCells);
  file.decide("Markdown");
  Grid others;
  for (size_t at = 0; at < lines.size(); ++at) {
    std::string_view line = trim(lines[at]);
    if (at + 1 < lines.size() && is_rule(lines[at + 1])) {
      Grid table;
      for (; at < lines.size() && lines[at].find('|') != std::string_view::npos; ++at) {
        if (!is_rule(lines[at])) add_table_row(reader.puzzle, trim(lines[at]), at + 1, table);
      }
      if (table.cells > kMaxCells) reject("it is over the limit of {} cells", kMaxCells);
      if (table.cells > 0) --at;
      read_grid(reader, table, file);
      continue;
    }
    const bool is_fence = line.starts_with("```") && line.find('`', 3) == std::string_view::npos;
    while (has_bullet(line)) line = trim(line.substr(line.find(' ')));
    if (!is_fence) others.add(at + 1, 1, without_markup(reader.puzzle, line));
  }
  read_lines(reader, others, true, file);
  std::ranges::stable_sort(file.cells, {}, &SheetCell::row);
}

}  // namespace twistbook
