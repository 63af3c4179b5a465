#include "solver/grow/recorder.h"

#include <tbb/parallel_for.h>

#include <utility>

#include "macrodb/pass_table.h"
#include "macrodb/pile_merging.h"
#include "macrodb/sorted_parts.h"

namespace twistbook {
namespace {

/// Each batch is checked against all that its shelf holds, so larger ones cost less in all.
constexpr size_t kMostRowsInBatch = 50000000;
/// For that reason too, the time between saves may stretch to so many checkpoints, while saving
/// takes more than a part in so many.
constexpr double kMostIntervals = 4;
constexpr double kSearchingForSaving = 4;
constexpr int kPostponedIntervals = 3;
/// Until a batch has been timed. Most disks do better.
constexpr double kRowsPerSecondAtFirst = 1e6;
constexpr double kLeastSecondsBetweenSaves = 0.001;
constexpr size_t kLeastRowsTimed = 20000;
/// A search may overrun its time by a second, of which saving gets this part.
constexpr double kSecondsForLastBatch = 0.25;

/// One for each effect that the library has no string as short for. They must be sorted, and of one
/// length. An effect that shares its place with another is lost, which such a search can afford.
std::vector<Process> new_processes(ProcessTable& processes, std::span<const Candidate> candidates) {
  const int length = processes.puzzle().length_of(candidates.front().word, Metric::htm);
  std::vector<const Candidate*> chosen;
  processes.library().database().transaction([&] {
    Cursor known(processes.reader(), [&](const Pile& pile) {
      return pile.has_processes() && pile.shelf.length <= length;
    });
    for (size_t at = 0; at < candidates.size(); ++at) {
      const Place& place = candidates[at].place;
      if ((at == 0 || place != candidates[at - 1].place) && !known.seek(place))
        chosen.push_back(&candidates[at]);
    }
  });
  const ProcessCodec& codec = processes.codec();
  std::vector<Process> rows(chosen.size());
  run_to_the_end([&] {
    tbb::parallel_for(size_t{0}, rows.size(), [&](size_t at) {
      rows[at] = codec.pack(codec.group().least(chosen[at]->word), chosen[at]->place, Image::least);
    });
  });
  return rows;
}

/// In small writes, since a library's limit is checked only after each.
void save_parts(Library& library, int64_t search, std::span<const PassPart> parts) {
  constexpr uint64_t kBytesAtOnce = uint64_t{1} << 20;
  while (!parts.empty()) {
    const uint64_t most = std::min(kBytesAtOnce, library.room() / 4);
    size_t count = 0;
    for (uint64_t bytes = 0; count < parts.size() && bytes <= most; ++count)
      bytes += parts[count].strings.size();
    library.write([&] {
      for (const PassPart& part : parts.first(count)) PassTable(library, search).add(part);
    });
    parts = parts.subspan(count);
  }
}

/// Room for a whole batch costs nothing until it is used, and saves copying it as it grows.
template <class Row>
void append_rows(std::vector<Row>& held, const std::vector<Row>& more, size_t most) {
  if (held.size() + more.size() > held.capacity() && held.size() > most / 256)
    held.reserve(most + more.size());
  held.insert(held.end(), more.begin(), more.end());
}

}  // namespace

Recorder::Recorder(ProcessTable& processes, const Request& request, const Enumerator& enumerator,
                   const Settings& settings)
    : processes_(processes),
      request_(request),
      enumerator_(enumerator),
      settings_(settings),
      // One batch may be on its way to the disk while another fills.
      most_rows_(std::min(kMostRowsInBatch, settings.memory / 3 / sizeof(Process) + 1)),
      filer_(processes.codec(), request, enumerator, settings.memory / 6),
      rows_per_second_(kRowsPerSecondAtFirst) {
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
  filer_.begin_level(length);
}

bool Recorder::is_full() const {
  const double seconds = kSecondsForLastBatch + settings_.stop.seconds_left() / 4;
  const size_t rows = batch_.filed.size();
  return rows >= most_rows_ ||
         (rows >= kLeastRowsTimed && static_cast<double>(rows) >= seconds * rows_per_second_);
}

void Recorder::take(std::span<const Find> finds) {
  if (request_.count_only) return;
  for (constexpr size_t kAtOnce = 1024; !finds.empty();
       finds = finds.subspan(std::min(kAtOnce, finds.size()))) {
    heed_budget("saving");
    const Filed filed = filer_.file(finds.first(std::min(kAtOnce, finds.size())));
    std::unique_lock lock(mutex_);
    if (is_full()) changed_.notify_all();
    changed_.wait(lock, [&] { return !is_full() || failure_; });
    if (failure_) std::rethrow_exception(failure_);
    append_rows(batch_.filed.processes, filed.processes, most_rows_);
    append_rows(batch_.filed.candidates, filed.candidates, most_rows_);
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
    const auto start = Clock::now();
    Batch batch = std::exchange(batch_, {});
    try {
      changed_.notify_all();
      lock.unlock();
      save(length, std::move(batch));
      lock.lock();
      if (!was_flushing)
        due = start + std::clamp<std::chrono::duration<double>>(
                          kSearchingForSaving * (Clock::now() - start), interval,
                          kMostIntervals * interval);
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      failure_ = std::current_exception();
      closing_ = true;
    }
    flushing_ = flushing_ && !was_flushing;
    changed_.notify_all();
  }
}

void Recorder::save_rows(int length, Filed filed, CandidateTable& candidates) {
  const auto start = Clock::now();
  processes_.add(filed.processes);
  if (request_.only_new) {
    for_each_sorted_part(std::span(filed.candidates), [&](std::span<const Candidate> part) {
      std::vector<Process> rows = new_processes(processes_, part);
      processes_.add(rows);
    });
  } else {
    candidates.add(length, filed.candidates);
  }
  if (filed.size() >= kLeastRowsTimed)
    rows_per_second_ = static_cast<double>(filed.size()) / seconds_since(start);
}

void Recorder::save(int length, Batch batch) {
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
  save_rows(length, std::move(batch.filed), table);
  library.write([&] {
    for (const auto& [level, results] : batch.units) {
      ledger.open_level(search, level, enumerator_.units(level));
      for (const UnitResult& result : results) ledger.add_unit(search, level, result);
    }
    if (batch.drops_parts) PassTable(library, search).clear();
  });
  save_parts(library, search, batch.parts);
  table.settle(settings_.stop);
  if (!request_.count_only) merge_piles(processes_, settings_.stop);
}

}  // namespace twistbook
