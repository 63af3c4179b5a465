#include "notation/commutator.h"

#include <fmt/format.h>

#include <algorithm>

#include "notation/move_text.h"
#include "puzzle/canonical.h"

namespace twistbook {
namespace {

/// Trying every cut takes time as the cube of the length, and nobody learns longer ones.
constexpr size_t kLongestCommutator = 32;

class CommutatorFinder {
 public:
  explicit CommutatorFinder(const Puzzle& puzzle) : puzzle_(puzzle) {}

  /// A form in which no moves merge inside the commutator is the clearest, if there is one.
  std::string find(const Moves& whole) const {
    std::string form;
    for_each_opening(whole, whole.size(), [&](const Moves& setup) {
      const Moves inner = product({invert(puzzle_, setup), whole, setup});
      if (inner.size() > whole.size() + 1 || (!form.empty() && inner.size() % 2 != 0)) return false;
      return for_each_opening(inner, inner.size() / 2, [&](const Moves& first) {
        const Moves second = partner(inner, first);
        const bool is_clear = 2 * (first.size() + second.size()) == inner.size();
        if (second.empty() || (!is_clear && !form.empty())) return false;
        form = fmt::format("[{}, {}]", format_moves(puzzle_, first), format_moves(puzzle_, second));
        if (!setup.empty()) form = fmt::format("[{}: {}]", format_moves(puzzle_, setup), form);
        return is_clear;
      });
    });
    return form;
  }

 private:
  Moves product(std::initializer_list<std::span<const MoveId>> parts) const {
    Moves moves;
    moves.reserve(2 * kLongestCommutator);
    for (const std::span<const MoveId> part : parts) append_cancelling(puzzle_, moves, part);
    return moves;
  }

  /// Visits the ways that a string can begin, shortest first, until `visit` returns true. The last
  /// move may be another turn of the same layer, since the rest may have merged with it.
  template <class Visit>
  bool for_each_opening(const Moves& moves, size_t longest, Visit visit) const {
    if (visit(Moves())) return true;
    for (size_t size = 0; size < longest; ++size) {
      Moves lasts = {moves[size]};
      LayerSet layers = leading_layers(puzzle_, Word::of(std::span(moves).subspan(size)));
      for (size_t move = 0; move < puzzle_.moves().size(); ++move) {
        const auto other = static_cast<MoveId>(move);
        const bool is_cell = !puzzle_.spec().layers[puzzle_.moves()[move].layer].twists.empty();
        if (other != moves[size] && !is_cell && (layers & puzzle_.layer_of(other)) != 0)
          lasts.push_back(other);
      }
      Moves opening(moves.begin(), moves.begin() + static_cast<ptrdiff_t>(size) + 1);
      for (const MoveId last : lasts) {
        opening.back() = last;
        if (visit(opening)) return true;
      }
    }
    return false;
  }

  /// The B for which `inner` is [first, B]. What follows `first` is then B first' B', so B is
  /// peeled off.
  Moves partner(const Moves& inner, const Moves& first) const {
    if (first.empty()) return {};
    Moves rest = product({invert(puzzle_, first), inner});
    Moves second;
    while (rest.size() > first.size()) {
      std::optional<MoveId> peeled;
      const Word word = Word::of(rest);
      for_each_free_move(puzzle_, word, false, 0, [&](size_t front, MoveId move) {
        for_each_free_move(puzzle_, word, true, 0, [&](size_t back, MoveId other) {
          if (!peeled && other == puzzle_.inverse(move) && front + back + 1 < word.size())
            peeled = move;
        });
      });
      if (!peeled) return {};
      second.push_back(*peeled);
      const MoveId undone = puzzle_.inverse(*peeled);
      rest = product({{&undone, 1}, rest, {&second.back(), 1}});
    }
    return product({rest, first}).empty() ? second : Moves();
  }

  const Puzzle& puzzle_;
};

}  // namespace

bool may_be_commutator(const Puzzle& puzzle, std::span<const MoveId> moves) {
  std::array<std::optional<MoveId>, 64> sums{};
  for (const MoveId move : moves) {
    const size_t layer = puzzle.moves()[move].layer;
    // The twists of one cell need not commute.
    if (!puzzle.spec().layers[layer].twists.empty()) continue;
    std::optional<MoveId>& sum = sums.at(layer);
    sum = sum ? puzzle.merge(*sum, move) : move;
  }
  return std::ranges::none_of(sums,
                              [](const std::optional<MoveId>& sum) { return sum.has_value(); });
}

std::string commutator_form(const Puzzle& puzzle, std::span<const MoveId> moves) {
  if (moves.size() > 4 * kLongestCommutator || !may_be_commutator(puzzle, moves)) return "";
  Moves whole;
  append_cancelling(puzzle, whole, moves);
  if (whole.size() > kLongestCommutator) return "";
  std::string form = CommutatorFinder(puzzle).find(whole);
  if (!form.empty() && puzzle.effect_of(parse_moves(puzzle, form)) != puzzle.effect_of(moves))
    throw std::logic_error("a commutator does not replay");
  return form;
}

}  // namespace twistbook
