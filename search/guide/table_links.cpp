#include "search/guide/table_links.h"

#include <algorithm>
#include <map>

#include "base/budget.h"
#include "base/parallel.h"
#include "search/guide/pattern_list.h"

namespace twistbook {
namespace {

class Linker {
 public:
  Linker(const MoveSet& moves, const TablePlan& plan)
      : moves_(moves), plan_(plan), lists_(plan.views.size()) {
    for_each_in_parallel(lists_.size(), [&](size_t view, size_t) {
      lists_[view] = std::make_unique<PatternList>(moves, plan.views[view]);
    });
    // Once its budget has run out, a parallel loop may skip tasks.
    heed_budget("building a table");
    for (const Symmetry* symmetry : plan.symmetries) {
      const Symmetry* inverse = &moves.puzzle().symmetries()[symmetry->inverse];
      table_.inverses.push_back(static_cast<uint32_t>(std::ranges::find(plan.symmetries, inverse) -
                                                      plan.symmetries.begin()));
    }
  }

  LinkedTable run() {
    find_rows();
    const PruningTable::Parts parts = lay_out();
    link_rows(parts);
    for (size_t view = 1; view < lists_.size(); ++view) link_column(parts, view - 1);
    link_symmetries(parts);
    find_goals();
    return std::move(table_);
  }

 private:
  template <class Number>
  Number* part_at(size_t start) const {
    return reinterpret_cast<Number*>(static_cast<uint8_t*>(table_.buffer->data()) + start);
  }

  void find_rows() {
    constexpr uint32_t kNone = UINT32_MAX;
    const PatternList& list = *lists_.front();
    std::vector<PatternList::Action> images;
    images.reserve(plan_.symmetries.size());
    for (const Symmetry* symmetry : plan_.symmetries) images.push_back(list.action_of(*symmetry));
    leads_.assign(list.size(), kNone);
    for (uint32_t number = 0; number < list.size(); ++number) {
      if (leads_[number] != kNone) continue;
      const auto row = static_cast<uint32_t>(own_patterns_.size());
      own_patterns_.push_back(number);
      uint32_t& class_size = table_.class_sizes.emplace_back();
      for (size_t symmetry = 0; symmetry < images.size(); ++symmetry) {
        uint32_t& lead = leads_[list.after(number, images[symmetry])];
        if (lead != kNone) continue;
        lead = row << PruningTable::kSymmetryBits | table_.inverses[symmetry];
        ++class_size;
      }
    }
  }

  /// The block starts as zeros, which is right for a view that the plan lacks.
  PruningTable::Parts lay_out() {
    constexpr size_t kBlock = TablePlan::kBlock;
    PruningTable::Header& header = table_.header;
    header.codes.fill(1);
    header.patterns.fill(1);
    for (size_t view = 0; view < lists_.size(); ++view) {
      header.codes[view] = lists_[view]->codes();
      header.bases[view] = lists_[view]->base();
      if (view > 0) header.patterns[view - 1] = lists_[view]->size();
    }
    if (std::ranges::max(header.patterns) > static_cast<size_t>(TablePlan::kMostOtherPatterns))
      throw std::logic_error("a view has too many patterns");
    header.moves = moves_.moves().size();
    header.rows = own_patterns_.size();
    header.row_size = (header.patterns[0] * header.patterns[1] + kBlock - 1) / kBlock * kBlock;
    const PruningTable::Parts parts(plan_, header);
    table_.buffer->resize(parts.end);
    for (size_t view = 0; view < lists_.size(); ++view)
      std::ranges::copy(lists_[view]->pilots(), part_at<uint16_t>(parts.pilots[view]));
    return parts;
  }

  void link_rows(const PruningTable::Parts& parts) const {
    const PatternList& list = *lists_.front();
    std::ranges::transform(list.numbers_by_slot(), part_at<uint32_t>(parts.numbers[0]),
                           [&](uint32_t number) { return leads_[number]; });
    const size_t moves = moves_.moves().size();
    auto* const neighbours = part_at<uint32_t>(parts.neighbours);
    for_each_in_parallel(moves, [&](size_t move, size_t) {
      const PatternList::Action action = list.action_of(moves_.moves()[move]);
      for (size_t row = 0; row < own_patterns_.size(); ++row)
        neighbours[row * moves + move] = leads_[list.after(own_patterns_[row], action)];
    });
  }

  void link_column(const PruningTable::Parts& parts, size_t column) const {
    const PatternList& list = *lists_[column + 1];
    std::ranges::transform(list.numbers_by_slot(), part_at<uint16_t>(parts.numbers[column + 1]),
                           [](uint32_t number) { return static_cast<uint16_t>(number); });
    const auto fill = [&](const PatternList::Action& action, uint16_t* first, size_t spacing) {
      for (uint32_t number = 0; number < list.size(); ++number)
        first[number * spacing] = static_cast<uint16_t>(list.after(number, action));
    };
    const size_t moves = moves_.moves().size();
    for_each_in_parallel(moves, [&](size_t move, size_t) {
      fill(list.action_of(moves_.moves()[move]), part_at<uint16_t>(parts.moved[column]) + move,
           moves);
    });
    for_each_in_parallel(plan_.symmetries.size(), [&](size_t symmetry, size_t) {
      fill(list.action_of(*plan_.symmetries[symmetry]),
           part_at<uint16_t>(parts.images[column]) + symmetry * list.size(), 1);
    });
  }

  void link_symmetries(const PruningTable::Parts& parts) const {
    const std::vector<const Symmetry*>& symmetries = plan_.symmetries;
    std::map<Effect, uint16_t> places;
    for (const Symmetry* symmetry : symmetries)
      places.emplace(symmetry->forward, static_cast<uint16_t>(places.size()));
    auto* turns = part_at<uint8_t>(parts.turns);
    auto* product = part_at<uint16_t>(parts.products);
    for (const Symmetry* symmetry : symmetries) {
      for (const MoveId move : moves_.moves()) {
        turns[move] = static_cast<uint8_t>(
            std::ranges::find(moves_.moves(), symmetry->turn_image[move]) - moves_.moves().begin());
      }
      turns += 256;
      for (const Symmetry* next : symmetries)
        *product++ = places.at(symmetry->forward.then(next->forward));
    }
  }

  void find_goals() {
    table_.is_goal_row.resize(own_patterns_.size());
    for (const uint32_t number : lists_.front()->goals())
      table_.is_goal_row[leads_[number] >> PruningTable::kSymmetryBits] = true;
    const auto goals_of = [&](size_t view) {
      return view < lists_.size() ? lists_[view]->goals() : std::vector<uint32_t>{0};
    };
    const std::vector<uint32_t> inner_goals = goals_of(2);
    for (const uint32_t outer : goals_of(1)) {
      for (const uint32_t inner : inner_goals)
        table_.goal_places.push_back(outer * table_.header.patterns[1] + inner);
    }
  }

  const MoveSet& moves_;
  const TablePlan& plan_;
  std::vector<std::unique_ptr<PatternList>> lists_;
  std::vector<uint32_t> leads_;         ///< by number
  std::vector<uint32_t> own_patterns_;  ///< by row
  LinkedTable table_{std::make_shared<HugeBuffer>(), {}, {}, {}, {}, {}};
};

}  // namespace

LinkedTable link_table(const MoveSet& moves, const TablePlan& plan) {
  return Linker(moves, plan).run();
}

}  // namespace twistbook
