// A ball's distances without its strings, which is small enough to reach further and to be saved.
#pragma once

#include "search/guide/guide_store.h"
#include "search/near/ball.h"

namespace twistbook {

/// About one key in ten million is taken for another, and may seem nearer than it is. So a distance
/// is a lower bound, and nearly always exact. Safe to share among threads.
class DistanceMap {
 public:
  struct Size {
    size_t most_nodes;  ///< of the ball
    /// If not 0, the room for one distance more than the ball has. That takes some seconds.
    size_t most_bytes = 0;
    bool is_only_read = false;  ///< whether that distance is had only if it is saved already
    double cases = HUGE_VAL;    ///< of the goal
  };

  /// It is read from `store` or kept there, unless that is null. Nothing if it is stopped.
  static std::optional<DistanceMap> make(const MoveSet& moves, const Goal& goal, const Size& size,
                                         const GuideStore* store, Progress& progress,
                                         const Stop& stop);

  int radius() const { return header().radius; }
  /// Whether it has every case.
  bool is_whole() const { return header().is_whole != 0; }
  uint64_t key_of(const Effect& process) const { return classes_.key_of(process); }
  void prefetch(uint64_t key) const { __builtin_prefetch(slots() + slot_of(key, header().slots)); }
  /// One over the radius for a case that it lacks.
  int distance_of(uint64_t key) const;

 private:
  struct Header {
    uint64_t slots;
    int32_t radius;
    int32_t is_whole;
  };
  class Builder;

  DistanceMap(PatternClasses classes, std::shared_ptr<const std::byte> block)
      : classes_(std::move(classes)), block_(std::move(block)) {}

  static size_t slot_of(uint64_t key, uint64_t slots) { return ((key >> 32) * slots) >> 32; }
  const Header& header() const { return *reinterpret_cast<const Header*>(block_.get()); }
  /// Each has the low bits of a key, and a distance plus one; 0 if it is empty.
  const uint32_t* slots() const {
    return reinterpret_cast<const uint32_t*>(block_.get() + sizeof(Header));
  }

  PatternClasses classes_;
  std::shared_ptr<const std::byte> block_;
};

}  // namespace twistbook
