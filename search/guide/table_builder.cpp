#include "search/guide/table_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <deque>
#include <numeric>
#include <utility>

#include "base/memory.h"
#include "base/parallel.h"
#include "search/guide/pattern_list.h"

namespace twistbook {
namespace {

/// Measured on the cube, for each move.
constexpr double kWorkForByte = 0.04;
constexpr double kWorkForPattern = 2.5;
/// That takes a hundredth of a second.
constexpr double kMostBytesFilledWhole = 1e5;
/// Rows are shared out in tasks of about so many entries.
constexpr size_t kEntriesPerTask = 1 << 19;

/// Once a good share of the cases is filled, the next distance would take longer than all before it
/// and tell little. With two bits it would also displace one that tells more.
bool is_filling_up(const std::vector<double>& found, double most_cases) {
  const double share = std::reduce(found.begin(), found.end()) / most_cases;
  if (share < 0.02 || found.size() < 3) return false;
  // Parity may put some cases out of reach, and then only the slower growth shows it.
  const auto last = found.rbegin();
  return share >= 0.3 || last[0] / last[1] < 0.6 * last[1] / last[2];
}

/// What the symmetries and moves do to the patterns of a view that is not the first.
struct Column {
  std::vector<std::vector<uint32_t>> by_symmetry;
  std::vector<std::vector<uint32_t>> by_undoing;  ///< for each stride
};

/// Each row gathers from its neighbours, so no two threads write the same one.
template <unsigned Bits>
class TableBuilder {
 public:
  TableBuilder(const MoveSet& moves, const TablePlan& plan)
      : puzzle_(moves.puzzle()), plan_(plan), strides_(indivisible_moves(moves)) {
    std::vector<std::optional<PatternList>> lists(plan.views.size());
    for_each_in_parallel(
        lists.size(), [&](size_t view, size_t) { lists[view].emplace(moves, plan.views[view]); });
    for (std::optional<PatternList>& list : lists) {
      if (list) lists_.push_back(std::move(*list));
    }
    for (const Symmetry* symmetry : plan.symmetries) {
      const Symmetry* inverse = &puzzle_.symmetries()[symmetry->inverse];
      inverses_.push_back(static_cast<uint32_t>(std::ranges::find(plan.symmetries, inverse) -
                                                plan.symmetries.begin()));
    }
    find_rows();
    for (size_t view = 1; view < TablePlan::kMostViews; ++view) columns_.push_back(column(view));
    lay_out();
    lists_.clear();
  }

  std::optional<PruningTable> run(Progress& progress, const Stop& stop) {
    std::vector<double> found;
    for (int distance = 0, idle = 0; idle < strides_.back().length && distance <= kDeepest;
         ++distance) {
      found.push_back(fill(distance, progress, stop));
      if (stop.requested()) return std::nullopt;
      header_.deepest = distance;
      idle = found.back() > 0 ? 0 : idle + 1;
      if ((Bits == 2 || plan_.bytes > kMostBytesFilledWhole) && is_filling_up(found, plan_.cases))
        break;
    }
    header_.usual = std::ranges::max_element(found) - found.begin();
    for (uint8_t& floor : std::span(floors_, header_.rows * header_.row_size / TablePlan::kBlock))
      floor = std::min(floor, static_cast<uint8_t>(header_.deepest + 1));
    std::memcpy(buffer_->data(), &header_, sizeof header_);
    return PruningTable(plan_, {buffer_, static_cast<const std::byte*>(buffer_->data())});
  }

 private:
  static constexpr int kDeepest = Word::kCapacity;
  static constexpr size_t kPerWord = 64 / Bits;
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
  static uint64_t read(uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
  }

  void find_rows() {
    constexpr uint32_t kNone = UINT32_MAX;
    const PatternList& list = lists_.front();
    std::vector<PatternList::Action> images;
    images.reserve(plan_.symmetries.size());
    for (const Symmetry* symmetry : plan_.symmetries) images.push_back(list.action_of(*symmetry));
    leads_.assign(list.size(), kNone);
    std::vector<uint32_t> own_patterns;
    for (uint32_t number = 0; number < list.size(); ++number) {
      if (leads_[number] != kNone) continue;
      const auto row = static_cast<uint32_t>(own_patterns.size());
      own_patterns.push_back(number);
      class_sizes_.push_back(0);
      for (size_t symmetry = 0; symmetry < images.size(); ++symmetry) {
        uint32_t& lead = leads_[list.after(number, images[symmetry])];
        if (lead != kNone) continue;
        lead = row << PruningTable::kSymmetryBits | inverses_[symmetry];
        ++class_sizes_.back();
      }
    }
    header_.rows = own_patterns.size();
    neighbours_.resize(header_.rows * strides_.size());
    for_each_in_parallel(strides_.size(), [&](size_t stride, size_t) {
      const PatternList::Action action = list.action_of(strides_[stride].move);
      for (size_t row = 0; row < header_.rows; ++row)
        neighbours_[row * strides_.size() + stride] = leads_[list.after(own_patterns[row], action)];
    });
  }

  /// One that the plan lacks has a single pattern.
  Column column(size_t view) const {
    Column made{{plan_.symmetries.size(), {0}}, {strides_.size(), {0}}};
    if (view >= lists_.size()) return made;
    const PatternList& list = lists_[view];
    const auto map_of = [&](const PatternList::Action& action) {
      std::vector<uint32_t> map(list.size());
      for (uint32_t number = 0; number < map.size(); ++number)
        map[number] = list.after(number, action);
      return map;
    };
    for_each_in_parallel(made.by_symmetry.size(), [&](size_t symmetry, size_t) {
      made.by_symmetry[symmetry] = map_of(list.action_of(*plan_.symmetries[symmetry]));
    });
    for_each_in_parallel(strides_.size(), [&](size_t stride, size_t) {
      made.by_undoing[stride] = map_of(list.action_of(puzzle_.inverse(strides_[stride].move)));
    });
    return made;
  }

  size_t patterns_in(size_t column) const { return columns_[column].by_symmetry.front().size(); }

  void lay_out() {
    constexpr size_t kBlock = TablePlan::kBlock;
    header_.row_size = (patterns_in(0) * patterns_in(1) + kBlock - 1) / kBlock * kBlock;
    for (size_t view = 0; view < lists_.size(); ++view) {
      header_.patterns[view] = lists_[view].size();
      header_.bases[view] = lists_[view].base();
    }
    const PruningTable::Parts parts(plan_, header_);
    buffer_->resize(parts.end);
    auto* const start = static_cast<uint8_t*>(buffer_->data());
    const size_t symmetries = plan_.symmetries.size();
    for (size_t view = 0; view < lists_.size(); ++view) {
      const PatternList& list = lists_[view];
      std::ranges::copy(list.pilots(), reinterpret_cast<uint16_t*>(start + parts.pilots[view]));
      auto* const leads = reinterpret_cast<uint32_t*>(start + parts.numbers[view]);
      auto* const images = reinterpret_cast<uint16_t*>(start + parts.numbers[view]);
      for (uint32_t number = 0; number < list.size(); ++number) {
        const size_t slot = list.slot_of(number);
        if (view == 0) leads[slot] = leads_[number];
        for (size_t symmetry = 0; view > 0 && symmetry < symmetries; ++symmetry)
          images[slot * symmetries + symmetry] =
              static_cast<uint16_t>(columns_[view - 1].by_symmetry[symmetry][number]);
      }
    }
    floors_ = start + parts.floors;
    words_ = reinterpret_cast<uint64_t*>(start + parts.entries);
    row_words_ = header_.row_size / kPerWord;
    distances_in_row_.resize(header_.rows);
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
        cases += count * class_sizes_[row];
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
      has_work = row == 0;
      reached.front() = has_work ? 1 : 0;
    }
    for (size_t stride = 0; stride < strides_.size(); ++stride)
      has_work = gather(row, stride, distance - strides_[stride].length, reached) || has_work;
    if (!has_work) return 0;

    const uint64_t label = PruningTable::label_of(distance, Bits);
    size_t count = 0;
    for (size_t at = 0; at < row_words_; ++at) {
      const uint64_t word = read(words[at]);
      const uint64_t fresh = std::exchange(reached[at], 0) & having(word, kUnseen);
      // Whatever had this label before is now just "near".
      const uint64_t cleared = word & ~((fresh | having(word, label)) * kUnseen);
      std::atomic_ref(words[at]).store(cleared | fresh * label, std::memory_order_relaxed);
      count += static_cast<size_t>(std::popcount(fresh));
      uint8_t& floor = floors[at * kPerWord / TablePlan::kBlock];
      floor = std::min(floor, fresh != 0 ? static_cast<uint8_t>(distance) : floor);
    }
    return count;
  }

  /// Marks the row's entries from which a stride leads to this distance. Returns whether any does.
  bool gather(size_t row, size_t stride, int distance, std::vector<uint64_t>& reached) const {
    const uint32_t lead = neighbours_[row * strides_.size() + stride];
    const size_t from = lead >> PruningTable::kSymmetryBits;
    if (!has(from, distance)) return false;
    const size_t back = inverses_[lead & ((1U << PruningTable::kSymmetryBits) - 1)];
    const uint32_t* const outer_image = columns_[0].by_symmetry[back].data();
    const uint32_t* const outer_undone = columns_[0].by_undoing[stride].data();
    const uint32_t* const inner_image = columns_[1].by_symmetry[back].data();
    const uint32_t* const inner_undone = columns_[1].by_undoing[stride].data();
    const size_t inner_size = patterns_in(1);
    // Exact for any place in a row.
    const uint64_t reciprocal = (uint64_t{1} << 40) / inner_size + 1;
    const uint64_t label = PruningTable::label_of(distance, Bits);
    uint64_t* const words = words_ + from * row_words_;
    auto* const marks = reinterpret_cast<uint8_t*>(reached.data());
    for (size_t at = 0, end = row_words_; at < end; ++at) {
      for (uint64_t left = having(read(words[at]), label); left != 0; left &= left - 1) {
        const size_t place = at * kPerWord + static_cast<size_t>(std::countr_zero(left)) / Bits;
        const size_t outer = place * reciprocal >> 40;
        const size_t bit = Bits * (outer_undone[outer_image[outer]] * inner_size +
                                   inner_undone[inner_image[place - outer * inner_size]]);
        marks[bit / 8] |= static_cast<uint8_t>(1U << bit % 8);
      }
    }
    return true;
  }

  const Puzzle& puzzle_;
  const TablePlan& plan_;
  std::vector<Stride> strides_;
  std::deque<PatternList> lists_;
  std::vector<uint32_t> inverses_;     ///< of the plan's symmetries, by their places in it
  std::vector<uint32_t> leads_;        ///< by pattern
  std::vector<uint32_t> class_sizes_;  ///< by row
  std::vector<uint32_t> neighbours_;   ///< the lead after each stride from each row
  std::vector<Column> columns_;
  std::vector<uint64_t> distances_in_row_;  ///< a bit for each
  PruningTable::Header header_{};
  std::shared_ptr<HugeBuffer> buffer_ = std::make_shared<HugeBuffer>();
  uint8_t* floors_ = nullptr;
  uint64_t* words_ = nullptr;
  size_t row_words_ = 0;
};

}  // namespace

double work_to_build(const MoveSet& moves, const TablePlan& plan) {
  double work = kWorkForByte * plan.bytes;
  for (const View& view : plan.views) work += kWorkForPattern * view.patterns;
  return work * static_cast<double>(indivisible_moves(moves).size());
}

std::optional<PruningTable> build_table(const MoveSet& moves, const TablePlan& plan,
                                        Progress& progress, const Stop& stop) {
  return plan.bits == 2 ? TableBuilder<2>(moves, plan).run(progress, stop)
                        : TableBuilder<4>(moves, plan).run(progress, stop);
}

}  // namespace twistbook
