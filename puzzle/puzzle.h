// A puzzle: its definition, and the moves and symmetries that follow from it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "puzzle/layout.h"
#include "puzzle/word.h"

namespace twistbook {

constexpr size_t kMaxMoves = 255;
constexpr size_t kMaxLayers = 64;

enum class Metric { htm, qtm, stm };

struct NamedEffect {
  std::string name;
  Effect effect;
};

/// A generator as a definition gives it. Its powers become the moves of one layer.
struct LayerSpec {
  std::string name;
  std::vector<std::string> aliases;
  Effect effect;
  int face_turns = 1;  ///< 2 for a slice, 0 for a rotation of the whole puzzle
  /// For a layer that turns about several axes: all its moves, in place of the powers of `effect`.
  std::vector<NamedEffect> twists = {};
  std::string inverse_name = {};  ///< in place of the name and a prime
  /// A rotation that got its name after libraries knew the puzzle. It is not in the fingerprint.
  bool is_named_later = false;
};

/// What a definition's own names for moves and pieces are called, as a notation.
constexpr std::string_view kUsualNotation = "usual";

/// Another way to write a puzzle.
struct NotationSpec {
  std::string name;
  Renaming faces;  ///< in moves and in pieces; the old names go
  Renaming moves;  ///< the old names may still be typed
};

/// A sticker as it is drawn.
struct Facet {
  std::vector<std::array<double, 2>> corners;  ///< on the puzzle's faces laid flat
  std::vector<std::array<double, 3>> corners_in_space;
  std::string face;
  std::string ink;
  size_t folds;  ///< between its face and the first
};

/// How competitions scramble a puzzle whose states are not drawn at random.
struct ScrambleRule {
  size_t moves = 0;                ///< so many random ones; or else
  std::vector<std::string> parts;  ///< one choice from each in turn, as in "R++|R--"
  size_t times = 1;
};

/// Everything that a definition says; `Puzzle` derives the rest.
struct PuzzleSpec {
  std::string name;
  std::string source;  ///< the definition's text, which a library keeps
  Layout layout;
  std::vector<LayerSpec> layers;  ///< turns first, then named rotations
  std::vector<Effect> rotations;
  std::vector<Effect> mirrors;
  PieceSet frame;  ///< the pieces that say how the puzzle is held
  bool frame_is_centres = false;
  std::string default_moves;
  std::string default_method;
  std::string scramble_method;
  std::string sheet_method;                  ///< for solving with the user's own algorithms
  std::vector<std::string> small_move_sets;  ///< in which some long effects are soon found
  std::vector<size_t> facelets;
  std::vector<std::string> cubies;  ///< the pieces as a Reid string spells and orders them
  std::vector<size_t> numbering;    ///< a sticker of each piece, in the order of Kociemba's arrays
  std::vector<size_t> lettering;    ///< each orbit's stickers, in the order that they get letters
  /// The cells of a four-dimensional puzzle, whose twists are spelt as in cell_twists.h; else
  /// empty.
  std::string cells;
  /// Whether a rotation that is no symmetry of the moves may be typed all the same.
  bool loose_rotations = false;
  /// Whether a library of format 3 took some of these moves for mere names: see `DerivedMoves`.
  bool has_derived_moves = false;
  std::vector<std::string> remarks;  ///< on what the definition has that was passed over
  std::vector<Facet> facets;         ///< by sticker, if the definition gives its shape
  ScrambleRule scramble_rule;
};

struct Move {
  std::string name;
  Effect effect;
  size_t layer;
  MoveId inverse;
  std::array<int, 3> length;  ///< by Metric
};

/// A rotation or reflection of the whole puzzle.
struct Symmetry {
  Effect forward;
  Effect backward;
  bool mirror = false;
  size_t number = 0;  ///< its place in `Puzzle::symmetries()`
  size_t inverse = 0;
  std::vector<MoveId> turn_image;
  std::optional<Moves> notation;  ///< rotations that perform it, if the puzzle names any

  Effect image(const Effect& effect) const { return backward.then(effect).then(forward); }
};

class Puzzle {
 public:
  explicit Puzzle(PuzzleSpec spec);
  Puzzle& operator=(const Puzzle&) = delete;

  const PuzzleSpec& spec() const { return spec_; }
  const std::string& name() const { return spec_.name; }
  const Layout& layout() const { return spec_.layout; }
  /// Identifies the pieces, moves and symmetries, whatever the puzzle is called.
  Key fingerprint() const { return fingerprint_; }
  size_t width() const { return kernel_width(layout().stickers()); }
  const Kernels& kernels() const { return *kernels_; }
  Effect identity() const { return Effect(layout().stickers()); }

  /// In each of its notations a puzzle has the same fingerprint, and its moves and pieces the same
  /// numbers. Only their names differ.
  const std::string& notation() const { return notation_; }
  /// In the definition's own names, which are all that libraries, methods and searches know.
  const Puzzle& usual() const { return *usual_; }
  /// This puzzle in each notation but its own. They last as long as the usual one does.
  std::vector<const Puzzle*> other_notations() const;
  /// Throws, with the list, if there is none of that name.
  const Puzzle& in_notation(std::string_view name) const;
  /// It starts with the spellings that this one has by then.
  Puzzle& add_notation(const NotationSpec& notation);

  const std::vector<Move>& moves() const { return moves_; }
  /// Moves below this number turn a layer; the others rotate the whole puzzle.
  size_t turn_count() const { return turn_count_; }
  /// The turns that `spec().default_moves` lists.
  const Moves& default_turns() const { return default_turns_; }
  void set_default_turns(Moves turns) { default_turns_ = std::move(turns); }
  /// By any of its spellings.
  std::optional<MoveId> find_move(std::string_view name) const {
    const auto found = move_names_.find(name);
    return found != move_names_.end() ? std::optional(found->second) : std::nullopt;
  }
  /// What a name stands for when it is typed without an amount.
  const Moves* find_typed(std::string_view name) const;
  const std::map<std::string, Moves, std::less<>>& typed_names() const { return typed_; }
  /// The single move or the rotations that perform `effect`.
  std::optional<Moves> spell(const Effect& effect) const;
  /// Lets `name` be typed for these moves.
  void add_spelling(const std::string& name, Moves moves);
  MoveId inverse(MoveId move) const { return inverse_[move]; }
  LayerSet layer_of(MoveId move) const { return layer_of_[move]; }
  /// The other layers, whose moves may swap places with this one.
  LayerSet commuting_with(MoveId move) const { return commuting_[move]; }
  /// The move equal to two moves of one layer, or nothing if they cancel.
  std::optional<MoveId> merge(MoveId first, MoveId second) const {
    return inverse(first) == second ? std::nullopt
                                    : std::optional(sums_[first * moves_.size() + second]);
  }

  Effect effect_of(std::span<const MoveId> moves) const;
  int length_of(std::span<const MoveId> moves, Metric metric) const;

  /// The identity comes first.
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }
  /// The rotation that carries the frame as `effect` does, if there is one.
  const Symmetry* net_rotation(const Effect& effect) const;

 private:
  struct NameHash {
    using is_transparent = void;
    size_t operator()(std::string_view name) const {
      size_t hash = 0;
      for (const char letter : name) hash = hash * 131 + static_cast<uint8_t>(letter);
      return hash;
    }
  };

  Puzzle(const Puzzle&) = default;

  void rename(const NotationSpec& notation);
  void add_layer(size_t layer);
  MoveId add_move(const std::string& name, const Effect& effect, size_t layer, int quarters);
  void find_sums();
  void find_commuting_layers();
  void find_symmetries();
  void name_rotations_later();
  bool is_named_later(const Move& move) const { return spec_.layers[move.layer].is_named_later; }
  std::optional<Symmetry> as_symmetry(const Effect& effect, bool mirror) const;
  Key compute_fingerprint() const;

  PuzzleSpec spec_;
  const Kernels* kernels_;
  std::vector<Move> moves_;
  size_t turn_count_ = 0;
  Moves default_turns_;
  std::unordered_map<std::string, MoveId, NameHash, std::equal_to<>> move_names_;
  std::map<std::string, Moves, std::less<>> typed_;
  std::map<Effect, MoveId> move_by_effect_;
  std::vector<uint8_t> move_maps_;
  std::vector<MoveId> sums_;
  std::array<MoveId, 256> inverse_{};
  std::array<LayerSet, 256> layer_of_{};
  std::array<LayerSet, 256> commuting_{};
  std::vector<Symmetry> symmetries_;
  std::vector<size_t> frame_stickers_;
  /// A sticker of each piece that turns only twist. They stand in for a frame where rotations were
  /// named later.
  std::vector<size_t> anchors_;
  Key fingerprint_ = 0;
  std::string notation_{kUsualNotation};
  const Puzzle* usual_ = this;
  std::vector<std::shared_ptr<const Puzzle>> notations_;  ///< the others, in the usual one
};

}  // namespace twistbook
