// What the jobs that read the user's sheets from files share.
#pragma once

#include "service/call.h"
#include "sheets/other_notation.h"
#include "sheets/replay.h"
#include "solver/hands/lessons.h"
#include "solver/hands/models.h"

namespace twistbook::service {

/// The fields that say how a sheet is to be read.
void declare_reading(Form& form, LetterFields& letters, bool& rows_first, Text& labels);
SheetSettings read_sheet_settings(const Call& call, const LetterFields& letters, bool rows_first,
                                  const Text& labels);
/// Refuses a file that fits another notation, or only warns if the request has chosen one.
void check_notation(Call& call, const std::string& file, const std::optional<OtherNotation>& other);
/// Throws if it has no algorithms.
SheetFile read_sheet_file(const Puzzle& puzzle, const std::string& path, const std::string& bytes,
                          const SheetSettings& settings);

/// One for each good cell, in order.
std::vector<Example> examples_of(const ReplayedSheet& replayed);
/// As most of its cases suggest.
Models::Solving solving_of(const Models& models, const Topic& topic);

}  // namespace twistbook::service
