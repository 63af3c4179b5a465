#include "search/compose/commutators.h"

#include <algorithm>
#include <unordered_set>

#include "base/budget.h"
#include "notation/letters.h"
#include "puzzle/canonical.h"
#include "puzzle/moves.h"
#include "puzzle/piece_cycles.h"
#include "search/listing/pattern_classes.h"

namespace twistbook {
namespace {

/// These keep each round to about a tenth of a second on the 5x5x5.
constexpr int kMostSeedRounds = 3;
constexpr size_t kCommutatorsInRound = 150000;
constexpr size_t kSeedsOfKind = 150;
constexpr size_t kSeedsDeepenedOfKind = 3;
constexpr size_t kMostStickersChanged = 3 * Commutators::kMostPieces;
/// All the megaminx's 3-cycles of one kind are fewer.
constexpr size_t kMostConjugates = 100000;
/// A few strings for one effect give a choice of cancellations.
constexpr size_t kStringsForImage = 4;

/// The moves, and the slices that two of them make.
std::vector<Factor> moves_and_slices(const MoveSet& moves) {
  const std::vector<Factor> turns = each_move(moves);
  const Puzzle& puzzle = moves.puzzle();
  std::vector<Factor> atoms;
  for (const Factor& turn : turns) {
    atoms.push_back(turn);
    for (const Factor& other : turns) {
      if ((puzzle.commuting_with(turn.moves[0]) & puzzle.layer_of(other.moves[0])) != 0 &&
          turn.effect.then(other.effect).stickers_changed() + other.effect.stickers_changed() ==
              turn.effect.stickers_changed())
        atoms.emplace_back(puzzle, Moves{turn.moves[0], other.moves[0]});
    }
  }
  return atoms;
}

/// By each cycle's orbit, length and twist, which conjugates share.
Seeds::Kind kind_by_cycles(const Layout& layout, const Effect& effect) {
  Seeds::Kind kind = {0};
  for (const PieceCycle& cycle : piece_cycles(layout, effect)) {
    kind.front() += cycle.length;
    kind.push_back(2 * (cycle.orbit * kMaxStickers + cycle.length) + (cycle.twisted ? 1 : 0));
  }
  std::sort(kind.begin() + 1, kind.end());
  return kind;
}

}  // namespace

Commutators::Commutators(const MoveSet& moves, std::span<const Word> known, const Stop& stop)
    : moves_(moves),
      puzzle_(moves.puzzle()),
      stop_(stop),
      seeds_(moves_and_slices(moves), kind_by_cycles, kSeedsOfKind, kMostStickersChanged) {
  for (const Word& word : known) {
    if (moves.contains_all(word)) seeds_.note({puzzle_, word});
  }
}

/// Notes the commutators of one atom with up to three, going on from where it last had to stop.
void Commutators::try_short_commutators(size_t most) {
  const SymmetryGroup symmetries = symmetries_keeping(moves_, {});
  for (size_t tried = 0;
       atoms_tried_ < seeds_.atoms().size() && tried < most && !stop_.requested();) {
    const Factor& first = seeds_.atoms()[atoms_tried_++];
    const Word word =
        canonical_image(puzzle_, Word::of(first.moves), puzzle_.symmetries().front(), false);
    if (symmetries.class_size_if_least(word) == 0) continue;
    seeds_.note_commutators(first);
    for (const Factor& second : seeds_.atoms()) {
      seeds_.note_commutators(first.then(second));
      seeds_.note_commutators(first.around(second));
    }
    tried += 2 * seeds_.atoms().size() * seeds_.atoms().size();
  }
}

/// Takes the powers of the seeds that change fewest pieces, and their commutators with each atom
/// after each setup atom.
bool Commutators::deepen() {
  // With many moves and no symmetry, the first pass had time for only some of the atoms.
  const bool starts_again = rounds_ == kMostSeedRounds && atoms_tried_ < seeds_.atoms().size();
  if ((rounds_ == kMostSeedRounds && !starts_again) || stop_.requested()) return false;
  images_.clear();
  known_.clear();
  if (rounds_ == 0 || starts_again) {
    try_short_commutators(starts_again ? SIZE_MAX : kCommutatorsInRound);
    rounds_ = 1;
    return true;
  }
  ++rounds_;
  std::vector<Factor> bases;
  for (const auto& [kind, seeds] : seeds_.by_kind()) {
    for (const Word& seed : std::span(seeds).first(std::min(seeds.size(), kSeedsDeepenedOfKind)))
      bases.emplace_back(puzzle_, seed);
  }
  size_t tried = 0;
  for (const Factor& base : bases) {
    seeds_.note_powers(base);
    tried += seeds_.atoms().size() * seeds_.atoms().size();
    if (tried > kCommutatorsInRound) continue;
    seeds_.note_commutators(base);
    for (const Factor& setup : seeds_.atoms()) seeds_.note_commutators(setup.around(base));
  }
  return true;
}

const Commutators::Images& Commutators::images_of(const Kind& kind) {
  const auto [entry, is_new] = images_.try_emplace(kind);
  const auto seeds = seeds_.by_kind().find(kind);
  if (!is_new || seeds == seeds_.by_kind().end()) return entry->second;
  Images& images = entry->second;
  const SymmetryGroup symmetries = SymmetryGroup::whole(puzzle_);
  for (const Word& seed : seeds->second) {
    const Effect effect = puzzle_.effect_of(seed);
    const Effect undone = effect.inverse();
    symmetries.for_each([&](const Symmetry& symmetry, bool inverted) {
      std::vector<Word>& strings = images[symmetry.image(inverted ? undone : effect).hash()];
      if (strings.size() == kStringsForImage) return;
      const Word image = canonical_image(puzzle_, seed, symmetry, inverted);
      if (moves_.contains_all(image) && std::ranges::count(strings, image) == 0)
        strings.push_back(image);
    });
  }
  return images;
}

/// Tries ever longer setups, until one move past the first that works.
std::optional<Moves> Commutators::by_setups(const Effect& effect) {
  if (const auto known = known_.find(effect); known != known_.end()) return known->second;
  const Images& images = images_of(kind_by_cycles(puzzle_.layout(), effect));
  std::optional<Moves> best;
  const auto try_inner = [&](const Moves& setup, uint64_t hash) {
    const auto found = images.find(hash);
    for (const Word& word :
         found != images.end() ? std::span(found->second) : std::span<const Word>()) {
      Moves moves = setup;
      append_cancelling(puzzle_, moves, word);
      append_cancelling(puzzle_, moves, invert(puzzle_, setup));
      if ((!best || moves_.length_of(moves) < moves_.length_of(*best)) &&
          puzzle_.effect_of(moves) == effect)
        best = moves;
    }
  };
  try_inner({}, effect.hash());
  std::unordered_set<uint64_t> seen = {effect.hash()};
  // Each is a setup, and what must be done inside it.
  std::vector<std::pair<Moves, Effect>> level = {{{}, effect}};
  for (bool is_last = images.empty(); !is_last && !level.empty();) {
    is_last = best.has_value();
    for (const auto& [outer_setup, outer] : std::exchange(level, {})) {
      if (seen.size() > kMostConjugates || stop_.requested()) break;
      for (const MoveId move : moves_.moves()) {
        const Effect inner = puzzle_.moves()[puzzle_.inverse(move)].effect.then(outer).then(
            puzzle_.moves()[move].effect);
        const uint64_t hash = inner.hash();
        const bool is_new = seen.insert(hash).second;
        if (!is_new && !images.contains(hash)) continue;
        Moves setup = outer_setup;
        append_cancelling(puzzle_, setup, Moves{move});
        try_inner(setup, hash);
        if (is_new && !is_last) level.emplace_back(std::move(setup), inner);
      }
    }
  }
  return known_[effect] = best;
}

/// Two targets on one piece twist it, which takes a third piece unless a seed does that.
std::optional<Moves> Commutators::three_cycle(size_t buffer, size_t first, size_t second) {
  const Layout& layout = puzzle_.layout();
  const bool is_twist = layout.piece_of(first) == layout.piece_of(second);
  std::optional<Moves> moves = by_setups(shoot_to(layout, buffer, std::array{first, second}));
  while (!moves && !is_twist && deepen())
    moves = by_setups(shoot_to(layout, buffer, std::array{first, second}));
  const std::bitset<kMaxStickers> places = places_of(puzzle_, buffer);
  for (size_t third = 0; third < layout.stickers() && is_twist && !moves; ++third) {
    const size_t piece = layout.piece_of(third);
    if (!places[third] || piece == layout.piece_of(buffer) || piece == layout.piece_of(first))
      continue;
    moves = by_setups(shoot_to(layout, buffer, std::array{first, third}));
    const std::optional<Moves> rest =
        by_setups(shoot_to(layout, buffer, std::array{third, second}));
    if (moves && rest) append_cancelling(puzzle_, *moves, *rest);
    if (!rest) moves.reset();
  }
  return moves;
}

/// As a blindfold solver does one orbit. Nothing if its swaps are odd in number.
std::optional<Moves> Commutators::by_three_cycles(const Effect& effect, size_t buffer) {
  const std::vector<size_t> targets = LetterScheme(puzzle_, buffer, "").targets(effect);
  if (targets.empty() || targets.size() % 2 != 0) return std::nullopt;
  Moves line;
  for (size_t at = 0; at < targets.size(); at += 2) {
    const std::optional<Moves> moves = three_cycle(buffer, targets[at], targets[at + 1]);
    if (!moves) return std::nullopt;
    append_cancelling(puzzle_, line, *moves);
  }
  return line;
}

std::optional<Moves> Commutators::perform(const Effect& effect) {
  const Layout& layout = puzzle_.layout();
  if (layout.moved_by(effect).count() > kMostPieces) return std::nullopt;
  if (rounds_ == 0) deepen();
  Moves line;
  for (Effect left = effect; !left.is_identity();
       left = puzzle_.effect_of(line).inverse().then(effect)) {
    std::optional<Moves> part = by_setups(left);
    const Piece& piece = layout.pieces()[layout.members(layout.moved_by(left)).front()];
    if (!part && piece.kind != PieceKind::paired) part = by_three_cycles(left, piece.first_sticker);
    while (!part && deepen()) part = by_setups(left);
    if (!part) return std::nullopt;
    append_cancelling(puzzle_, line, *part);
  }
  return line;
}

}  // namespace twistbook
