#include "notation/move_parser.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/link.h"
#include "notation/move_names.h"
#include "notation/scramble_label.h"
#include "notation/word_cuts.h"

namespace twistbook {
namespace {

/// Groups that are expanded and then dropped or copied take time too.
constexpr size_t kMostTimesHandled = kMaxNesting + 8;
constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

class MoveParser {
 public:
  MoveParser(const Puzzle& puzzle, std::string_view text, MoveSource source, Warnings* warnings,
             size_t most_moves)
      : puzzle_(puzzle),
        scanner_(text),
        is_typed_(source == MoveSource::typed),
        warnings_(warnings),
        most_moves_(most_moves) {}

  void list_names_in(std::vector<NameInText>* names) { names_ = names; }

  /// A label alone is no scramble.
  void skip_label() {
    scanner_.skip_blanks();
    const size_t start = scanner_.offset();
    if (accept_scramble_label(scanner_) && trim(scanner_.rest()).empty()) scanner_.go_to(start);
  }

  Moves parse() {
    skip_line_number();
    Moves moves = read_expression(0);
    if (!scanner_.at_end())
      scanner_.reject_at(scanner_.offset(), fmt::format("unmatched {}", scanner_.peek()));
    return moves;
  }

 private:
  struct Amount {
    size_t count = 1;
    bool reversed = false;
  };

  bool next_is(std::string_view characters) const {
    return characters.find(scanner_.peek()) != std::string_view::npos;
  }
  void skip_spaces() {
    scanner_.accept_while([](char c) { return c == ' '; });
  }

  /// "12." or "12)", as timers number their scrambles.
  void skip_line_number() {
    scanner_.skip_blanks();
    const size_t start = scanner_.offset();
    if (scanner_.accept_while(is_digit).empty() || !(scanner_.accept(".") || scanner_.accept(")")))
      scanner_.go_to(start);
  }

  /// "(20f)" or "(18q*, 14f)", as solvers put after an answer.
  bool accept_length_note() {
    const size_t start = scanner_.offset();
    bool is_note = scanner_.accept("(");
    for (bool more = is_note; more; more = is_note && scanner_.accept(",")) {
      skip_spaces();
      is_note = !scanner_.accept_while(is_digit).empty();
      skip_spaces();
      const std::string unit = in_capitals(scanner_.accept_while(is_letter));
      constexpr std::array kUnits = {"F",   "Q",   "S",   "H",   "HTM",
                                     "FTM", "QTM", "STM", "ETM", "MOVES"};
      is_note = is_note && std::ranges::count(kUnits, unit) > 0;
      scanner_.accept("*");
    }
    if (is_note && scanner_.accept(")")) return true;
    scanner_.go_to(start);
    return false;
  }

  /// A sequence, or two with a mark between. The colon binds less tightly than the comma and the
  /// slash.
  Moves read_expression(size_t depth, bool is_in_braces = false) {
    if (depth > kMaxNesting)
      scanner_.reject_at(scanner_.offset() - 1, fmt::format("nesting deeper than {}", kMaxNesting));
    Moves first = read_sequence(depth);
    if (!next_is(":;,/")) return first;
    const size_t place = scanner_.offset();
    const char mark = scanner_.peek() == ';' ? ':' : scanner_.peek();
    if (mark == ',' && is_in_braces && is_typed_)
      scanner_.reject_at(place,
                         "a comma in braces, which names a way to hold the puzzle (write a "
                         "rotation for that, or a commutator in [ ]),");
    scanner_.go_to(place + 1);
    const Moves second = mark == ':' ? read_expression(depth + 1) : read_sequence(depth);
    if (next_is(",/"))
      scanner_.reject_at(scanner_.offset(), fmt::format("second {} in one commutator",
                                                        next_is(",") ? "comma" : "slash"));
    if (next_is(":;"))
      scanner_.reject_at(scanner_.offset(), "colon inside a commutator needs its own brackets");
    if (first.empty() || second.empty())
      scanner_.reject_at(place, "moves are missing on one side of the mark");
    Moves whole = first;
    append(whole, second, place);
    append(whole, repeat_name(first, mark == '/' ? Amount{2, false} : Amount{1, true}, place),
           place);
    if (mark != ':') append(whole, invert(puzzle_, second), place);
    if (mark == '/') append(whole, first, place);
    return whole;
  }

  Moves read_sequence(size_t depth) {
    Moves moves;
    for (scanner_.skip_blanks(); !scanner_.at_end() && !next_is(")]},:;/");
         scanner_.skip_blanks()) {
      const size_t start = scanner_.offset();
      // Dots, arrows and plus signs say how to use the fingers.
      if (scanner_.accept(".") || scanner_.accept("+") || accept_length_note()) continue;
      if (!moves.empty() && scanner_.accept("*")) {
        moves = repeat(moves, {read_count(), false}, start);
        scanner_.skip_blanks();
        if (!scanner_.at_end() && !next_is(")]},:;/"))
          warn(start, "* is read as repeating the moves before it, not as a mark,");
      } else {
        // In four dimensions, braces hold the layers of a twist.
        const bool is_group = next_is(kOpeners) && (!next_is("{") || puzzle_.spec().cells.empty());
        append(moves, is_group ? read_group(depth) : read_move(), start);
      }
    }
    return moves;
  }

  /// "[r]" and "[u']", as rotations were once written.
  std::optional<Moves> accept_bracketed_rotation() {
    const size_t start = scanner_.offset();
    const char face = scanner_.peek(1);
    if (!next_is("[") || face < 'a' || face > 'z') return std::nullopt;
    const size_t end = scanner_.rest().find_first_not_of("2'", 2);
    if (end == std::string_view::npos || scanner_.peek(end) != ']') return std::nullopt;
    const std::optional<MoveId> rotation = rotation_with_face(puzzle_, in_capitals({&face, 1}));
    // Before its rotations had names, this was a turn in brackets.
    if (!rotation || puzzle_.spec().layers[puzzle_.moves()[*rotation].layer].is_named_later)
      return std::nullopt;
    scanner_.go_to(start + 2);
    Moves moves = repeat_name({*rotation}, read_amount(), start);
    if (!scanner_.accept("]")) scanner_.reject_at(scanner_.offset(), "amount with no move");
    return moves;
  }

  Moves read_group(size_t depth) {
    const size_t start = scanner_.offset();
    std::optional<Moves> inner = accept_bracketed_rotation();
    if (!inner) {
      const char opener = scanner_.peek();
      scanner_.go_to(start + 1);
      inner = read_expression(depth + 1, opener == '{');
      if (scanner_.at_end()) scanner_.reject_at(start, fmt::format("unclosed {}", opener));
      if (!scanner_.accept(kClosers.substr(kOpeners.find(opener), 1)))
        scanner_.reject_at(scanner_.offset(),
                           fmt::format("{} closed by {}", opener, scanner_.peek()));
    }
    const Moves moves = repeat(*inner, read_amount(), start);
    const size_t times = read_times();
    return times == 1 ? moves : repeat(moves, {times, false}, start);
  }

  /// "*3" or "x3" after a group; 1 if there is neither.
  size_t read_times() {
    const size_t start = scanner_.offset();
    skip_spaces();
    if (scanner_.accept("*")) return read_count();
    const size_t place = scanner_.offset();
    if (next_is("xX") && is_digit(scanner_.peek(1))) {
      const bool may_rotate = puzzle_.find_typed(scanner_.rest().substr(0, 1)) != nullptr ||
                              (is_typed_ && !is_digit(scanner_.peek(2)) &&
                               puzzle_.find_typed(scanner_.rest().substr(0, 2)) != nullptr);
      scanner_.go_to(place + 1);
      const size_t count = read_count();
      if (!may_rotate) return count;
      if (count > 2 && !next_is("'")) {
        warn(place, fmt::format("x{0} is read as {0} repetitions, not as a rotation,", count));
        return count;
      }
      if (count == 2 && !next_is("'"))
        warn(place, "x2 is read as a rotation (write *2 to repeat the group)");
    }
    scanner_.go_to(start);
    return 1;
  }

  /// The megaminx's R++ and the clock's U3+, where the definition has them under cubing.js's names.
  std::optional<Moves> accept_signed_move() {
    const size_t start = scanner_.offset();
    const std::string_view ahead = scanner_.rest().substr(0, kMaxMoveName);
    const size_t sign = ahead.find_first_of("+- ");
    if (sign == std::string_view::npos || ahead[sign] == ' ') return std::nullopt;
    const std::string family(scanner_.accept_while(is_letter));
    const std::string_view digits = scanner_.accept_while(is_digit);
    const bool is_double = digits.empty() && scanner_.peek(1) == ahead[sign];
    const Moves* named = puzzle_.find_typed(family + (is_double ? "_PLUSPLUS_" : "_PLUS_"));
    if (named == nullptr || scanner_.offset() != start + sign || (digits.empty() && !is_double)) {
      scanner_.go_to(start);
      return std::nullopt;
    }
    scanner_.go_to(start + sign + (is_double ? 2 : 1));
    return repeat_name(*named, {parse_number<size_t>(digits).value_or(1), ahead[sign] == '-'},
                       start);
  }

  Moves read_move() {
    if (is_typed_) cuts_.begin_move();
    std::optional<Moves> moves = accept_signed_move();
    if (!moves) moves = read_named_move();
    skip_time();
    cuts_.end_move();
    return std::move(*moves);
  }

  Moves read_named_move() {
    const size_t start = scanner_.offset();
    const std::string_view ahead = scanner_.rest();
    const Moves named = read_move_name(puzzle_, scanner_);
    const std::string_view name = ahead.substr(0, scanner_.offset() - start);
    if (names_ != nullptr) names_->push_back({start, scanner_.offset(), named});
    if (is_typed_ && name.size() == 1 && named.size() > 1) cuts_.require_letter_apart();
    if (next_is("+-")) check_sign(name, start);
    return repeat_name(named, read_amount(), start);
  }

  /// A sign after a name is otherwise a finger mark or a prime.
  void check_sign(std::string_view name, size_t start) const {
    if (scanner_.peek(1) == scanner_.peek())
      scanner_.reject_at(
          start, fmt::format("megaminx scramble notation, which the {} lacks,", puzzle_.name()));
    if (is_typed_ && puzzle_.find_typed(std::string(name) + "_PLUSPLUS_") != nullptr)
      scanner_.reject_at(
          start,
          fmt::format("{0}{1} may be half of {0}{1}{1} or a turn of one face (write {0}{2}),", name,
                      scanner_.peek(), next_is("-") ? "'" : ""));
  }

  /// "@310" or "[310]" after a move, as smart cubes say when it was made.
  void skip_time() {
    const size_t start = scanner_.offset();
    const bool is_bracketed = scanner_.accept("[");
    const bool is_time = (is_bracketed || scanner_.accept("@")) && is_digit(scanner_.peek());
    if (is_time) scanner_.accept_while([](char c) { return is_digit(c) || c == '.'; });
    if (!is_time || (is_bracketed && !scanner_.accept("]"))) scanner_.go_to(start);
  }

  bool accept_prime() {
    if (next_is("-") && is_letter(scanner_.peek(1)))
      scanner_.reject_at(scanner_.offset(),
                         "a dash between moves, which may be a prime or a space,");
    return scanner_.accept("'") || scanner_.accept("-") ||
           (next_is("i") && puzzle_.find_typed("i") == nullptr && scanner_.accept("i"));
  }

  size_t read_count() {
    skip_spaces();
    const size_t start = scanner_.offset();
    const std::string_view digits = scanner_.accept_while(is_digit);
    if (digits.empty()) scanner_.reject_at(start, "a number is missing");
    if (digits.size() > 6) scanner_.reject_at(start, "repetition count too large");
    return parse_number<size_t>(digits).value_or(0);
  }

  Amount read_amount() {
    Amount amount;
    if (!next_is("^'-i") && !is_digit(scanner_.peek())) return amount;
    const bool is_power = scanner_.accept("^");
    amount.reversed = accept_prime();
    if (is_power || is_digit(scanner_.peek())) amount.count = read_count();
    amount.reversed = amount.reversed || accept_prime();
    if (const size_t here = scanner_.offset(); accept_prime())
      scanner_.reject_at(here, "doubled prime");
    return amount;
  }

  Moves repeat(const Moves& once, const Amount& amount, size_t place) {
    const Moves step = amount.reversed ? invert(puzzle_, once) : once;
    Moves moves;
    for (size_t i = 0; i < amount.count && !step.empty(); ++i) append(moves, step, place);
    return moves;
  }

  /// The same, but one move stays one, and so do the slices of a block.
  Moves repeat_name(const Moves& named, Amount amount, size_t place) {
    if (amount.count == 1 || !is_one_block(named)) return repeat(named, amount, place);
    if (amount.count > 2) amount.count %= puzzle_.effect_of(named).order();
    Moves moves;
    append_cancelling(puzzle_, moves, repeat(named, amount, place));
    return moves;
  }

  bool is_one_block(const Moves& named) const {
    const LayerSet layers = layers_of(puzzle_, named);
    return !named.empty() && std::ranges::all_of(named, [&](MoveId move) {
      return (layers & ~puzzle_.layer_of(move) & ~puzzle_.commuting_with(move)) == 0;
    });
  }

  void append(Moves& moves, const Moves& more, size_t place) {
    handled_ += more.size();
    if (moves.size() + more.size() > most_moves_ || handled_ > kMostTimesHandled * most_moves_)
      scanner_.reject_at(place, fmt::format("expansion longer than {} moves", most_moves_));
    moves.insert(moves.end(), more.begin(), more.end());
  }

  void warn(size_t offset, std::string_view remark) {
    if (warnings_ != nullptr)
      warnings_->push_back(fmt::format("{} {}", remark, scanner_.place_of(offset)));
  }

  const Puzzle& puzzle_;
  Scanner scanner_;
  bool is_typed_;
  Warnings* warnings_;
  size_t most_moves_;
  size_t handled_ = 0;
  WordCuts cuts_{puzzle_, scanner_};
  std::vector<NameInText>* names_ = nullptr;
};

struct MoveReading {
  MoveSource source = MoveSource::typed;
  size_t most_moves = kMaxExpandedMoves;
  Warnings* warnings = nullptr;
  bool takes_label = true;
  std::vector<NameInText>* names = nullptr;
};

Moves read_moves_or_link(const Puzzle& puzzle, std::string_view text, const MoveReading& how) {
  const std::optional<Link> link = text.size() <= kMaxTypedBytes ? read_link(text) : std::nullopt;
  if (!link) {
    MoveParser parser(puzzle, text, how.source, how.warnings, how.most_moves);
    parser.list_names_in(how.names);
    if (how.takes_label) parser.skip_label();
    return parser.parse();
  }
  check_puzzle_of(*link, puzzle);
  Moves moves;
  for (const auto& [part, name] : {std::pair{&link->setup, "setup"}, {&link->moves, "moves"}}) {
    try {
      // The sites know no other notation.
      const Moves more =
          MoveParser(puzzle.usual(), *part, how.source, how.warnings, how.most_moves - moves.size())
              .parse();
      moves.insert(moves.end(), more.begin(), more.end());
    } catch (const Error& error) {
      reject("{} of the link's {}", error.what(), name);
    }
  }
  return moves;
}

bool fits_notation(const Puzzle& puzzle, std::string_view text, size_t most_moves) {
  try {
    read_moves_or_link(puzzle, text, {.most_moves = most_moves});
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Moves parse_moves(const Puzzle& puzzle, std::string_view text, Warnings* warnings,
                  size_t most_moves) {
  try {
    return read_moves_or_link(puzzle, text, {.most_moves = most_moves, .warnings = warnings});
  } catch (const Error& error) {
    for (const Puzzle* other : puzzle.other_notations()) {
      if (fits_notation(*other, text, most_moves))
        reject("{}: the moves fit ‹notation› {}", error.what(), other->notation());
    }
    throw;
  }
}

Moves parse_stored_moves(const Puzzle& puzzle, std::string_view text) {
  return read_moves_or_link(puzzle.usual(), text, {.source = MoveSource::stored});
}

Moves parse_moves_and_names(const Puzzle& puzzle, std::string_view text, MoveSource source,
                            std::vector<NameInText>& names) {
  return read_moves_or_link(puzzle, text, {.source = source, .names = &names});
}

std::optional<size_t> count_moves(const Puzzle& puzzle, std::string_view text) {
  // As many as a cell of a sheet may have.
  constexpr size_t kMostCounted = 500;
  // A reader asks about a line and its parts several times over, and each refusal costs an
  // exception.
  thread_local std::array<uint64_t, 64> refused{};
  const uint64_t hash = hash_text(
      text, std::hash<const Puzzle*>()(&puzzle) ^ static_cast<uint64_t>(puzzle.fingerprint()));
  uint64_t& slot = refused.at(hash % refused.size());
  if (slot == hash) return std::nullopt;
  try {
    // In a sheet a label is a name.
    return read_moves_or_link(puzzle, text, {.most_moves = kMostCounted, .takes_label = false})
        .size();
  } catch (const Error&) {
    slot = hash;
    return std::nullopt;
  }
}

bool looks_like_moves(const Puzzle& puzzle, std::string_view text) {
  // Some fifty words tell as well as more would.
  constexpr size_t kBytesLookedAt = 200;
  if (count_moves(puzzle, text) > 0) return true;
  const std::vector<std::string> words = split(text.substr(0, kBytesLookedAt), " \t\n()[],:;/");
  const auto moves = std::ranges::count_if(
      words, [&](const std::string& word) { return count_moves(puzzle, word) == 1; });
  return words.size() > 1 &&
         2 * static_cast<size_t>(moves) > words.size() - (words.size() > 2 ? 1 : 0);
}

}  // namespace twistbook
