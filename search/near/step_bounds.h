// The two kinds of table that a `StepWalk` can follow.
#pragma once

#include "search/guide/guide.h"
#include "search/near/distance_map.h"

namespace twistbook {

// Each has a `Position`, which `after` makes from the last one with little waiting for memory.
// `bound` may then complete it, and looks no further once it is over `enough`.

/// By the cases near the goal.
class MapBounds {
 public:
  struct Position {
    Effect undone = Effect();
    uint64_t key = 0;
  };

  MapBounds(const Puzzle& puzzle, const Goal& goal, const DistanceMap& map)
      : puzzle_(puzzle), goal_(goal), map_(map) {}

  static Position start(const Effect& undone) { return {undone, 0}; }
  void after(const Position& from, MoveId move, int left, Position& to) const {
    to.undone = puzzle_.moves()[puzzle_.inverse(move)].effect.then(from.undone);
    if (is_in_table(left)) map_.prefetch(to.key = map_.key_of(to.undone));
  }
  int bound(const Position& /*from*/, MoveId /*move*/, int enough, Position& to) const {
    if (enough == 0) return goal_.colours().gathered(to.undone) == goal_.colours() ? 0 : 1;
    return is_in_table(enough) ? map_.distance_of(to.key) : enough;
  }

 private:
  bool is_in_table(int left) const {
    return left > 0 && (map_.is_whole() || left <= map_.radius());
  }

  const Puzzle& puzzle_;
  const Goal& goal_;
  const DistanceMap& map_;
};

/// By a guide's tables, with no state at all.
class GuideBounds {
 public:
  using Position = std::array<PruningTable::Spot, GuidePlan::kMostTables>;

  explicit GuideBounds(const Guide& guide) : guide_(guide) {}

  Position start(const Effect& undone) const {
    const Effect state = undone.inverse();
    Position position{};
    for (size_t table = 0; table < guide_.tables().size(); ++table)
      position[table] = guide_.locate(guide_.tables()[table], state).front();
    return position;
  }
  void after(const Position& from, MoveId move, int /*left*/, Position& to) const {
    const PruningTable::Reader& first = reader(0);
    to[0] = first.after(from[0], move);
    __builtin_prefetch(first.address_of(first.entry_at(to[0])));
  }
  int bound(const Position& from, MoveId move, int enough, Position& to) const {
    int most = reader(0).bound_at(to[0]);
    for (size_t table = 1; table < guide_.tables().size() && most <= enough; ++table) {
      to[table] = reader(table).after(from[table], move);
      most = std::max<int>(most, reader(table).bound_at(to[table]));
    }
    return most;
  }

 private:
  const PruningTable::Reader& reader(size_t table) const {
    return guide_.tables()[table].bounds.reader();
  }

  const Guide& guide_;
};

}  // namespace twistbook
