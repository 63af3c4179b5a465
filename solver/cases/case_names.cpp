#include "solver/cases/case_names.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "puzzle/respelling.h"
#include "solver/cases/standard_sheets.h"

namespace twistbook {
namespace {

constexpr std::string_view kBetweenWords = " /-_";

std::vector<const Symmetry*> sides_round(const Puzzle& puzzle, const FreeTurns& free) {
  std::vector<const Symmetry*> sides;
  for (const Symmetry& side : puzzle.symmetries()) {
    const auto stays = [&](MoveId turn) { return side.turn_image[turn] == turn; };
    if (side.notation && std::ranges::all_of(free.moves(), stays)) sides.push_back(&side);
  }
  return sides;
}

/// The process, with each rotation after it that may put the puzzle back as it was held.
std::vector<Effect> upright_forms(const Puzzle& puzzle, const Effect& process) {
  if (puzzle.spec().frame_is_centres) return {process, without_net_rotation(puzzle, process)};
  std::vector<Effect> forms;
  for (const Symmetry& closing : puzzle.symmetries()) {
    if (closing.notation) forms.push_back(process.then(closing.forward));
  }
  return forms;
}

/// What is left of a name without a word for its set, at its start or its end.
std::optional<std::string> without_word(const std::string& name, const std::string& word) {
  if (!name.starts_with(word) && !name.ends_with(word)) return std::nullopt;
  const std::string rest =
      name.substr(name.starts_with(word) ? word.size() : 0, name.size() - word.size());
  const size_t first = rest.find_first_not_of(kBetweenWords);
  if (first == std::string::npos) return "";
  return rest.substr(first, rest.find_last_not_of(kBetweenWords) + 1 - first);
}

}  // namespace

CaseNames::Listing::Listing(const Puzzle& puzzle, const std::string& file, const SetNames& known,
                            const std::optional<std::string>& free)
    : set(load_set(puzzle, file, free)), index(puzzle, set) {
  for (const Case& one : set.cases)
    names.push_back(known.is_listed || one.name.starts_with(set.name)
                        ? one.name
                        : fmt::format("{} {}", set.name, one.name));
  // A standard sheet has the names that tutorials use, where the set only numbers a family.
  if (std::ranges::count(standard_sheets(puzzle), file) == 0) return;
  for (const Algorithm& algorithm : load_standard_sheet(puzzle, file).usual) {
    const Effect effect = without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves));
    if (const CaseIndex::Alignment* solved = index.solved_by(effect))
      names[solved->which] = algorithm.name;
  }
}

CaseNames::Set::Set(const Puzzle& puzzle, const std::string& name)
    : file(name), known(load_set_names(puzzle, name)), sides(sides_round(puzzle, known.set.free)) {}

CaseNames::CaseNames(const Puzzle& puzzle) : puzzle_(puzzle.usual()) {
  // A user's own definition may share a built-in's name, but not its pieces.
  try {
    for (const std::string& file : builtin_sets(puzzle_)) sets_.emplace_back(puzzle_, file);
  } catch (const Error&) {
    sets_.clear();
  }
  for (const Set& set : sets_) {
    if (set.known.naming_order > 0) naming_.push_back(&set);
  }
  std::ranges::sort(naming_, {}, [](const Set* set) { return set->known.naming_order; });
}

const CaseNames::Listing& CaseNames::listing_of(const Set& set) const {
  std::call_once(set.is_listed, [&] {
    set.listing = std::make_unique<const Listing>(puzzle_, set.file, set.known, std::nullopt);
  });
  return *set.listing;
}

std::string CaseNames::solved_by(const Effect& process, std::string_view within) const {
  const std::vector<Effect> forms = upright_forms(puzzle_, process);
  for (const Set* set : naming_) {
    if (!within.empty() && in_capitals(within) != in_capitals(set->known.set.name)) continue;
    for (const Symmetry* side : set->sides) {
      for (const Effect& form : forms) {
        const Effect seen = side->image(form);
        if (!set->known.set.before.met_by(seen)) continue;
        const Listing& listing = listing_of(*set);
        if (const CaseIndex::Alignment* solved = listing.index.solved_by(seen))
          return listing.names[solved->which];
      }
    }
  }
  return "";
}

bool CaseNames::name_all(std::vector<Case>& cases) const {
  for (const Set* set : naming_) {
    std::vector<Case> named;
    std::set<std::string> taken = {""};
    for (const Case& one : cases) {
      named.push_back({solved_by(one.state.inverse(), set->known.set.name), one.state});
      if (!taken.insert(named.back().name).second) break;
    }
    if (taken.size() <= cases.size()) continue;
    cases = std::move(named);
    return true;
  }
  return false;
}

std::string CaseNames::of_pieces(const Effect& state, const PieceSet& pieces) const {
  const Layout& layout = puzzle_.layout();
  for (const Set* set : naming_) {
    const CaseSet& goals = set->known.set;
    const PieceSet own = goals.after.home_pieces() & ~goals.before.home_pieces();
    const Goal goal = Goal(layout).with_home(own);
    for (const Symmetry* side : set->sides) {
      if (layout.carry(pieces, side->forward) != own) continue;
      const Key wanted = goal.case_of(side->image(state));
      const Listing& listing = listing_of(*set);
      for (const CaseIndex::Alignment& alignment : listing.index.alignments()) {
        if (goal.case_of(alignment.state) == wanted) return listing.names[alignment.which];
      }
    }
  }
  return "";
}

/// `name` is in capitals.
std::optional<CaseSet> CaseNames::case_in(const Set& set, std::string_view name, bool takes_family,
                                          const std::optional<std::string>& free) const {
  // A pattern or a parity is wanted just where it is named, with no turn round it.
  const Listing listing(puzzle_, set.file, set.known,
                        set.known.is_listed ? free.value_or("") : free);
  CaseSet found = listing.set;
  if (name.empty()) return found;
  const auto in_full = std::ranges::find_if(listing.names, [&](const std::string& own) {
    return in_capitals(own) == name ||
           without_word(in_capitals(own), in_capitals(found.name)) == name;
  });
  keep_named(found, name);
  if (found.cases.empty() && in_full != listing.names.end())
    found.cases = {listing.set.cases[static_cast<size_t>(in_full - listing.names.begin())]};
  if (found.cases.empty() || (found.cases.size() > 1 && !takes_family)) return std::nullopt;
  return found;
}

std::optional<CaseSet> CaseNames::called(const std::string& typed,
                                         const std::optional<std::string>& free) const {
  const std::string name = in_capitals(trim(typed));
  const std::vector<std::string> words = split(name, " /");
  std::optional<CaseSet> only_set;
  for (const Set& set : sets_) {
    for (const std::string& word : set.known.set_words) {
      if (std::ranges::count(words, in_capitals(word)) > 0) only_set = set.known.set;
      const std::optional<std::string> rest = without_word(name, in_capitals(word));
      if (auto found = rest ? case_in(set, *rest, true, free) : std::nullopt) return found;
    }
  }
  for (const Set* set : naming_) {
    if (auto found = name.empty() ? std::nullopt : case_in(*set, name, false, free)) return found;
  }
  if (only_set) only_set->cases.clear();
  return only_set;
}

}  // namespace twistbook
