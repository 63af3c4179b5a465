// What a model of hands consists of: a weight for each thing that a string may have in it.
#pragma once

#include <map>
#include <utility>

#include "puzzle/puzzle.h"

namespace twistbook {

/// In a fitted model, a string that costs this much more is chosen e times less often.
constexpr double kCostPerNat = 10;
constexpr int kHeaviestWeight = 10000;

/// One place in a run of moves: a move's own number, or one of these.
using Token = uint16_t;
constexpr Token kFirstLayer = 256;  ///< plus a layer's number: any move of that layer
constexpr Token kAnyMove = 512;
constexpr Token kEdge = 513;    ///< before the first move, or after the last
constexpr Token kAbsent = 514;  ///< fills the front of a run of fewer than three

inline Token layer_token(const Puzzle& puzzle, MoveId move) {
  return static_cast<Token>(kFirstLayer + puzzle.moves()[move].layer);
}

/// Where a wrist may stand, by its quarter turns clockwise from the home grip.
constexpr std::array<const char*, 4> kGripNames = {"home", "up", "over", "down"};

struct Feature {
  enum class Kind : uint8_t {
    run,        ///< up to three moves in a row
    grip,       ///< a wrist's number, where it stands, and the move that is made from there
    first_use,  ///< a layer that the string turns at all
    regrip,
    balanced,  ///< what each layer does comes to nothing, as in a commutator
    undone,    ///< two moves in a row that the string also has backwards
  };

  static Feature run(Token first, Token second, Token third) {
    return {Kind::run, {first, second, third}};
  }
  static Feature run(Token first, Token second) { return run(kAbsent, first, second); }
  static Feature run(Token only) { return run(kAbsent, only); }

  auto operator<=>(const Feature&) const = default;

  Kind kind = Kind::run;
  std::array<Token, 3> tokens = {};
};

/// A wrist follows some layers, from `least` to `most` quarter turns. Past that it must regrip.
struct Wrist {
  LayerSet layers;
  int least;
  int most;
};

struct Weights {
  std::string name;
  std::map<Feature, int> values;
  std::vector<Wrist> wrists;
  /// Sets of moves that get a search of their own.
  std::vector<std::string> also_try;
  bool rotates = true;  ///< whether a string may be spelt with rotations round it
  /// Whether people learn each string together with its inverse, so that both cost their mean.
  bool reversible = false;
};

}  // namespace twistbook
