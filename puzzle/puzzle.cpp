#include "puzzle/puzzle.h"

#include <algorithm>

#include "puzzle/error.h"

namespace twistbook {
namespace {

constexpr size_t kMaxLayers = 64;
constexpr size_t kMaxMoves = 255;
constexpr size_t kMaxSymmetries = 384;

std::string power_suffix(uint64_t power, uint64_t order) {
  const uint64_t amount = std::min(power, order - power);
  return (amount > 1 ? std::to_string(amount) : "") + (amount < power ? "'" : "");
}

}  // namespace

Puzzle::Puzzle(PuzzleSpec spec) : spec_(std::move(spec)), kernels_(&active_kernels(width())) {
  if (spec_.layers.size() > kMaxLayers) reject("a puzzle has at most {} layers and rotations", kMaxLayers);
  for (size_t layer = 0; layer < spec_.layers.size(); ++layer) add_layer(layer);
  find_commuting_layers();
  find_symmetries();
  for (size_t sticker = 0; sticker < layout().stickers(); ++sticker) {
    if (spec_.frame[layout().piece_of(sticker)]) frame_stickers_.push_back(sticker);
  }
  fingerprint_ = compute_fingerprint();
}

void Puzzle::add_layer(size_t layer) {
  const LayerSpec& spec = spec_.layers[layer];
  const uint64_t order = spec.effect.order();
  if (order == 1) reject("move {} changes nothing", spec.name);
  if (moves_.size() + order - 1 > kMaxMoves) reject("a puzzle has at most {} moves", kMaxMoves);
  const size_t first = moves_.size();
  Effect effect = spec.effect;
  for (uint64_t power = 1; power < order; ++power, effect = effect.then(spec.effect)) {
    const auto id = static_cast<MoveId>(moves_.size());
    const std::string suffix = power_suffix(power, order);
    const int quarters = static_cast<int>(std::min(power, order - power));
    inverse_[id] = static_cast<MoveId>(first + order - power - 1);
    layer_of_[id] = LayerSet{1} << layer;
    moves_.push_back({spec.name + suffix,
                      effect,
                      layer,
                      inverse_[id],
                      {spec.face_turns, spec.face_turns * quarters, spec.face_turns > 0 ? 1 : 0}});
    move_maps_.insert(move_maps_.end(), effect.data(), effect.data() + width());
    if (const auto [same, added] = move_by_effect_.emplace(effect, id); !added) {
      reject("moves {} and {} do the same", moves_[same->second].name, moves_.back().name);
    }
    if (!move_names_.emplace(spec.name + suffix, id).second) reject("move {} is defined twice", spec.name);
    for (const std::string& alias : spec.aliases) move_names_.emplace(alias + suffix, id);
  }
  if (spec.face_turns > 0) turn_count_ = moves_.size();
}

void Puzzle::find_commuting_layers() {
  for (size_t move = 0; move < moves_.size(); ++move) {
    const Effect& own = spec_.layers[moves_[move].layer].effect;
    for (size_t layer = 0; layer < spec_.layers.size(); ++layer) {
      const Effect& other = spec_.layers[layer].effect;
      if (layer != moves_[move].layer && own.then(other) == other.then(own))
        commuting_[move] |= LayerSet{1} << layer;
    }
  }
}

void Puzzle::add_symmetry(const Effect& effect, bool mirror, std::optional<Moves> notation) {
  if (std::ranges::any_of(symmetries_, [&](const Symmetry& known) { return known.forward == effect; }))
    return;
  if (symmetries_.size() == kMaxSymmetries) reject("a puzzle has at most {} symmetries", kMaxSymmetries);
  Symmetry symmetry{effect, effect.inverse(), mirror, symmetries_.size(), 0, {}, std::move(notation)};
  for (size_t turn = 0; turn < turn_count_; ++turn) {
    const auto image = move_by_effect_.find(symmetry.image(moves_[turn].effect));
    if (image == move_by_effect_.end() || moves_[image->second].length != moves_[turn].length) {
      reject("a rotation or mirror turns {} into something that is not a like move", moves_[turn].name);
    }
    symmetry.turn_image.push_back(image->second);
  }
  symmetries_.push_back(std::move(symmetry));
}

void Puzzle::find_symmetries() {
  add_symmetry(identity(), false, Moves{});
  // Breadth first and named rotations first, so that each gets its shortest spelling.
  for (size_t done = 0; done < symmetries_.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    for (size_t move = turn_count_; move < moves_.size(); ++move) {
      Moves notation = symmetries_[done].notation.value_or(Moves{});
      notation.push_back(static_cast<MoveId>(move));
      add_symmetry(symmetries_[done].forward.then(moves_[move].effect), false, notation);
    }
  }
  for (size_t done = 0; done < symmetries_.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    const Effect base = symmetries_[done].forward;
    const bool mirror = symmetries_[done].mirror;
    for (const Effect& rotation : spec_.rotations) add_symmetry(base.then(rotation), mirror, std::nullopt);
    for (const Effect& reflection : spec_.mirrors) add_symmetry(base.then(reflection), !mirror, std::nullopt);
  }
  for (Symmetry& symmetry : symmetries_) {
    const auto inverse = std::ranges::find(symmetries_, symmetry.backward, &Symmetry::forward);
    symmetry.inverse = static_cast<size_t>(inverse - symmetries_.begin());
  }
}

Key Puzzle::compute_fingerprint() const {
  uint64_t hash = 0;
  for (const Piece& piece : layout().pieces()) hash = hash_text(piece.name, hash + piece.orbit);
  for (const Move& move : moves_) {
    hash = move.effect.hash(hash_text(move.name, hash + static_cast<uint64_t>(move.length[0])));
  }
  for (const Symmetry& symmetry : symmetries_) hash = symmetry.forward.hash(hash);
  for (const size_t sticker : frame_stickers_) hash = mix(hash + sticker);
  return to_key(hash);
}

std::optional<MoveId> Puzzle::merge(MoveId first, MoveId second) const {
  if (inverse(first) == second) return std::nullopt;
  return move_by_effect_.at(moves_[first].effect.then(moves_[second].effect));
}

Effect Puzzle::effect_of(std::span<const MoveId> moves) const {
  Effect effect = identity();
  kernels_->replay(move_maps_.data(), moves.data(), moves.size(), effect.data());
  return effect;
}

int Puzzle::length_of(std::span<const MoveId> moves, Metric metric) const {
  int length = 0;
  for (const MoveId move : moves) length += moves_[move].length[static_cast<size_t>(metric)];
  return length;
}

const Symmetry* Puzzle::net_rotation(const Effect& effect) const {
  for (const Symmetry& symmetry : symmetries_) {
    const auto agrees = [&](size_t sticker) { return symmetry.forward[sticker] == effect[sticker]; };
    if (symmetry.notation && std::ranges::all_of(frame_stickers_, agrees)) return &symmetry;
  }
  return nullptr;
}

}  // namespace twistbook
