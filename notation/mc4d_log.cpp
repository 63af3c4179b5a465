#include "notation/mc4d_log.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/cell_twists.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

constexpr std::string_view kMagic = "MagicCube4D";
/// A log numbers a cell's 8 corners, 12 edges, 6 ridges and centre, for the cells -w -z -y -x +x +y
/// +z +w.
constexpr int kGripsInCell = 27;
constexpr int kGrips = 8 * kGripsInCell;
constexpr std::array<CellTwists::Cell, 8> kCellOrder = {7, 5, 3, 1, 0, 2, 4, 6};

CellTwists twists_of(const Puzzle& puzzle) {
  if (puzzle.spec().cells.empty())
    reject("MC4D logs are of a four-dimensional puzzle, and {} is not one: give ‹puzzle›",
           puzzle.name());
  return {puzzle.layout(), puzzle.spec().cells};
}

/// Nothing for a cell's centre, about which nothing turns.
std::optional<Effect> effect_of_triple(const CellTwists& twists, int number, int direction,
                                       int halves) {
  const CellTwists::Cell cell = kCellOrder.at(static_cast<size_t>(number / kGripsInCell));
  std::vector<std::vector<CellTwists::Cell>> grips(1);
  for (size_t axis = 4; axis-- > 0;) {
    if (axis == cell / 2) continue;
    std::vector<std::vector<CellTwists::Cell>> longer;
    for (const auto& grip : grips) {
      longer.insert(longer.end(), 3, grip);
      longer[longer.size() - 3].push_back(2 * axis + 1);
      longer.back().push_back(2 * axis);
    }
    grips = longer;
  }
  std::ranges::stable_sort(grips, std::greater(), [](const auto& grip) { return grip.size(); });
  const auto& grip = grips[static_cast<size_t>(number % kGripsInCell)];
  if (grip.empty()) return std::nullopt;
  // A positive direction is anticlockwise.
  const Effect clockwise = twists.twist(cell, grip, static_cast<unsigned>(halves));
  const Effect once = direction > 0 ? clockwise.inverse() : clockwise;
  Effect whole = once;
  for (uint64_t more = (static_cast<uint64_t>(std::abs(int64_t{direction})) - 1) % once.order();
       more > 0; --more)
    whole = whole.then(once);
  return whole;
}

std::optional<Moves> read_triple(const Puzzle& puzzle, const std::string& token) {
  std::vector<int> numbers;
  for (const std::string& part : split(token, ",")) {
    const std::optional<int> number = parse_number<int>(part);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() != 3 || numbers[0] < 0 || numbers[0] >= kGrips || numbers[1] == 0)
    return std::nullopt;
  // A mask may have bits for layers that this puzzle lacks. It is -1 for all of them, and 0 for the
  // first.
  const int halves = numbers[2] == 0 ? 1 : numbers[2] & 3;
  const std::optional<Effect> effect =
      effect_of_triple(twists_of(puzzle), numbers[0], numbers[1], halves);
  if (effect && (halves == 0 || effect->is_identity())) return Moves{};
  return effect ? puzzle.spell(*effect) : std::nullopt;
}

/// The entries of a log for each twist and rotation. The simulator turns one step at a time, so a
/// half turn about a ridge takes two, which are marked as one macro.
std::map<Effect, std::vector<std::string>> triples_by_effect(const CellTwists& twists) {
  std::map<Effect, std::vector<std::string>> triples;
  for (const auto& [direction, times] : {std::pair{1, 1}, {-1, 1}, {1, 2}}) {
    for (const int mask : {1, -1}) {
      for (int number = 0; number < kGrips; ++number) {
        if (const auto effect = effect_of_triple(twists, number, direction * times, mask & 3))
          triples.try_emplace(*effect, static_cast<size_t>(times),
                              fmt::format("{},{},{}", number, direction, mask));
      }
    }
  }
  return triples;
}

/// A mark, the cursor or a twist. Spaces between them are optional.
std::string_view token_at(std::string_view text, size_t at) {
  if (text[at] == 'm' || text[at] == 'c') return text.substr(at, text[at] == 'm' ? 2 : 1);
  return text.substr(at, text.find_first_of(" \t\nmc.", at) - at);
}

}  // namespace

Moves TwistLog::all() const {
  Moves moves = scramble;
  moves.insert(moves.end(), solving.begin(), solving.end());
  return moves;
}

bool looks_like_log(std::string_view text) { return trim(text).starts_with(kMagic); }

TwistLog parse_log(const Puzzle& puzzle, const DataFile& file) {
  twists_of(puzzle);
  const std::string_view text = file.text;
  const auto refuse = [&](size_t offset, const std::string& problem) {
    reject("{}, line {}: {}", file.origin, line_at(text, offset), problem);
  };
  const std::vector<std::string> header = split(trim(text).substr(0, trim(text).find('\n')), " \t");
  if (header.size() != 6 || header[0] != kMagic || header[1] != "3")
    refuse(0, "this is not an MC4D log of version 3");
  if (header[4] != "{4,3,3}" || header[5] != "2")
    refuse(0, fmt::format("this log is of {} {}, not of {{4,3,3}} 2", header[4], header[5]));
  const size_t first = text.find('*');
  const size_t last = text.find('.', first);
  if (last == std::string_view::npos)
    refuse(text.size(), "the log is cut short: its twists start with * and end with a full stop");

  TwistLog log;
  bool marked = false;
  size_t macro_start = 0;
  for (size_t at = first + 1; (at = text.find_first_not_of(" \t\n", at)) < last;) {
    const std::string token(token_at(text, at));
    // Twists after the cursor have been undone.
    if (token == "c") break;
    marked = marked || token == "m|";
    Moves& part = marked ? log.solving : log.scramble;
    if (token == "m[") macro_start = part.size();
    if (token == "m]" && part.size() == macro_start + 2 && part[macro_start] == part.back()) {
      const MoveId second = part.back();
      part.pop_back();
      append_cancelling(puzzle, part, Moves{second});
    }
    if (token[0] != 'm') {
      const std::optional<Moves> moves = read_triple(puzzle, token);
      if (!moves)
        refuse(at, fmt::format("'{}' is not a twist: expected grip,direction,layers",
                               token.substr(0, 40)));
      for (const MoveId move : moves.value_or(Moves{})) part.push_back(move);
    }
    if (log.scramble.size() + log.solving.size() > kMaxExpandedMoves)
      refuse(at, fmt::format("a log has at most {} twists", kMaxExpandedMoves));
    at += token.size();
  }
  return log;
}

std::string format_log(const Puzzle& puzzle, const TwistLog& log) {
  constexpr size_t kTriplesInLine = 10;
  const auto triples = triples_by_effect(twists_of(puzzle));
  std::vector<std::string> tokens;
  size_t twists = 0;
  for (const Moves* part : {&log.scramble, &log.solving}) {
    if (part == &log.solving) tokens.emplace_back("m|");
    for (const MoveId move : *part) {
      const std::vector<std::string>& entries = triples.at(puzzle.moves()[move].effect);
      tokens.push_back(entries.size() == 1 ? entries.front()
                                           : fmt::format("m[ {} m]", join(entries, " ")));
      if (part == &log.solving && move < puzzle.turn_count()) twists += entries.size();
    }
  }
  std::string text = fmt::format(
      "{} 3 3 {} {{4,3,3}} 2\n1.0 0.0 0.0 0.0\n0.0 1.0 0.0 0.0\n0.0 0.0 1.0 0.0\n0.0 0.0 0.0 "
      "1.0\n*",
      kMagic, twists);
  for (size_t i = 0; i < tokens.size(); ++i)
    text += (i % kTriplesInLine == 0 ? "\n" : " ") + tokens[i];
  // A mark is one character, so the full stop stands apart from it.
  return text + (is_digit(text.back()) ? ".\n" : " .\n");
}

}  // namespace twistbook
