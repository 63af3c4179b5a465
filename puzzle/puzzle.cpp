#include "puzzle/puzzle.h"

#include <algorithm>
#include <set>

#include "base/error.h"

namespace twistbook {
namespace {

std::string power_suffix(uint64_t power, uint64_t order) {
  const uint64_t amount = std::min(power, order - power);
  return (amount > 1 ? std::to_string(amount) : "") + (amount < power ? "'" : "");
}

Symmetry followed_by(const Symmetry& first, const Symmetry& second, size_t number) {
  const Effect forward = first.forward.then(second.forward);
  Symmetry both{
      forward, forward.inverse(), first.mirror != second.mirror, number, 0, first.turn_image, {}};
  for (MoveId& turn : both.turn_image) turn = second.turn_image[turn];
  if (first.notation && second.notation) {
    Moves& notation = both.notation.emplace(*first.notation);
    notation.insert(notation.end(), second.notation->begin(), second.notation->end());
  }
  return both;
}

}  // namespace

Puzzle::Puzzle(PuzzleSpec spec) : spec_(std::move(spec)), kernels_(&active_kernels(width())) {
  if (spec_.layers.size() > kMaxLayers)
    reject("a puzzle has at most {} layers and rotations", kMaxLayers);
  for (size_t layer = 0; layer < spec_.layers.size(); ++layer) add_layer(layer);
  for (size_t move = 0; move < moves_.size(); ++move) {
    inverse_[move] = moves_[move].inverse = move_by_effect_.at(moves_[move].effect.inverse());
  }
  find_sums();
  find_commuting_layers();
  find_symmetries();
  name_rotations_later();
  for (size_t sticker = 0; sticker < layout().stickers(); ++sticker) {
    if (spec_.frame[layout().piece_of(sticker)]) frame_stickers_.push_back(sticker);
  }
  fingerprint_ = compute_fingerprint();
}

MoveId Puzzle::add_move(const std::string& name, const Effect& effect, size_t layer, int quarters) {
  if (moves_.size() == kMaxMoves)
    reject("a puzzle has at most {} moves, counting their powers", kMaxMoves);
  const auto id = static_cast<MoveId>(moves_.size());
  const int turns = spec_.layers[layer].face_turns;
  layer_of_[id] = LayerSet{1} << layer;
  moves_.push_back({name, effect, layer, id, {turns, turns * quarters, turns > 0 ? 1 : 0}});
  move_maps_.insert(move_maps_.end(), effect.data(), effect.data() + width());
  if (!move_names_.emplace(name, id).second) reject("move {} is defined twice", name);
  if (const auto [same, added] = move_by_effect_.emplace(effect, id); !added) {
    reject("moves {} and {} do the same", moves_[same->second].name, name);
  }
  if (turns > 0) turn_count_ = moves_.size();
  return id;
}

void Puzzle::add_layer(size_t layer) {
  const LayerSpec& spec = spec_.layers[layer];
  for (const NamedEffect& twist : spec.twists) add_move(twist.name, twist.effect, layer, 1);
  if (!spec.twists.empty()) return;
  const uint64_t order = spec.effect.order();
  if (order == 1) reject("move {} changes nothing", spec.name);
  Effect effect = spec.effect;
  for (uint64_t power = 1; power < order; ++power, effect = effect.then(spec.effect)) {
    const std::string suffix = power_suffix(power, order);
    const bool has_own_name = suffix == "'" && !spec.inverse_name.empty();
    const MoveId id = add_move(has_own_name ? spec.inverse_name : spec.name + suffix, effect, layer,
                               static_cast<int>(std::min(power, order - power)));
    for (const std::string& alias : spec.aliases) move_names_.emplace(alias + suffix, id);
    if (has_own_name) add_spelling(spec.inverse_name, {id});
    if (power > 1) continue;
    add_spelling(spec.name, {id});
    for (const std::string& alias : spec.aliases) add_spelling(alias, {id});
  }
}

void Puzzle::add_spelling(const std::string& name, Moves moves) {
  if (const auto move = find_move(name);
      (move && moves != Moves{*move}) || !typed_.emplace(name, std::move(moves)).second) {
    reject("move {} is defined twice", name);
  }
}

const Moves* Puzzle::find_typed(std::string_view name) const {
  const auto found = typed_.find(name);
  return found != typed_.end() ? &found->second : nullptr;
}

std::optional<Moves> Puzzle::spell(const Effect& effect) const {
  if (const auto move = move_by_effect_.find(effect); move != move_by_effect_.end())
    return Moves{move->second};
  const auto rotation = std::ranges::find(symmetries_, effect, &Symmetry::forward);
  return rotation != symmetries_.end() ? rotation->notation : std::nullopt;
}

void Puzzle::find_commuting_layers() {
  std::vector<LayerSet> clashing(spec_.layers.size());
  for (const Move& own : moves_) {
    LayerSet& clashes = clashing[own.layer] |= LayerSet{1} << own.layer;
    for (const Move& other : moves_) {
      if ((clashes >> other.layer & 1) == 0 &&
          own.effect.then(other.effect) != other.effect.then(own.effect)) {
        clashes |= LayerSet{1} << other.layer;
      }
    }
  }
  const LayerSet all = ~LayerSet{0} >> (kMaxLayers - spec_.layers.size());
  for (size_t move = 0; move < moves_.size(); ++move)
    commuting_[move] = all & ~clashing[moves_[move].layer];
}

std::optional<Symmetry> Puzzle::as_symmetry(const Effect& effect, bool mirror) const {
  Symmetry symmetry{effect, effect.inverse(), mirror, 0, 0, {}, {}};
  for (size_t turn = 0; turn < turn_count_; ++turn) {
    const auto image = move_by_effect_.find(symmetry.image(moves_[turn].effect));
    if (image == move_by_effect_.end() || moves_[image->second].length != moves_[turn].length) {
      if (spec_.loose_rotations) return std::nullopt;
      reject("a rotation or mirror turns {} into something that is not a like move",
             moves_[turn].name);
    }
    symmetry.turn_image.push_back(image->second);
  }
  return symmetry;
}

void Puzzle::find_symmetries() {
  std::vector<Symmetry> generators;
  const auto add_generator = [&](const Effect& effect, bool mirror,
                                 const std::optional<Moves>& notation) {
    std::optional<Symmetry> symmetry = as_symmetry(effect, mirror);
    if (!symmetry) return;
    symmetry->notation = notation;
    generators.push_back(*symmetry);
  };
  add_generator(identity(), false, Moves{});
  symmetries_.swap(generators);
  std::set<Effect> known = {identity()};
  const auto close = [&] {
    for (size_t done = 0; done < symmetries_.size();
         ++done) {  // NOLINT(modernize-loop-convert): it grows
      for (const Symmetry& step : generators) {
        const Effect forward = symmetries_[done].forward.then(step.forward);
        if (!known.insert(forward).second) continue;
        if (known.size() > kMaxSymmetries)
          reject("a puzzle has at most {} symmetries", kMaxSymmetries);
        symmetries_.push_back(followed_by(symmetries_[done], step, symmetries_.size()));
      }
    }
    generators.clear();
  };
  // Breadth first and named rotations first, so that each gets its shortest spelling.
  for (size_t move = turn_count_; move < moves_.size(); ++move) {
    if (!is_named_later(moves_[move]))
      add_generator(moves_[move].effect, false, Moves{static_cast<MoveId>(move)});
  }
  close();
  for (const Effect& rotation : spec_.rotations) add_generator(rotation, false, std::nullopt);
  for (const Effect& reflection : spec_.mirrors) add_generator(reflection, true, std::nullopt);
  close();
  for (Symmetry& symmetry : symmetries_) {
    const auto inverse = std::ranges::find(symmetries_, symmetry.backward, &Symmetry::forward);
    symmetry.inverse = static_cast<size_t>(inverse - symmetries_.begin());
  }
}

/// The symmetries keep their order, and only gain spellings.
void Puzzle::name_rotations_later() {
  if (std::ranges::none_of(spec_.layers, &LayerSpec::is_named_later)) return;
  std::vector<const Symmetry*> named;
  for (const Symmetry& symmetry : symmetries_) {
    if (symmetry.notation) named.push_back(&symmetry);
  }
  for (size_t done = 0; done < named.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    for (size_t move = turn_count_; move < moves_.size(); ++move) {
      const auto next = std::ranges::find(
          symmetries_, named[done]->forward.then(moves_[move].effect), &Symmetry::forward);
      if (next == symmetries_.end() || next->mirror)
        reject("{} is named later, so the other rotations must make it", moves_[move].name);
      if (next->notation) continue;
      next->notation.emplace(named[done]->notation.value_or(Moves{}))
          .push_back(static_cast<MoveId>(move));
      named.push_back(&*next);
    }
  }
  for (size_t piece = 0; piece < layout().pieces().size() && spec_.frame.none(); ++piece) {
    const size_t sticker = layout().pieces()[piece].first_sticker;
    const auto leaves = [&](const Move& turn) {
      return layout().piece_of(turn.effect[sticker]) == piece;
    };
    if (std::ranges::all_of(std::span(moves_).first(turn_count_), leaves))
      anchors_.push_back(sticker);
  }
}

Key Puzzle::compute_fingerprint() const {
  uint64_t hash = 0;
  for (const Piece& piece : layout().pieces()) hash = hash_text(piece.name, hash + piece.orbit);
  for (const Move& move : moves_) {
    if (is_named_later(move)) continue;
    hash = move.effect.hash(hash_text(move.name, hash + static_cast<uint64_t>(move.length[0])));
  }
  for (const Symmetry& symmetry : symmetries_) hash = symmetry.forward.hash(hash);
  for (const size_t sticker : frame_stickers_) hash = mix(hash + sticker);
  for (size_t sticker = 0; sticker < layout().stickers(); ++sticker) {
    if (layout().look_of(sticker) != sticker)
      hash = mix(hash + (sticker << 8 | layout().look_of(sticker)));
  }
  return to_key(hash);
}

void Puzzle::find_sums() {
  sums_.resize(moves_.size() * moves_.size());
  for (size_t first = 0; first < moves_.size(); ++first) {
    for (size_t second = 0; second < moves_.size(); ++second) {
      if (moves_[first].layer != moves_[second].layer || inverse_[first] == second) continue;
      sums_[first * moves_.size() + second] =
          move_by_effect_.at(moves_[first].effect.then(moves_[second].effect));
    }
  }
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
    const auto agrees = [&](size_t sticker) {
      return symmetry.forward[sticker] == effect[sticker];
    };
    const auto agrees_in_place = [&](size_t sticker) {
      return layout().piece_of(symmetry.forward[sticker]) == layout().piece_of(effect[sticker]);
    };
    if (symmetry.notation && std::ranges::all_of(frame_stickers_, agrees) &&
        std::ranges::all_of(anchors_, agrees_in_place))
      return &symmetry;
  }
  return nullptr;
}

}  // namespace twistbook
