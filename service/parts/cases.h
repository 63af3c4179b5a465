// Reads the fields that say which case is meant, and which strings are wanted for it.
#pragma once

#include "macrodb/sheet_table.h"
#include "notation/letters.h"
#include "service/call.h"
#include "sheets/export.h"
#include "solver/sets/set_search.h"

namespace twistbook::service {

/// Throws unless exactly one of the ways to give a job's subject is used.
void require_one(std::initializer_list<Text> ways, std::string_view job, std::string_view expected);
/// The state, or else the solved one. Throws `impossible`, with the cause, unless the puzzle can be
/// in it, held in some way.
Effect read_start(const Call& call, const StateFields& fields);
/// What is left of a solved puzzle, but for the pieces that are ignored or only oriented.
Goal read_goal(const Call& call, const GoalFields& fields);
FreeTurns read_free_turns(const Call& call, const Text& free);
/// The scheme's text, which may have been given as a file's name.
std::string read_scheme(const Call& call, const LetterFields& fields);
/// Nothing without a buffer.
std::optional<LetterScheme> read_letters(const Call& call, const LetterFields& fields);
/// Null unless strings are ranked by ease.
std::unique_ptr<Hands> read_hands(const Call& call, const Text& ranking, const Text& hands);
SetSettings read_set_settings(const Call& call, const AnswerFields& fields, const Hands* hands,
                              size_t default_limit);

/// The algorithms of these sheets, which may be called by their files' names; with none, of all.
/// Throws if one is unknown.
std::vector<Algorithm> read_sheets(Call& call, const Texts& names);
/// What a sheet from this file is called.
std::string sheet_name_for(const std::string& path);
/// The format that is given, or else that of the output's name. Throws if that file is the library.
std::optional<SheetFormat> read_sheet_format(const Call& call, const OutputFields& fields);

}  // namespace twistbook::service
