#include "sheets/replacement.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace twistbook {

Replacement replace_sheet(const Puzzle& puzzle, const std::string& sheet,
                          const std::vector<Algorithm>& stored, const ReplayedSheet& replayed) {
  // A file's cells lie in one array, so their addresses give their order.
  std::multimap<const SheetCell*, const Algorithm*> in_order;
  std::set<std::pair<std::string, std::string>> in_file;
  for (size_t i = 0; i < replayed.good.size(); ++i) {
    const Algorithm& algorithm = replayed.good[i];
    if (algorithm.sheet != sheet) continue;
    in_order.emplace(replayed.good_cells[i], &algorithm);
    in_file.emplace(algorithm.name, spelling_to_store(puzzle, algorithm.spelling, algorithm.moves));
  }
  std::map<std::string, const SheetCell*> bad_by_name;
  std::map<std::string, const SheetCell*> bad_by_text;
  const SheetCell* nameless = nullptr;
  for (const BadCell& bad : replayed.bad) {
    if (bad.sheet != sheet) continue;
    bad_by_name.emplace(in_capitals(trim(on_one_line(bad.cell->name))), bad.cell);
    bad_by_text.emplace(trim(bad.cell->text), bad.cell);
    if (std::ranges::all_of(bad.cell->name, is_digit)) nameless = bad.cell;
  }
  Replacement result{sheet};
  for (const Algorithm& algorithm : stored) {
    if (in_file.contains({algorithm.name, algorithm.spelling})) continue;
    const auto named = bad_by_name.find(in_capitals(algorithm.name));
    const auto spelt =
        bad_by_text.find(spelling_to_show(puzzle, algorithm.spelling, algorithm.moves));
    const SheetCell* bad = named != bad_by_name.end()   ? named->second
                           : spelt != bad_by_text.end() ? spelt->second
                                                        : nameless;
    if (bad != nullptr) in_order.emplace(bad, &algorithm);
    (bad != nullptr ? result.kept : result.dropped).push_back(algorithm);
  }
  for (const auto& entry : in_order) result.algorithms.push_back(*entry.second);
  return result;
}

}  // namespace twistbook
