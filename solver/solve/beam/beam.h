// The one search through a method: it keeps the cheapest ways to each point, a step at a time.
#pragma once

#include <tsl/robin_set.h>

#include <map>
#include "solver/solve/beam/path.h"

namespace twistbook {

/// More moves than any step has.
constexpr size_t kAnyLength = 100000;

/// For each point, how many nodes were there at each cost.
using Visits = std::map<size_t, std::map<int, size_t>>;

/// A width gives the same answer on any number of threads. A copy goes on by itself.
class Beam {
 public:
  struct Rules {
    size_t width;
    /// Whether each node takes only its cheapest offer. With a width of 1, that is cheapest-first.
    bool is_greedy;
    int bound;  ///< only paths that cost less are wanted
    Stop stop;
    std::span<const size_t> longest;  ///< by point: the most moves that a step may have
    Visits* visits = nullptr;         ///< to be added to
    std::span<const Word> listed = {};
  };

  /// The starts must outlive it and its paths, and have as many steps done.
  Beam(const Course& course, std::span<const Start> starts, const Rules& rules);

  /// What each unit of width may come to take.
  static size_t bytes_for_width(const Course& course);

  bool is_open() const { return !nodes_.empty(); }
  /// Where the cheapest node of an open beam is.
  const Plan::Point& leading_point() const { return course_.plan().points()[nodes_.front().point]; }
  /// Takes one step from every node. Returns the exit that the cheapest took, or null if it had to
  /// make do.
  const Exit* advance();
  /// The same by any usual exit but one.
  void advance_without(const Exit& barred);

  /// The cheapest that has been finished. Its start is null if there is none.
  Path& best() { return best_; }
  /// Whether a wider beam could have held anything more.
  bool was_full() const { return was_full_; }
  /// Why it ended with no path.
  const std::string& lack() const { return lack_; }

 private:
  struct Node {
    /// The steps on the inverse, undone; then the scramble; then the other steps.
    Effect state;
    std::array<Word, 2> tails;  ///< on the scramble, and on its inverse
    int cost;
    uint32_t trace;  ///< its last step
    size_t point;
    const Start* start;
    const Symmetry* grip;  ///< null unless the style is human
  };
  /// An offer to a node, or in `traces_` a step after another.
  struct Child {
    Taken taken;
    uint32_t parent;
    int cost;  ///< in all
  };
  /// What one task finds. It shares nothing, so that threads cannot change the result.
  struct Harvest {
    std::vector<Child> children;
    Path best;
    std::optional<Child> cheapest;  ///< of the node in hand, in a greedy beam
  };
  /// One node, and one way to leave it.
  struct Asking {
    uint32_t parent;
    const Exit& exit;
    bool on_inverse;
    const Effect& undone;  ///< on that side, before any lead
    const Lead* lead;
    int spent;  ///< with the lead
  };
  /// Which exits of which nodes are asked, and for what.
  struct Sweep {
    size_t rank;
    size_t nodes;  ///< so many of the first
    const Exit* barred;
    bool deepens = false;  ///< the sources that do, or the others
    int most = kNoLimit;   ///< that a child may cost in all
  };

  /// In place of a rank.
  static constexpr size_t kSpans = SIZE_MAX;

  static uint64_t hash_of(const Node& node) {
    const size_t grip = node.grip != nullptr ? node.grip->number : 0;
    return node.state.hash(node.point * kMaxSymmetries + node.start->hold->number + (grip << 32));
  }

  // In beam.cpp: choosing the next nodes.
  void run_sweeps(Sweep sweep);
  void list_offers(Sweep sweep);
  void deepen(Sweep sweep);
  bool is_exhausted(const Sweep& sweep) const;
  double work_at(size_t node, const Sweep& sweep) const;
  void ask_in_blocks(const Sweep& sweep, const std::function<bool(std::span<Harvest>)>& gather);
  void admit(std::span<const Child> children, size_t room);
  void move_on();
  void commit_as_a_person();

  // In beam_spans.cpp.
  void jump();
  void take_in_waiting();

  // In beam_node.cpp: what follows from one node.
  std::span<const Exit> exits_at(size_t point, size_t rank) const;
  /// Returns the least that a child may cost which a source that deepens has yet to offer.
  int expand(uint32_t parent, const Sweep& sweep, Harvest& harvest) const;
  int ask(const Asking& asking, const Sweep& sweep, Harvest& harvest) const;
  void take_offers(const Asking& asking, std::span<Offer> offers, int most, Harvest& harvest) const;
  size_t most_moves_by(const Exit& exit) const;
  void take(Child child, Harvest& harvest) const;
  void try_ending(const Child& child, Path& best) const;
  void try_skeleton(const Child& child, Path& best) const;
  Path path_to(const Child& last) const;
  Effect state_after(const Child& child) const;
  Node grown(const Child& child) const;
  void arrive(Node& node) const;

  const Course& course_;
  const Puzzle& puzzle_;
  Rules rules_;
  Path best_;
  std::vector<Node> nodes_;  ///< cheapest first
  std::vector<Node> next_;
  size_t room_ = 1;                            ///< for those
  std::map<size_t, std::vector<Node>> ahead_;  ///< by the point that a span took them to
  tsl::robin_set<uint64_t> seen_;              ///< hashes of the next nodes
  std::vector<Child> traces_;                  ///< the first stands for the start
  std::vector<Harvest> harvests_;
  std::vector<int> not_before_;  ///< by node: what `expand` last returned
  bool was_full_ = false;
  std::string lack_;
};

}  // namespace twistbook
