// Puzzles and random strings for tests.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "solver/grow/stored_search.h"

namespace twistbook::testing {

using Counts = std::vector<uint64_t>;

const Puzzle& builtin(const std::string& name);
inline const Puzzle& cube() { return builtin("3x3x3"); }

/// The definition of a puzzle with no symmetries and any even number of stickers: two moves made of
/// interlocking 3-cycles.
std::string rings_definition(size_t pieces);

Effect effect_of(const Puzzle& puzzle, const std::string& moves);
Filter keep(const MoveSet& moves, const std::string& pieces);
Moves random_moves(const MoveSet& moves, size_t count, std::mt19937_64& random);
Word random_word(const MoveSet& moves, size_t size, std::mt19937_64& random);

SearchReport search(Library& library, const SearchJob& job);
/// The same in a library of its own.
SearchReport search(const Request& request);
Counts strings_of(const SearchReport& report);
Counts effects_of(const SearchReport& report);

/// Everything in a library that must not depend on how it was filled.
std::vector<std::string> contents(Library& library);
std::vector<std::string> contents(const std::string& path);

}  // namespace twistbook::testing
