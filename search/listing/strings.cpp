#include "search/listing/strings.h"

#include <map>

namespace twistbook {

StringCounts::StringCounts(const MoveSet& moves) {
  struct Tally {
    double approximate = 0;
    uint64_t exact = 0;
  };
  // What 63 bits can hold.
  constexpr double kExactBelow = 9e18;
  const Puzzle& puzzle = moves.puzzle();
  std::vector<std::map<LayerSet, Tally>> by_barred(Word::kCapacity + 1);
  by_barred[0][0] = {1, 1};
  for (size_t length = 0; length < by_barred.size(); ++length) {
    Tally total;
    for (const auto& [barred, tally] : by_barred[length]) {
      total = {total.approximate + tally.approximate, total.exact + tally.exact};
      for (const MoveId move : moves.moves()) {
        const size_t longer = length + static_cast<size_t>(moves.length_of(move));
        if ((barred & puzzle.layer_of(move)) != 0 || longer >= by_barred.size()) continue;
        Tally& next = by_barred[longer][barred_after(puzzle, barred, move)];
        next = {next.approximate + tally.approximate, next.exact + tally.exact};
      }
    }
    approximate_.push_back(total.approximate);
    if (total.approximate < kExactBelow && exact_.size() == length) exact_.push_back(total.exact);
  }
}

int StringCounts::longest_within(double strings, int most) const {
  int length = 0;
  while (length < most && about(length + 1) <= strings) ++length;
  return length;
}

int quick_depth(const MoveSet& moves) {
  // A join of halves this many takes about a second. On a small puzzle, longer halves only repeat
  // effects.
  constexpr double kMostHalfStrings = 6e7;
  constexpr int kLongestHalf = 10;
  return 2 * StringCounts(moves).longest_within(kMostHalfStrings, kLongestHalf);
}

Word random_string(const MoveSet& moves, int length, std::mt19937_64& random) {
  Word word;
  for (LayerSet barred = 0;; barred = barred_after(moves.puzzle(), barred, word.back())) {
    Moves open = moves.moves();
    std::erase_if(open, [&](MoveId move) {
      return (barred & moves.puzzle().layer_of(move)) != 0 || moves.length_of(move) > length;
    });
    if (open.empty()) return word;
    word.push_back(open[random() % open.size()]);
    length -= moves.length_of(word.back());
  }
}

}  // namespace twistbook
