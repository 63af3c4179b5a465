#include "sheets/headings.h"

#include <algorithm>

#include "base/text.h"
#include "notation/link.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

/// Room for a page of notes above a table.
constexpr size_t kRowsThatMayHead = 200;
/// More, outside brackets, are a sentence.
constexpr size_t kMostWordsInHeading = 3;

/// By how a word starts. The first that fits counts.
constexpr std::array<std::pair<Heading, std::string_view>, 9> kHeadingWords = {{
    {Heading::aside, "SETUP INVERSE COUNT MOVECOUNT MOVESCOUNT LENGTH IMAGE IMG PICTURE DIAGRAM"},
    {Heading::puzzle, "PUZZLE EVENT CUBETYPE SCRAMBLETYPE"},
    {Heading::moves, "ALG MOVES SOLUTION RECONSTRUCTION SEQUENCE COMMUTATOR SPELLINGS"},
    {Heading::name, "NAME CASE"},
    {Heading::group, "SET SUBSET GROUP CATEGORY STEP"},
    {Heading::note, "NOTE COMMENT REMARK HINT DESCRIPTION RECOGNITION SESSION"},
    {Heading::scramble, "SCRAMBLE"},
    {Heading::date, "DATE TIMESTAMP"},
    {Heading::time, "TIME"},
}};

Heading heading_of_word(std::string_view word) {
  static const auto starts = [] {
    std::vector<std::pair<std::string, Heading>> all;
    for (const auto& [kind, words] : kHeadingWords) {
      for (const std::string& start : split(words, " ")) all.emplace_back(start, kind);
    }
    return all;
  }();
  const auto found = std::ranges::find_if(
      starts, [&](const auto& start) { return word.starts_with(start.first); });
  return found != starts.end() ? found->second : Heading::unknown;
}

bool has_heading(const Grid::Row& row, Heading kind) { return !columns_headed(row, kind).empty(); }

size_t count_headings(const Grid::Row& row) {
  return row.cells.size() - columns_headed(row, Heading::unknown).size();
}

}  // namespace

Heading heading_of(std::string_view text) {
  if (text.size() > kMaxNameBytes || !find_address(text).empty()) return Heading::unknown;
  std::string letters = in_capitals(text.substr(0, text.find('(')));
  std::ranges::replace_if(
      letters, [](char c) { return !is_letter(c); }, ' ');
  const std::vector<std::string> words = split(letters, " ");
  if (words.empty() || words.size() > kMostWordsInHeading) return Heading::unknown;
  // As one word, "Set-up" and "Scramble type" say more than their first halves.
  const Heading first = heading_of_word(join(words, ""));
  if (words.size() != 2) return first;
  // "Case image" is an image, and "Setup moves" a setup.
  const Heading second = heading_of_word(words[1]);
  const bool is_qualifier = first == Heading::unknown || first == Heading::moves ||
                            first == Heading::name || first == Heading::scramble;
  return is_qualifier && second != Heading::unknown && second != Heading::moves ? second : first;
}

std::vector<size_t> columns_headed(const Grid::Row& heading, Heading kind) {
  std::vector<size_t> columns;
  for (const Grid::Cell& cell : heading.cells) {
    if (heading_of(cell.text) == kind) columns.push_back(cell.column);
  }
  return columns;
}

const Grid::Row* find_heading(const Puzzle& puzzle, const Grid& grid) {
  const Grid::Row* above_algorithms = nullptr;
  bool has_begun = false;
  for (const Grid::Row& row :
       std::span(grid.rows).first(std::min(grid.rows.size(), kRowsThatMayHead))) {
    if (row.cells.size() < 2) continue;
    if (std::ranges::any_of(row.cells, [&](const Grid::Cell& cell) {
          return looks_like_algorithm(puzzle, cell.text);
        })) {
      has_begun = true;
    } else if (has_heading(row, Heading::moves) || has_heading(row, Heading::scramble)) {
      return &row;
    } else if (!has_begun && (has_heading(row, Heading::name) || count_headings(row) > 1)) {
      above_algorithms = &row;
    }
  }
  return above_algorithms;
}

bool heads_scrambles(const Grid::Row& heading) {
  // A smart cube's timer keeps each solve's moves too.
  const bool lists_solves =
      has_heading(heading, Heading::time) && has_heading(heading, Heading::date);
  return has_heading(heading, Heading::scramble) && !has_heading(heading, Heading::name) &&
         (lists_solves || !has_heading(heading, Heading::moves));
}

Grid read_columns(std::string_view text, char delimiter) {
  Grid grid = read_delimited(text, delimiter);
  const auto wide =
      std::ranges::find_if(grid.rows, [](const Grid::Row& row) { return row.cells.size() > 1; });
  if (wide == grid.rows.begin() || wide == grid.rows.end()) return grid;
  Grid::Row& above = *(wide - 1);
  const std::string line = replaced(above.cells.front().text, "\"", "");
  for (const char own : {'\t', ';', ','}) {
    const Grid cut = read_delimited(line, own);
    if (cut.rows.size() == 1 && count_headings(cut.rows.front()) > 1 &&
        wide->cells.front().text.find(own) == std::string::npos)
      above.cells = cut.rows.front().cells;
  }
  return grid;
}

}  // namespace twistbook
