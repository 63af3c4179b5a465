// Tells whether an algorithm solves the case that its name claims.
#pragma once

#include <deque>

#include "sheets/sheet.h"
#include "solver/cases/named_sets.h"

namespace twistbook {

/// The names that cubers give to the cases of the built-in sets, as in "T perm" and "OLL 27".
class KnownCases {
 public:
  explicit KnownCases(const Puzzle& puzzle);

  /// Whether the moves solve a case that has this name in any set.
  bool solves_named(std::string_view name, const Moves& moves) const;
  /// Whether some set has a case or a family of just this name, which is no bare number.
  bool is_case_name(std::string_view name) const;
  /// Whether they solve any named case.
  bool solves_any(const Moves& moves) const;
  /// Whether they leave in place what some set has solved already.
  bool keeps_a_start(const Moves& moves) const;
  /// Decides which sets one sheet is of, and marks each cell that does not solve the case that it
  /// names. `title` is the name of the file or tab.
  void check(std::span<SheetCell> cells, std::string_view title, SheetFile& file) const;

 private:
  struct Set {
    Set(const Puzzle& puzzle, SetNames known);

    SetNames names;
    CaseIndex index;
    std::multimap<std::string, size_t> cases_by_key;
  };
  /// What a name says, if it is taken for one of a set's.
  struct Claim {
    std::vector<size_t> cases;  ///< any of these would do
    bool states_set = false;
    bool is_weak = false;    ///< a bare number, or only the start of a longer name
    bool is_letter = false;  ///< one letter, with no word for the set, as in "T" and "T pattern"
  };
  /// How a cell fares in a set that has its name.
  struct Verdict {
    size_t set;
    Claim claim;
    bool is_right;
  };

  std::optional<Claim> claim_of(const Set& set, std::string_view name) const;
  /// The effect, with the closing rotation that keeps what the set starts from; nothing if none
  /// does.
  std::optional<Effect> held_for(const Set& set, const Effect& effect) const;
  std::optional<size_t> case_solved(const Set& set, const Effect& effect) const;
  std::vector<Verdict> verdicts_on(std::string_view name, const Effect& effect) const;
  /// Where the cell is listed under a set's name, it is held to no other set's names.
  void keep_to_group(std::string_view group, std::vector<Verdict>& verdicts) const;
  /// Whether the cell keeps the pieces that a set does, but is of an earlier step, as an OLL is
  /// to PLL.
  bool is_before(const Set& set, const SheetCell& cell) const;
  void excuse_letters(size_t set, std::span<const SheetCell> cells,
                      std::vector<std::vector<Verdict>>& verdicts) const;
  std::vector<bool> sets_in_force(const std::vector<std::vector<Verdict>>& verdicts,
                                  std::string_view title) const;
  std::string describe_miss(const Verdict& verdict, const Effect& effect) const;

  const Puzzle& puzzle_;
  std::deque<Set> sets_;
};

}  // namespace twistbook
