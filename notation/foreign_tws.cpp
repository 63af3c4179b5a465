#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/foreign.h"

namespace twistbook {
namespace {

/// What ksolve's files say about how to search. None of it changes the puzzle.
constexpr std::array kBlocksOfSettings = {"Ignore", "ForbiddenPairs", "ForbiddenGroups",
                                          "ParallelMoves", "Multiplicators"};
constexpr std::array kLinesOfSettings = {"Slack", "MaxDepth", "QTM", "HTM"};
constexpr std::array kScrambleKeywords = {"Scramble", "ScrambleState", "ScrambleAlg"};

class TwsReader {
 public:
  explicit TwsReader(const DataFile& file) : rest_(file.text) { puzzle_.origin = file.origin; }

  ForeignPuzzle read() {
    TwsReader(*this).refuse_bandaging();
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
        puzzle_.moves.push_back({words_[1],
                                 line_,
                                 {},
                                 join({words_.begin() + 2, words_.end()}, " "),
                                 keyword == "MoveAlias" ? ForeignPuzzle::Move::Kind::alias
                                                        : ForeignPuzzle::Move::Kind::move});
      } else if (std::ranges::count(kBlocksOfSettings, keyword) > 0) {
        puzzle_.remarks.push_back(fmt::format(
            "line {}: {} is passed over, since it only steers ksolve's search", line_, keyword));
        read_words_to_end();
      } else if (keyword != "Name") {
        refuse(
            fmt::format("unknown keyword '{}': expected Name, Set, Solved, StartState, Move, "
                        "MoveTransformation, MoveAlias or MoveSequence",
                        keyword.substr(0, 40)));
      }
    }
    return puzzle_;
  }

  /// Of the puzzle that `definition` describes, if it is known.
  std::vector<InputLine> read_scrambles(const ForeignPuzzle& definition, const Layout& layout,
                                        std::vector<std::string>& remarks) {
    puzzle_.orbits = definition.orbits;
    std::vector<InputLine> scrambles;
    std::set<std::string> settings;
    while (next_line()) {
      const std::string keyword = words_[0];
      const size_t start = line_;
      if (keyword == "ScrambleAlg") {
        scrambles.push_back({start, read_words_to_end()});
      } else if (keyword == "Scramble" || keyword == "ScrambleState") {
        if (puzzle_.orbits.empty())
          refuse("a state in this form needs its .def or .tws definition as the puzzle");
        scrambles.push_back(read_state(layout, keyword == "Scramble" ? 1 : 0));
      } else if (keyword == "RandomScramble" || keyword == "MoveLimits") {
        settings.insert(keyword);
        read_words_to_end();
      } else if (std::ranges::count(kLinesOfSettings, keyword) > 0) {
        settings.insert(keyword);
      } else {
        refuse(fmt::format("unknown keyword '{}': expected Scramble, ScrambleState or ScrambleAlg",
                           keyword.substr(0, 40)));
      }
    }
    if (!settings.empty())
      remarks.push_back(fmt::format("passed over, as orders to ksolve: {}",
                                    join({settings.begin(), settings.end()}, ", ")));
    return scrambles;
  }

  bool lacks_end() const { return lacks_end_; }

  /// Whether the first word that is no setting starts a scramble.
  bool starts_with_scramble() {
    while (next_line() && std::ranges::count(kLinesOfSettings, words_[0]) > 0) continue;
    if (words_.empty()) return false;
    const bool has_keyword = std::ranges::count(kScrambleKeywords, words_[0]) > 0 ||
                             words_[0] == "RandomScramble" || words_[0] == "MoveLimits";
    return has_keyword && rest_.find("End") != std::string_view::npos;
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
      words_ = split(replaced(line.substr(0, line.find('#')), "\u00a0", " "), " \t");
    }
    return !words_.empty();
  }

  size_t number(const std::string& word, size_t lowest, size_t highest) const {
    const size_t value = parse_number<size_t>(word).value_or(SIZE_MAX);
    if (value < lowest || value > highest) {
      refuse(fmt::format("expected a number from {} to {}, not '{}'", lowest, highest,
                         word.substr(0, 40)));
    }
    return value;
  }

  /// Counted from 0.
  std::vector<size_t> numbers(size_t lowest, size_t count, bool may_ignore = false) const {
    std::vector<size_t> values;
    values.reserve(words_.size());
    for (const std::string& word : words_)
      values.push_back(
          may_ignore && word == "?" ? kIgnored : number(word, lowest, lowest + count - 1) - lowest);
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

  /// Before anything else, since no mending of other lines would make such a file load.
  void refuse_bandaging() {
    while (next_line()) {
      if (words_[0] == "Set" && words_.size() > 1)
        puzzle_.orbits.emplace_back(words_[1], 0, 1, line_);
      const bool is_keyword =
          words_[0] == "Illegal" || words_[0] == "Block" || words_[0] == "MoveLimits";
      if (is_keyword &&
          std::ranges::count(puzzle_.orbits, words_[0], &ForeignPuzzle::Orbit::name) == 0)
        refuse(
            fmt::format("{} is not supported: twistbook has no bandaging, so every move must "
                        "always be possible",
                        words_[0]));
      if (puzzle_.orbits.size() > kMaxStickers) return;
    }
  }

  std::string read_words_to_end() {
    const size_t start = line_;
    std::vector<std::string> lines;
    while (next_line() && words_[0] != "End") lines.push_back(join(words_, " "));
    if (words_.empty()) puzzle_.reject_at(start, "this block has no End");
    return join(lines, " ");
  }

  /// Orientations are by place. Of pieces that look alike, the first comes first.
  InputLine read_state(const Layout& layout, size_t first_number) {
    InputLine state{line_, "", "line", true};
    std::vector<ForeignPuzzle::Orbit> seen = puzzle_.orbits;
    read_block([&](size_t orbit, bool orientations) {
      if (std::ranges::any_of(words_,
                              [](const std::string& word) { return word.starts_with('?'); })) {
        state.problem =
            "a state with ? is not supported: give the definition pieces that look alike, or use "
            "lookup with "
            "‹ignore›";
      } else if (orientations) {
        seen[orbit].orientations = numbers(0, seen[orbit].twists);
      } else {
        seen[orbit].pieces = numbers(first_number, kMaxStickers);
        std::ranges::fill(seen[orbit].orientations, 0);
      }
    });
    std::vector<ForeignPuzzle::Change> changes(seen.size());
    for (size_t orbit = 0; orbit < seen.size() && state.problem.empty(); ++orbit) {
      const ForeignPuzzle::Orbit& solved = puzzle_.orbits[orbit];
      std::vector<size_t> unused = solved.pieces;
      for (size_t place = 0; place < unused.size(); ++place) {
        const auto home = static_cast<size_t>(std::ranges::find(unused, seen[orbit].pieces[place]) -
                                              unused.begin());
        if (home == unused.size()) {
          state.problem = fmt::format("{} has piece {} more often than the solved state has",
                                      solved.name, seen[orbit].pieces[place] + first_number);
          return state;
        }
        unused[home] = kIgnored - 1;
        changes[orbit].sources.push_back(home);
        changes[orbit].twists.push_back(
            (seen[orbit].orientations[place] + solved.twists - solved.orientations[home]) %
            solved.twists);
      }
    }
    if (state.problem.empty())
      state.text = format_cycles(layout, puzzle_.effect_of(layout, changes));
    return state;
  }

  void read_block(const RowReader& read_row) {
    const size_t start = line_;
    std::vector<size_t> rows(puzzle_.orbits.size());
    size_t orbit = SIZE_MAX;
    while (next_line()) {
      if (is_digit(words_[0][0]) || words_[0] == "?") {
        if (orbit == SIZE_MAX || rows[orbit] == 2)
          refuse("expected a set's name or End, not more numbers");
        const ForeignPuzzle::Orbit& set = puzzle_.orbits[orbit];
        if (words_.size() != set.pieces.size())
          refuse(fmt::format("{} has {} pieces, and this line has {} numbers", set.name,
                             set.pieces.size(), words_.size()));
        read_row(orbit, ++rows[orbit] == 2);
        continue;
      }
      if (orbit != SIZE_MAX && rows[orbit] == 0)
        refuse(fmt::format("{} has no line of numbers", puzzle_.orbits[orbit].name));
      if (words_[0] == "End") return;
      orbit = static_cast<size_t>(
          std::ranges::find(puzzle_.orbits, words_[0], &ForeignPuzzle::Orbit::name) -
          puzzle_.orbits.begin());
      if (orbit == rows.size() || words_.size() > 1)
        refuse(
            fmt::format("expected a set's name or End, not '{}'", join(words_, " ").substr(0, 40)));
      if (rows[orbit] > 0) refuse(fmt::format("{} is given twice", words_[0]));
    }
    // ksolve lets the end of a definition close a block. Unless every set is there, the file is cut
    // short.
    lacks_end_ = true;
    if (!puzzle_.origin.ends_with(".def") || std::ranges::count(rows, 0) > 0)
      puzzle_.reject_at(start, "this block has no End");
    puzzle_.remarks.push_back(
        fmt::format("line {}: this block has no End, and is taken to end with the file", start));
  }

  void read_solved(size_t first_number) {
    if (std::exchange(has_solved_, true)) refuse("the solved state is given twice");
    read_block([&](size_t number, bool orientations) {
      ForeignPuzzle::Orbit& orbit = puzzle_.orbits[number];
      orbit.line = line_;
      if (!orientations) {
        orbit.pieces = numbers(first_number, kMaxStickers, true);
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
    ForeignPuzzle::Move move{words_[1], line_,
                             std::vector<ForeignPuzzle::Change>(puzzle_.orbits.size())};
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
  bool lacks_end_ = false;
  ForeignPuzzle puzzle_;
};

}  // namespace

std::shared_ptr<const Puzzle> parse_tws(const DataFile& file) {
  TwsReader reader(file);
  const ForeignPuzzle puzzle = reader.read();
  // A library keeps the text but not the file's name, so the text must be whole.
  return puzzle.build(reader.lacks_end() ? file.text + "\nEnd\n" : file.text);
}

bool looks_like_tws_scrambles(std::string_view text) {
  // A definition's own comments end well before this.
  constexpr size_t kBytesThatTell = size_t{64} << 10;
  const DataFile start{"", std::string(text.substr(0, kBytesThatTell))};
  return TwsReader(start).starts_with_scramble();
}

std::vector<InputLine> read_tws_scrambles(const Puzzle& puzzle, const DataFile& file,
                                          std::vector<std::string>& remarks) {
  const DataFile source{puzzle.name(), puzzle.spec().source};
  const bool is_tws = format_of(source) == DefinitionFormat::tws;
  return TwsReader(file).read_scrambles(is_tws ? TwsReader(source).read() : ForeignPuzzle{},
                                        puzzle.layout(), remarks);
}

}  // namespace twistbook
