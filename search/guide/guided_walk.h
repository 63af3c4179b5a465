// One thread's search of strings that a guide cannot rule out.
#pragma once

#include <functional>

#include "base/stop.h"
#include "search/guide/guide.h"

namespace twistbook {

/// It works on hundreds of strings at once, one probe at a time, so that their cache misses
/// overlap.
class GuidedWalk {
 public:
  /// Sees a canonical string that solves a start. It may see one twice.
  using Visit = std::function<void(const Word&)>;

  explicit GuidedWalk(const Guide& guide);

  /// Asks for the strings that begin with `head`, which leads to `state`, and go on for exactly
  /// `left` more, not at first in a `barred` layer.
  void start(const Effect& state, const Word& head, LayerSet barred, int left);
  /// Does every start, unless it is stopped or its work passes `most_work`. Returns whether it
  /// finished. Either way no start is left.
  bool run(const Visit& visit, const Stop& stop, double most_work = HUGE_VAL);
  /// How many strings and probes it has made, in all its runs.
  uint64_t work() const { return work_; }

 private:
  /// A string with a gap in the middle, and the state that the gap must solve.
  struct Node {
    std::array<MoveId, Word::kCapacity> moves;  ///< those of the back fill it from its end
    std::array<uint8_t, 2> sizes;               ///< by end
    Guide::End end;                             ///< that grows next
    /// Of the first table's probes: those that follow that end, and then the others, each with the
    /// likeliest first.
    std::array<uint8_t, kCodeLanes> order;
    Guide::Probes tight;             ///< the probes that leave no move to spare
    std::array<LayerSet, 2> barred;  ///< by end
    Guide::Spots spots;              ///< in the first table
  };
  /// Nodes whose gaps are equally long.
  struct Pool {
    std::vector<Node> nodes;
    std::vector<uint8_t> states;
  };
  struct Child {
    uint8_t parent;
    MoveId move;
    Guide::Probes tight;
    std::array<uint8_t, kCodeLanes> bounds;  ///< from the first table
  };

  bool allows(const Node& node, Guide::End end, MoveId move) const {
    return (node.barred[end] & puzzle_.layer_of(move)) == 0 &&
           (node.tight & guide_.unchanged_by(end, move)) == 0;
  }
  void expand(int left, const Visit& visit);
  void list_children(const Pool& pool, size_t first, int length);
  void follow(size_t round, const Node* parents, int left);
  void make_states(const Pool& pool, size_t first);
  /// Rules out children by the table of this number, from this round on.
  void consult(size_t number, size_t first_round, const Node* parents, int left);
  void locate(size_t number, size_t round, const Node* parents);
  bool is_worth_asking(size_t number, int left) const;
  void rule_out(size_t number, int left);
  Node grown(const Node& parent, size_t number) const;
  bool choose_end(Node& node, const Child& child, int left) const;
  void add(const Node& node, const uint8_t* state, int left);
  void finish(const Node& node, const uint8_t* state, const Visit& visit) const;

  const Guide& guide_;
  const Puzzle& puzzle_;
  size_t width_;
  size_t parents_at_once_;
  std::vector<Moves> moves_by_length_;
  std::vector<Pool> pools_;  ///< by the length of the gap
  uint64_t work_ = 0;
  /// By the first table's tight probes: whether they leave a move at each end.
  std::array<uint8_t, 1 << kCodeLanes> has_way_on_{};

  // Of the children in hand:
  std::vector<Child> children_;
  std::vector<Guide::Spots> spots_;
  std::vector<uint8_t> states_;
  std::array<std::vector<Codes>, TablePlan::kMostViews> codes_;
  std::vector<uint16_t> living_;  ///< the numbers of those not yet ruled out
  size_t living_count_ = 0;
  std::vector<uint8_t> lanes_;
  std::vector<uint8_t> bounds_;
  std::vector<uint64_t> entries_;
};

}  // namespace twistbook
