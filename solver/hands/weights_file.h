// Models of hands as files: see docs/ease.md.
#pragma once

#include "base/data_file.h"
#include "solver/hands/weights.h"

namespace twistbook {

/// Every puzzle has this model. It is set by judgement, and a file builds on it unless it names
/// another.
constexpr const char* kPlainHands = "plain";

std::vector<std::string> builtin_hands(const Puzzle& puzzle);

/// A built-in model, or else a file.
Weights load_weights(const Puzzle& puzzle, const std::string& name_or_file);
Weights parse_weights(const Puzzle& puzzle, const DataFile& file);
/// A file that builds on no other.
std::string format_weights(const Puzzle& puzzle, const Weights& weights);

}  // namespace twistbook
