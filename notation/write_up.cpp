#include "notation/write_up.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "notation/link.h"
#include "notation/marked_moves.h"
#include "notation/scanner.h"
#include "puzzle/respelling.h"

namespace twistbook {
namespace {

constexpr size_t kMaxWriteUpBytes = size_t{64} << 10;
/// More before a colon is a sentence, whatever words it has.
constexpr size_t kMostWordsInLabel = 4;

/// With spaces for the comments, so that every character keeps its place.
std::string without_comments(std::string text) {
  for (size_t at = 0; (at = text.find('/', at)) != std::string::npos; ++at) {
    const bool is_block = text[at + 1] == '*';
    if (!is_block && text[at + 1] != '/') continue;
    const size_t end =
        is_block ? text.find("*/", at + 2) : std::min(text.find('\n', at), text.size());
    if (end == std::string::npos) reject("line {}: unclosed comment", line_at(text, at));
    for (size_t place = at; place < end + (is_block ? 2 : 0); ++place)
      text[place] = text[place] == '\n' ? '\n' : ' ';
  }
  return text;
}

/// Whether a line has a count such as (3/3), in which the step is all that there is so far.
bool starts_count(std::string_view line) {
  const size_t open = line.rfind('(');
  if (open == std::string_view::npos) return false;
  const std::vector<std::string> numbers =
      split(line.substr(open + 1, line.find(')', open) - open - 1), "/");
  return numbers.size() == 2 && numbers[0] == numbers[1] && parse_number<size_t>(numbers[0]) > 0;
}

/// Blanks each "@310" and "[310]", as smart cubes say when a move was made, and returns them in
/// seconds. Whole numbers are milliseconds.
std::vector<double> take_times(std::string& text) {
  std::vector<double> times;
  bool has_fractions = false;
  for (size_t at = 0; (at = text.find_first_of("@[", at)) != std::string::npos; ++at) {
    const size_t end = std::min(text.find_first_not_of("0123456789.", at + 1), text.size());
    const std::string number = text.substr(at + 1, end - at - 1);
    const std::optional<double> time = parse_decimal(number);
    const bool is_bracketed = text[at] == '[';
    if (!time || (is_bracketed ? text[end] != ']' : text[end] == '-')) continue;
    times.push_back(*time);
    has_fractions = has_fractions || number.find('.') != std::string::npos;
    const size_t size = end - at + (is_bracketed ? 1 : 0);
    text.replace(at, size, size, ' ');
  }
  for (double& time : times) time /= has_fractions ? 1 : 1000;
  return times;
}

class WriteUpReader {
 public:
  WriteUpReader(const Puzzle& puzzle, std::optional<Moves> scramble, Brackets brackets)
      : puzzle_(puzzle), scramble_(std::move(scramble)), brackets_(brackets) {}

  WriteUp read(std::string_view typed) {
    const std::string text(Scanner(typed).rest());
    std::string bare = without_comments(text);
    if (speed_solve_ != nullptr) speed_solve_->seconds = take_times(bare);
    const std::vector<std::string_view> lines = lines_of(bare);
    const std::vector<std::string_view> commented = lines_of(text);
    is_one_line_ = std::ranges::count_if(
                       lines, [](std::string_view line) { return !trim(line).empty(); }) <= 1;
    for (number_ = 1; number_ <= lines.size(); ++number_) {
      try {
        read_line(std::string(lines[number_ - 1]), commented[number_ - 1]);
      } catch (const Error& error) {
        if (lines.size() == 1) throw;
        reject("line {}: {}", number_, error.what());
      }
    }
    if (!prose_.empty())
      remarks_.push_back(fmt::format("{} passed over, as no step of the attempt: {}",
                                     counted(prose_.size(), "line"), join(prose_, ", ")));
    if (!prose_.empty() && forms_.empty())
      reject("the {} has no line of moves", speed_solve_ != nullptr ? "solve" : "skeleton");
    Moves skeleton = current_.joined(puzzle_);
    const std::optional<Moves> solution =
        left_by(skeleton) == 0 ? std::optional(skeleton) : std::nullopt;
    if (unfinished_ && solution) {
      remarks_.emplace_back(
          "the write-up solves the scramble already, so its skeleton before insertions is taken");
      skeleton = *unfinished_;
    }
    return {scramble_.value_or(Moves{}), skeleton, remarks_, steps_.in_order(), solution};
  }

  SpeedSolve read_speed_solve(std::string_view typed) {
    SpeedSolve solve;
    solve.text = typed;
    speed_solve_ = &solve;
    WriteUp whole = read(typed);
    speed_solve_ = nullptr;
    solve.scramble = std::move(whole.scramble);
    solve.remarks = std::move(whole.remarks);
    fit_times(solve);
    return solve;
  }

 private:
  /// A rotation with no time of its own is made with the turn after it.
  void fit_times(SpeedSolve& solve) const {
    const std::vector<double> times = std::exchange(solve.seconds, {});
    const bool has_all = times.size() == solve.moves.size();
    if (times.empty()) return;
    if (!has_all && times.size() != turns_of(puzzle_, solve.moves).size()) {
      solve.remarks.emplace_back("the times are passed over, since not every turn has one");
      return;
    }
    size_t next = 0;
    for (const MoveId move : solve.moves) {
      // A cube's clock may seem to go back, when two moves arrive together.
      solve.seconds.push_back(std::max(times[std::min(next, times.size() - 1)],
                                       solve.seconds.empty() ? 0 : solve.seconds.back()));
      next += has_all || move < puzzle_.turn_count() ? 1U : 0U;
    }
  }

  void add_to_speed_solve(const Moves& moves) {
    if (moves.empty()) return;
    if (!scramble_ && !is_one_line_) {
      scramble_ = moves;
      return;
    }
    std::ranges::copy(moves, std::back_inserter(speed_solve_->moves));
    speed_solve_->line_ends.push_back(speed_solve_->moves.size());
    forms_.insert(held(speed_solve_->moves));
  }

  Effect held(const Moves& moves) const {
    return without_net_rotation(puzzle_, puzzle_.effect_of(moves));
  }

  /// How many pieces are unsolved after the scramble and these moves.
  size_t left_by(const Moves& moves) const {
    const Effect effect =
        puzzle_.effect_of(scramble_.value_or(Moves{})).then(puzzle_.effect_of(moves));
    return puzzle_.layout().moved_by(without_net_rotation(puzzle_, effect)).count();
  }

  void read_line(std::string line, std::string_view commented) {
    if (trim(line).empty()) return;
    if (!is_one_line_ && !find_address(commented.substr(0, trim(line).size() + 2)).empty())
      return pass_over();
    if (trim(line).starts_with("- ")) line[line.find('-')] = ' ';
    if (speed_solve_ == nullptr && read_insertion(line)) return;
    const std::string label = take_label(line);
    if (trim(line).empty()) {
      label_above_ = label;
      return;
    }
    if (!is_one_line_ && trim(line).starts_with('#')) return pass_over();
    const std::string heading = in_capitals(label.empty() ? label_above_ : label);
    label_above_.clear();
    MarkedMoves step;
    try {
      step = MarkedMoves::parse(puzzle_, line, brackets_);
    } catch (const Error&) {
      if (is_one_line_ || looks_like_moves(puzzle_, line)) throw;
      return pass_over();
    }
    if (heading.find("SCRAMBLE") != std::string::npos &&
        split(heading, " #*").size() <= kMostWordsInLabel)
      return read_scramble(heading, parse_moves(puzzle_, line));
    if (speed_solve_ != nullptr) return add_to_speed_solve(sides_of(step.in_order())[0]);
    if (starts_count(commented) && !forms_.empty()) start_again();
    read_step(line, step, heading);
  }

  void pass_over() { prose_.push_back(std::to_string(number_)); }

  /// The words before a colon, which it blanks. Moves before a colon are a setup, and stay.
  std::string take_label(std::string& line) const {
    const size_t colon = line.find(':');
    if (colon == std::string::npos) return "";
    std::string label = line.substr(0, colon);
    const bool has_moves = line.find_first_not_of(" *_", colon + 1) != std::string::npos;
    if (label.find('[') != std::string::npos || (has_moves && is_setup(label))) return "";
    const size_t end = std::min(line.find_first_not_of("*_", colon + 1), line.size());
    line.replace(0, end, end, ' ');
    return label;
  }

  /// "DR" and "F2L" spell moves, but not as moves are written.
  bool is_setup(std::string_view label) const {
    const size_t words = split(label, " ").size();
    return count_moves(puzzle_, label) == words || (words > 2 && looks_like_moves(puzzle_, label));
  }

  /// "@ = R U R'", or the same with a colon or no sign at all.
  bool read_insertion(std::string line) {
    const size_t start = line.find_first_not_of(" \t");
    const std::string mark =
        line.substr(start, MarkedMoves::mark_size(std::string_view(line).substr(start)));
    const size_t after = line.find_first_not_of(' ', start + mark.size());
    if (mark.empty() || after == std::string::npos) return false;
    const bool has_sign = line[after] == '=' || line[after] == ':';
    if (!current_.has_mark(mark, !has_sign)) {
      if (has_sign) reject("the mark {} stands nowhere in the moves above", mark);
      return false;
    }
    if (!has_sign && !looks_like_moves(puzzle_, line.substr(after))) return false;
    const size_t end = after + (has_sign ? 1 : 0);
    line.replace(0, end, end, ' ');
    keep_unfinished();
    current_.fill(mark, MarkedMoves::parse(puzzle_, line, Brackets::grouping));
    forms_.insert(held(current_.joined(puzzle_)));
    return true;
  }

  void read_scramble(const std::string& heading, const Moves& stated) {
    const bool is_other = scramble_ && held(*scramble_) != held(stated);
    if (heading.find("INVERSE") != std::string::npos ||
        (is_other && held(invert(puzzle_, *scramble_)) == held(stated)))
      return pass_over();
    if (is_other) reject("this scramble differs from the one given before it");
    scramble_ = stated;
  }

  void keep_unfinished() {
    const Moves moves = current_.joined(puzzle_);
    if (!unfinished_ && !moves.empty() && left_by(moves) > 0) unfinished_ = moves;
  }

  void start_again() {
    remarks_.push_back(
        fmt::format("line {} starts again, so the moves above it are left out", number_));
    current_ = steps_ = {};
    forms_.clear();
    unfinished_.reset();
  }

  void read_step(const std::string& line, const MarkedMoves& step, const std::string& heading) {
    if (forms_.empty() || step.joined(puzzle_).empty()) {
      current_.append(step);
      steps_.append(step);
    } else {
      read_later_step(line, step, heading);
    }
    if (const Moves moves = current_.joined(puzzle_); !moves.empty()) forms_.insert(held(moves));
  }

  /// A line goes on from those above, unless it sums them up.
  void read_later_step(const std::string& line, const MarkedMoves& step,
                       const std::string& heading) {
    MarkedMoves longer = current_;
    longer.append(step);
    const Moves alone = step.joined(puzzle_);
    if (const std::optional<MarkedMoves> solution = as_solution(line, step)) {
      keep_unfinished();
      current_ = *solution;
    } else if (forms_.contains(held(alone)) &&
               (alone.size() > kLongestRepeatedStep || !heading.empty())) {
      if (held(alone) != held(current_.joined(puzzle_))) steps_ = step;
      current_ = step;
    } else if (is_whole_skeleton(heading, alone, longer.joined(puzzle_))) {
      start_again();
      current_ = steps_ = step;
    } else if (left_by({}) > 0 && left_by(current_.joined(puzzle_)) == 0) {
      pass_over();
    } else {
      current_ = longer;
      steps_.append(step);
    }
  }

  /// In a finished solution, brackets may also show where an insertion went.
  std::optional<MarkedMoves> as_solution(const std::string& line, const MarkedMoves& step) const {
    if (left_by({}) == 0) return std::nullopt;
    if (left_by(step.joined(puzzle_)) == 0) return step;
    if (!count_moves(puzzle_, line.substr(0, line.rfind('(')))) return std::nullopt;
    const MarkedMoves plain = MarkedMoves::parse(puzzle_, line, Brackets::grouping);
    return left_by(plain.joined(puzzle_)) == 0 ? std::optional(plain) : std::nullopt;
  }

  /// The label may be in any language, so what the line does counts too.
  bool is_whole_skeleton(const std::string& heading, const Moves& alone,
                         const Moves& after_others) const {
    if (heading.find("SKELETON") != std::string::npos)
      return left_by(alone) <= left_by(after_others);
    return !heading.empty() && 2 * left_by(alone) <= left_by({}) &&
           left_by(alone) < left_by(after_others);
  }

  /// A short step may well be the same as all that came before it.
  static constexpr size_t kLongestRepeatedStep = 4;

  const Puzzle& puzzle_;
  std::optional<Moves> scramble_;
  Brackets brackets_;
  bool is_one_line_ = true;
  size_t number_ = 0;
  std::string label_above_;
  MarkedMoves current_;
  MarkedMoves steps_;                ///< the same without insertions, or lines that sum up
  std::set<Effect> forms_;           ///< what the attempt did, at each point so far
  std::optional<Moves> unfinished_;  ///< the skeleton, before the first insertion
  std::vector<std::string> prose_;   ///< line numbers
  Warnings remarks_;
  SpeedSolve* speed_solve_ = nullptr;  ///< if that is what is being read
};

/// A reader for the text, and the moves that it is to read: a link's, if the text is one.
std::pair<WriteUpReader, std::string> reader_for(const Puzzle& puzzle, std::string_view text,
                                                 const std::optional<Moves>& scramble,
                                                 Brackets brackets) {
  if (text.size() > kMaxWriteUpBytes) reject("a write-up is at most {} kB", kMaxWriteUpBytes >> 10);
  const std::optional<Link> link = read_link(text);
  if (!link) return {WriteUpReader(puzzle, scramble, brackets), std::string(text)};
  check_puzzle_of(*link, puzzle);
  const bool takes_setup = !scramble && !link->setup.empty();
  const Puzzle& usual = puzzle.usual();
  return {WriteUpReader(usual, takes_setup ? parse_moves(usual, link->setup) : scramble, brackets),
          link->moves};
}

}  // namespace

WriteUp read_write_up(const Puzzle& puzzle, std::string_view text,
                      const std::optional<Moves>& scramble, Brackets brackets) {
  auto [reader, moves] = reader_for(puzzle, text, scramble, brackets);
  return reader.read(moves);
}

SpeedSolve read_speed_solve(const Puzzle& puzzle, std::string_view text,
                            const std::optional<Moves>& scramble) {
  auto [reader, moves] = reader_for(puzzle, text, scramble, Brackets::grouping);
  return reader.read_speed_solve(moves);
}

}  // namespace twistbook
