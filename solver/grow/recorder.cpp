#include "solver/grow/recorder.h"

#include <tbb/parallel_sort.h>
#include <utility>
#include "base/budget.h"
#include "base/parallel.h"
#include "macrodb/pass_table.h"

namespace twistbook {
namespace {

/// Larger batches rewrite fewer pages in all. This many take some seconds, which a crash would
/// lose.
constexpr size_t kMostRowsInBatch = 10000000;
constexpr int kPostponedIntervals = 3;
/// Until a batch has been timed. Most disks do better.
constexpr double kRowsPerSecondAtFirst = 2e5;
constexpr double kLeastSecondsBetweenSaves = 0.001;
constexpr size_t kLeastRowsTimed = 5000;
/// A search may overrun its time by a second, of which saving gets this part.
constexpr double kSecondsForLastBatch = 0.25;
/// More would make one commit take many seconds.
constexpr size_t kMostCandidateBytes = size_t{400} << 20;

/// Each row is replayed as it is spelt out, which on a large puzzle is most of the work.
double rows_per_second_at_first(const Puzzle& puzzle) {
  constexpr double kWidthOfQuickRows = 128;
  return kRowsPerSecondAtFirst *
         std::min(1.0, kWidthOfQuickRows / static_cast<double>(puzzle.width()));
}

/// One for each effect that the library has no string as short for. They must be of one length.
std::vector<Process> new_processes(ProcessTable& processes, std::vector<Candidate> candidates) {
  constexpr size_t kInTask = 4096;
  run_to_the_end([&] { tbb::parallel_sort(candidates.begin(), candidates.end()); });
  const auto repeats = std::ranges::unique(candidates, {}, &Candidate::effect);
  candidates.erase(repeats.begin(), repeats.end());
  processes.library().database().transaction([&] {
    ProcessTable::Cursor known(processes, 0,
                               processes.puzzle().length_of(candidates.front().word, Metric::htm));
    std::erase_if(candidates,
                  [&](const Candidate& one) { return known.find(one.effect).has_value(); });
  });
  std::vector<Process> rows(candidates.size());
  for_each_in_parallel((rows.size() + kInTask - 1) / kInTask, [&](size_t task, size_t) {
    for (size_t i = task * kInTask; i < std::min(rows.size(), (task + 1) * kInTask); ++i)
      rows[i] = processes.codec().process_of(candidates[i].word);
  });
  return rows;
}

/// A few rows are always added.
void add_unless_interrupted(ProcessTable& processes, std::span<Process> rows, const Stop& stop) {
  constexpr double kSecondsAtOnce = 0.6;
  const auto at_once =
      static_cast<size_t>(kSecondsAtOnce * rows_per_second_at_first(processes.puzzle()));
  const auto heed_interruption = [&] {
    if (rows.size() > at_once && stop.interrupted()) give_up("saving", stop);
  };
  heed_interruption();
  run_to_the_end([&] { tbb::parallel_sort(rows.begin(), rows.end()); });
  for (; !rows.empty(); rows = rows.subspan(std::min(at_once, rows.size()))) {
    heed_interruption();
    processes.add(rows.first(std::min(at_once, rows.size())));
  }
}

}  // namespace

Recorder::Recorder(ProcessTable& processes, const Request& request, const Enumerator& enumerator,
                   const Settings& settings)
    : processes_(processes),
      request_(request),
      enumerator_(enumerator),
      settings_(settings),
      stores_directly_(!request.count_only &&
                       (enumerator.selects_best() || request.per_effect == Request::kAll)),
      most_rows_(std::min(kMostRowsInBatch, settings.memory / 3 / sizeof(Process) + 1)),
      rows_per_second_(rows_per_second_at_first(processes.puzzle())) {
  if (!request.count_only && !enumerator.selects_best()) {
    best_.emplace(processes.codec(), enumerator.group(), CandidateTable::quota_for(request));
  }
  writer_ = std::thread([this] { write_until_closed(); });
}

Recorder::~Recorder() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  writer_.join();
}

void Recorder::begin_level(int length) {
  const std::lock_guard lock(mutex_);
  length_ = length;
}

bool Recorder::is_full() const {
  // One batch may be on its way to the disk while this one fills.
  const double seconds = kSecondsForLastBatch + settings_.stop.seconds_left() / 4;
  return batch_.rows.size() >= most_rows_ ||
         (rows_held() >= kLeastRowsTimed &&
          static_cast<double>(rows_held()) >= seconds * rows_per_second_) ||
         (best_ && best_->bytes() >= std::min(kMostCandidateBytes, settings_.memory / 3));
}

void Recorder::take(std::span<const Find> finds) {
  if (request_.count_only) return;
  const ProcessCodec& codec = processes_.codec();
  const bool finds_are_least = enumerator_.group().order() == codec.group().order();
  for (constexpr size_t kAtOnce = 1024; !finds.empty();
       finds = finds.subspan(std::min(kAtOnce, finds.size()))) {
    heed_budget("saving");
    std::vector<Process> rows;
    for (const Find& find : finds.first(std::min(kAtOnce, finds.size()))) {
      const std::optional<Key> effect =
          best_ ? std::optional(best_->offer(find.word)) : std::nullopt;
      if (!stores_directly_) continue;
      const Word least = finds_are_least ? find.word : codec.group().least(find.word);
      rows.push_back(effect ? codec.process_of_least(least, *effect)
                            : codec.process_of_least(least));
    }
    std::unique_lock lock(mutex_);
    if (is_full()) changed_.notify_all();
    changed_.wait(lock, [&] { return !is_full() || failure_; });
    if (failure_) std::rethrow_exception(failure_);
    std::vector<Process>& held = batch_.rows;
    if (held.size() + rows.size() > held.capacity() && held.size() > most_rows_ / 16)
      held.reserve(most_rows_ + kAtOnce);
    held.insert(held.end(), rows.begin(), rows.end());
    if (is_full()) changed_.notify_all();
  }
}

void Recorder::finish(const UnitResult& result) {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  batch_.units[length_].push_back(result);
}

void Recorder::keep(const PassPart& part) {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  batch_.parts.push_back(part);
}

void Recorder::drop_parts() {
  const std::lock_guard lock(mutex_);
  batch_.parts.clear();
  batch_.drops_parts = true;
}

void Recorder::stop_postponing() {
  const std::lock_guard lock(mutex_);
  settings_.postponed = false;
}

void Recorder::flush() {
  std::unique_lock lock(mutex_);
  if (settings_.postponed) return;
  flushing_ = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !flushing_ || failure_; });
  if (failure_) std::rethrow_exception(failure_);
}

void Recorder::write_until_closed() {
  // A deadline is seen coming, and the batches shrink. An interruption leaves the rest of a large
  // one, as a crash would, since its units are saved last.
  const Budget budget(settings_.stop.without_deadline());
  std::unique_lock lock(mutex_);
  // With libc++, a wait that is already over never lets go of the lock.
  const std::chrono::duration<double> interval(
      std::max(settings_.checkpoint_seconds, kLeastSecondsBetweenSaves));
  for (auto due = Clock::now() + (settings_.postponed ? kPostponedIntervals : 1) * interval;;) {
    changed_.wait_until(lock, due, [&] { return closing_ || flushing_ || is_full(); });
    if (closing_) return;
    due = Clock::now() + interval;
    const bool was_flushing = flushing_;
    if (batch_.units.empty() && batch_.parts.empty() && !was_flushing && !is_full()) continue;
    settings_.postponed = false;
    const int length = length_;
    const size_t size = rows_held();
    const auto start = Clock::now();
    // The units first: whatever they found is then sure to be in this batch or an earlier one.
    Batch batch = std::exchange(batch_, {});
    try {
      std::vector<Candidate> candidates = best_ ? best_->take() : std::vector<Candidate>();
      changed_.notify_all();
      lock.unlock();
      save(length, std::move(batch), std::move(candidates));
      lock.lock();
      if (size >= kLeastRowsTimed)
        rows_per_second_ = static_cast<double>(size) / seconds_since(start);
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      failure_ = std::current_exception();
      closing_ = true;
    }
    flushing_ = flushing_ && !was_flushing;
    changed_.notify_all();
  }
}

void Recorder::save(int length, Batch batch, std::vector<Candidate> candidates) {
  Library& library = processes_.library();
  std::string refusal;
  // A count is no long job, since it can do without the library.
  const auto writing = request_.count_only ? library.try_writing("search", refusal, 1) : nullptr;
  if (request_.count_only && !writing) {
    if (!std::exchange(warned_, true)) library.notify("this count cannot be resumed: " + refusal);
    return;
  }
  Ledger ledger(library, processes_.puzzle());
  int64_t search = 0;
  library.write([&] {
    search =
        ledger.open(SearchKey::of(request_), request_.depth < kMaxDepth ? request_.depth : length);
    ledger.open_level(search, length, enumerator_.units(length));
  });
  CandidateTable table(processes_, search, request_);
  if (request_.only_new && !candidates.empty())
    batch.rows = new_processes(processes_, std::exchange(candidates, {}));
  add_unless_interrupted(processes_, batch.rows, settings_.stop);
  table.add(length, candidates);
  batch.rows = std::vector<Process>();
  candidates = std::vector<Candidate>();
  library.write([&] {
    for (const auto& [level, results] : batch.units) {
      ledger.open_level(search, level, enumerator_.units(level));
      for (const UnitResult& result : results) ledger.add_unit(search, level, result);
    }
    PassTable passes(library, search);
    if (batch.drops_parts) passes.clear();
    for (const PassPart& part : batch.parts) passes.add(part);
  });
  table.settle();
}

}  // namespace twistbook
