// All the tables of one method.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <shared_mutex>

#include <tsl/robin_map.h>

#include "base/stop.h"
#include "macrodb/effect_probe.h"
#include "macrodb/step_cache.h"
#include "solver/solve/tables/chain.h"
#include "solver/solve/tables/index_update.h"

namespace twistbook {

/// The table of a span with more cases takes hundreds of megabytes. So a solve asks it for single
/// cases, and only a search or a merge fills it, one table at a time.
constexpr double kMostCasesOfSmallSpan = 600000;

struct StageCoverage {
  std::string name;
  double cases = 0;    ///< over all the stage's possible steps
  double missing = 0;  ///< cases with no single stored string
  int longest = 0;
};

/// Maps each case of a method's steps to the best stored strings. Safe to share among threads.
/// It is kept in the library, and brought up to date here from the rows added since. If the library
/// cannot be written just now, the update stays in memory.
class MethodIndex {
  struct Slot;

 public:
  /// A step's table, and the symmetries that carry the step into it and back.
  struct View {
    Slot* slot;
    const Symmetry* into;
    const Symmetry* back;
  };

  /// Which tables are offered the rows of a library's large piles.
  enum class Depth : uint8_t {
    for_missing_cases,  ///< so that a solve waits no longer on a large library than on a small one
    for_all,            ///< which may give a case another string, or a shorter one
  };

  /// With `spans`, it also has the tables of those that the library has been grown for. If it is
  /// stopped, it saves what it has indexed and throws. After `most_seconds` it saves that too, and
  /// makes do without the rest of the large piles.
  MethodIndex(ProcessTable& processes, const Method& method, const Stop& stop, bool spans = false,
              double most_seconds = HUGE_VAL, Depth depth = Depth::for_missing_cases);

  /// How many rows there was no time for.
  double rows_left_out() const { return rows_left_out_; }
  /// How many might fill a missing case, but are too many for anyone to wait for.
  double rows_put_off() const { return rows_put_off_; }

  const Method& method() const { return method_; }
  ProcessTable& processes() const { return processes_; }
  const ProcessCodec& codec() const { return processes_.codec(); }

  /// The best stored strings that take `state` to the step's goal, each replayed; none if the
  /// library has none.
  std::vector<Word> strings_for(const Step& step, const Effect& state);
  bool has_table(const Step& step) const { return views_.contains(identify(step)); }
  /// For spans that end the solve. Only an index with spans has it.
  EffectProbe& probe() { return *probe_; }
  const View& view_of(const Step& step) const { return views_.at(identify(step)); }
  /// The same as the table has them, unreplayed, for the state that `undone` is the inverse of.
  std::span<const Word> stored_for(const View& view, const Effect& undone);
  /// One of those, as the step itself sees it.
  Word carry_back(const View& view, const Word& word) const;
  /// Reads the tables of up to so many cases, after which they need no lock. Call it before any
  /// threads start.
  void preload(double most_cases);
  [[noreturn]] void report_wrong_string() const;
  /// The fewest stored processes that do so in a row; nothing if no chain does.
  std::optional<std::vector<Word>> chain_for(const Step& step, const Effect& state);

  /// The index of the method that a stage borrows.
  MethodIndex& lender_of(const Stage& stage) { return *lenders_.at(&stage).index; }

  StepSummary summary_of(const Step& step);
  std::vector<StageCoverage> coverage();

 private:
  struct Slot {
    CaseTable table;
    std::shared_ptr<const MoveSet> moves;
    bool loaded = false;
    bool preloaded = false;
    bool unindexed = false;
    std::unordered_map<Key, std::vector<Word>> fetched =
        {};  ///< single cases, while it is not loaded
    std::unique_ptr<Chainer> chainer = nullptr;
    bool is_span = false;
    bool is_large_span = false;
    /// The table again, once it is preloaded: a beam spends much of its time here, and this misses
    /// the cache less.
    tsl::robin_map<Key, std::span<const Word>> flat = {};
  };
  struct Lender {
    std::unique_ptr<ProcessTable> processes;
    std::unique_ptr<MethodIndex> index;
  };

  static uint64_t identify(const Step& step) {
    return step.after.hash(step.before.hash(hash_bytes(step.moves->moves())));
  }
  void add_step(const Step& step, const StepClass& found);
  void add_spans();
  void count_cases();
  std::vector<IndexUpdate> plan_updates(Piles piles, int64_t latest);
  bool is_put_off(const IndexUpdate& update) const {
    return depth_ == Depth::for_missing_cases && update.is_long_haul();
  }
  void run_updates(std::vector<IndexUpdate>& updates, const Stop& stop, const Stop& patience);
  void save();
  void unload_large_spans();
  void load(Slot& slot);
  std::span<const Word> fetch(Slot& slot, Key which_case, const Effect& undone);

  ProcessTable& processes_;
  const Method& method_;

  StepCache cache_;
  std::map<Key, Slot> slots_;
  std::unordered_map<uint64_t, View> views_;
  std::map<const Stage*, Lender> lenders_;
  /// Guards the library, so lenders share it.
  std::shared_ptr<std::shared_mutex> mutex_ = std::make_shared<std::shared_mutex>();
  std::unique_ptr<EffectProbe> probe_;
  Depth depth_;
  double rows_left_out_ = 0;
  double rows_put_off_ = 0;
};

/// Begins the name of a span's row among the ledger's growths.
constexpr std::string_view kSpanGrowth = "span ";

/// The keys of the spans that have been searched for.
std::set<Key> tabled_spans(Library& library, const Puzzle& puzzle);

/// Brings the index of every method that has one up to date, so that no solve has to. Those that
/// have every case then read on in the large piles, for up to so many seconds.
void update_known_indexes(ProcessTable& processes, const Stop& stop, double seconds_to_improve);

}  // namespace twistbook
