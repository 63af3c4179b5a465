// Other programs' definitions: twsearch's .tws and cubing.js's KPuzzle.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/data_file.h"
#include "notation/definition.h"
#include "notation/input_line.h"
#include "puzzle/puzzle.h"

namespace twistbook {

std::shared_ptr<const Puzzle> parse_tws(const DataFile& file);
std::shared_ptr<const Puzzle> parse_kpuzzle(const DataFile& file, DerivedMoves reading);

/// Whether a text lists states and scrambles as ksolve and twsearch take them.
bool looks_like_tws_scrambles(std::string_view text);
/// Its states are of `puzzle`, which must then come from a definition in the same format.
std::vector<InputLine> read_tws_scrambles(const Puzzle& puzzle, const DataFile& file,
                                          std::vector<std::string>& remarks);

/// What the two formats have in common. Numbers count from 0, and have been checked for range.
struct ForeignPuzzle {
  struct Orbit {
    std::string name;
    size_t twists = 1;
    // The solved state, by place.
    std::vector<size_t> pieces;  ///< equal numbers look alike
    std::vector<size_t> orientations;
    std::vector<size_t> moduli;  ///< orientations that differ by this much look alike
    size_t line = 0;

    Orbit(std::string orbit_name, size_t size, size_t orbit_twists, size_t orbit_line);
  };
  /// For each place, the place whose piece comes there, and how it twists on the way. Empty for no
  /// change.
  struct Change {
    std::vector<size_t> sources;
    std::vector<size_t> twists;
  };
  struct Move {
    /// An alias is only a name to type, and a derived move is one if it rotates or is a move
    /// already.
    enum class Kind { move, alias, derived };

    std::string name;
    size_t line = 0;
    std::vector<Change> changes;  ///< by orbit
    std::string moves = {};       ///< in place of changes: other moves
    Kind kind = Kind::move;
  };

  std::string origin;
  std::vector<Orbit> orbits;
  std::vector<Move> moves;
  std::vector<std::string> remarks = {};

  [[noreturn]] void reject_at(size_t line, const std::string& problem) const;
  /// Refuses a list that is not of `size` different numbers.
  void require_permutation(const std::vector<size_t>& sources, size_t line,
                           size_t first_number) const;
  Effect effect_of(const Layout& layout, const std::vector<Change>& changes) const;
  std::shared_ptr<const Puzzle> build(const std::string& source) const;
};

}  // namespace twistbook
