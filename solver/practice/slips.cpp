#include "solver/practice/slips.h"

#include "base/budget.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// From the likeliest.
enum class SlipKind { wrong_amount, added, left_out, wrong_layer, swapped };

struct Change {
  SlipKind kind;
  size_t size;  ///< of what it replaces
  Moves meant;
};

/// `rest` begins at the place.
std::vector<Change> changes_at(const Puzzle& puzzle, std::span<const MoveId> rest) {
  std::vector<Change> changes;
  for (size_t number = 0; number < puzzle.moves().size(); ++number) {
    const auto move = static_cast<MoveId>(number);
    changes.push_back({SlipKind::left_out, 0, {move}});
    if (rest.empty()) continue;
    const bool is_same_layer = puzzle.moves()[move].layer == puzzle.moves()[rest[0]].layer;
    changes.push_back({is_same_layer ? SlipKind::wrong_amount : SlipKind::wrong_layer, 1, {move}});
  }
  if (!rest.empty()) changes.push_back({SlipKind::added, 1, {}});
  if (rest.size() > 1) changes.push_back({SlipKind::swapped, 2, {rest[1], rest[0]}});
  return changes;
}

Slip slip_by(const SpeedSolve& solve, size_t place, const Change& change) {
  const bool is_in_scramble = place < solve.scramble.size();
  Slip slip{is_in_scramble,
            is_in_scramble ? place : place - solve.scramble.size(),
            {},
            change.meant,
            {solve.scramble, solve.moves, {}, {}, solve.text, {}}};
  Moves& moves = is_in_scramble ? slip.mended.scramble : slip.mended.moves;
  const auto first = moves.begin() + static_cast<ptrdiff_t>(slip.after);
  const auto last = first + static_cast<ptrdiff_t>(change.size);
  slip.written = {first, last};
  moves.insert(moves.erase(first, last), change.meant.begin(), change.meant.end());
  return slip;
}

}  // namespace

bool solves_its_scramble(const Puzzle& puzzle, const SpeedSolve& solve) {
  return looks_solved(puzzle, puzzle.effect_of(solve.scramble).then(puzzle.effect_of(solve.moves)));
}

std::optional<Slip> find_slip(const Puzzle& puzzle, const SpeedSolve& solve) {
  Moves all = solve.scramble;
  all.insert(all.end(), solve.moves.begin(), solve.moves.end());
  std::vector<Effect> rests(all.size() + 1, puzzle.identity());
  for (size_t at = all.size(); at-- > 0;)
    rests[at] = puzzle.moves()[all[at]].effect.then(rests[at + 1]);

  std::optional<Slip> best;
  // A scramble is copied, so it is less often wrong.
  std::pair<SlipKind, bool> least;
  Effect so_far = puzzle.identity();
  for (size_t at = 0; at <= all.size(); ++at) {
    heed_budget("looking for the mistake");
    const bool is_in_scramble = at < solve.scramble.size();
    const size_t end = is_in_scramble ? solve.scramble.size() : all.size();
    for (const Change& change : changes_at(puzzle, std::span(all).subspan(at, end - at))) {
      const std::pair rank(change.kind, is_in_scramble);
      if ((best && least <= rank) ||
          !looks_solved(puzzle,
                        so_far.then(puzzle.effect_of(change.meant)).then(rests[at + change.size])))
        continue;
      least = rank;
      best = slip_by(solve, at, change);
    }
    if (at < all.size()) so_far = so_far.then(puzzle.moves()[all[at]].effect);
  }
  return best;
}

}  // namespace twistbook
