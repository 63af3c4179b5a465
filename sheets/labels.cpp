#include "sheets/labels.h"

#include <algorithm>

#include "base/text.h"
#include "notation/link.h"

namespace twistbook {
namespace {

using Sign = LabelledLine::Sign;

/// As in "Back left pair 2".
constexpr size_t kMostWordsInBareName = 4;
/// An algorithm for blindfold solving changes no more pieces than this.
constexpr size_t kFewPieces = 5;

LabelledLine cut_at(std::string_view line, size_t at, size_t size, char mark) {
  return {std::string(line), std::string(trim(line.substr(0, at))),
          std::string(trim(line.substr(at + size))), mark};
}

/// At each mark that may end a name, first to last. None is inside brackets, a comment or a link.
std::vector<LabelledLine> cuts_at_marks(std::string_view line) {
  const std::string_view address = find_address(line);
  const size_t end = std::min(
      {line.find('['), line.find("//"), address.empty() ? line.size() : line.find(address)});
  std::vector<LabelledLine> cuts;
  for (size_t at = 1; at < std::min(end, kMaxNameBytes); ++at) {
    for (const std::string_view mark : {":", "：", "=", " - ", " – ", " — ", "\t", ";", ","}) {
      if (line.substr(at).starts_with(mark))
        cuts.push_back(cut_at(line, at, mark.size(),
                              mark == "："       ? ':'
                              : mark.size() == 1 ? mark[0]
                                                 : '-'));
    }
  }
  return cuts;
}

/// As "Ub" and "U1" do, where moves are written "U b" and "U".
bool spells_moves_oddly(const Puzzle& puzzle, const std::string& label) {
  return label.find_first_of(" '") == std::string::npos &&
         (count_moves(puzzle, label) > 1 || (is_digit(label.back()) && label.back() != '2'));
}

/// Where the line parses both whole and without its label.
Sign sign_of(const Reader& reader, const LabelledLine& line) {
  const Puzzle& puzzle = reader.puzzle;
  const Moves whole = parse_moves(puzzle, line.whole);
  const Moves rest = parse_moves(puzzle, line.rest);
  const bool is_odd = spells_moves_oddly(puzzle, line.label);
  if (reader.known.solves_named(line.label, rest)) {
    // A U turn before an algorithm of the U family is only that.
    const bool may_be_turn = line.mark == ' ' && !is_odd && reader.known.solves_any(whole);
    if (!may_be_turn) return Sign::name;
  }
  if (!cycle_in_name(puzzle.layout(), line.label).empty()) return Sign::name;
  if (!is_odd && count_moves(puzzle, line.label) != 1) return Sign::moves;
  if (line.label.find('\'') != std::string::npos) return Sign::moves;
  const size_t alone = pieces_changed(puzzle, line.rest);
  const size_t together = pieces_changed(puzzle, line.whole);
  const bool keeps_alone = reader.known.keeps_a_start(rest);
  const bool keeps_together = reader.known.keeps_a_start(whole);
  if (line.mark == ' ' || line.mark == ',') {
    const bool is_tidier =
        (keeps_alone && !keeps_together) || (alone <= kFewPieces && together > kFewPieces);
    return is_odd && is_tidier               ? Sign::name
           : is_odd && together > kFewPieces ? Sign::weakly_moves
                                             : Sign::moves;
  }
  if (is_odd && line.rest.find(' ') != std::string::npos && line.label != "UD")
    return Sign::weakly_name;
  if (line.rest.find_first_of(",/") != std::string::npos || alone <= kFewPieces)
    return Sign::weakly_moves;
  return keeps_alone == keeps_together ? Sign::none
         : keeps_alone                 ? Sign::weakly_name
                                       : Sign::weakly_moves;
}

/// With no mark, a name is the first words, short of a mistyped move.
LabelledLine cut_at_space(const Reader& reader, std::string_view line) {
  const bool parses = count_moves(reader.puzzle, line).has_value();
  size_t at = 0;
  for (size_t words = 1; words <= (parses ? 1 : kMostWordsInBareName); ++words) {
    at = line.find(' ', line.find_first_not_of(' ', at));
    if (at == std::string_view::npos) break;
    LabelledLine cut = cut_at(line, at, 1, ' ');
    if (cut.label.front() == '(' && cut.label.back() == ')')
      cut.label = cut.label.substr(1, cut.label.size() - 2);
    if (cut.label.empty() || !count_moves(reader.puzzle, cut.rest) ||
        !looks_like_algorithm(reader.puzzle, cut.rest))
      continue;
    if (parses) {
      cut.sign = count_moves(reader.puzzle, cut.label) > 0 ? sign_of(reader, cut) : Sign::moves;
    } else if (reader.known.solves_named(cut.label, parse_moves(reader.puzzle, cut.rest)) ||
               !cycle_in_name(reader.puzzle.layout(), cut.label).empty()) {
      cut.sign = Sign::name;
    } else if (cut.label.find_first_of("'[]") != std::string::npos ||
               looks_like_moves(reader.puzzle, cut.label)) {
      break;
    } else {
      cut.sign = Sign::weakly_name;
    }
    return cut;
  }
  return {std::string(line), "", "", '\0', Sign::moves};
}

struct Votes {
  size_t sure_names = 0;
  size_t names = 0;
  size_t sure_moves = 0;
  size_t moves = 0;
  size_t lines = 0;
};

/// A colon, as in "F: R U R'". Nothing if the sheet does not tell.
std::optional<bool> is_name_before_mark(const LabelledLine& line, const Votes& alike,
                                        size_t unlabelled) {
  if (alike.sure_names > 0 && alike.sure_moves == 0 && alike.names >= alike.moves) return true;
  if (alike.sure_moves > 0 && alike.sure_names == 0 && line.sign != Sign::weakly_name) return false;
  if (line.sign == Sign::weakly_name)
    return alike.sure_moves > alike.sure_names ? std::nullopt : std::optional(true);
  if (line.sign == Sign::weakly_moves) return false;
  if (alike.names > 0 && alike.moves == 0) return true;
  if (alike.names == 0 && alike.moves + unlabelled > 0) return false;
  return std::nullopt;
}

/// With a space or a comma between, a label is a name only in a sheet that mostly has such.
std::optional<bool> is_bare_name(const Reader& reader, const LabelledLine& line, const Votes& alike,
                                 size_t lines) {
  if (2 * alike.names <= lines || (alike.names < 2 && alike.sure_names == 0 && line.mark == ' '))
    return false;
  const bool is_one_letter = line.label.size() == 1;
  if (line.sign != Sign::moves) return true;
  if (!is_one_letter) return false;
  // Either this case is called by a move's letter, or it has no name.
  const Moves rest = parse_moves(reader.puzzle, line.rest);
  if (line.mark == ',' || (reader.known.keeps_a_start(rest) &&
                           !reader.known.keeps_a_start(parse_moves(reader.puzzle, line.whole))))
    return true;
  return std::nullopt;
}

}  // namespace

bool is_counter(std::string_view label) {
  return std::ranges::all_of(label, is_digit) ||
         (label.size() == 1 && label.front() >= 'a' && label.front() <= 'z');
}

LabelledLine cut_label(const Reader& reader, std::string_view line, bool follows_number) {
  const Puzzle& puzzle = reader.puzzle;
  if (line.size() > kMaxCellBytes) return {std::string(line), "", "", '\0', Sign::moves};
  std::vector<LabelledLine> cuts = cuts_at_marks(line);
  std::erase_if(cuts, [&](const LabelledLine& cut) { return cut.label.empty(); });
  // The "b" of "1.b:" spells a move too.
  if (follows_number && !cuts.empty() && is_counter(cuts.front().label)) {
    cuts.front().sign = Sign::name;
    return cuts.front();
  }
  const bool parses = count_moves(puzzle, line).has_value();
  for (LabelledLine& cut : cuts) {
    if (parses && count_moves(puzzle, cut.rest) > 0 && count_moves(puzzle, cut.label) > 0) {
      cut.sign = cut.mark == '-' || cut.mark == '\t' ? Sign::weakly_moves : sign_of(reader, cut);
      // "FB [R, U]" has no such cut, but "FB R, U" has.
      if (LabelledLine bare = cut_at_space(reader, line);
          bare.sign == Sign::name && cut.sign != Sign::name)
        return bare;
      return cut;
    }
    const bool is_firm = cut.mark != ',' && cut.mark != ';';
    const bool has_moves = cut.rest.empty() ? is_firm : count_moves(puzzle, cut.rest).has_value();
    const bool is_setup =
        cut.mark != '=' && cut.mark != '-' && looks_like_algorithm(puzzle, cut.label);
    if (parses || !has_moves || is_setup) continue;
    cut.sign = is_firm ? Sign::name : Sign::weakly_name;
    return cut;
  }
  // An algorithm with a mistake in it keeps its name.
  for (LabelledLine& cut : cuts) {
    if (parses || cut.mark == ',' || cut.mark == ';' || looks_like_algorithm(puzzle, cut.label))
      break;
    cut.sign = Sign::name;
    if (count_moves(puzzle, cut.label) > 0 && cut.mark == ':') cut.sign = Sign::weakly_name;
    return cut;
  }
  return cut_at_space(reader, line);
}

const LabelledLine* decide_labels(const Reader& reader, std::span<LabelledLine* const> lines) {
  const auto is_bare = [](const LabelledLine& line) {
    return line.mark == ' ' || line.mark == ',';
  };
  Votes marked;
  Votes bare;
  for (const LabelledLine* line : lines) {
    if (line->label.empty()) continue;
    Votes& votes = is_bare(*line) ? bare : marked;
    ++votes.lines;
    votes.sure_names += line->sign == Sign::name ? 1U : 0U;
    votes.names += line->sign > Sign::none ? 1U : 0U;
    votes.sure_moves += line->sign == Sign::moves ? 1U : 0U;
    votes.moves += line->sign < Sign::none ? 1U : 0U;
  }
  const LabelledLine* in_doubt = nullptr;
  for (LabelledLine* line : lines) {
    if (line->label.empty()) continue;
    const bool has_two_readings = count_moves(reader.puzzle, line->whole) > 0;
    const Labels told = reader.settings.labels;
    std::optional<bool> is_name;
    if (told == Labels::setups && has_two_readings) {
      is_name = false;
    } else if (line->sign == Sign::name || (told == Labels::names && !is_bare(*line))) {
      is_name = true;
    } else if (is_bare(*line)) {
      is_name = is_bare_name(reader, *line, bare, lines.size());
    } else {
      is_name = line->sign == Sign::moves
                    ? std::optional(false)
                    : is_name_before_mark(*line, marked, lines.size() - marked.lines);
    }
    if (!is_name && (told == Labels::names || !has_two_readings)) is_name = true;
    line->has_name = is_name.value_or(false);
    if (!is_name && in_doubt == nullptr) in_doubt = line;
  }
  return in_doubt;
}

}  // namespace twistbook
