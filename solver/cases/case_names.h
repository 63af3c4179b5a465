// The names by which cubers know cases, as "PLL T" and "superflip": to a case, and from one.
#pragma once

#include <deque>
#include <mutex>

#include "solver/cases/named_sets.h"

namespace twistbook {

/// A set is listed only once something may be of it. Safe to share among threads.
class CaseNames {
 public:
  explicit CaseNames(const Puzzle& puzzle);

  // Each of these is empty where no built-in set has the case.
  /// From any side, and with any free turns and closing rotation.
  /// With `within`, only the set of that name counts, such as "CMLL".
  std::string solved_by(const Effect& process, std::string_view within = "") const;
  /// Gives each case its name in the first set that has them all, and returns whether any has.
  bool name_all(std::vector<Case>& cases) const;
  /// By where these pieces lie, as a pair's case is named whatever the other slots hold.
  std::string of_pieces(const Effect& state, const PieceSet& pieces) const;

  /// The built-in set, family or case that is typed as in "pll", "pll/T", "T perm" or "Sune".
  /// It has no cases if only the set is known. Unless it is absent, `free` replaces the set's own.
  std::optional<CaseSet> called(const std::string& typed,
                                const std::optional<std::string>& free) const;

 private:
  /// A set's cases, with their names in full.
  struct Listing {
    Listing(const Puzzle& puzzle, const std::string& file, const SetNames& known,
            const std::optional<std::string>& free);

    CaseSet set;
    CaseIndex index;
    std::vector<std::string> names;
  };
  struct Set {
    Set(const Puzzle& puzzle, const std::string& name);

    std::string file;
    SetNames known;
    std::vector<const Symmetry*> sides;  ///< the rotations that leave its free layer where it is
    mutable std::once_flag is_listed;
    mutable std::unique_ptr<const Listing> listing;
  };

  const Listing& listing_of(const Set& set) const;
  std::optional<CaseSet> case_in(const Set& set, std::string_view name, bool takes_family,
                                 const std::optional<std::string>& free) const;

  const Puzzle& puzzle_;
  std::deque<Set> sets_;
  std::vector<const Set*> naming_;  ///< in their order
};

}  // namespace twistbook
