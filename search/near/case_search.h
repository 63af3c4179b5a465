// Searches for a step's strings case by case.
#pragma once

#include <tsl/robin_set.h>

#include "base/progress.h"
#include "search/listing/case_table.h"
#include "search/listing/strings.h"
#include "search/near/ball.h"

namespace twistbook {

/// How far a search case by case has come within one length.
struct LengthProgress {
  int radius = 0;  ///< of the ball, which says what the parts and blocks are
  int part = 0;
  uint64_t blocks = 0;    ///< that are done in this part
  uint64_t fruitful = 0;  ///< the last of those that filled a case, from 1

  bool operator==(const LengthProgress&) const = default;
};

/// Fills one step's table where too many strings keep its first goal for a join to list them all.
///
/// The second half of each string comes from a ball round the step's last goal, which holds one
/// string for a case where a join would hold millions. The first half is every string, matched on
/// the first goal's pattern. A length with too many first halves is only sampled, so strings of
/// later lengths may not be shortest.
class CaseSearch {
 public:
  struct Watch {
    LengthProgress& position;  ///< where to start; it is kept up to date
    std::function<void()>
        on_pause;  ///< called whenever the table and `position` are fit to be saved
    Progress& progress;
    const Stop& stop;
  };

  /// `patterns` is how many cases the step's first goal has. Without `may_sample` it gives up
  /// instead.
  CaseSearch(const MoveSet& moves, CaseTable& table, double patterns, bool may_sample,
             size_t memory);

  /// Makes it give up at a length that would take more matches.
  void limit_work(double most) { most_work_ = most; }
  /// Whether it has.
  bool was_cut_short() const { return was_cut_short_; }

  /// Searches one length, the next after those that the table has. Returns false if longer ones are
  /// futile.
  bool search(int length, const std::string& title, const Watch& watch);

 private:
  /// A string of the ball, in the image whose pattern under the first goal is least.
  struct Tail {
    uint64_t key;
    uint8_t size;
    std::array<MoveId, Ball::kMostRadius> moves;
  };
  struct Tails {
    int length = 0;
    std::vector<Tail> by_key;
    std::vector<uint32_t> starts;  ///< by the top bits of a key
    int shift = 63;
  };
  struct Found {
    Key which_case;
    Word word;
  };

  double matches_per_head(int distance) const;
  double join_cost(int length) const;
  const Tails& tails_at(int distance);
  void match(const Word& head, const Effect& undone, const Tails& tails,
             std::vector<Found>& found) const;
  void run_block(std::span<const Word> stems, int head_length, const Tails& tails,
                 const Watch& watch);
  size_t take(std::span<const std::vector<Found>> found);
  void lengthen_known(int length);

  void search_all(int head_length, const Tails& tails, const Watch& watch);
  void sample(int head_length, const Tails& tails, const Watch& watch);

  const MoveSet& moves_;
  CaseTable& table_;
  double patterns_;
  bool may_sample_;
  double most_work_ = HUGE_VAL;
  bool was_cut_short_ = false;
  size_t most_nodes_;
  SymmetryGroup group_;
  StringCounts counts_;
  PatternClasses start_classes_;
  Ball ball_;
  std::map<int, Tails> tails_;
  /// The table's cases again. Nearly every match is of one, and this misses the cache less.
  tsl::robin_set<Key> filled_;
};

}  // namespace twistbook
