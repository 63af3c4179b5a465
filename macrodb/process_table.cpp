#include "macrodb/process_table.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// Whether a string may count as little as half of its shelf's length.
bool has_cheap_slices(const MoveSet& moves) {
  return std::ranges::any_of(moves.moves(), [&](MoveId move) {
    return moves.length_of(move) < moves.puzzle().length_of({&move, 1}, Metric::htm);
  });
}

}  // namespace

void keep_best(std::vector<Word>& words, const MoveSet& moves, size_t limit) {
  // Words sort by their size, which is their length unless some move counts twice.
  std::sort(words.begin(), words.end());
  if (moves.longest_move() > 1)
    std::ranges::stable_sort(words, {}, [&](const Word& word) { return moves.length_of(word); });
  words.erase(std::unique(words.begin(), words.end()), words.end());
  words.resize(std::min(words.size(), limit));
}

ProcessTable::Cursor::Cursor(ProcessTable& table, int shortest, int longest)
    : table_(table), puzzle_(table.puzzle_id()) {
  for (const auto& shelf : table.shelves()) {
    if (shelf.first >= shortest && shelf.first <= longest)
      next_by_length_.emplace_back(shelf.first, -1);
  }
}

std::optional<int> ProcessTable::Cursor::find(Key effect) {
  for (auto& [length, next] : next_by_length_) {
    if (next < effect) {
      Query row(
          table_.library_.database(),
          "SELECT effect FROM process WHERE puzzle = ? AND length = ? AND effect >= ? LIMIT 1",
          puzzle_, length, effect);
      next = row.next() ? row.integer(0) : INT64_MAX;
    }
    if (next == effect) return length;
  }
  return std::nullopt;
}

std::shared_ptr<const ProcessTable::Snapshot> ProcessTable::take_snapshot(uint64_t most_rows) {
  const auto snapshot = std::make_shared<Snapshot>();
  library_.database().transaction([&] {
    *snapshot = {puzzle_id(), shelves(), {}};
    for (const auto& [length, rows] : snapshot->sizes) {
      if (rows > most_rows) continue;
      Snapshot::Shelf& shelf = snapshot->held[length];
      Query row(library_.database(),
                "SELECT effect, moves FROM process WHERE puzzle = ? AND length = ?",
                snapshot->puzzle, length);
      while (row.next()) {
        shelf.effects.push_back(row.integer(0));
        shelf.words.push_back(read(row.text(1)));
        if (codec_.group().classify(puzzle().effect_of(shelf.words.back())).key() !=
            shelf.effects.back())
          library_.database().report_damage("a stored string is filed under another effect");
      }
      checker_.check_shelf(library_.database(), snapshot->puzzle, length);
    }
  });
  return snapshot;
}

const ProcessTable::Snapshot::Shelf* ProcessTable::held(int length) const {
  if (!snapshot_) return nullptr;
  const auto shelf = snapshot_->held.find(length);
  return shelf != snapshot_->held.end() ? &shelf->second : nullptr;
}

std::map<int, uint64_t> ProcessTable::shelves() {
  if (snapshot_) return snapshot_->sizes;
  std::map<int, uint64_t> result;
  for (Query row(library_.database(), "SELECT length, processes FROM shelf WHERE puzzle = ?",
                 puzzle_id());
       row.next();) {
    result[row.small(0)] = row.count(1);
  }
  return result;
}

Word ProcessTable::read(std::string_view moves) {
  const std::optional<Word> word = codec_.read(moves);
  if (!word) library_.database().report_damage("a stored string cannot be read");
  return *word;
}

std::vector<Word> ProcessTable::read_list(std::string_view text) {
  std::vector<Word> words;
  for (const std::string& moves : split(text, ",")) words.push_back(read(moves));
  if (words.empty()) words.emplace_back();
  return words;
}

std::string ProcessTable::format_list(std::span<const Word> words) const {
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const Word& word : words) texts.push_back(format_moves(puzzle(), word));
  return join(texts, ",");
}

void ProcessTable::add_images(const Word& stored, const Effect& effect, const MoveSet& moves,
                              std::vector<Word>& images) {
  const bool replays = codec_.group().for_each_carrying(
      puzzle().effect_of(stored), effect, [&](const Symmetry& symmetry, bool inverted) {
        if (!std::ranges::all_of(
                stored, [&](MoveId move) { return moves.contains(symmetry.turn_image[move]); }))
          return;
        images.push_back(canonical_image(puzzle(), stored, symmetry, inverted));
        if (puzzle().effect_of(images.back()) != effect)
          throw std::logic_error("a string's image does not replay");
      });
  // Two classes may share a key, and then the string is merely another's.
  const auto key_of = [&](const Effect& one) { return codec_.group().classify(one).key(); };
  if (!replays && key_of(puzzle().effect_of(stored)) != key_of(effect))
    library_.database().report_damage("a stored string does not perform its effect");
}

std::vector<Word> ProcessTable::strings_performing(const Effect& effect, const MoveSet& moves,
                                                   size_t limit, int below) {
  const Key key = codec_.group().classify(effect).key();
  const int64_t id = puzzle_id();
  const LayerSet layers = layers_of(puzzle(), moves.moves());
  const bool has_slices = has_cheap_slices(moves);
  std::vector<Word> found;
  size_t kept = 0;
  const std::map<int, uint64_t> read_now = snapshot_ ? std::map<int, uint64_t>() : shelves();
  for (const auto& shelf : snapshot_ ? snapshot_->sizes : read_now) {
    const int at_least = has_slices ? (shelf.first + 1) / 2 : shelf.first;
    if (at_least >= below) break;
    const auto consider = [&](const Word& word) {
      if (puzzle().length_of(word, Metric::htm) != shelf.first)
        library_.database().report_damage("a stored string is filed under another length");
      if (moves.length_of(word) < below) add_images(word, effect, moves, found);
    };
    if (const Snapshot::Shelf* rows = held(shelf.first)) {
      for (const Key& same : std::ranges::equal_range(rows->effects, key))
        consider(rows->words[static_cast<size_t>(&same - rows->effects.data())]);
    } else {
      Query row(library_.database(),
                "SELECT moves, layers FROM process WHERE puzzle = ? AND length = ? AND effect = ?",
                id, shelf.first, key);
      while (row.next()) {
        if (std::popcount(row.count(1)) <= std::popcount(layers)) consider(read(row.text(0)));
      }
    }
    if (found.size() == kept) continue;
    keep_best(found, moves, limit);
    kept = found.size();
    if (kept == limit) below = std::min(below, moves.length_of(found.back()) + 1);
  }
  return found;
}

void ProcessTable::check_none_lost(const Effect& effect, const MoveSet& moves, int below) {
  const int longest =
      std::min<int>(2 * Word::kCapacity, (below - 1) * (has_cheap_slices(moves) ? 2 : 1));
  std::optional<Key> key;
  for (int length = 1; length <= longest; ++length) {
    if (held(length) != nullptr) continue;
    if (!key) key = codec_.group().classify(effect).key();
    checker_.check_part(library_.database(), puzzle_id(), length, *key);
  }
}

bool ProcessTable::scan(RowRange range, size_t fewest_unmoved,
                        const std::function<bool(const Word&)>& visit, const Stop& stop) {
  // Reading the clock for each row would show in the time.
  constexpr size_t kRowsBetweenClocks = 1024;
  size_t rows = 0;
  // A seek costs about as much as stepping over so many rows.
  constexpr size_t kStepsPerSeek = 16;
  const size_t most_moved = puzzle().layout().pieces().size() - fewest_unmoved;
  for (bool seeking = true; std::exchange(seeking, false);) {
    Query row(library_.database(),
              "SELECT moved, effect, moves FROM process WHERE puzzle = ? AND length = ? AND effect "
              "BETWEEN ? AND ?",
              puzzle_id(), range.length, range.first, range.last);
    Key unwanted = -1;
    for (size_t passed = 0; !seeking && row.next();) {
      if (++rows % kRowsBetweenClocks == 0 && stop.requested()) return false;
      const Key effect = row.integer(1);
      if (effect == unwanted) {
        seeking = ++passed == kStepsPerSeek && effect < range.last;
        range.first = seeking ? effect + 1 : range.first;
        continue;
      }
      size_t moved = 0;
      for (const char byte : row.text(0))
        moved += static_cast<size_t>(std::popcount(static_cast<uint8_t>(byte)));
      if (moved > most_moved || !visit(read(row.text(2)))) unwanted = effect;
      passed = 0;
    }
  }
  return true;
}

int64_t ProcessTable::latest_addition() {
  return library_.database().integer("SELECT max(number) FROM addition");
}

std::vector<RowRange> ProcessTable::added_since(int64_t addition) {
  std::vector<RowRange> ranges;
  Query row(library_.database(),
            "SELECT length, first_effect, last_effect FROM addition WHERE number > ? AND puzzle = "
            "? ORDER BY 1, 2",
            addition, puzzle_id());
  while (row.next()) {
    const RowRange range{row.small(0), row.integer(1), row.integer(2)};
    if (ranges.empty() || ranges.back().length != range.length || ranges.back().last < range.first)
      ranges.push_back(range);
    ranges.back().last = std::max(ranges.back().last, range.last);
  }
  return ranges;
}

}  // namespace twistbook
