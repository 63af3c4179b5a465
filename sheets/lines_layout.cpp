#include <algorithm>
#include <map>

#include "base/budget.h"
#include "base/text.h"
#include "notation/link.h"
#include "notation/scanner.h"
#include "sheets/headings.h"
#include "sheets/labels.h"

namespace twistbook {
namespace {

/// A longer line that is no algorithm is prose or a mistake, and not a name.
constexpr size_t kLongestNameAbove = 40;

struct Line {
  enum class Kind { algorithm, heading, words };

  const Grid::Row* row;
  Kind kind = Kind::algorithm;
  LabelledLine parts = {};
  std::string number = {};  ///< with its dot or bracket
  bool is_joined = false;   ///< whether no space follows that, as in "1.a"
  std::string comment = {};
};

/// Removes "12.", "12)" or "1.2." from the front, and returns it.
std::string take_number(std::string_view& text) {
  size_t size = 0;
  for (size_t end = 0; (end = text.find_first_not_of("0123456789", size)) > size &&
                       end != std::string_view::npos && (text[end] == '.' || text[end] == ')');)
    size = end + 1;
  std::string number(text.substr(0, size));
  text.remove_prefix(size);
  return number;
}

class LinesReader {
 public:
  LinesReader(const Reader& reader, const Grid& grid, bool is_document, SheetFile& file)
      : reader_(reader),
        puzzle_(reader.puzzle),
        grid_(grid),
        is_document_(is_document),
        file_(file) {}

  void read() {
    for (const Grid::Row& row : grid_.rows) {
      heed_budget("reading the sheet");
      add_line(row);
    }
    if (has_names_above()) {
      for (size_t i = 0; i < lines_.size(); ++i) {
        if (may_name_next(i)) lines_[i].kind = Line::Kind::heading;
      }
    }
    std::vector<LabelledLine*> algorithms;
    for (Line& line : lines_) {
      if (line.kind == Line::Kind::algorithm) algorithms.push_back(&line.parts);
    }
    if (const LabelledLine* line = decide_labels(reader_, algorithms)) describe_doubt(*line);
    for (const Line& line : lines_) take(line);
    if (heading_ != nullptr) drop_heading();
    for (const auto& [how, count] : decisions_) file_.decide(fmt::format("{} {}", count, how));
  }

 private:
  void pass_over(std::string_view what, const Grid::Row& row) {
    file_.pass_over(what, place_in(grid_.tab, row.number));
  }

  void add_line(const Grid::Row& row) {
    std::string_view text = trim(row.cells.front().text);
    Line line{&row};
    line.number = take_hashed_number(text);
    if (is_document_ && text.starts_with('#')) {
      line.kind = Line::Kind::heading;
      line.parts.whole = trim(text.substr(std::min(text.find_first_not_of('#'), text.size())));
      return lines_.push_back(line);
    }
    if (row.cells.front().problem.empty() && (is_blank_or_comment(text) || is_placeholder(text)))
      return pass_over("comments and dashes", row);
    if (lines_.empty() && heading_of(text) == Heading::moves && split(text, " :").size() == 1)
      return pass_over("titles and headings", row);
    if (line.number.empty()) {
      line.number = take_number(text);
      line.is_joined = !line.number.empty() && trim(text).size() == text.size();
    }
    text = without_spare_link(trim(text), row);
    const std::string_view address = find_address(text);
    const size_t comment =
        text.find("//", address.empty() ? 0 : text.find(address) + address.size());
    line.parts = cut_label(reader_, text, line.is_joined);
    if (comment != std::string_view::npos && text.find('\n') == std::string_view::npos)
      line.comment = trim(text.substr(comment + 2));
    const bool has_label = line.parts.sign > LabelledLine::Sign::none;
    if (has_label && line.parts.rest.empty()) {
      line.kind = Line::Kind::heading;
      line.parts.whole = line.parts.label;
    } else if (row.cells.front().problem.empty() &&
               !looks_like_moves(puzzle_, has_label ? line.parts.rest : line.parts.whole)) {
      line.kind = Line::Kind::words;
    }
    lines_.push_back(std::move(line));
  }

  /// "#1 R U" is no comment. Removes the "#1", and returns the number with what ends it.
  std::string take_hashed_number(std::string_view& text) const {
    const size_t end = text.find_first_not_of("0123456789", 1);
    if (!text.starts_with('#') || end == 1 || end == std::string_view::npos ||
        std::string_view(" \t.:)").find(text[end]) == std::string_view::npos ||
        !looks_like_algorithm(puzzle_, text.substr(end + 1)))
      return "";
    std::string number(text.substr(1, end));
    text = trim(text.substr(end + 1));
    return number;
  }

  /// A link after an algorithm only shows it.
  std::string_view without_spare_link(std::string_view text, const Grid::Row& row) {
    const std::string_view address = find_address(text);
    if (address.empty() || !text.ends_with(address)) return text;
    const std::string_view before = trim(text.substr(0, text.size() - address.size()));
    if (!looks_like_algorithm(puzzle_, before.substr(before.find(':') + 1))) return text;
    pass_over("links beside an algorithm", row);
    return before;
  }

  /// Whether a line is short, is not written as an algorithm is, and has one with no name of its
  /// own below.
  bool may_name_next(size_t i) const {
    if (i + 1 >= lines_.size() || lines_[i].kind == Line::Kind::heading ||
        !lines_[i].row->cells.front().problem.empty())
      return false;
    const std::string& text = lines_[i].parts.whole;
    const Line& next = lines_[i + 1];
    const bool is_short =
        text.size() <= kLongestNameAbove &&
        (lines_[i].kind == Line::Kind::words || !looks_like_algorithm(puzzle_, text));
    return is_short && next.kind == Line::Kind::algorithm &&
           next.parts.sign != LabelledLine::Sign::name &&
           looks_like_algorithm(puzzle_, next.parts.whole);
  }

  /// One title and one stray line are not yet a pattern.
  bool has_names_above() const {
    size_t names = 0;
    size_t after_gap = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
      if (!may_name_next(i)) continue;
      const std::string& name = lines_[i].parts.whole;
      const std::string& below = lines_[i + 1].parts.whole;
      if (count_moves(puzzle_, below) &&
          reader_.known.solves_named(name, parse_moves(puzzle_, below)))
        return true;
      ++names;
      after_gap += i == 0 || lines_[i].row->number > lines_[i - 1].row->number + 1 ? 1U : 0U;
    }
    const bool is_regular = after_gap == names || 2 * names + 1 >= lines_.size() ||
                            (names > 2 && 4 * names >= lines_.size());
    return names > 1 && is_regular;
  }

  void describe_doubt(const LabelledLine& parts) {
    const auto line = std::ranges::find(lines_, &parts, [](const Line& one) { return &one.parts; });
    file_.doubt = fmt::format(
        "{} makes sense in two ways: '{}' may be the name of {}, or {}. Give ‹labels› names or "
        "‹labels› "
        "setups",
        place_in(grid_.tab, line->row->number), parts.label, on_one_line(parts.rest),
        parts.mark == ' ' ? "its first move" : "a setup for it");
  }

  void drop_heading() {
    if (!is_heading_used_) pass_over("titles and headings", *heading_->row);
    heading_ = nullptr;
    is_heading_used_ = false;
  }

  void take(const Line& line) {
    if (line.kind == Line::Kind::heading) {
      if (heading_ != nullptr) drop_heading();
      heading_ = &line;
    } else if (line.kind == Line::Kind::words && (is_document_ || !has_begun_)) {
      pass_over(is_document_ ? "lines of prose" : "titles and headings", *line.row);
    } else {
      add_cell(line);
    }
  }

  /// A number that is joined to a name is a part of it, and a picture before it is not.
  static void give_name(const Line& line, std::string label, SheetCell& cell) {
    const size_t space = label.find(' ');
    if (space != std::string::npos && is_picture_or_address(label.substr(0, space)))
      label.erase(0, space + 1);
    cell.name = line.is_joined ? line.number + label : label;
    if (line.is_joined && !is_counter(label)) cell.case_name = label;
  }

  void add_cell(const Line& line) {
    const LabelledLine& parts = line.parts;
    const Grid::Cell& source = line.row->cells.front();
    SheetCell cell{line.row->number,           source.column, "", parts.whole, "", "", grid_.tab,
                   std::string(source.problem)};
    if (parts.has_name ||
        (line.kind == Line::Kind::words && parts.sign == LabelledLine::Sign::name)) {
      give_name(line, parts.label, cell);
      cell.text = parts.rest;
      ++decisions_[parts.mark == ':' ? "named by the text before the colon"
                                     : "named by the text before the moves"];
    } else if (!line.comment.empty()) {
      cell.name = line.comment;
      cell.text =
          trim(std::string_view(parts.whole)
                   .substr(0, parts.whole.rfind("//", parts.whole.size() - line.comment.size())));
      ++decisions_["named by the comment after the moves"];
    } else if (heading_ != nullptr) {
      give_name(*heading_, heading_->parts.whole, cell);
      is_heading_used_ = true;
      ++decisions_["named by a line above"];
    } else if (!line.number.empty()) {
      cell.name = line.number.substr(0, line.number.size() - 1);
      ++decisions_["named by the number before the moves"];
    }
    if (!parts.has_name && parts.mark == ':' && line.kind == Line::Kind::algorithm)
      ++decisions_["with a setup before the colon"];
    if (heading_ != nullptr) cell.group = heading_->parts.whole;
    cell.cycles = cycle_in_name(puzzle_.layout(), cell.checked_name());
    file_.cells.push_back(std::move(cell));
    has_begun_ = true;
  }

  const Reader& reader_;
  const Puzzle& puzzle_;
  const Grid& grid_;
  bool is_document_;
  SheetFile& file_;
  std::vector<Line> lines_;
  const Line* heading_ = nullptr;
  bool is_heading_used_ = false;
  bool has_begun_ = false;
  std::map<std::string_view, size_t> decisions_;
};

}  // namespace

void read_lines(const Reader& reader, const Grid& grid, bool is_document, SheetFile& file) {
  LinesReader(reader, grid, is_document, file).read();
}

}  // namespace twistbook
