// The writing half of ProcessTable.
#include <tbb/parallel_for.h>

#include <algorithm>

#include "macrodb/pile_merging.h"
#include "macrodb/pile_writer.h"
#include "macrodb/runs.h"
#include "macrodb/sorted_parts.h"

namespace twistbook {
namespace {

/// Several times what a row takes.
constexpr uint64_t kRoomForRow = 64;
constexpr uint64_t kLeastRowsAtOnce = 1000;
/// A merge of so many takes milliseconds, so any write can afford it.
constexpr uint64_t kRowsMergedInPassing = 50000;
/// Fewer would leave a pile with blocks that are nearly empty.
constexpr size_t kRowsWorthAppending = 4000;

/// The shelf's newest pile if these rows follow it, as the parts of a large batch do; or a new one.
Pile pile_for(BlockReader& reader, std::span<const Process> rows, const Owner& owner) {
  const Pile* newest = nullptr;
  for (const Pile& pile : reader.piles()) {
    if (pile.is_on(owner, rows.front().shelf)) newest = &pile;
  }
  if (newest != nullptr && rows.size() >= kRowsWorthAppending &&
      reader.block(*newest, newest->end_block - 1)->last() < rows.front())
    return *newest;
  return {0, owner, rows.front().shelf};
}

}  // namespace

uint64_t Gains::added() const {
  uint64_t total = 0;
  for (const auto& entry : added_by_length) total += entry.second;
  return total;
}

uint64_t ProcessTable::rows_that_fit() const {
  return kLeastRowsAtOnce + library_.room() / kRoomForRow;
}

void ProcessTable::add(std::span<Process> processes, const Owner& owner) {
  for_each_sorted_part(processes, [&](std::span<Process> part) {
    part = part.first(static_cast<size_t>(std::unique(part.begin(), part.end()) - part.begin()));
    while (!part.empty()) {
      const std::span<Process> some = part.first(std::min<size_t>(rows_that_fit(), part.size()));
      part = part.subspan(some.size());
      const Gains before = gains_;
      try {
        library_.write([&] {
          add_sorted(some, owner);
          merge_piles(*this, {}, kRowsMergedInPassing);
        });
      } catch (...) {
        gains_ = before;
        throw;
      }
    }
  });
}

std::vector<Process> ProcessTable::processes_of(std::span<const Word> words) const {
  std::vector<Process> rows(words.size());
  run_to_the_end([&] {
    tbb::parallel_for(size_t{0}, words.size(),
                      [&](size_t i) { rows[i] = codec().process_of(words[i]); });
  });
  return rows;
}

void ProcessTable::add_words(std::span<const Word> words) {
  const UnderBudget saving(nullptr);
  std::vector<Process> rows = processes_of(words);
  add(rows);
}

void ProcessTable::add_sorted(std::span<Process> processes, const Owner& owner) {
  library_.add_puzzle(puzzle());
  std::optional<Addition> addition;
  while (!processes.empty()) {
    const auto count = static_cast<size_t>(
        std::ranges::upper_bound(processes, processes.front().shelf, {}, &Process::shelf) -
        processes.begin());
    const std::span<Process> rows = without_held(processes.first(count), owner);
    processes = processes.subspan(count);
    if (rows.empty()) continue;
    // Candidates are no part of the history.
    if (!addition) addition = owner == Owner() ? begin_addition(library_) : Addition();
    if (owner == Owner()) note_gains(rows);

    Pile pile = pile_for(reader_, rows, owner);
    pile.addition = addition->number;
    PileWriter writer(*this, pile);
    for (Process& row : rows) {
      if (row.era == 0) row.era = addition->era;
      writer.add(row);
    }
    update_catalogue(*this, {writer.finish()});
  }
}

/// Moves those that are new to the front, and returns them.
std::span<Process> ProcessTable::without_held(std::span<Process> shelf, const Owner& owner) {
  Cursor held(reader_, [&](const Pile& pile) { return pile.is_on(owner, shelf.front().shelf); });
  size_t count = 0;
  for (const Process& process : shelf) {
    if (!held.seek(process)) shelf[count++] = process;
  }
  return shelf.first(count);
}

void ProcessTable::note_gains(std::span<const Process> shelf) {
  const int length = shelf.front().shelf.length;
  gains_.added_by_length[length] += shelf.size();
  if (Run* run = library_.run()) run->count_added(std::ssize(shelf));

  Cursor longer(reader_, [&](const Pile& pile) {
    return pile.has_processes() && pile.shelf.length > length;
  });
  Cursor no_longer(reader_, [&](const Pile& pile) {
    return pile.has_processes() && pile.shelf.length <= length;
  });
  const auto class_of = [&](const Word& word) {
    return codec().group().classify(puzzle().effect_of(word)).least;
  };
  for (size_t i = 0; i < shelf.size() && !longer.piles().empty(); ++i) {
    const Place& place = shelf[i].place;
    if ((i > 0 && place == shelf[i - 1].place) || !longer.seek(place) || no_longer.seek(place))
      continue;
    const Word word = reader_.word_of(shelf[i], Image::least);
    if (class_of(word) == class_of(longer.word()) && gains_.shortened++ < Gains::kExamples)
      gains_.examples.push_back({word, longer.process().shelf.length, length});
  }
}

}  // namespace twistbook
