#include "macrodb/process_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/budget.h"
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

BlockSource source_of(Library& library) {
  const auto ask = [&library](std::string_view sql, int64_t number, std::string_view bytes) {
    Query row(library.database(), sql, number);
    if (!bytes.empty()) row.bind(Blob{bytes});
    return row.first_text();
  };
  return {ask, [&library](std::string_view detail) { library.database().report_damage(detail); }};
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

ProcessTable::ProcessTable(Library& library, const Puzzle& puzzle)
    : library_(library), reader_(source_of(library), puzzle) {}

std::map<int, uint64_t> ProcessTable::by_length() {
  std::map<int, uint64_t> counts;
  for (const Pile& pile : reader_.piles()) {
    if (pile.has_processes()) counts[pile.shelf.length] += pile.rows();
  }
  return counts;
}

Word ProcessTable::read(std::string_view moves) {
  const std::optional<Word> word = codec().read(moves);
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

bool ProcessTable::holds(const Word& word, int64_t first_era) {
  const Process process = codec().process_of(word);
  bool is_held = false;
  library_.database().transaction([&] {
    Cursor cursor(reader_, [&](const Pile& pile) {
      return pile.has_processes() && pile.shelf == process.shelf;
    });
    is_held = cursor.seek(process) && cursor.process().era >= first_era;
  });
  return is_held;
}

/// Appends the images of `stored`, which was found at the place of `effect`, that perform it.
void ProcessTable::add_images(const Word& stored, const Effect& effect, const MoveSet& moves,
                              std::vector<Word>& images) {
  const bool replays = codec().group().for_each_carrying(
      puzzle().effect_of(stored), effect, [&](const Symmetry& symmetry, bool inverted) {
        if (!std::ranges::all_of(
                stored, [&](MoveId move) { return moves.contains(symmetry.turn_image[move]); }))
          return;
        images.push_back(canonical_image(puzzle(), stored, symmetry, inverted));
        if (puzzle().effect_of(images.back()) != effect)
          throw std::logic_error("a string's image does not replay");
      });
  // Two classes may share a place, and then the string is merely another's.
  if (!replays && codec().place_of(puzzle().effect_of(stored)) != codec().place_of(effect))
    library_.database().report_damage("a stored string does not perform its effect");
}

void ProcessTable::add_performing(const Effect& effect, const Place& place, const MoveSet& moves,
                                  const std::function<bool(const Pile&)>& reads,
                                  std::vector<Word>& found) {
  const Shelf widest = codec().shelf_of(moves.moves());
  const int most_layers = std::popcount(layers_of(puzzle(), moves.moves()));
  library_.database().transaction([&] {
    for (const Pile& pile : reader_.piles()) {
      if (pile.rows_with(place.pieces()) == 0 || !widest.may_make(pile.shelf) || !reads(pile))
        continue;
      PileCursor cursor(reader_, pile);
      for (cursor.seek(place); cursor.process().place == place; cursor.next()) {
        const Word word = reader_.word_of(cursor.process(), pile.owner.image());
        if (std::popcount(layers_of(puzzle(), word)) <= most_layers)
          add_images(word, effect, moves, found);
      }
    }
  });
}

std::vector<Word> ProcessTable::strings_performing(const Effect& effect, const MoveSet& moves,
                                                   size_t limit, int below) {
  const bool has_slices = has_cheap_slices(moves);
  std::vector<Word> found;
  size_t kept = 0;
  const auto keep_the_best = [&] {
    if (found.size() == kept) return;
    std::erase_if(found, [&](const Word& word) { return moves.length_of(word) >= below; });
    keep_best(found, moves, limit);
    kept = found.size();
    if (kept == limit && kept > 0) below = moves.length_of(found.back()) + 1;
  };
  // Piles come shortest first, so the long ones are seldom read.
  const auto may_be_short_enough = [&](const Pile& pile) {
    keep_the_best();
    return pile.has_processes() &&
           (has_slices ? (pile.shelf.length + 1) / 2 : pile.shelf.length) < below;
  };
  add_performing(effect, codec().place_of(effect), moves, may_be_short_enough, found);
  keep_the_best();
  return found;
}

std::optional<Place> ProcessTable::scan(const Selection& selection,
                                        const std::function<bool(const Word&)>& visit,
                                        const Stop& stop, size_t most_rows) {
  // Reading the clock for each row would show in the time.
  constexpr size_t kRowsBetweenClocks = 256;
  // Two effects may share a place, so it is left only once it has shown itself to be a large one.
  constexpr size_t kUnwantedBeforeSkipping = 4;
  std::optional<Place> left_at;
  library_.database().transaction([&] {
    std::optional<Place> last;
    size_t rows = 0;
    size_t unwanted = 0;
    for (Scan scan(reader_, selection); scan.next();) {
      const bool is_new_place = std::exchange(last, scan.process().place) != scan.process().place;
      const bool is_due = ++rows % kRowsBetweenClocks == 0;
      if ((is_new_place && rows > most_rows) || (is_due && stop.requested())) {
        left_at = last;
        return;
      }
      if (is_due) heed_budget("reading the library");
      unwanted = visit(scan.word()) ? 0 : is_new_place ? 1 : unwanted + 1;
      if (unwanted == kUnwantedBeforeSkipping) scan.skip_place();
    }
  });
  return left_at;
}

}  // namespace twistbook
