#include "puzzle/legality.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "puzzle/piece_cycles.h"

namespace twistbook {
namespace {

using Causes = std::vector<std::string>;

/// The sum of an orbit's twists, and how many twists make a full turn.
std::pair<size_t, size_t> twist_sum(const Layout& layout, const Effect& effect, size_t orbit) {
  size_t sum = 0;
  size_t modulus = 1;
  for (const Piece& piece : layout.pieces()) {
    if (piece.orbit != orbit) continue;
    sum += piece.twist_under(layout, effect);
    modulus = piece.twists();
  }
  return {sum % modulus, modulus};
}

/// One bit for each orbit whose pieces are permuted oddly.
PieceSet odd_orbits(const Layout& layout, const Effect& effect) {
  PieceSet odd;
  PieceSet seen;
  for (size_t first = 0; first < layout.pieces().size(); ++first) {
    for (size_t piece = first; !seen[piece];
         piece = layout.piece_of(effect[layout.pieces()[piece].first_sticker])) {
      seen.set(piece);
      if (piece != first) odd.flip(layout.pieces()[piece].orbit);
    }
  }
  return odd;
}

/// Any piece could be the one at fault, but where only a few are out of order it is likely among
/// them. In a scrambled puzzle, those that `is_suspect` picks are no likelier than the others.
template <class Test>
std::string suspects(const Layout& layout, const Effect& effect, const char* how_many,
                     Test is_suspect) {
  constexpr size_t kMostOutOfOrder = 6;
  const std::string any = fmt::format("any {} of them may be at fault", how_many);
  PieceSet pieces;
  for (const PieceCycle& cycle : piece_cycles(layout, effect)) {
    PieceSet one = PieceSet().set(cycle.first_piece);
    for (size_t step = 0; step < cycle.length && is_suspect(cycle);
         ++step, one = layout.carry(one, effect))
      pieces |= one;
  }
  return pieces.any() && layout.moved_by(effect).count() <= kMostOutOfOrder
             ? fmt::format(": look at {}, though {}", layout.format_pieces(pieces), any)
             : ": " + any;
}

void explain_reflections(const Layout& layout, const Effect& effect, Causes& causes) {
  for (const Piece& piece : layout.pieces()) {
    bool odd = false;
    for (size_t a = piece.first_sticker; a < piece.first_sticker + piece.size; ++a) {
      for (size_t b = piece.first_sticker; b < a; ++b) odd = odd != (effect[b] > effect[a]);
    }
    if (piece.kind != PieceKind::paired || !odd) continue;
    causes.push_back(fmt::format("{} would become its own mirror image: swap two letters of a name",
                                 piece.name));
    return;
  }
}

void explain_twists(const MoveSet& moves, const Effect& effect, Causes& causes) {
  const Layout& layout = moves.puzzle().layout();
  for (size_t orbit = 0; orbit < layout.orbits().size(); ++orbit) {
    const auto conserves = [&](const Effect& move) {
      return twist_sum(layout, move, orbit).first == 0;
    };
    const auto [sum, modulus] = twist_sum(layout, effect, orbit);
    if (sum == 0 || !std::ranges::all_of(moves.effects(), conserves)) continue;
    const std::string& name = layout.orbits()[orbit];
    causes.push_back(
        modulus == 2
            ? fmt::format("an odd number of {} is flipped (flip)", name)
            : fmt::format(
                  "the twists of the {} add up to {}/{} of a turn, not to whole turns (twist)",
                  name, sum, modulus));
    causes.back() += suspects(layout, effect, "one", [&](const PieceCycle& cycle) {
      return cycle.orbit == orbit && cycle.twisted;
    });
  }
}

void explain_parity(const MoveSet& moves, const Effect& effect, Causes& causes) {
  const Layout& layout = moves.puzzle().layout();
  // Gaussian elimination over GF(2): is the effect's parity a sum of the moves' parities?
  std::map<size_t, PieceSet> basis;
  const auto reduce = [&](PieceSet odd) {
    for (const auto& [pivot, row] : basis) {
      if (odd[pivot]) odd ^= row;
    }
    return odd;
  };
  for (const Effect& move : moves.effects()) {
    if (const PieceSet rest = reduce(odd_orbits(layout, move)); rest.any())
      basis[layout.members(rest).front()] = rest;
  }
  const PieceSet odd = odd_orbits(layout, effect);
  if (reduce(odd).none()) return;
  std::vector<std::string> names;
  for (const size_t orbit : layout.members(odd)) names.push_back(layout.orbits()[orbit]);
  causes.push_back(fmt::format("an odd number of swaps among the {} alone cannot be made (parity)",
                               join(names, " and ")));
  causes.back() += suspects(layout, effect, "two",
                            [&](const PieceCycle& cycle) { return cycle.length % 2 == 0; });
}

void explain_reach(const MoveSet& moves, const Effect& effect, Causes& causes) {
  const Layout& layout = moves.puzzle().layout();
  if (const PieceSet stuck = layout.moved_by(effect) & ~moves.touched(); stuck.any()) {
    causes.push_back(fmt::format("{} would have to move, and the moves {} never touch {}",
                                 layout.format_pieces(stuck), moves.text(),
                                 stuck.count() == 1 ? "it" : "them"));
    return;
  }
  const std::vector<Effect> generators = moves.effects();
  for (const Piece& piece : layout.pieces()) {
    std::vector<size_t> reached = {piece.first_sticker};
    for (size_t done = 0; done < reached.size();
         ++done) {  // NOLINT(modernize-loop-convert): it grows
      for (const Effect& move : generators) {
        if (std::ranges::count(reached, move[reached[done]]) == 0)
          reached.push_back(move[reached[done]]);
      }
    }
    if (std::ranges::count(reached, effect[piece.first_sticker]) > 0) continue;
    causes.push_back(fmt::format("the moves {} cannot carry {} to {}", moves.text(), piece.name,
                                 layout.sticker_name(effect[piece.first_sticker])));
    return;
  }
}

}  // namespace

std::optional<Effect> Legality::possible_twin(const Effect& state) const {
  if (can_make(state)) return state;
  const Layout& layout = moves_.puzzle().layout();
  const std::optional<Effect> solution =
      group_.solutions(Goal(layout).with_solved(layout.all_pieces()), {state}).front();
  return solution ? std::optional(solution->inverse()) : std::nullopt;
}

void Legality::refuse(const Effect& effect, std::string_view remark) const {
  if (can_make(effect)) throw std::logic_error("a possible effect is called impossible");
  Causes causes;
  explain_reflections(moves_.puzzle().layout(), effect, causes);
  if (causes.empty()) explain_twists(moves_, effect, causes);
  explain_parity(moves_, effect, causes);
  if (causes.empty()) explain_reach(moves_, effect, causes);
  if (causes.empty())
    causes.push_back(
        fmt::format("no string of the moves {} makes this arrangement", moves_.text()));
  fail(ErrorKind::impossible, "impossible: {}{}", join(causes, "; "), remark);
}

}  // namespace twistbook
