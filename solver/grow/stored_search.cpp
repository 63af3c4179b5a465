#include "solver/grow/stored_search.h"

#include <atomic>

#include "base/budget.h"
#include "base/error.h"
#include "base/parallel.h"
#include "macrodb/pass_table.h"
#include "search/chooser.h"
#include "solver/grow/recorder.h"

namespace twistbook {
namespace {

constexpr size_t kMegabyte = size_t{1} << 20;
/// Finished units are read in batches, since a long length has millions.
constexpr size_t kUnitsAtOnce = 1 << 16;
/// A pass is saved only from so many checkpoints on, so that a short one writes nothing twice.
constexpr double kCheckpointsBeforeParts = 2;

/// A shard's part of one length.
struct LevelShare {
  uint64_t first_unit = 0;
  std::vector<bool> done;
  uint64_t left = 0;
  uint64_t strings = 0;
  uint64_t effects = 0;
};

/// The same search may be on record with its lengths cut into other units. Those that it finished
/// are not searched again.
void take_over_finished_lengths(Library& library, const Request& request,
                                const Enumerator& enumerator) {
  Ledger ledger(library, request.filter.moves().puzzle());
  const SearchKey key = SearchKey::of(request);
  for (const SearchRecord& other : ledger.forerunners_of(key)) {
    library.write([&] {
      const int64_t search = ledger.open(key, other.depth);
      for (LevelRecord level : ledger.levels(other.id)) {
        if (level.length > other.finished_to) break;
        level.units = enumerator.units(level.length);
        ledger.open_level(search, level.length, level.units);
        ledger.finish_level(search, level);
      }
    });
  }
}

/// Reads the ledger once, because the library is the recorder's from then on.
std::vector<LevelShare> read_shares(Library& library, const SearchJob& job,
                                    const Enumerator& enumerator, int depth) {
  Ledger ledger(library, job.request.filter.moves().puzzle());
  std::vector<LevelShare> shares;
  library.database().transaction([&] {
    const std::optional<SearchRecord> record = ledger.find(SearchKey::of(job.request));
    for (const LevelRecord& level :
         record ? ledger.levels(record->id) : std::vector<LevelRecord>()) {
      if (level.length != std::ssize(shares) || level.length > depth) break;
      if (level.units != enumerator.units(level.length))
        library.database().report_damage("the ledger does not fit its search");
      LevelShare& share = shares.emplace_back();
      share.first_unit = job.shard.first_unit(level.units);
      share.left = job.shard.end_unit(level.units) - share.first_unit;
      share.done.resize(share.left);
      ledger.for_each_unit(record->id, level.length, [&](const UnitResult& unit) {
        if (unit.unit - share.first_unit >= share.done.size()) return;
        share.done[unit.unit - share.first_unit] = true;
        --share.left;
        share.strings += unit.strings;
        share.effects += unit.effects;
      });
      // One that was taken over has only its totals, which count for the first shard.
      if (level.finished && std::exchange(share.left, 0) > 0) {
        share.strings = share.first_unit == 0 ? level.strings : 0;
        share.effects = share.first_unit == 0 ? level.effects : 0;
      }
    }
  });
  return shares;
}

class StoredSearch : public Sink {
 public:
  StoredSearch(ProcessTable& processes, const SearchJob& job, Progress& progress, const Stop& stop)
      : processes_(processes), job_(job), request_(job.request), progress_(progress), stop_(stop) {
    const MemoryPlan memory = plan_memory(job.request.memory, !request_.count_only);
    request_.memory = memory.engine;
    enumerator_ = make_enumerator(request_);
    depth_ = enumerator_->reachable(request_.depth);
    if (!request_.count_only) {
      writing_.emplace(processes.library(), "search", stop);
      take_over_finished_lengths(processes.library(), request_, *enumerator_);
    }
    shares_ = read_shares(processes.library(), job, *enumerator_, depth_);
    const bool postponed = request_.count_only && job.shard.count == 1 && shares_.empty();
    recorder_ = std::make_unique<Recorder>(
        processes, request_, *enumerator_,
        Recorder::Settings{memory.batches, job.checkpoint_seconds, postponed, stop});
  }

  SearchReport run() {
    // The recorder's saving may be given up too.
    finishes_within(stop_, [&] { run_levels(); });
    return report_;
  }

  void take(std::span<const Find> finds) override { recorder_->take(finds); }

  void finish(const UnitResult& result) override {
    recorder_->finish(result);
    strings_ += result.strings;
    effects_ += result.effects;
    --left_;
    last_finish_ = Clock::now();
  }

  bool wants_parts() const override {
    return seconds_since(last_finish_) > kCheckpointsBeforeParts * job_.checkpoint_seconds;
  }

  void keep(const PassPart& part) override { recorder_->keep(part); }

  void recall(Key pass, const std::function<void(const PassPart&)>& visit) override {
    if (!is_resuming_level_) return;
    recorder_->flush();
    Library& library = processes_.library();
    if (const auto record = Ledger(library, processes_.puzzle()).find(SearchKey::of(request_)))
      PassTable(library, record->id).for_each_part(pass, visit);
  }

  void advance(double units) override { progress_.advance(units * probes_per_unit_); }

 private:
  void run_levels() {
    int barren = 0;
    for (int length = 0; length <= depth_; ++length) {
      const std::optional<LevelCounts> counts = run_level(length);
      if (!counts) {
        recorder_->stop_postponing();
        recorder_->flush();
        return;
      }
      const LevelCounts level = *counts;
      report_.levels.push_back(level);
      // With no filter, once no move reaches anything new, no longer string can.
      barren = enumerator_->selects_best() && level.effects.value_or(1) == 0 ? barren + 1 : 0;
      const bool exhausted =
          request_.depth == kMaxDepth && barren >= request_.filter.moves().longest_move();
      if (exhausted || !job_.wants_more(level)) break;
    }
    report_.complete = true;
    report_.farthest = enumerator_->farthest();
  }

  LevelShare share_of(int length) const {
    if (length < std::ssize(shares_)) return shares_[static_cast<size_t>(length)];
    const uint64_t units = enumerator_->units(length);
    const uint64_t count = job_.shard.end_unit(units) - job_.shard.first_unit(units);
    return {job_.shard.first_unit(units), std::vector<bool>(count), count};
  }

  double probes_after(int length) const {
    double probes = 0;
    for (int later = length + 1; later <= depth_ && request_.depth < kMaxDepth; ++later)
      probes += enumerator_->probes(later);
    return probes / static_cast<double>(job_.shard.count);
  }

  void run_units(int length, const LevelShare& share) {
    std::vector<uint64_t> units;
    for (size_t i = 0; i < share.done.size() && !stop_.requested(); ++i) {
      if (!share.done[i]) units.push_back(share.first_unit + i);
      if (units.size() < kUnitsAtOnce && (i + 1 < share.done.size() || units.empty())) continue;
      enumerator_->run(length, units, *this, stop_);
      units.clear();
    }
  }

  std::optional<LevelCounts> run_level(int length) {
    const LevelShare share = share_of(length);
    const std::string title =
        fmt::format("{}{}length {}", job_.title, job_.title.empty() ? "" : ", ", length);
    strings_ = share.strings;
    effects_ = share.effects;
    left_ = share.left;
    probes_per_unit_ =
        enumerator_->probes(length) / static_cast<double>(enumerator_->units(length));
    is_resuming_level_ = length < std::ssize(shares_);
    last_finish_ = Clock::now();
    recorder_->begin_level(length);
    if (share.left > 0) {
      progress_.begin_level(looking_for(length, request_.filter.in_words()),
                            static_cast<double>(share.left) * probes_per_unit_,
                            probes_after(length));
      finishes_within(stop_, [&] { run_units(length, share); });
      if (left_ == 0) recorder_->drop_parts();
      report_.probes += static_cast<double>(share.left - left_) * probes_per_unit_;
    }
    recorder_->flush();
    if (left_ > 0) return std::nullopt;

    LevelCounts counts{length, strings_, std::nullopt};
    if (job_.shard.count == 1 && enumerator_->selects_best()) counts.effects = effects_;
    if (job_.shard.count == 1 && !request_.count_only) counts.effects = settled_effects(length);
    // A count's own table has each level.
    if (share.left > 0 && !request_.count_only) {
      progress_.end_level(
          title,
          fmt::format("{} strings{}", counts.strings,
                      counts.effects ? fmt::format(", {} new effects", *counts.effects) : ""));
    }
    return counts;
  }

  uint64_t settled_effects(int length) {
    Ledger ledger(processes_.library(), processes_.puzzle());
    return ledger.levels(ledger.find(SearchKey::of(request_)).value_or(SearchRecord{}).id)
        .at(static_cast<size_t>(length))
        .effects;
  }

  ProcessTable& processes_;
  const SearchJob& job_;
  Request request_;
  Progress& progress_;
  const Stop& stop_;
  std::unique_ptr<Enumerator> enumerator_;
  int depth_ = 0;
  std::optional<Library::LongJob> writing_;
  std::vector<LevelShare> shares_;
  std::unique_ptr<Recorder> recorder_;
  SearchReport report_;
  double probes_per_unit_ = 0;
  std::atomic<uint64_t> strings_ = 0;
  std::atomic<uint64_t> effects_ = 0;
  std::atomic<uint64_t> left_ = 0;
  bool is_resuming_level_ = false;
  std::atomic<Clock::time_point> last_finish_;
};

}  // namespace

MemoryPlan plan_memory(size_t total, bool stores) {
  // The program, its libraries and stacks, and with them SQLite's cache.
  const size_t fixed = (stores ? 32 : 16) * kMegabyte + worker_count() * kMegabyte / 2;
  // Room for one pass of a join, and a batch of its finds.
  constexpr size_t kLeastWorking = 16 * kMegabyte;
  if (total < fixed + kLeastWorking)
    reject("‹memory› must be at least {}M for this search",
           (fixed + kLeastWorking) / kMegabyte + 1);
  const size_t batches = stores ? (total - fixed) / 3 : 0;
  return {total - fixed - batches, batches};
}

SearchReport run_search(ProcessTable& processes, const SearchJob& job, Progress& progress,
                        const Stop& stop) {
  return StoredSearch(processes, job, progress, stop).run();
}

bool is_search_done(Library& library, const SearchJob& job) {
  const std::vector<LevelShare> shares =
      read_shares(library, job, *make_enumerator(job.request), job.request.depth);
  return std::ssize(shares) > job.request.depth &&
         std::ranges::all_of(shares, [](const LevelShare& share) { return share.left == 0; });
}

}  // namespace twistbook
