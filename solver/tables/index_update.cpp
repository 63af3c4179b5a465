#include "solver/tables/index_update.h"

#include <algorithm>
#include <map>

namespace twistbook {
namespace {

/// The tables that start from one goal.
struct Family {
  const Goal* before = nullptr;
  std::vector<CaseTable*> tables;
  /// For each symmetry, the pieces that a row must leave alone for its image to meet the goal.
  std::vector<PieceSet> needs_unmoved;
  bool loaded = false;
};

std::vector<Family> group_by_start(const Puzzle& puzzle, std::span<CaseTable* const> tables) {
  std::map<Goal, Family> by_goal;
  for (CaseTable* table : tables) by_goal[table->step().before].tables.push_back(table);
  std::vector<Family> families;
  for (auto& [goal, family] : by_goal) {
    family.before = &family.tables.front()->step().before;
    const PieceSet home = goal.home_pieces();
    for (const Symmetry& symmetry : puzzle.symmetries())
      family.needs_unmoved.push_back(puzzle.layout().carry(home, symmetry.backward));
    families.push_back(std::move(family));
  }
  return families;
}

/// Returns whether other rows with this effect and length could matter.
bool offer_row(const MoveSet& moves, const Word& word, std::vector<Family>& families,
               const std::function<void(CaseTable&)>& load) {
  const Puzzle& puzzle = moves.puzzle();
  const Effect effect = puzzle.effect_of(word);
  const PieceSet moved = puzzle.layout().moved_by(effect);
  bool matters = false;
  for (Family& family : families) {
    for (size_t i = 0; i < family.needs_unmoved.size(); ++i) {
      if ((family.needs_unmoved[i] & moved).any()) continue;
      const Symmetry& symmetry = puzzle.symmetries()[i];
      const Effect image = symmetry.image(effect);
      if (!family.before->met_by(image)) continue;
      if (!std::ranges::all_of(
              word, [&](MoveId move) { return moves.contains(symmetry.turn_image[move]); })) {
        matters = true;
        continue;
      }
      if (!family.loaded)
        std::ranges::for_each(family.tables, [&](CaseTable* table) { load(*table); });
      family.loaded = true;
      matters = offer_image(puzzle, word, symmetry, image, family.tables) || matters;
    }
  }
  return matters;
}

}  // namespace

bool take_in_new_rows(ProcessTable& processes, const MoveSet& moves,
                      std::span<CaseTable* const> tables,
                      const std::function<void(CaseTable&)>& load, const Stop& stop) {
  int64_t oldest = INT64_MAX;
  for (const CaseTable* table : tables) oldest = std::min(oldest, table->summary().addition);
  std::vector<Family> families = group_by_start(moves.puzzle(), tables);
  const auto recount = [&] {
    for (const Family& family : families) {
      if (family.loaded) std::ranges::for_each(family.tables, &CaseTable::recount);
    }
  };
  int length = -1;
  for (const RowRange& range : processes.added_since(oldest)) {
    if (range.length != length) {
      // Shortest first, so that most tables close before the long shelves, which are the large
      // ones.
      length = range.length;
      recount();
      for (Family& family : families)
        std::erase_if(family.tables,
                      [&](const CaseTable* table) { return table->is_closed_to(length); });
      std::erase_if(families, [](const Family& family) { return family.tables.empty(); });
    }
    if (families.empty()) break;
    size_t fewest_unmoved = SIZE_MAX;
    for (const Family& family : families)
      fewest_unmoved = std::min(fewest_unmoved, family.needs_unmoved.front().count());
    const auto offer = [&](const Word& word) { return offer_row(moves, word, families, load); };
    if (!processes.scan(range, fewest_unmoved, offer, stop)) return false;
  }
  recount();
  return true;
}

}  // namespace twistbook
