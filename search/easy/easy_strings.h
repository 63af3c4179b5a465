// Lists the cheapest strings, which a join takes as the halves of longer ones.
#pragma once

#include "search/easy/sequence_costs.h"

namespace twistbook {

/// A string as it is typed, with what its runs cost in the middle of a longer one.
struct EasyString {
  /// So that it fills 16 bytes.
  static constexpr size_t kCapacity = 13;

  std::span<const MoveId> view() const { return {moves.data(), size}; }

  std::array<MoveId, kCapacity> moves{};
  uint8_t size = 0;
  uint16_t cost = 0;
};

class EasyStrings {
 public:
  EasyStrings(const SequenceCosts& costs, const Moves& alphabet);

  /// Lists all the strings up to the highest cost that keeps them to `count`.
  void list(size_t count);
  const Puzzle& puzzle() const { return puzzle_; }
  /// That cost.
  int reach() const { return reach_; }
  /// Those that cost no more, cheapest first.
  std::span<const EasyString> up_to(int cost) const;
  /// Whether the list would have `string` with `next` after it.
  bool has_longer(const EasyString& string, MoveId next, int reach) const;
  /// Neither two moves of one layer, nor three that commute, are ever typed in a row.
  bool may_follow(std::span<const MoveId> moves, MoveId next) const;

 private:
  struct Next {
    int cost;
    MoveId move;
  };

  int cost_of_step(SequenceCosts::Place before_last, SequenceCosts::Place last, MoveId next) const;
  int reach_for(size_t count) const;
  template <class Visit>
  void walk(EasyString& string, SequenceCosts::Place before_last, SequenceCosts::Place last,
            Visit& visit) const;

  const SequenceCosts& costs_;
  const Puzzle& puzzle_;
  std::vector<std::vector<Next>> steps_;       ///< by context, cheapest first
  std::vector<SequenceCosts::Place> last_of_;  ///< by context
  std::vector<EasyString> strings_;
  int reach_ = 0;
};

}  // namespace twistbook
