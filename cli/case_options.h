#pragma once

#include "cli/context.h"
#include "macrodb/sheet_table.h"
#include "notation/letters.h"
#include "solver/sets/set_search.h"

// The options that `lookup`, `generate` and their relatives share.

namespace twistbook::cli {

/// None unless it is given.
PieceSet read_pieces(const Context& context, const std::optional<std::string>& list);
/// What --ignore and --orient leave of a solved puzzle.
Goal read_goal(const Context& context);
FreeTurns read_free_turns(const Context& context);

/// The text of --scheme, which may name a file.
std::string read_scheme(const Context& context);
/// Nothing without --buffer.
std::optional<LetterScheme> read_letters(const Context& context);

/// Null unless strings are ranked by ease.
std::unique_ptr<Hands> read_hands(const Context& context);
SetSettings read_set_settings(const Context& context, const Hands* hands, int default_limit);

/// The algorithms of these sheets, which may be called by their files' names. Throws if one is unknown.
std::vector<Algorithm> read_sheets(Context& context, const std::vector<std::string>& names);
/// What a sheet from this file is called.
std::string sheet_name_for(const std::string& path);

}  // namespace twistbook::cli
