// A step's best strings by case. Steps that are images of each other share one.
#pragma once

#include <unordered_map>
#include <vector>

#include "base/hash.h"
#include "search/listing/filter.h"

namespace twistbook {

/// A step as the least of its symmetric images, so that all of them share one table.
struct StepClass {
  Goal before;
  Goal after;
  const Symmetry* into;  ///< carries the step itself to this image
  Key key;
  Metric metric = Metric::htm;  ///< in which its table's strings are shortest
};

/// A library's piles of processes are indexed apart by their size. The small ones are soon read.
enum class Piles : uint8_t { small, large };

/// How far the indexing of a step has read.
struct Bookmark {
  int64_t addition = 0;  ///< it has taken in every row up to this one
  int64_t target = 0;    ///< the addition that it was left on the way to, or 0

  // Where it was left: the first place that is unread, and how many rows of that length are not.
  int length = 0;
  uint64_t family = 0;
  uint64_t spot = 0;
  uint64_t rows = 0;

  auto operator<=>(const Bookmark&) const = default;
};

/// How much of one step's index is filled, and how fresh it is.
struct StepSummary {
  double cases = 0;
  uint64_t filled = 0;
  int longest = 0;
  std::array<Bookmark, 2> bookmarks = {};

  bool is_full() const { return static_cast<double>(filled) >= cases; }
  Bookmark& bookmark(Piles piles) { return bookmarks.at(static_cast<size_t>(piles)); }
  const Bookmark& bookmark(Piles piles) const { return bookmarks.at(static_cast<size_t>(piles)); }
};

/// The best strings for each case of one step: the shortest, and of those the least for each first
/// move. Any of them may be the one that cancels with the step before.
class CaseTable {
 public:
  struct Entry {
    std::vector<Word> strings;
    int length = 0;
    bool changed = false;
  };

  CaseTable(const StepClass& step, const StepSummary& summary) : step_(step), summary_(summary) {}

  const StepClass& step() const { return step_; }
  StepSummary& summary() { return summary_; }
  const StepSummary& summary() const { return summary_; }
  std::unordered_map<Key, Entry>& entries() { return entries_; }
  const std::unordered_map<Key, Entry>& entries() const { return entries_; }

  /// Whether no string this long in htm can improve any case. In stm it may count half as much.
  bool is_closed_to(int length) const {
    return summary_.is_full() && length > summary_.longest * (step_.metric == Metric::stm ? 2 : 1);
  }
  /// Unlike the summary, this needs no `recount`, but the table must be loaded.
  bool has_every_case() const { return static_cast<double>(entries_.size()) >= summary_.cases; }
  bool wants(Key which_case, int length) const;
  void offer(Key which_case, const Word& word, int length);
  /// Brings the summary's `filled` and `longest` up to date.
  void recount();
  /// For a table that has just been read from the library.
  void forget_changes();

 private:
  StepClass step_;
  StepSummary summary_;
  std::unordered_map<Key, Entry> entries_;
};

/// Offers one image of a string, and the image's inverse, to tables that share their `before` goal.
/// `image` is its effect, which meets that goal. Returns whether any table may want another
/// string of this effect that is as long in htm.
bool offer_image(const Puzzle& puzzle, const Word& word, const Symmetry& symmetry,
                 const Effect& image, std::span<CaseTable* const> tables);

}  // namespace twistbook
