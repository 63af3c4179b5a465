// Runs a search into a library, so that it can be resumed and sharded.
#pragma once

#include <functional>
#include <optional>

#include "base/progress.h"
#include "macrodb/process_table.h"
#include "search/guide/guide_store.h"
#include "search/listing/enumerator.h"

namespace twistbook {

/// One of several machines' shares of a search: a run of each length's units.
struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;

  uint64_t first_unit(uint64_t units) const { return units * index / count; }
  uint64_t end_unit(uint64_t units) const { return units * (index + 1) / count; }
};

struct LevelCounts {
  int length = 0;
  uint64_t strings = 0;
  std::optional<uint64_t> effects;
};

struct SearchJob {
  /// A depth of kMaxDepth means as deep as time allows. `memory` is for the whole process.
  Request request;
  Shard shard = {};
  double checkpoint_seconds = 10;
  /// Sees each finished length, and returns false when no more are wanted.
  std::function<bool(const LevelCounts&)> wants_more = [](const LevelCounts&) { return true; };
  std::string title = {};
  /// For a method: any string for each case will do, where a choice of them would shorten solves.
  bool in_haste = false;
  /// For a starter library: what one stage may spend on a length, in matches of a `CaseSearch`.
  double most_work = HUGE_VAL;
  /// For a method: what may search for the last few cases of a step.
  Guidance guidance = {};

  bool is_starter() const { return std::isfinite(most_work); }
};

struct SearchReport {
  bool complete = false;
  std::vector<LevelCounts> levels;    ///< those that are finished
  double probes = 0;                  ///< made by this run
  std::vector<Effect> farthest = {};  ///< see `Enumerator`
};

/// How a memory budget for the whole process is shared out.
struct MemoryPlan {
  size_t engine;
  size_t batches;
};
MemoryPlan plan_memory(size_t total, bool stores);

/// Does whatever part of a search the library's ledger lacks, and saves it.
/// A count writes nothing unless it is a shard, runs for long, or is stopped; then it saves its
/// checkpoints.
SearchReport run_search(ProcessTable& processes, const SearchJob& job, Progress& progress,
                        const Stop& stop);

/// Whether the library holds all of this shard's units.
bool is_search_done(Library& library, const SearchJob& job);

}  // namespace twistbook
