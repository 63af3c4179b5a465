// Finds stored processes by what they are like, and the cases of a method that have none.
#pragma once

#include "macrodb/process_table.h"
#include "notation/shape.h"
#include "solver/cases/case_set.h"
#include "solver/hands/hands.h"
#include "solver/solve/tables/method_index.h"

namespace twistbook {

/// Whatever is left out lets everything pass.
struct Browsing {
  std::optional<size_t> pieces;
  std::optional<std::string> kinds;   ///< as `Shape` spells them
  std::optional<std::string> cycles;  ///< likewise
  PieceSet kept;
  std::optional<MoveSet> moves;
  int longest = INT32_MAX;
  int64_t first_era = 0;
  std::optional<Word> only;  ///< this process

  /// Whether the string passes as it stands, those last two aside.
  bool admits(const Puzzle& puzzle, const Word& word) const;
  /// The same, for what can be told by its effect.
  bool admits(const Puzzle& puzzle, const Effect& effect) const;
};

/// Up to so many processes, shortest first, each in an image that passes.
std::vector<Word> browse(ProcessTable& processes, const Browsing& browsing, size_t wanted,
                         const Stop& stop);
/// Of the images that pass. `word` must be one of them.
Word easiest_image(const Puzzle& puzzle, const Word& word, const Browsing& browsing,
                   const Hands& hands);

/// The one of that name, or all.
std::vector<const Stage*> stages_called(const Method& method,
                                        const std::optional<std::string>& name);
/// Steps that are images of each other count once.
std::vector<Case> missing_cases(MethodIndex& index, const std::vector<const Stage*>& stages);

}  // namespace twistbook
