#include "search/guide/table_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/parallel.h"
#include "search/guide/table_links.h"

namespace twistbook {
namespace {

/// Measured on the cube, for each move.
constexpr double kWorkForByte = 0.04;
constexpr double kWorkForPattern = 2.5;
constexpr double kWorkForCase = 25;
/// Going on from more entries than this takes some ten minutes of one core.
constexpr double kMostEntriesToGoOnFrom = 4e9;
/// Rows are shared out in tasks of about so many entries.
constexpr size_t kEntriesPerTask = 1 << 19;

/// Once a good share of the cases is filled, the next distance would take longer than all before it
/// and tell little. With two bits it would also displace one that tells more.
bool is_filling_up(const std::vector<double>& found, const TablePlan& plan) {
  const double share = std::reduce(found.begin(), found.end()) / plan.cases;
  if (share < 0.02 || found.size() < 3) return false;
  if (share >= 0.15 &&
      found.back() > kMostEntriesToGoOnFrom * static_cast<double>(plan.symmetries.size()))
    return true;
  // Parity may put some cases out of reach, and then only the slower growth shows it.
  const auto last = found.rbegin();
  return share >= 0.3 || last[0] / last[1] < 0.6 * last[1] / last[2];
}

/// Each row gathers from its neighbours, so no two threads write the same one.
template <unsigned Bits>
class TableBuilder {
 public:
  TableBuilder(const MoveSet& moves, const TablePlan& plan)
      : plan_(plan), strides_(indivisible_moves(moves)), table_(link_table(moves, plan)) {
    const PruningTable::Parts parts(plan, header_);
    auto* const start = static_cast<uint8_t*>(table_.buffer->data());
    std::memcpy(start, &header_, sizeof header_);
    links_ = finished().reader();
    floors_ = start + parts.floors;
    words_ = reinterpret_cast<uint64_t*>(start + parts.entries);
    row_words_ = header_.row_size / kPerWord;
    distances_in_row_.resize(header_.rows);
    for (const Stride& stride : strides_) {
      const size_t undoing = links_.turns[moves.puzzle().inverse(stride.move)];
      auto& columns = undone_.emplace_back();
      for (size_t column = 0; column < columns.size(); ++column) {
        for (size_t number = 0; number < header_.patterns[column]; ++number)
          columns[column].push_back(links_.moved[column][number * header_.moves + undoing]);
      }
    }
  }

  std::optional<PruningTable> run(Progress& progress, const Stop& stop) {
    std::vector<double> found;
    for (int distance = 0, idle = 0; idle < strides_.back().length && distance <= kDeepest;
         ++distance) {
      found.push_back(fill(distance, progress, stop));
      if (stop.requested()) return std::nullopt;
      header_.deepest = distance;
      idle = found.back() > 0 ? 0 : idle + 1;
      if ((Bits == 2 || !plan_.is_filled_whole) && is_filling_up(found, plan_)) break;
    }
    header_.usual = std::ranges::max_element(found) - found.begin();
    for (uint8_t& floor : std::span(floors_, header_.rows * header_.row_size / TablePlan::kBlock))
      floor = std::min(floor, static_cast<uint8_t>(header_.deepest + 1));
    std::memcpy(table_.buffer->data(), &header_, sizeof header_);
    return finished();
  }

 private:
  static constexpr int kDeepest = Word::kCapacity;
  static constexpr size_t kPerWord = 64 / Bits;
  static constexpr size_t kBlockWords = TablePlan::kBlock / kPerWord;
  static constexpr uint64_t kUnseen = (1U << Bits) - 1;
  /// The lowest bit of each entry.
  static constexpr uint64_t kLowBits = ~uint64_t{0} / kUnseen;

  /// The lowest bit of each entry that has this label.
  static uint64_t having(uint64_t word, uint64_t label) {
    uint64_t differing = word ^ label * kLowBits;
    differing |= differing >> 1;
    if constexpr (Bits == 4) differing |= differing >> 2;
    return ~differing & kLowBits;
  }
  template <class Number>
  static Number read(Number& number) {
    return std::atomic_ref(number).load(std::memory_order_relaxed);
  }

  PruningTable finished() const {
    return {plan_, {table_.buffer, static_cast<const std::byte*>(table_.buffer->data())}};
  }

  /// Returns how many cases are at this distance.
  double fill(int distance, Progress& progress, const Stop& stop) {
    const size_t rows_per_task = std::max<size_t>(1, kEntriesPerTask / header_.row_size);
    const size_t tasks = (header_.rows + rows_per_task - 1) / rows_per_task;
    const auto entries = static_cast<double>(header_.rows * header_.row_size);
    progress.begin_level(fmt::format("building a table, distance {}", distance), entries, 0);
    std::vector<uint8_t> has_new(header_.rows);
    std::atomic<uint64_t> found = 0;
    for_each_in_parallel(tasks, [&](size_t task, size_t) {
      if (stop.requested()) return;
      std::vector<uint64_t> reached(row_words_);
      uint64_t cases = 0;
      const size_t end = std::min<size_t>(header_.rows, (task + 1) * rows_per_task);
      for (size_t row = task * rows_per_task; row < end; ++row) {
        const size_t count = fill_row(row, distance, reached);
        has_new[row] = count > 0 ? 1 : 0;
        cases += count * table_.class_sizes[row];
      }
      found += cases;
      progress.advance(entries / static_cast<double>(tasks));
    });
    for (size_t row = 0; row < header_.rows; ++row)
      distances_in_row_[row] |= uint64_t{has_new[row]} << distance;
    return static_cast<double>(found);
  }

  bool has(size_t row, int distance) const {
    return distance >= 0 && (distances_in_row_[row] >> distance & 1) != 0;
  }

  size_t fill_row(size_t row, int distance, std::vector<uint64_t>& reached) {
    uint64_t* const words = words_ + row * row_words_;
    uint8_t* const floors = floors_ + row * header_.row_size / TablePlan::kBlock;
    bool has_work = has(row, distance - static_cast<int>(kUnseen - 1));
    if (distance == 0) {
      std::fill_n(words, row_words_, ~uint64_t{0});
      std::fill_n(floors, header_.row_size / TablePlan::kBlock, UINT8_MAX);
      has_work = table_.is_goal_row[row];
      for (const size_t place : has_work ? table_.goal_places : std::vector<size_t>())
        reached[place / kPerWord] |= uint64_t{1} << place % kPerWord * Bits;
    }
    for (size_t stride = 0; stride < strides_.size(); ++stride)
      has_work = gather(row, stride, distance - strides_[stride].length, reached) || has_work;
    if (!has_work) return 0;

    size_t count = 0;
    for (size_t block = 0; block < row_words_ / kBlockWords; ++block) {
      uint64_t* const marks = &reached[block * kBlockWords];
      // Early on, most blocks have nothing to gain or to lose, and need not be read.
      if (floors[block] > distance - static_cast<int>(kUnseen - 1) &&
          std::all_of(marks, marks + kBlockWords, std::logical_not()))
        continue;
      const size_t fresh = label_block(words + block * kBlockWords, marks, distance);
      if (fresh > 0 && floors[block] > distance)
        std::atomic_ref(floors[block])
            .store(static_cast<uint8_t>(distance), std::memory_order_relaxed);
      count += fresh;
    }
    return count;
  }

  /// Gives this distance to the marked entries that had none, and clears the marks. Returns how
  /// many those were.
  static size_t label_block(uint64_t* words, uint64_t* marks, int distance) {
    const uint64_t label = PruningTable::label_of(distance, Bits);
    size_t count = 0;
    for (size_t at = 0; at < kBlockWords; ++at) {
      const uint64_t word = read(words[at]);
      const uint64_t fresh = std::exchange(marks[at], 0) & having(word, kUnseen);
      // Whatever had this label before is now just "near".
      const uint64_t cleared = word & ~((fresh | having(word, label)) * kUnseen);
      std::atomic_ref(words[at]).store(cleared | fresh * label, std::memory_order_relaxed);
      count += static_cast<size_t>(std::popcount(fresh));
    }
    return count;
  }

  /// Marks the row's entries from which a stride leads to this distance. Returns whether any does.
  bool gather(size_t row, size_t stride, int distance, std::vector<uint64_t>& reached) const {
    const uint32_t lead =
        links_.neighbours[row * header_.moves + links_.turns[strides_[stride].move]];
    const size_t from = lead >> PruningTable::kSymmetryBits;
    if (!has(from, distance)) return false;
    const size_t back = table_.inverses[PruningTable::symmetry_of(lead)];
    const size_t inner_size = header_.patterns[1];
    const uint16_t* const outer_image = links_.images[0] + back * header_.patterns[0];
    const uint16_t* const inner_image = links_.images[1] + back * inner_size;
    const uint16_t* const outer_undone = undone_[stride][0].data();
    const uint16_t* const inner_undone = undone_[stride][1].data();
    // Exact for any place in a row.
    const uint64_t reciprocal = (uint64_t{1} << 40) / inner_size + 1;
    const uint64_t label = PruningTable::label_of(distance, Bits);
    uint64_t* const words = words_ + from * row_words_;
    uint8_t* const floors = floors_ + from * row_words_ / kBlockWords;
    auto* const marks = reinterpret_cast<uint8_t*>(reached.data());
    for (size_t first = 0, end = row_words_; first < end; first += kBlockWords) {
      if (read(floors[first / kBlockWords]) > distance) continue;
      for (size_t at = first; at < first + kBlockWords; ++at) {
        for (uint64_t left = having(read(words[at]), label); left != 0; left &= left - 1) {
          const size_t place = at * kPerWord + static_cast<size_t>(std::countr_zero(left)) / Bits;
          const size_t outer = place * reciprocal >> 40;
          const size_t bit = Bits * (outer_undone[outer_image[outer]] * inner_size +
                                     inner_undone[inner_image[place - outer * inner_size]]);
          marks[bit / 8] |= static_cast<uint8_t>(1U << bit % 8);
        }
      }
    }
    return true;
  }

  const TablePlan& plan_;
  std::vector<Stride> strides_;
  LinkedTable table_;
  PruningTable::Header& header_ = table_.header;
  PruningTable::Reader links_{};
  /// [stride][column][number]: what undoing the stride makes of it
  std::vector<std::array<std::vector<uint16_t>, PruningTable::kColumns>> undone_;
  std::vector<uint64_t> distances_in_row_;  ///< a bit for each
  uint8_t* floors_ = nullptr;
  uint64_t* words_ = nullptr;
  size_t row_words_ = 0;
};

}  // namespace

double work_to_build(const MoveSet& moves, const TablePlan& plan) {
  double work = kWorkForByte * plan.bytes;
  for (const View& view : plan.views)
    work += (view.subgroup ? kWorkForCase : kWorkForPattern) * view.patterns;
  return work * static_cast<double>(indivisible_moves(moves).size());
}

std::optional<PruningTable> build_table(const MoveSet& moves, const TablePlan& plan,
                                        Progress& progress, const Stop& stop) {
  return plan.bits == 2 ? TableBuilder<2>(moves, plan).run(progress, stop)
                        : TableBuilder<4>(moves, plan).run(progress, stop);
}

}  // namespace twistbook
