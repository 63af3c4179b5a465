// Loads a puzzle by its name or from a file, in any format that is known.
#pragma once

#include <memory>
#include <string>

#include "base/data_file.h"
#include "puzzle/puzzle.h"

namespace twistbook {

enum class DefinitionFormat { own, tws, kpuzzle };

DefinitionFormat format_of(const DataFile& file);

/// What a KPuzzle's derived moves are. Libraries up to format 3 took them all for names to type.
enum class DerivedMoves { moves, names };

/// Reads any of the three formats of docs/puzzles.md.
std::shared_ptr<const Puzzle> parse_definition(const DataFile& file,
                                               DerivedMoves derived = DerivedMoves::moves);

/// One that a library holds. A built-in puzzle comes with the spellings that it has gained since,
/// which the library's sheets may use.
std::shared_ptr<const Puzzle> parse_stored_definition(const DataFile& file, Key fingerprint);

/// A built-in puzzle's own name for any that people call it by, in any case. Otherwise "NxN" as
/// "NxNxN", and any other name as it is.
std::string full_puzzle_name(const std::string& name);
bool is_builtin_puzzle(const std::string& name);

/// The name of the one that is meant when none is given.
const std::string& default_puzzle();
/// A built-in puzzle by name, or else a definition file.
std::shared_ptr<const Puzzle> load_puzzle(const std::string& name_or_file);

}  // namespace twistbook
