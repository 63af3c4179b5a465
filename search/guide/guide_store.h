// Decides when a guide is worth having and how large, and keeps those that were made.
#pragma once

#include <list>
#include <mutex>
#include <set>

#include "base/progress.h"
#include "base/stop.h"
#include "search/guide/guide.h"
#include "search/guide/held_moves.h"

namespace twistbook {

/// What one thread does in a second, in probes of the join: the unit of all estimates of work.
constexpr double kProbesPerSecond = 2.5e7;
/// A smaller search is over before any guide is ready.
constexpr double kWorkWorthGuiding = 1.5e7;
/// What the cube's usual table takes. A guide with less leaves part of its memory to the search.
constexpr size_t kUsualGuideBytes = size_t{2600} << 20;

/// Safe to share among threads. The puzzles that it is asked about must outlive it.
class GuideStore {
 public:
  /// Large tables are saved in `folder`, unless that is empty.
  explicit GuideStore(std::string folder) : folder_(std::move(folder)) {}

  struct Choice {
    double bytes;  ///< for `guide`
    double making;
    double searching;
    /// Whether to stop at the first string. A quicker length is listed whole, as by the join.
    bool is_long = false;
  };
  /// The guide within `memory` that should search a length for these states soonest, unless the
  /// `rival` way does. One that there is no time to make is passed over, and one that is saved may
  /// be read.
  std::optional<Choice> choose(const MoveSet& moves, const Goal& goal, size_t memory,
                               std::span<const Effect* const> states, int length, double rival,
                               Progress& progress, const Stop& stop);
  /// Its tables are at hand, read or built. Null if that is stopped.
  std::shared_ptr<const Guide> guide(const MoveSet& moves, const Goal& goal, double bytes,
                                     Progress& progress, const Stop& stop);
  /// One that is made in a moment, and is the same on every machine.
  std::shared_ptr<const Guide> quick_guide(const MoveSet& moves, const Goal& goal);

  /// One for a plan of the caller's own. Null if it is stopped.
  std::shared_ptr<const Guide> guide_by(const MoveSet& moves, const Goal& goal,
                                        const GuidePlan& plan, Progress& progress,
                                        const Stop& stop) const;
  /// Null unless the moves turn the centres, and do the same from every side.
  const HeldMoves* held(const MoveSet& moves);

  /// A saved table of any kind. Null if there is none, or it is damaged.
  std::shared_ptr<const std::byte> read(uint64_t name, Progress& progress) const;
  /// A fault is only remarked on.
  void keep(uint64_t name, std::span<const std::byte> bytes, Progress& progress) const;
  /// For the end of a remark on a table that is about to be built.
  std::string where_kept() const { return folder_.empty() ? "" : ", to keep in " + folder_; }

 private:
  struct Size {
    GuidePlan plan;
    std::shared_ptr<const Guide> guide = nullptr;
  };
  /// All that is known for one goal and set of moves.
  struct Purpose {
    MoveSet moves;
    Goal goal;
    std::map<double, Size> sizes = {};
    double spent = 0;  ///< on searches so far, which a larger guide would have spared
  };

  Purpose& purpose_for(const MoveSet& moves, const Goal& goal);
  static Size& size_for(Purpose& purpose, double bytes);
  static std::set<double> sizes_within(Purpose& purpose, double most, double rival);
  bool is_saved(const Purpose& purpose, const Size& size) const;
  double work_to_make(const Purpose& purpose, const Size& size) const;
  std::string path_of(uint64_t name) const;
  std::string path_of(const MoveSet& moves, const TablePlan& plan) const;
  std::optional<PruningTable> table(const MoveSet& moves, const TablePlan& plan, Progress& progress,
                                    const Stop& stop) const;

  std::string folder_;
  std::recursive_mutex mutex_;
  std::list<HeldMoves> held_;    ///< whose puzzles some purposes have
  std::list<Purpose> purposes_;  ///< the latest first
};

/// What a search may use in place of the join.
struct Guidance {
  GuideStore* store = nullptr;  ///< null for the join alone
  size_t memory = kUsualGuideBytes;
};

}  // namespace twistbook
