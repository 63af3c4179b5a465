// Reads the fields that say which case is meant, and which strings are wanted for it.
#pragma once

#include "macrodb/sheet_table.h"
#include "notation/input_line.h"
#include "notation/letters.h"
#include "service/call.h"
#include "sheets/export.h"
#include "solver/hands/models.h"
#include "solver/lookup/set_search.h"

namespace twistbook::service {

/// Throws unless exactly one of the ways to give a job's subject is used.
void require_one(std::initializer_list<Text> ways, std::string_view job, std::string_view expected);
/// Refuses an order of faces unless there is a state, in its field or among the job's subjects.
void check_face_order(const Call& call, const StateFields& fields,
                      const std::vector<InputLine>& subjects = {});
/// The state, or else the solved one. Throws `impossible`, with the cause, unless the puzzle can be
/// in it, held in some way.
Effect read_start(const Call& call, const StateFields& fields);
/// What is left of a solved puzzle, but for the pieces that are ignored or only oriented.
Goal read_goal(const Call& call, const GoalFields& fields);
bool read_alike(const Call& call, bool alike);
FreeTurns read_free_turns(const Call& call, const Text& free);
/// The scheme's text, which may have been given as a file's name.
std::string read_scheme(const Call& call, const LetterFields& fields);
/// Nothing without a buffer.
std::optional<LetterScheme> read_letters(const Call& call, const LetterFields& fields);
/// Throws if a caller from afar names a file.
void check_hands(const Call& call, const Text& hands);
/// Null unless strings are ranked by ease. `is_implied` is whether they are, if nothing is said.
std::unique_ptr<Models> read_ranking(const Call& call, const Text& ranking, const Text& hands,
                                     bool is_implied = false);
/// What the fields say of how the puzzle is being solved, if anything.
std::optional<Models::Solving> read_solving(const LetterFields& letters, bool leaves_anything_free);
/// With no hands yet.
SetSettings read_set_settings(const Call& call, const AnswerFields& fields, size_t default_limit);

/// The algorithms of these sheets, which may be called by their files' names; with none, of all.
/// Throws if one is unknown.
std::vector<Algorithm> read_sheets(Call& call, const Texts& names);
/// Of one that a job is to add to the library, if any.
void check_sheet_name(const Text& name);
/// What a sheet from this file is called.
std::string sheet_name_for(const std::string& path);
/// The format is the one that is given, else that of the output's name, else `usual`.
SheetStyle read_sheet_style(const Call& call, const OutputFields& fields,
                            SheetFormat usual = SheetFormat::csv);

}  // namespace twistbook::service
