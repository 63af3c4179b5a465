#include "solver/sets/commutators.h"

#include <algorithm>
#include <unordered_set>

#include "base/budget.h"
#include "notation/letters.h"
#include "puzzle/canonical.h"
#include "puzzle/moves.h"
#include "puzzle/piece_cycles.h"
#include "search/pattern_classes.h"

namespace twistbook {
namespace {

/// These keep each round to about a tenth of a second on the 5x5x5.
constexpr int kMostSeedRounds = 3;
constexpr size_t kCommutatorsInRound = 150000;
constexpr size_t kSeedsOfKind = 150;
constexpr size_t kSeedsDeepenedOfKind = 3;
constexpr size_t kMostStickersChanged = 3 * Commutators::kMostPieces;
constexpr uint64_t kMostRowsRead = 20000;
/// All the megaminx's 3-cycles of one kind are fewer.
constexpr size_t kMostConjugates = 100000;
/// A few strings for one effect give a choice of cancellations.
constexpr size_t kStringsForImage = 4;

}  // namespace

Commutators::Commutators(ProcessTable& processes, const MoveSet& moves, const Stop& stop)
    : processes_(processes), moves_(moves), puzzle_(moves.puzzle()), stop_(stop) {
  for (const MoveId move : moves.moves()) {
    const Element turn{{move}, puzzle_.moves()[move].effect};
    atoms_.push_back(turn);
    for (const MoveId other : moves.moves()) {
      const Effect& second = puzzle_.moves()[other].effect;
      const Effect both = turn.effect.then(second);
      if ((puzzle_.commuting_with(move) & puzzle_.layer_of(other)) != 0 &&
          both.stickers_changed() + second.stickers_changed() == turn.effect.stickers_changed())
        atoms_.push_back({{move, other}, both});
    }
  }
  for (const Element& atom : atoms_) undone_atoms_.push_back(atom.effect.inverse());
}

Commutators::Kind Commutators::kind_of(const Effect& effect) const {
  Kind kind = {0};
  for (const PieceCycle& cycle : piece_cycles(puzzle_.layout(), effect)) {
    kind.front() += cycle.length;
    kind.push_back(2 * (cycle.orbit * kMaxStickers + cycle.length) + (cycle.twisted ? 1 : 0));
  }
  std::sort(kind.begin() + 1, kind.end());
  return kind;
}

Commutators::Element Commutators::product(Element first, const Element& second) const {
  append_cancelling(puzzle_, first.moves, second.moves);
  first.effect = first.effect.then(second.effect);
  return first;
}

Commutators::Element Commutators::inverse(const Element& element) const {
  return {invert(puzzle_, element.moves), element.effect.inverse()};
}

Commutators::Element Commutators::conjugate(const Element& setup, const Element& inner) const {
  return product(product(setup, inner), inverse(setup));
}

void Commutators::note(const Element& found) {
  if (found.effect.is_identity() || found.moves.size() > Word::kCapacity ||
      found.effect.stickers_changed() > kMostStickersChanged)
    return;
  std::vector<Word>& seeds = seeds_[kind_of(found.effect)];
  const Word word = Word::of(found.moves);
  const auto place = std::ranges::lower_bound(seeds, word, std::less<>());
  if (place == seeds.end() || *place != word) seeds.insert(place, word);
  seeds.resize(std::min(seeds.size(), kSeedsOfKind));
}

void Commutators::try_commutators(const Element& base) {
  heed_budget("composing commutators");
  const Element undone = inverse(base);
  for (size_t atom = 0; atom < atoms_.size(); ++atom) {
    const Effect effect =
        base.effect.then(atoms_[atom].effect).then(undone.effect).then(undone_atoms_[atom]);
    // Only a few are worth spelling.
    if (const size_t changed = effect.stickers_changed();
        changed > 0 && changed <= kMostStickersChanged)
      note(product(product(product(base, atoms_[atom]), undone), inverse(atoms_[atom])));
  }
}

void Commutators::note_stored() {
  const size_t pieces = puzzle_.layout().pieces().size();
  processes_.library().database().transaction([&] {
    for (const auto& [length, rows] : processes_.shelves()) {
      if (rows > kMostRowsRead) continue;
      processes_.scan(
          {length}, pieces - std::min(pieces, kMostPieces / 2),
          [&](const Word& word) {
            if (moves_.contains_all(word)) note({word.moves(), puzzle_.effect_of(word)});
            return true;
          },
          stop_);
    }
  });
}

/// Notes the commutators of one atom with up to three, going on from where it last had to stop.
void Commutators::try_short_commutators(size_t most) {
  const SymmetryGroup symmetries = symmetries_keeping(moves_, {});
  for (size_t tried = 0; atoms_tried_ < atoms_.size() && tried < most && !stop_.requested();) {
    const Element& first = atoms_[atoms_tried_++];
    const Word word =
        canonical_image(puzzle_, Word::of(first.moves), puzzle_.symmetries().front(), false);
    if (symmetries.class_size_if_least(word) == 0) continue;
    try_commutators(first);
    for (const Element& second : atoms_) {
      try_commutators(product(first, second));
      try_commutators(conjugate(first, second));
    }
    tried += 2 * atoms_.size() * atoms_.size();
  }
}

/// Takes the powers of the seeds that change fewest pieces, and their commutators with each atom
/// after each setup atom.
bool Commutators::deepen() {
  // With many moves and no symmetry, the first pass had time for only some of the atoms.
  const bool starts_again = rounds_ == kMostSeedRounds && atoms_tried_ < atoms_.size();
  if ((rounds_ == kMostSeedRounds && !starts_again) || stop_.requested()) return false;
  images_.clear();
  known_.clear();
  if (rounds_ == 0) note_stored();
  if (rounds_ == 0 || starts_again) {
    try_short_commutators(starts_again ? SIZE_MAX : kCommutatorsInRound);
    rounds_ = 1;
    return true;
  }
  ++rounds_;
  std::vector<Element> bases;
  for (const auto& [kind, seeds] : seeds_) {
    for (const Word& seed : std::span(seeds).first(std::min(seeds.size(), kSeedsDeepenedOfKind)))
      bases.push_back({seed.moves(), puzzle_.effect_of(seed)});
  }
  size_t tried = 0;
  for (const Element& base : bases) {
    for (Element power = product(base, base);
         power.moves.size() <= Word::kCapacity && !power.effect.is_identity();
         power = product(power, base))
      note(power);
    tried += atoms_.size() * atoms_.size();
    if (tried > kCommutatorsInRound) continue;
    try_commutators(base);
    for (const Element& setup : atoms_) try_commutators(conjugate(setup, base));
  }
  return true;
}

const Commutators::Images& Commutators::images_of(const Kind& kind) {
  const auto [entry, is_new] = images_.try_emplace(kind);
  const auto seeds = seeds_.find(kind);
  if (!is_new || seeds == seeds_.end()) return entry->second;
  Images& images = entry->second;
  for (const Word& seed : seeds->second) {
    const Effect effect = puzzle_.effect_of(seed);
    const Effect undone = effect.inverse();
    processes_.codec().group().for_each([&](const Symmetry& symmetry, bool inverted) {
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
  const Images& images = images_of(kind_of(effect));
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
  std::vector<Element> level = {{{}, effect}};
  for (bool is_last = images.empty(); !is_last && !level.empty();) {
    is_last = best.has_value();
    for (const Element& outer : std::exchange(level, {})) {
      if (seen.size() > kMostConjugates || stop_.requested()) break;
      for (const MoveId move : moves_.moves()) {
        const Effect inner = puzzle_.moves()[puzzle_.inverse(move)]
                                 .effect.then(outer.effect)
                                 .then(puzzle_.moves()[move].effect);
        const uint64_t hash = inner.hash();
        const bool is_new = seen.insert(hash).second;
        if (!is_new && !images.contains(hash)) continue;
        Moves setup = outer.moves;
        append_cancelling(puzzle_, setup, Moves{move});
        try_inner(setup, hash);
        if (is_new && !is_last) level.push_back({std::move(setup), inner});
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
