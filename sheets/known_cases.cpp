#include "sheets/known_cases.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "puzzle/respelling.h"
#include "sheets/grid.h"

namespace twistbook {
namespace {

/// Weak names, such as the numbers of a list, may match a case or two by chance.
constexpr size_t kLeastRightIfWeak = 3;
/// A shorter sheet may well mix sets, as in Sune, Antisune and the T perm.
constexpr size_t kLeastRightToExclude = 5;

/// In capitals, with letters and numbers apart, and without leading zeros.
std::vector<std::string> name_words(std::string_view name) {
  std::string spaced;
  for (const char c : in_capitals(name.substr(0, kMaxNameBytes))) {
    if (!spaced.empty() && is_digit(c) != is_digit(spaced.back())) spaced += ' ';
    if (c != '0' || (!spaced.empty() && is_digit(spaced.back())))
      spaced += is_letter(c) || is_digit(c) ? c : ' ';
  }
  return split(spaced, " ");
}

/// Removes the words that name the set, and returns whether there were any.
bool take_set_words(const SetNames& names, std::vector<std::string>& words) {
  return std::erase_if(words, [&](const std::string& word) {
           return std::ranges::count(names.set_words, word, in_capitals) > 0;
         }) > 0;
}

}  // namespace

KnownCases::Set::Set(const Puzzle& puzzle, SetNames known)
    : names(std::move(known)), index(puzzle, names.set) {
  for (size_t which = 0; which < names.set.cases.size(); ++which) {
    const std::string& own = names.set.cases[which].name;
    std::vector<std::string> words = name_words(own);
    take_set_words(names, words);
    const std::string key = join(words, "");
    cases_by_key.emplace(key, which);
    // "G" is any of Ga to Gd, where the set has all four.
    const auto shares_letter = [&](const Case& other) {
      return other.name.size() == 2 && other.name[0] == own[0];
    };
    if (own.size() == 2 && own != key && std::ranges::count_if(names.set.cases, shares_letter) > 1)
      cases_by_key.emplace(key.substr(0, 1), which);
    for (const auto& [other, usual] : names.set.other_names) {
      if (usual == own) cases_by_key.emplace(in_capitals(other), which);
    }
  }
}

KnownCases::KnownCases(const Puzzle& puzzle) : puzzle_(puzzle) {
  // A user's own definition may share a built-in's name, but not its pieces.
  try {
    for (const std::string& name : builtin_sets(puzzle)) {
      SetNames names = load_set_names(puzzle, name);
      if (names.checks_sheets) sets_.emplace_back(puzzle, std::move(names));
    }
  } catch (const Error&) {
    sets_.clear();
  }
}

std::optional<KnownCases::Claim> KnownCases::claim_of(const Set& set, std::string_view name) const {
  // What follows in brackets is a remark, unless it is one letter, as in "G (a)".
  const size_t bracket = name.find('(');
  const bool has_remark =
      bracket != std::string_view::npos && name.find(')', bracket) != bracket + 2;
  std::vector<std::string> words = name_words(has_remark ? name.substr(0, bracket) : name);
  Claim claim;
  const bool has_set_word = take_set_words(set.names, words);
  claim.states_set = has_set_word;
  // "T 3" and "Sune left bar" are of a family, if they are of this set at all.
  for (size_t count = words.size(); count > 0 && claim.cases.empty(); --count) {
    const std::string key =
        join({words.begin(), words.begin() + static_cast<ptrdiff_t>(count)}, "");
    for (auto [entry, end] = set.cases_by_key.equal_range(key); entry != end; ++entry)
      claim.cases.push_back(entry->second);
    claim.is_weak = count < words.size() || is_digit(key.front());
    claim.is_letter = key.size() == 1 && is_letter(key.front()) && !has_set_word;
    // "ZBLL T 3" names its set, but so does "OLL 2 look".
    if (count < words.size() && !is_digit(words[count].front())) claim.states_set = false;
  }
  return claim.cases.empty() ? std::nullopt : std::optional(claim);
}

std::optional<Effect> KnownCases::held_for(const Set& set, const Effect& effect) const {
  for (const Symmetry& rotation : puzzle_.symmetries()) {
    if (!rotation.notation) continue;
    Effect held = effect.then(rotation.forward);
    if (set.names.set.before.met_by(held)) return held;
  }
  return std::nullopt;
}

std::optional<size_t> KnownCases::case_solved(const Set& set, const Effect& effect) const {
  const std::optional<Effect> held = held_for(set, effect);
  const CaseIndex::Alignment* solved = held ? set.index.solved_by(*held) : nullptr;
  return solved != nullptr ? std::optional(solved->which) : std::nullopt;
}

std::vector<KnownCases::Verdict> KnownCases::verdicts_on(std::string_view name,
                                                         const Effect& effect) const {
  std::vector<Verdict> verdicts;
  for (size_t set = 0; set < sets_.size(); ++set) {
    if (const std::optional<Claim> claim = claim_of(sets_[set], name))
      verdicts.push_back(
          {set, *claim,
           std::ranges::count(claim->cases, case_solved(sets_[set], effect).value_or(SIZE_MAX)) >
               0});
  }
  return verdicts;
}

bool KnownCases::solves_named(std::string_view name, const Moves& moves) const {
  return std::ranges::any_of(verdicts_on(name, puzzle_.effect_of(moves)), &Verdict::is_right);
}

bool KnownCases::is_case_name(std::string_view name) const {
  return std::ranges::any_of(sets_, [&](const Set& set) {
    const std::optional<Claim> claim = claim_of(set, name);
    return claim && (claim->states_set || !claim->is_weak);
  });
}

bool KnownCases::solves_any(const Moves& moves) const {
  const Effect effect = puzzle_.effect_of(moves);
  return std::ranges::any_of(sets_,
                             [&](const Set& set) { return case_solved(set, effect).has_value(); });
}

bool KnownCases::keeps_a_start(const Moves& moves) const {
  const Effect effect = puzzle_.effect_of(moves);
  return std::ranges::any_of(sets_,
                             [&](const Set& set) { return held_for(set, effect).has_value(); });
}

void KnownCases::keep_to_group(std::string_view group, std::vector<Verdict>& verdicts) const {
  for (size_t set = 0; set < sets_.size(); ++set) {
    std::vector<std::string> words = name_words(group);
    if (!take_set_words(sets_[set].names, words) || !words.empty()) continue;
    std::erase_if(verdicts,
                  [&](const Verdict& one) { return one.set != set && !one.claim.states_set; });
    for (Verdict& one : verdicts) one.claim.states_set |= !one.claim.is_weak;
  }
}

bool KnownCases::is_before(const Set& set, const SheetCell& cell) const {
  if (!count_moves(puzzle_, cell.text)) return false;
  const Effect effect = puzzle_.effect_of(parse_moves(puzzle_, cell.text));
  const PieceSet moved = puzzle_.layout().moved_by(without_net_rotation(puzzle_, effect));
  return (moved & set.names.set.before.home_pieces()).none() && !held_for(set, effect);
}

/// A letter alone names no set. "T pattern" is of the family T only where such names are nearly all
/// right, and an OLL may be called T unless the rest of the sheet is plainly of PLL.
void KnownCases::excuse_letters(size_t set, std::span<const SheetCell> cells,
                                std::vector<std::vector<Verdict>>& verdicts) const {
  const auto is_earlier = [&](const SheetCell& cell) { return is_before(sets_[set], cell); };
  const auto is_letter_of_set = [&](const Verdict& one) {
    return one.set == set && one.claim.is_letter && !one.claim.states_set;
  };
  size_t right = 0;
  size_t longer_right = 0;
  size_t longer_wrong = 0;
  bool has_wrong_letter = false;
  for (const std::vector<Verdict>& cell : verdicts) {
    for (const Verdict& one : cell) {
      right += one.set == set && one.is_right ? 1U : 0U;
      if (!is_letter_of_set(one)) continue;
      has_wrong_letter = has_wrong_letter || !one.is_right;
      if (one.claim.is_weak) ++(one.is_right ? longer_right : longer_wrong);
    }
  }
  if (!has_wrong_letter) return;
  const bool has_families = longer_right >= kLeastRightIfWeak * longer_wrong;
  const bool mixes_sets =
      right < kLeastRightToExclude || std::ranges::count_if(cells, is_earlier) > 1;
  for (size_t i = 0; i < verdicts.size(); ++i) {
    std::erase_if(verdicts[i], [&](const Verdict& one) {
      return is_letter_of_set(one) && !one.is_right &&
             ((one.claim.is_weak && !has_families) || (mixes_sets && is_earlier(cells[i])));
    });
  }
}

/// A name such as T is in several sets. Where one set explains the whole sheet, only that one
/// counts.
std::vector<bool> KnownCases::sets_in_force(const std::vector<std::vector<Verdict>>& verdicts,
                                            std::string_view title) const {
  struct Tally {
    size_t named = 0;
    size_t right = 0;
    size_t wrong_in_all = 0;
    size_t weak = 0;
  };
  std::vector<Tally> tallies(sets_.size());
  size_t named = 0;
  size_t most_right = 0;
  for (const std::vector<Verdict>& cell : verdicts) {
    named += cell.empty() ? 0U : 1U;
    for (const Verdict& verdict : cell) {
      Tally& tally = tallies[verdict.set];
      ++tally.named;
      tally.right += verdict.is_right ? 1U : 0U;
      tally.wrong_in_all += std::ranges::none_of(cell, &Verdict::is_right) ? 1U : 0U;
      tally.weak += verdict.claim.is_weak && !verdict.claim.states_set ? 1U : 0U;
      most_right = std::max(most_right, tally.right);
    }
  }
  std::vector<bool> in_force;
  std::vector<bool> explains_all;
  std::vector<bool> is_titled;
  for (size_t set = 0; set < sets_.size(); ++set) {
    const Tally& tally = tallies[set];
    std::vector<std::string> words = name_words(title);
    const bool is_weak = tally.weak == tally.named;
    const bool is_in_title = take_set_words(sets_[set].names, words);
    const bool is_mostly_right =
        is_weak ? tally.right >= kLeastRightIfWeak * std::max<size_t>(1, tally.wrong_in_all)
                : tally.right >= std::max<size_t>(1, tally.wrong_in_all);
    in_force.push_back(is_mostly_right || (is_in_title && !is_weak));
    const bool is_best = tally.right == most_right && tally.right >= kLeastRightToExclude;
    explains_all.push_back(in_force.back() && tally.named == named && (is_best || is_in_title) &&
                           5 * tally.right >= 4 * named);
    is_titled.push_back(explains_all.back() && is_in_title);
  }
  if (std::ranges::count(is_titled, true) > 0) return is_titled;
  return std::ranges::count(explains_all, true) > 0 ? explains_all : in_force;
}

std::string KnownCases::describe_miss(const Verdict& verdict, const Effect& effect) const {
  const Set& set = sets_[verdict.set];
  const CaseSet& cases = set.names.set;
  const auto called = [&](size_t which) {
    const std::string& name = cases.cases[which].name;
    return name.starts_with(cases.name) ? name : cases.name + " " + name;
  };
  std::vector<std::string> claimed;
  claimed.reserve(verdict.claim.cases.size());
  for (const size_t which : verdict.claim.cases) claimed.push_back(called(which));
  if (const std::optional<size_t> solved = case_solved(set, effect))
    return fmt::format("it solves {}, not {}", called(*solved), join(claimed, " or "));
  const PieceSet broken =
      puzzle_.layout().moved_by(without_net_rotation(puzzle_, effect)) & cases.before.home_pieces();
  return fmt::format("it does not solve {}{}", join(claimed, " or "),
                     broken.any() ? ": it moves " + puzzle_.layout().format_pieces(broken) : "");
}

void KnownCases::check(std::span<SheetCell> cells, std::string_view title, SheetFile& file) const {
  const auto effect_of = [&](const SheetCell& cell) {
    return puzzle_.effect_of(parse_moves(puzzle_, cell.text));
  };
  std::vector<std::vector<Verdict>> verdicts;
  for (const SheetCell& cell : cells) {
    const std::string& name = cell.checked_name();
    const bool is_named =
        std::ranges::any_of(sets_, [&](const Set& set) { return claim_of(set, name).has_value(); });
    const bool is_open = is_named && cell.cycles.empty() && cell.problem.empty() &&
                         count_moves(puzzle_, cell.text) > 0;
    verdicts.push_back(is_open ? verdicts_on(name, effect_of(cell)) : std::vector<Verdict>());
    if (is_open) keep_to_group(cell.group, verdicts.back());
  }
  std::vector<size_t> in_title;
  for (size_t set = 0; set < sets_.size(); ++set) {
    std::vector<std::string> words = name_words(title);
    if (take_set_words(sets_[set].names, words)) in_title.push_back(set);
  }
  for (size_t set = 0; set < sets_.size(); ++set) {
    if (in_title != std::vector{set}) excuse_letters(set, cells, verdicts);
  }
  const std::vector<bool> in_force = sets_in_force(verdicts, title);
  std::map<std::string, size_t> checked;
  for (size_t i = 0; i < cells.size(); ++i) {
    std::erase_if(verdicts[i],
                  [&](const Verdict& one) { return !in_force[one.set] && !one.claim.states_set; });
    if (verdicts[i].empty()) continue;
    const Verdict& best = *std::ranges::max_element(verdicts[i], {}, [&](const Verdict& one) {
      const CaseSet& set = sets_[one.set].names.set;
      return std::tuple(one.is_right, set.before.home_pieces().count(), set.cases.size());
    });
    ++checked[sets_[best.set].names.set.name];
    if (!best.is_right) cells[i].problem = describe_miss(best, effect_of(cells[i]));
  }
  for (const auto& [set, count] : checked)
    file.decide(fmt::format("{} checked against the names of {}", count, set));
}

}  // namespace twistbook
