#pragma once

#include <memory>
#include <string>

#include "puzzle/data_file.h"
#include "puzzle/puzzle.h"

namespace twistbook {

/// Reads any of the three formats of docs/puzzles.md.
std::shared_ptr<const Puzzle> parse_definition(const DataFile& file);

/// The name of the one that is meant when none is given.
const std::string& default_puzzle();
/// A built-in puzzle by name, or else a definition file.
std::shared_ptr<const Puzzle> load_puzzle(const std::string& name_or_file);

}  // namespace twistbook
