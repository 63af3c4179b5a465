// Refuses to cut a word into moves where it may be meant as one name.
#pragma once

#include "notation/scanner.h"
#include "puzzle/puzzle.h"

namespace twistbook {

/// Follows a scanner from move to move. A word is moves with nothing between them, as in RUR'U'.
class WordCuts {
 public:
  WordCuts(const Puzzle& puzzle, const Scanner& scanner) : puzzle_(puzzle), scanner_(scanner) {}

  /// Throws if this move goes on a word in which two letters side by side could be part of a longer
  /// name, as in DBR where BR is a face.
  void begin_move();
  /// Throws if the letter just read touches another. Were m, e and s to run on as faces do, most
  /// short words would be moves of a big cube.
  void require_letter_apart() const;
  void end_move() { end_ = scanner_.offset(); }

 private:
  std::string_view word() const;
  [[noreturn]] void reject_word() const;

  const Puzzle& puzzle_;
  const Scanner& scanner_;
  size_t start_ = 0;
  size_t end_ = std::string_view::npos;  ///< of the last move
  std::string_view text_;                ///< from the word's start on
  bool was_checked_ = false;
  std::optional<std::string> joining_;
};

}  // namespace twistbook
