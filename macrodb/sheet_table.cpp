#include "macrodb/sheet_table.h"

#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "puzzle/respelling.h"

namespace twistbook {
namespace {

std::string select_algorithms(std::string_view rest) {
  return fmt::format("SELECT sheet, name, spelling, effect, seal FROM algorithm {}", rest);
}

}  // namespace

Key SheetTable::key_of(const Effect& effect) const {
  return to_key(without_net_rotation(processes_.puzzle(), effect).hash());
}

Key SheetTable::seal_of(const Algorithm& algorithm) const {
  const auto puzzle = static_cast<uint64_t>(processes_.puzzle().fingerprint());
  return to_key(
      hash_text(algorithm.spelling, hash_text(algorithm.name, hash_text(algorithm.sheet, puzzle))));
}

std::optional<Algorithm> SheetTable::replay(const Query& row) const {
  Algorithm algorithm{std::string(row.text(0)), std::string(row.text(1)), std::string(row.text(2))};
  if (seal_of(algorithm) != row.integer(4)) return std::nullopt;
  algorithm.moves = parse_stored_moves(processes_.puzzle(), algorithm.spelling);
  if (key_of(processes_.puzzle().effect_of(algorithm.moves)) != row.integer(3)) return std::nullopt;
  return algorithm;
}

std::vector<Algorithm> SheetTable::read_all(Query& row) {
  std::vector<Algorithm> found;
  while (row.next()) {
    std::optional<Algorithm> algorithm = replay(row);
    if (!algorithm) database().report_damage("an algorithm of a sheet has changed");
    found.push_back(std::move(*algorithm));
  }
  return found;
}

bool SheetTable::has_any() {
  return database().integer("SELECT 1 FROM algorithm WHERE puzzle = ? LIMIT 1",
                            processes_.puzzle_id()) != 0;
}

std::map<std::string, uint64_t> SheetTable::sheets() {
  std::map<std::string, uint64_t> counts;
  Query row(database(), "SELECT sheet, count(*) FROM algorithm WHERE puzzle = ? GROUP BY sheet",
            processes_.puzzle_id());
  while (row.next()) counts.emplace(row.text(0), row.count(1));
  return counts;
}

std::vector<Algorithm> SheetTable::algorithms(const std::string& sheet) {
  Query row(database(), select_algorithms("WHERE puzzle = ? AND sheet = ? ORDER BY position"),
            processes_.puzzle_id(), sheet);
  return read_all(row);
}

std::vector<Algorithm> SheetTable::performing(const Effect& effect) {
  Query row(database(),
            select_algorithms("INDEXED BY algorithm_by_effect WHERE puzzle = ? AND effect = ? "
                              "ORDER BY sheet, position"),
            processes_.puzzle_id(), key_of(effect));
  std::vector<Algorithm> found = read_all(row);
  const Puzzle& puzzle = processes_.puzzle();
  std::erase_if(found, [&](const Algorithm& algorithm) {
    return without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves)) !=
           without_net_rotation(puzzle, effect);
  });
  return found;
}

uint64_t SheetTable::check(const std::function<void(const std::string&)>& report_fault) {
  uint64_t count = 0;
  for (Query row(database(), select_algorithms("WHERE puzzle = ?"), processes_.puzzle_id());
       row.next(); ++count) {
    if (!replay(row)) report_fault("an algorithm of a sheet does not replay as its row says");
  }
  return count;
}

uint64_t SheetTable::add(const std::vector<Algorithm>& algorithms) {
  if (algorithms.empty()) return 0;
  const Puzzle& puzzle = processes_.puzzle();
  const Respeller respeller(puzzle);
  std::vector<Word> words;
  for (const Algorithm& algorithm : algorithms) {
    for (const auto& form : {respeller.without_rotations(algorithm.moves),
                             respeller.in_default_moves(algorithm.moves)}) {
      if (form && !form->turns.empty() && form->turns.size() <= Word::kCapacity)
        words.push_back(
            canonical_image(puzzle, Word::of(form->turns), puzzle.symmetries().front(), false));
    }
  }
  uint64_t added = 0;
  processes_.library().write([&] {
    processes_.add_words(words);
    const int64_t id = processes_.library().add_puzzle(puzzle);
    std::map<std::string, uint64_t> sizes = sheets();
    Query insert(database(), "INSERT OR IGNORE INTO algorithm VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (Algorithm algorithm : algorithms) {
      algorithm.spelling = spelling_to_store(puzzle, algorithm.spelling, algorithm.moves);
      uint64_t& size = sizes[algorithm.sheet];
      insert.bind(id, algorithm.sheet, algorithm.name, algorithm.spelling, size,
                  key_of(puzzle.effect_of(algorithm.moves)), seal_of(algorithm));
      const auto rows = static_cast<uint64_t>(insert.run());
      size += rows;
      added += rows;
    }
  });
  return added;
}

void SheetTable::remove(const std::string& sheet) {
  processes_.library().write([&] {
    database().run("DELETE FROM algorithm WHERE puzzle = ? AND sheet = ?", processes_.puzzle_id(),
                   sheet);
  });
}

}  // namespace twistbook
