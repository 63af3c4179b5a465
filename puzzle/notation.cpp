#include "puzzle/notation.h"

#include <algorithm>
#include <array>

#include "puzzle/cell_twists.h"
#include "puzzle/error.h"
#include "puzzle/text.h"

namespace twistbook {
namespace {

class MoveParser {
 public:
  MoveParser(const Puzzle& puzzle, std::string_view text) : puzzle_(puzzle), scanner_(text) {}

  Moves parse() {
    Moves moves = read_expression(0);
    if (!scanner_.at_end()) scanner_.reject_at(scanner_.offset(), fmt::format("unmatched {}", next()));
    return moves;
  }

 private:
  struct Amount {
    size_t count = 1;
    bool reversed = false;
  };

  char next() const { return scanner_.at_end() ? '\0' : scanner_.rest().front(); }

  /// A sequence, or a conjugate or commutator of sequences. The colon binds less tightly than the comma.
  Moves read_expression(size_t depth) {
    if (depth > kMaxNesting)
      scanner_.reject_at(scanner_.offset() - 1, fmt::format("nesting deeper than {}", kMaxNesting));
    Moves first = read_sequence(depth);
    const size_t mark = scanner_.offset();
    const bool conjugate = scanner_.accept(":");
    if (!conjugate && !scanner_.accept(",")) return first;
    const Moves second = conjugate ? read_expression(depth + 1) : read_sequence(depth);
    if (next() == ',') scanner_.reject_at(scanner_.offset(), "second comma in one commutator");
    if (next() == ':')
      scanner_.reject_at(scanner_.offset(), "colon inside a commutator needs its own brackets");
    if (first.empty() || second.empty())
      scanner_.reject_at(mark, "moves are missing on one side of the mark");
    const Moves undone = invert(puzzle_, first);
    append(first, second, mark);
    append(first, undone, mark);
    if (!conjugate) append(first, invert(puzzle_, second), mark);
    return first;
  }

  Moves read_sequence(size_t depth) {
    Moves moves;
    for (scanner_.skip_blanks(); !scanner_.at_end(); scanner_.skip_blanks()) {
      if (std::string_view(")],:").find(next()) != std::string_view::npos) break;
      const size_t start = scanner_.offset();
      append(moves, next() == '(' || next() == '[' ? read_group(depth) : read_move(), start);
    }
    return moves;
  }

  Moves read_group(size_t depth) {
    const size_t start = scanner_.offset();
    const std::string opener(1, next());
    scanner_.accept(opener);
    Moves inner = read_expression(depth + 1);
    if (scanner_.at_end()) scanner_.reject_at(start, "unclosed " + opener);
    if (!scanner_.accept(opener == "(" ? ")" : "]")) {
      scanner_.reject_at(scanner_.offset(), fmt::format("{} closed by {}", opener, next()));
    }
    return repeat(inner, read_amount(), start);
  }

  Moves repeat(const Moves& once, const Amount& amount, size_t start) const {
    const Moves step = amount.reversed ? invert(puzzle_, once) : once;
    Moves moves;
    for (size_t i = 0; i < amount.count && !step.empty(); ++i) append(moves, step, start);
    return moves;
  }

  Moves read_move() {
    const size_t start = scanner_.offset();
    const Moves named = read_name();
    Amount amount = read_amount();
    if (named.size() != 1 || amount.count == 1) return repeat(named, amount, start);
    amount.count %= puzzle_.moves()[named[0]].effect.order();
    Moves moves;
    append_cancelling(puzzle_, moves, repeat(named, amount, start));
    return moves;
  }

  /// The longest name that the text ahead begins with, so that spaces are optional.
  Moves read_name() {
    if (const std::string& cells = puzzle_.spec().cells; !cells.empty()) {
      if (const std::optional<Effect> twist = CellTwists(puzzle_.layout(), cells).read(scanner_)) {
        if (const std::optional<Moves> moves = puzzle_.spell(*twist)) return *moves;
        scanner_.reject_at(scanner_.offset() - 1, "the definition names no such rotation");
      }
    }
    const std::string_view ahead = scanner_.rest().substr(0, kMaxMoveName);
    for (size_t size = std::min(ahead.find(' '), ahead.size()); size > 0; --size) {
      const Moves* moves = puzzle_.find_typed(ahead.substr(0, size));
      if (moves == nullptr) continue;
      scanner_.accept(ahead.substr(0, size));
      return *moves;
    }
    const size_t start = scanner_.offset();
    if (is_digit(next()) || accept_prime()) scanner_.reject_at(start, "amount with no move");
    scanner_.reject_at(start, fmt::format("unknown move {}", scanner_.describe_next()));
  }

  bool accept_prime() {
    constexpr std::array kPrimes = {"'", "’", "‘", "′", "´", "`", "ʼ"};
    return std::ranges::any_of(kPrimes, [&](const char* prime) { return scanner_.accept(prime); });
  }

  Amount read_amount() {
    Amount amount;
    amount.reversed = accept_prime();
    const size_t start = scanner_.offset();
    const std::string_view digits = scanner_.accept_while(is_digit);
    if (digits.size() > 6) scanner_.reject_at(start, "repetition count too large");
    if (!digits.empty()) amount.count = std::stoul(std::string(digits));
    amount.reversed = amount.reversed || accept_prime();
    if (const size_t here = scanner_.offset(); accept_prime()) scanner_.reject_at(here, "doubled prime");
    return amount;
  }

  void append(Moves& moves, const Moves& more, size_t place) const {
    if (moves.size() + more.size() > kMaxExpandedMoves) {
      scanner_.reject_at(place, fmt::format("expansion longer than {} moves", kMaxExpandedMoves));
    }
    moves.insert(moves.end(), more.begin(), more.end());
  }

  const Puzzle& puzzle_;
  Scanner scanner_;
};

}  // namespace

Moves parse_moves(const Puzzle& puzzle, std::string_view text) { return MoveParser(puzzle, text).parse(); }

std::string format_moves(const Puzzle& puzzle, std::span<const MoveId> moves) {
  std::string text;
  append_moves(puzzle, moves, text);
  return text;
}

void append_moves(const Puzzle& puzzle, std::span<const MoveId> moves, std::string& text) {
  for (const MoveId move : moves) {
    if (!text.empty()) text += ' ';
    for (const char letter : puzzle.moves()[move].name) text += letter;
  }
}

Moves invert(const Puzzle& puzzle, std::span<const MoveId> moves) {
  Moves result(moves.rbegin(), moves.rend());
  for (MoveId& move : result) move = puzzle.inverse(move);
  return result;
}

void append_cancelling(const Puzzle& puzzle, Moves& line, std::span<const MoveId> more) {
  for (const MoveId move : more) {
    const auto blocker = std::find_if(line.rbegin(), line.rend(), [&](MoveId earlier) {
      return (puzzle.commuting_with(move) & puzzle.layer_of(earlier)) == 0;
    });
    if (blocker == line.rend() || puzzle.layer_of(*blocker) != puzzle.layer_of(move)) {
      line.push_back(move);
    } else if (const auto merged = puzzle.merge(*blocker, move)) {
      *blocker = *merged;
    } else {
      line.erase(std::next(blocker).base());
    }
  }
}

int added_length(const Puzzle& puzzle, std::span<const MoveId> line, std::span<const MoveId> more) {
  const bool apart =
      line.empty() || more.empty() ||
      ((puzzle.layer_of(more[0]) | puzzle.commuting_with(more[0])) & puzzle.layer_of(line.back())) == 0;
  if (apart) return puzzle.length_of(more, Metric::htm);
  thread_local Moves joined;
  joined.assign(line.begin(), line.end());
  append_cancelling(puzzle, joined, more);
  return puzzle.length_of(joined, Metric::htm) - puzzle.length_of(line, Metric::htm);
}

Moves image_of(const Symmetry& symmetry, std::span<const MoveId> turns) {
  Moves image(turns.begin(), turns.end());
  for (MoveId& turn : image) turn = symmetry.turn_image[turn];
  return image;
}

}  // namespace twistbook
