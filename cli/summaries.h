#pragma once

#include "cli/context.h"
#include "solver/tables/method_index.h"

// Parts of an answer that several commands give.
namespace twistbook::cli {

/// Adds "stages" to `json`, and a table to `text`.
void describe_coverage(const std::vector<StageCoverage>& stages, Json& json, std::string& text);

/// Adds "added" and "shortened" to `json`, and the same to `text`.
void describe_gains(const Puzzle& puzzle, const Gains& gains, Json& json, std::string& text);

/// Adds "processes", "provisional", "bytes", "puzzles" and "searches": for one puzzle, or with null for all.
void describe_library(Library& library, const Puzzle* only, Json& json, std::string& text);

}  // namespace twistbook::cli
