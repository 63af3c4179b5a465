// Chooses how a string is typed: which of R and Lw, in what order, and from which side.
#pragma once

#include "puzzle/respelling.h"
#include "solver/hands/hands.h"

namespace twistbook {

/// Safe to share among threads.
class Speller {
 public:
  explicit Speller(const Hands& hands);

  const Hands& hands() const { return hands_; }
  const Respeller& respeller() const { return respeller_; }
  /// The same effect with wide turns, slices and rotations wherever those are cheaper.
  Moves respelt(std::span<const MoveId> turns) const;
  /// The same moves, with neighbours that commute in the cheaper order.
  Moves reordered(std::span<const MoveId> turns) const;

 private:
  /// One or two turns as they are typed in some hold, and the hold that they leave.
  struct Option {
    std::array<MoveId, 2> typed;
    uint8_t size;
    uint8_t covers;       ///< how many default moves they stand for: one, or two that commute
    MoveId then_covered;  ///< the second of those
    uint16_t hold;
  };
  struct Way;

  void add_option(size_t hold, const Moves& typed, const Respeller::Spelling& form);
  void extend(std::vector<Way>& ways, size_t from, std::span<const MoveId> turns) const;
  Moves typed_along(const std::vector<Way>& ways, size_t end) const;

  const Hands& hands_;
  const Puzzle& puzzle_;
  Respeller respeller_;
  std::vector<std::vector<std::vector<Option>>> options_;  ///< [hold][first default move covered]
  std::vector<std::optional<Moves>> openings_;             ///< by hold, if a string may start so
};

}  // namespace twistbook
