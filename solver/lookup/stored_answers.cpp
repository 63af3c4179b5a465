#include "solver/lookup/stored_answers.h"

#include <algorithm>

#include "base/error.h"
#include "macrodb/candidates.h"
#include "search/compose/commutators.h"

namespace twistbook {

StoredAnswers::StoredAnswers(ProcessTable& processes, const MoveSet& moves)
    : processes_(processes), moves_(moves), group_(Filter::none(moves).symmetries()) {
  for (const SearchRecord& search : Ledger(processes.library(), processes.puzzle()).searches()) {
    if (!search.key.proves()) continue;
    has_candidates_ = has_candidates_ || search.finished_to < search.depth;
    if (search.key.metric != metric_name(moves.metric())) continue;
    try {
      searches_.push_back(
          {search.key.request(processes.puzzle()).filter, search.finished_to, false, {}});
    } catch (const Error& error) {
      processes.library().database().report_damage(
          fmt::format("the ledger cannot be read: {}", error.what()));
    }
    Finished& finished = searches_.back();
    const MoveSet& searched = finished.filter.moves();
    finished.has_same_moves = searched.moves() == moves.moves();
    for (const Symmetry& symmetry : processes.puzzle().symmetries()) {
      if (std::ranges::all_of(moves.moves(), [&](MoveId move) {
            return searched.contains(symmetry.turn_image[move]);
          }))
        finished.ways_in.push_back(&symmetry);
    }
  }
}

/// A finished search stored a shortest string for each effect that it passes and can reach. That
/// bounds every image of the effect, for any moves whose image lies among its own.
int StoredAnswers::bound_from(const Finished& search, const Effect& effect, int best_stored) {
  const Filter& filter = search.filter;
  for (const Symmetry* symmetry : search.ways_in) {
    Effect image = symmetry->image(effect);
    // Otherwise an effect and its inverse pass alike.
    if (filter.follows_centres() && !filter.passes(image)) image = image.inverse();
    if (!filter.passes(image)) continue;
    int bound = std::min(best_stored, search.length + 1);
    if (!search.has_same_moves) {
      const std::vector<Word> shortest =
          processes_.strings_performing(image, filter.moves(), 1, search.length + 1);
      bound = shortest.empty() ? search.length + 1 : moves_.length_of(shortest.front());
    }
    return bound;
  }
  return 0;
}

BoundKey StoredAnswers::bound_key(const Effect& effect) const {
  const EffectClass found = group_.classify(effect);
  return {found.key(), to_key(found.witness())};
}

StoredAnswers::Known StoredAnswers::about(const Effect& effect, size_t limit) {
  if (effect.is_identity()) return {{Word()}, 0};
  // Until the library knows the puzzle there is nothing to read.
  knows_puzzle_ = knows_puzzle_ || processes_.puzzle_id() != 0;
  if (!knows_puzzle_) return {{}, 1};
  Known known{processes_.strings_performing(effect, moves_, limit), 1};
  if (has_candidates_) {
    add_candidates_performing(processes_, effect, moves_, known.words);
    keep_best(known.words, moves_, limit);
  }
  const int best = known.words.empty() ? kMaxDepth : moves_.length_of(known.words.front());
  for (const Finished& search : searches_) {
    if (known.lower_bound < best && search.length >= known.lower_bound)
      known.lower_bound = std::max(known.lower_bound, bound_from(search, effect, best));
  }
  if (known.lower_bound < best) {
    known.lower_bound =
        std::max(known.lower_bound,
                 Ledger(processes_.library(), moves_.puzzle()).bound(moves_, bound_key(effect)));
  }
  if (known.lower_bound > best && !known.words.empty())
    processes_.library().database().report_damage(
        "a stored string is shorter than its ledger allows");
  return known;
}

std::vector<Word> stored_seeds(ProcessTable& processes, const Stop& stop) {
  constexpr uint64_t kMostRowsRead = 20000;
  std::vector<Word> words;
  const auto keep = [&](const Word& word) {
    words.push_back(word);
    return true;
  };
  for (const auto& [length, rows] : processes.by_length()) {
    Selection small{length};
    small.change_between(0, Commutators::kMostPieces / 2);
    if (rows <= kMostRowsRead) processes.scan(small, keep, stop);
  }
  return words;
}

bool save_answers(ProcessTable& processes, const MoveSet& moves,
                  const std::function<std::vector<Word>()>& take_words,
                  const std::map<BoundKey, int>& bounds) {
  Library& library = processes.library();
  std::string refusal;
  const auto writing = library.try_writing("lookup", refusal, 1);
  if (!writing) {
    library.notify("this search is not saved: " + refusal);
    return false;
  }
  const std::vector<Word> words = take_words();
  try {
    library.write([&] {
      processes.add_words(words);
      Ledger ledger(library, moves.puzzle());
      for (const auto& [key, length] : bounds)
        ledger.raise_bound(
            {moves.text(), metric_name(moves.metric()), key.key, key.witness, length});
    });
  } catch (const NoRoom& error) {
    library.notify(fmt::format("this search is not saved: {}", error.what()));
    return false;
  }
  return true;
}

}  // namespace twistbook
