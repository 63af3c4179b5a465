#include <algorithm>
#include <utility>

#include "puzzle/error.h"
#include "puzzle/foreign.h"
#include "puzzle/text.h"

namespace twistbook {
namespace {

class TwsReader {
 public:
  explicit TwsReader(const DataFile& file) : rest_(file.text) { puzzle_.origin = file.origin; }

  ForeignPuzzle read() {
    while (next_line()) {
      const std::string keyword = words_[0];
      if (keyword == "Set") {
        read_set();
      } else if (keyword == "Solved" || keyword == "StartState") {
        read_solved(keyword == "Solved" ? 1 : 0);
      } else if (keyword == "Move" || keyword == "MoveTransformation") {
        read_move(keyword == "Move" ? 1 : 0);
      } else if (keyword == "MoveAlias" || keyword == "MoveSequence") {
        if (words_.size() < 3) refuse(fmt::format("expected: {} NAME MOVES", keyword));
        puzzle_.moves.push_back(
            {words_[1], line_, {}, join({words_.begin() + 2, words_.end()}, " "), keyword == "MoveAlias"});
      } else if (keyword == "Illegal" || keyword == "Block" || keyword == "MoveLimits") {
        refuse(fmt::format(
            "{} is not supported: twistbook has no bandaging, so every move must always be possible",
            keyword));
      } else if (keyword != "Name") {
        refuse(
            fmt::format("unknown keyword '{}': expected Name, Set, Solved, StartState, Move, "
                        "MoveTransformation, MoveAlias or MoveSequence",
                        keyword.substr(0, 40)));
      }
    }
    return puzzle_;
  }

 private:
  static constexpr size_t kIgnored = SIZE_MAX;
  /// Takes a set's number, and whether the line in hand is its second one, of orientations.
  using RowReader = std::function<void(size_t, bool)>;

  [[noreturn]] void refuse(const std::string& problem) const { puzzle_.reject_at(line_, problem); }

  bool next_line() {
    for (words_.clear(); words_.empty() && !rest_.empty(); ++line_) {
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
      std::string text(line.substr(0, line.find('#')));
      for (size_t at = 0; (at = text.find("\u00a0", at)) != std::string::npos;) text.replace(at, 2, " ");
      words_ = split(text, " \t");
    }
    return !words_.empty();
  }

  size_t number(const std::string& word, size_t lowest, size_t highest) const {
    const size_t value = parse_number<size_t>(word).value_or(SIZE_MAX);
    if (value < lowest || value > highest) {
      refuse(fmt::format("expected a number from {} to {}, not '{}'", lowest, highest, word.substr(0, 40)));
    }
    return value;
  }

  /// Counted from 0.
  std::vector<size_t> numbers(size_t lowest, size_t count, bool may_ignore = false) const {
    std::vector<size_t> values;
    values.reserve(words_.size());
    for (const std::string& word : words_)
      values.push_back(may_ignore && word == "?" ? kIgnored
                                                 : number(word, lowest, lowest + count - 1) - lowest);
    return values;
  }

  void read_set() {
    if (words_.size() != 4) refuse("expected: Set NAME PIECES ORIENTATIONS");
    if (has_solved_ || !puzzle_.moves.empty())
      refuse("every Set must come before the solved state and the moves");
    if (std::ranges::count(puzzle_.orbits, words_[1], &ForeignPuzzle::Orbit::name) > 0)
      refuse(fmt::format("set {} is defined twice", words_[1]));
    const size_t size = number(words_[2], 1, 1000000);
    if (size > kMaxStickers || puzzle_.orbits.size() == kMaxStickers)
      refuse(fmt::format("a puzzle has at most {} stickers", kMaxStickers));
    puzzle_.orbits.emplace_back(words_[1], size, number(words_[3], 1, kMaxStickers), line_);
  }

  void read_block(const RowReader& read_row) {
    const size_t start = line_;
    std::vector<size_t> rows(puzzle_.orbits.size());
    size_t orbit = SIZE_MAX;
    while (next_line()) {
      if (is_digit(words_[0][0]) || words_[0] == "?") {
        if (orbit == SIZE_MAX || rows[orbit] == 2) refuse("expected a set's name or End, not more numbers");
        const ForeignPuzzle::Orbit& set = puzzle_.orbits[orbit];
        if (words_.size() != set.pieces.size())
          refuse(fmt::format("{} has {} pieces, and this line has {} numbers", set.name, set.pieces.size(),
                             words_.size()));
        read_row(orbit, ++rows[orbit] == 2);
        continue;
      }
      if (orbit != SIZE_MAX && rows[orbit] == 0)
        refuse(fmt::format("{} has no line of numbers", puzzle_.orbits[orbit].name));
      if (words_[0] == "End") return;
      orbit = static_cast<size_t>(std::ranges::find(puzzle_.orbits, words_[0], &ForeignPuzzle::Orbit::name) -
                                  puzzle_.orbits.begin());
      if (orbit == rows.size() || words_.size() > 1)
        refuse(fmt::format("expected a set's name or End, not '{}'", join(words_, " ").substr(0, 40)));
      if (rows[orbit] > 0) refuse(fmt::format("{} is given twice", words_[0]));
    }
    puzzle_.reject_at(start, "this block has no End");
  }

  void read_solved(size_t first_number) {
    if (std::exchange(has_solved_, true)) refuse("the solved state is given twice");
    read_block([&](size_t number, bool orientations) {
      ForeignPuzzle::Orbit& orbit = puzzle_.orbits[number];
      orbit.line = line_;
      if (!orientations) {
        orbit.pieces = numbers(first_number, 256, true);
        return;
      }
      orbit.orientations = numbers(0, orbit.twists, true);
      for (size_t place = 0; place < orbit.pieces.size(); ++place) {
        if (orbit.orientations[place] != kIgnored) continue;
        orbit.orientations[place] = 0;
        orbit.moduli[place] = 1;
      }
    });
  }

  void read_move(size_t first_number) {
    if (words_.size() != 2) refuse(fmt::format("expected: {} NAME", words_[0]));
    if (puzzle_.orbits.empty()) refuse("a Set must come before the moves");
    ForeignPuzzle::Move move{words_[1], line_, std::vector<ForeignPuzzle::Change>(puzzle_.orbits.size())};
    read_block([&](size_t orbit, bool orientations) {
      ForeignPuzzle::Change& change = move.changes[orbit];
      if (!orientations) {
        change.sources = numbers(first_number, words_.size());
        return puzzle_.require_permutation(change.sources, line_, first_number);
      }
      const std::vector<size_t> twists = numbers(0, puzzle_.orbits[orbit].twists);
      change.twists = twists;
      // The old spelling lists twists by the place that a piece leaves.
      for (size_t place = 0; place < twists.size() && first_number == 1; ++place)
        change.twists[place] = twists[change.sources[place]];
    });
    puzzle_.moves.push_back(std::move(move));
  }

  std::string_view rest_;
  size_t line_ = 0;
  std::vector<std::string> words_;
  bool has_solved_ = false;
  ForeignPuzzle puzzle_;
};

}  // namespace

std::shared_ptr<const Puzzle> parse_tws(const DataFile& file) {
  return TwsReader(file).read().build(file.text);
}

}  // namespace twistbook
