#include "solver/cases/named_sets.h"

#include <algorithm>

#include "base/data_file.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/move_list.h"

namespace twistbook {
namespace {

PieceSet pieces_at(const Layout& layout, const TomlTable& table, std::string_view key) {
  PieceSet pieces;
  if (table.has(key)) table.at(key, [&] { pieces = layout.parse_pieces(table.text(key)); });
  return pieces;
}

/// With no cases yet.
CaseSet read_goals(const Puzzle& puzzle, const TomlTable& root,
                   const std::optional<std::string>& free) {
  root.allow_only({"name", "also_called", "keep", "keep_oriented", "ignore", "orient", "free",
                   "named_by_orientation", "names_from", "names", "other_names", "families_from",
                   "starts", "moves", "checks_sheets", "change", "alike", "listed",
                   "naming_order"});
  const Layout& layout = puzzle.layout();
  const PieceSet ignored = pieces_at(layout, root, "ignore");
  const PieceSet kept_oriented = pieces_at(layout, root, "keep_oriented");
  const std::string moves = root.text_or("moves", "");
  PieceSet frame = puzzle.spec().frame & ~ignored;
  if (!moves.empty()) root.at("moves", [&] { frame &= ~parse_move_set(puzzle, moves).touched(); });
  PieceSet kept = pieces_at(layout, root, "keep") | frame;
  if (root.has("change")) {
    root.forbid_with("change", {"keep"}, "all other pieces are kept");
    kept = layout.all_pieces() & ~pieces_at(layout, root, "change");
  }
  const PieceSet oriented = pieces_at(layout, root, "orient");
  if (((kept | kept_oriented) & ignored).any())
    root.reject_at("ignore", "a piece cannot both stay and be ignored");
  if ((kept & oriented).any()) root.reject_at("orient", "a piece that stays is more than oriented");
  CaseSet set{root.text("name"), Goal(layout).with_oriented(kept_oriented).with_home(kept),
              goal_with_exceptions(layout, ignored, oriented)};
  set.ignored = ignored;
  set.oriented = oriented;
  if (root.flag("alike")) take_like_pieces_alike(set);
  if (free) set.free = FreeTurns(puzzle, *free);
  if (!free) root.at("free", [&] { set.free = FreeTurns(puzzle, root.text_or("free", "")); });
  set.moves = moves;
  if (const std::optional<TomlTable> others = root.table("other_names")) {
    for (const std::string& other : others->keys()) set.other_names[other] = others->text(other);
  }
  return set;
}

/// A case for each entry of the file's names.
CaseSet read_names(const Puzzle& puzzle, const TomlTable& root, const CaseSet& set) {
  const PieceSet telling = pieces_at(puzzle.layout(), root, "named_by_orientation");
  CaseSet named{set.name, set.before,
                telling.any() ? Goal(puzzle.layout()).with_oriented(telling) : set.after, set.free};
  named.moves = set.moves;
  named.other_names = set.other_names;
  if (const std::optional<TomlTable> names = root.table("names")) {
    for (const std::string& name : names->keys())
      names->at(name, [&] {
        named.cases.push_back({name, parse_cycles(puzzle.layout(), names->text(name))});
      });
  }
  return named;
}

/// Gives the cases that are also in another set that set's names, as in "PLL Aa".
void borrow_names(const Puzzle& puzzle, const CaseSet& other, CaseSet& set) {
  const CaseIndex index(puzzle, other);
  std::vector<std::pair<size_t, Case>> borrowed;
  std::erase_if(set.cases, [&](const Case& one) {
    const CaseIndex::Alignment* like = index.solved_by(one.state.inverse());
    if (like != nullptr)
      borrowed.push_back(
          {like->which, {other.name + " " + other.cases[like->which].name, one.state}});
    return like != nullptr;
  });
  std::ranges::stable_sort(borrowed, std::greater(), [](const auto& entry) { return entry.first; });
  for (const auto& entry : borrowed) set.cases.insert(set.cases.begin(), entry.second);
}

/// Names each case after the one of `named` that it looks like, and turns it to match. Cases that
/// share a name are numbered, and all are put in that order.
void name_cases(const Puzzle& puzzle, const CaseSet& named, CaseSet& set) {
  const CaseIndex index(puzzle, named);
  std::vector<std::vector<Case>> families(named.cases.size() + 1);
  for (const Case& one : set.cases) {
    const CaseIndex::Alignment* like = index.solved_by(one.state.inverse());
    if (like == nullptr) {
      families.back().push_back(one);
    } else {
      const Effect turned = puzzle.effect_of(like->last)
                                .inverse()
                                .then(one.state)
                                .then(puzzle.effect_of(like->first).inverse());
      families[like->which].push_back({named.cases[like->which].name, turned});
    }
  }
  set.cases.clear();
  for (const std::vector<Case>& family : families) {
    for (size_t i = 0; i < family.size(); ++i) {
      set.cases.push_back(family[i]);
      if (family.size() > 1 && &family != &families.back())
        set.cases.back().name += fmt::format(" {}", i + 1);
    }
  }
}

/// The set's own names, or those of another with this set's name in place of that one's.
CaseSet read_families(const Puzzle& puzzle, const TomlTable& root, const CaseSet& set) {
  if (!root.has("families_from")) return read_names(puzzle, root, set);
  root.forbid_with("families_from", {"names", "named_by_orientation"}, "it gives the names");
  std::optional<CaseSet> named;
  root.at("families_from", [&] { named = load_set_names(puzzle, root.text("families_from")).set; });
  CaseSet families = named.value_or(set);
  for (Case& one : families.cases) {
    if (one.name.starts_with(families.name + " "))
      one.name.replace(0, families.name.size(), set.name);
  }
  // As "OLL 0" is said of a last layer that needs no orienting.
  if (std::ranges::none_of(families.cases,
                           [&](const Case& one) { return families.after.met_by(one.state); }))
    families.cases.insert(families.cases.begin(), {set.name + " 0", puzzle.identity()});
  families.free = set.free;
  return families;
}

/// The cases from each of the file's starts, under that start's name.
void list_from_starts(const Puzzle& puzzle, const TomlTable& starts, const CaseSet& families,
                      CaseSet& set) {
  const CaseSet goals = set;
  PieceSet kept = set.before.home_pieces();
  for (const std::string& name : starts.keys()) {
    CaseSet part = goals;
    part.name = name;
    starts.at(name, [&] {
      const Effect start = parse_cycles(puzzle.layout(), starts.text(name));
      list_cases(puzzle, part, start);
      CaseSet named = families;
      named.after = named.after.ignoring(puzzle.layout().moved_by(start));
      name_cases(puzzle, named, part);
    });
    if (set.cases.size() + part.cases.size() > kMostCasesInSet)
      starts.reject_at(name, fmt::format("that makes more than {} cases", kMostCasesInSet));
    for (Case& one : part.cases) {
      if (!one.name.starts_with(name + " ")) one.name = name + " " + one.name;
      set.cases.push_back(one);
    }
    kept &= part.before.home_pieces();
  }
  set.before = Goal(puzzle.layout()).with_home(kept);
}

}  // namespace

std::vector<std::string> builtin_sets(const Puzzle& puzzle) {
  return builtin_names("sets/" + puzzle.name());
}

CaseSet load_set(const Puzzle& puzzle, const std::string& name_or_file,
                 const std::optional<std::string>& free) {
  std::string name = name_or_file;
  for (const std::string& builtin : builtin_sets(puzzle))
    name = in_capitals(builtin) == in_capitals(name) ? builtin : name;
  // The built-in ones are in the usual notation.
  const bool is_builtin = std::ranges::count(builtin_sets(puzzle), name) > 0;
  return parse_set(is_builtin ? puzzle.usual() : puzzle,
                   find_data_file("sets/" + puzzle.name(), name, "set"), free);
}

CaseSet parse_set(const Puzzle& puzzle, const DataFile& file,
                  const std::optional<std::string>& free) {
  const TomlTable root = TomlTable::parse(file);
  CaseSet set = read_goals(puzzle, root, free);
  const CaseSet families = read_families(puzzle, root, set);
  if (root.flag("listed")) {
    root.forbid_with("listed", {"starts", "named_by_orientation", "families_from"},
                     "each name is then one case");
    set.cases = families.cases;
  } else if (const std::optional<TomlTable> starts = root.table("starts")) {
    list_from_starts(puzzle, *starts, families, set);
  } else {
    list_cases(puzzle, set);
    if (!families.cases.empty()) name_cases(puzzle, families, set);
  }
  if (root.has("names_from")) {
    root.at("names_from", [&] {
      borrow_names(puzzle, load_set_names(puzzle, root.text("names_from")).set, set);
    });
  }
  return set;
}

SetNames load_set_names(const Puzzle& puzzle, const std::string& name) {
  const TomlTable root = TomlTable::parse(find_data_file("sets/" + puzzle.name(), name, "set"));
  const Puzzle& usual = puzzle.usual();
  SetNames names{read_names(usual, root, read_goals(usual, root, {})),
                 split(root.text("name") + " " + root.text_or("also_called", ""), " "),
                 !root.has("checks_sheets") || root.flag("checks_sheets"),
                 root.number_or("naming_order", 0, 1, 100), root.flag("listed")};
  if (const std::optional<TomlTable> starts = root.table("starts")) {
    for (const std::string& start : starts->keys())
      names.set.before = names.set.before.ignoring(
          usual.layout().moved_by(parse_cycles(usual.layout(), starts->text(start))));
  }
  return names;
}

void keep_named(CaseSet& set, std::string_view name) {
  std::string wanted = in_capitals(trim(name));
  for (const auto& [other, usual] : set.other_names) {
    if (in_capitals(other) == wanted) wanted = in_capitals(usual);
  }
  const std::string in_full = in_capitals(set.name) + " " + wanted;
  const std::array<std::function<bool(const std::string&)>, 3> tests = {
      [&](const std::string& own) { return own == wanted || own == in_full; },
      [&](const std::string& own) {
        return own.starts_with(wanted + " ") || own.starts_with(in_full + " ") ||
               own.ends_with(" (" + wanted + ")");
      },
      // G is Ga to Gd.
      [&](const std::string& own) { return own.size() == 2 && own.substr(0, 1) == wanted; }};
  std::vector<Case> kept;
  for (size_t test = 0; test < tests.size() && kept.empty(); ++test) {
    std::ranges::copy_if(set.cases, std::back_inserter(kept),
                         [&](const Case& one) { return tests.at(test)(in_capitals(one.name)); });
  }
  set.cases = std::move(kept);
}

}  // namespace twistbook
