#include "solver/sets/named_sets.h"

#include <algorithm>

#include "base/data_file.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"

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
                   "named_by_orientation", "names_from", "names", "other_names"});
  const Layout& layout = puzzle.layout();
  const PieceSet ignored = pieces_at(layout, root, "ignore");
  const PieceSet kept_oriented = pieces_at(layout, root, "keep_oriented");
  const PieceSet kept = pieces_at(layout, root, "keep") | (puzzle.spec().frame & ~ignored);
  if (((kept | kept_oriented) & ignored).any())
    root.reject_at("ignore", "a piece cannot both stay and be ignored");
  if ((kept & pieces_at(layout, root, "orient")).any())
    root.reject_at("orient", "a piece that stays is more than oriented");
  CaseSet set{root.text("name"), Goal(layout).with_oriented(kept_oriented).with_home(kept),
              goal_with_exceptions(layout, ignored, pieces_at(layout, root, "orient"))};
  if (free) set.free = FreeTurns(puzzle, *free);
  if (!free) root.at("free", [&] { set.free = FreeTurns(puzzle, root.text_or("free", "")); });
  return set;
}

/// A case for each entry of the file's names.
CaseSet read_names(const Puzzle& puzzle, const TomlTable& root, const CaseSet& set) {
  const PieceSet telling = pieces_at(puzzle.layout(), root, "named_by_orientation");
  CaseSet named{set.name, set.before,
                telling.any() ? Goal(puzzle.layout()).with_oriented(telling) : set.after, set.free};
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

}  // namespace

std::vector<std::string> builtin_sets(const Puzzle& puzzle) {
  return builtin_names("sets/" + puzzle.name());
}

CaseSet load_set(const Puzzle& puzzle, const std::string& name_or_file,
                 const std::optional<std::string>& free) {
  std::string name = name_or_file;
  for (const std::string& builtin : builtin_sets(puzzle))
    name = in_capitals(builtin) == in_capitals(name) ? builtin : name;
  return parse_set(puzzle, find_data_file("sets/" + puzzle.name(), name, "set"), free);
}

CaseSet parse_set(const Puzzle& puzzle, const DataFile& file,
                  const std::optional<std::string>& free) {
  const TomlTable root = TomlTable::parse(file);
  CaseSet set = read_goals(puzzle, root, free);
  list_cases(puzzle, set);
  if (root.has("names")) name_cases(puzzle, read_names(puzzle, root, set), set);
  if (root.has("names_from")) {
    root.at("names_from", [&] {
      borrow_names(puzzle, load_set_names(puzzle, root.text("names_from")).set, set);
    });
  }
  return set;
}

SetNames load_set_names(const Puzzle& puzzle, const std::string& name) {
  const TomlTable root = TomlTable::parse(find_data_file("sets/" + puzzle.name(), name, "set"));
  SetNames names{read_names(puzzle, root, read_goals(puzzle, root, {})),
                 split(root.text("name") + " " + root.text_or("also_called", ""), " "),
                 {}};
  if (const std::optional<TomlTable> others = root.table("other_names")) {
    for (const std::string& other : others->keys()) names.other_names[other] = others->text(other);
  }
  return names;
}

CaseSet three_cycles(const Puzzle& puzzle, size_t orbit, const LetterScheme* letters) {
  const Layout& layout = puzzle.layout();
  const PieceSet moving = layout.parse_pieces(layout.orbits()[orbit]);
  CaseSet set{"3-cycles", Goal(layout).with_home(layout.all_pieces() & ~moving),
              Goal(layout).with_home(layout.all_pieces())};
  std::vector<size_t> stickers;
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (moving[layout.piece_of(sticker)]) stickers.push_back(sticker);
  }
  for (const size_t buffer : stickers) {
    if (letters != nullptr ? buffer != letters->buffer() : layout.twist_of(buffer) != 0) continue;
    // With no buffer given, each cycle starts at its first piece.
    const auto is_target = [&](size_t sticker) {
      return letters != nullptr ? layout.piece_of(sticker) != layout.piece_of(buffer)
                                : layout.piece_of(sticker) > layout.piece_of(buffer);
    };
    for (const size_t first : stickers) {
      for (const size_t second : stickers) {
        if (!is_target(first) || !is_target(second) ||
            layout.piece_of(first) == layout.piece_of(second))
          continue;
        if (set.cases.size() == kMostCasesInSet)
          reject("there are more than {} such cycles: give ‹buffer›", kMostCasesInSet);
        const Effect cycle = shoot_to(layout, buffer, std::array{first, second});
        std::string name = fmt::format("{}-{}-{}", layout.sticker_name(buffer),
                                       layout.sticker_name(first), layout.sticker_name(second));
        if (letters != nullptr && letters->has_letters())
          name += fmt::format(" ({})", letters->format(cycle));
        set.cases.push_back({name, cycle.inverse()});
      }
    }
  }
  return set;
}

std::vector<size_t> orbits_of_cycles(const Puzzle& puzzle, std::string_view name) {
  const Layout& layout = puzzle.layout();
  std::vector<size_t> orbits;
  for (size_t orbit = 0; orbit < layout.orbits().size(); ++orbit) {
    std::string stem = layout.orbits()[orbit];
    if (puzzle.spec().frame_is_centres && contains(puzzle.spec().frame, layout.parse_pieces(stem)))
      continue;
    if (stem.ends_with('s')) stem.pop_back();
    if (name == "3-cycles" || name == stem + "-3-cycles") orbits.push_back(orbit);
  }
  return orbits;
}

}  // namespace twistbook
