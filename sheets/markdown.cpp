#include <md4c.h>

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

/// A backtick is also typed for a prime, and a star for "times", but then they follow a move.
bool ends_in_move(std::string_view text) {
  return !text.empty() && (is_letter(text.back()) || is_digit(text.back()) || text.back() == ')' ||
                           text.back() == ']');
}

bool has_code(std::string_view line) {
  const size_t open = line.find('`');
  return open != line.rfind('`') && !ends_in_move(line.substr(0, open));
}

/// Gathers a line's text as MD4C reads it.
struct PlainText {
  const Puzzle& puzzle;
  /// What has been read outside any span, and then within each one that is open.
  std::vector<std::string> open = {""};

  /// Its text, or its address if only that has the moves.
  std::string of_link(const std::string& shown, const MD_SPAN_A_DETAIL& link) const {
    const std::string address(link.href.text, link.href.size);
    if (!find_address(address).empty())
      return read_link(address) && !looks_like_algorithm(puzzle, shown) ? address : shown;
    // It is notation, such as [R, U](D (F)).
    const std::string rest(link.title.text, link.title.size);
    return fmt::format("[{}]({}{})", shown, address, rest.empty() ? "" : " (" + rest + ")");
  }

  void close(MD_SPANTYPE span, const void* detail) {
    const std::string shown = std::move(open.back());
    open.pop_back();
    std::string& text = open.back();
    if (span == MD_SPAN_A) {
      text += of_link(shown, *static_cast<const MD_SPAN_A_DETAIL*>(detail));
    } else if ((span == MD_SPAN_CODE || span == MD_SPAN_EM) && ends_in_move(text)) {
      text += fmt::format("{0}{1}{0}", span == MD_SPAN_CODE ? '`' : '*', shown);
    } else if (span != MD_SPAN_IMG) {
      text += shown;
    }
  }
};

/// A line at a time, since a faulty cell is reported by its line, and a prime must not pair with
/// one on the next.
std::string without_markup(const Puzzle& puzzle, std::string_view marked) {
  if (marked.size() > kMaxCellBytes * 4 || marked.find_first_of("*_`[\\") == std::string_view::npos)
    return std::string(marked);
  MD_PARSER parser{};
  parser.flags = MD_FLAG_NOHTML;
  parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
  parser.enter_span = [](MD_SPANTYPE, void*, void* plain) {
    static_cast<PlainText*>(plain)->open.emplace_back();
    return 0;
  };
  parser.leave_span = [](MD_SPANTYPE span, void* detail, void* plain) {
    static_cast<PlainText*>(plain)->close(span, detail);
    return 0;
  };
  parser.text = [](MD_TEXTTYPE, const MD_CHAR* text, MD_SIZE size, void* plain) {
    static_cast<PlainText*>(plain)->open.back().append(text, size);
    return 0;
  };
  // After a word it can only be a paragraph, so its number or its # is kept.
  constexpr std::string_view kWord = "a ";
  const std::string line = fmt::format("{}{}", kWord, marked);
  PlainText plain{puzzle};
  if (md_parse(line.data(), static_cast<MD_SIZE>(line.size()), &parser, &plain) != 0)
    throw std::bad_alloc();
  // People also write **T: **, which is not Markdown.
  return replaced(plain.open.front().erase(0, kWord.size()), "**", "");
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
           has_code(line);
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
