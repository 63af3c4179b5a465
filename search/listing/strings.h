// Counts, walks and draws canonical strings.
#pragma once

#include <random>
#include <vector>

#include "puzzle/canonical.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// How many canonical strings there are of each length, counted without listing them.
class StringCounts {
 public:
  explicit StringCounts(const MoveSet& moves);

  double about(int length) const { return approximate_.at(static_cast<size_t>(length)); }
  /// The greatest length, up to `most`, such that neither it nor a shorter one has more strings
  /// than this.
  int longest_within(double strings, int most) const;
  /// Valid up to `deepest_exact()`.
  uint64_t exactly(int length) const { return exact_.at(static_cast<size_t>(length)); }
  int deepest_exact() const { return static_cast<int>(exact_.size()) - 1; }

 private:
  std::vector<double> approximate_;
  std::vector<uint64_t> exact_;
};

/// The depth that a join reaches in about a second, and no more than 20.
int quick_depth(const MoveSet& moves);

/// A canonical string of about this length and no more, or shorter if no move can follow.
Word random_string(const MoveSet& moves, int length, std::mt19937_64& random);

/// Walks the canonical strings that extend `word`, up to `max_length`, in order.
/// `visit(word, length)` returns whether to go on from that string.
template <class Visit>
void extend_canonically(const MoveSet& moves, Word& word, int length, LayerSet barred,
                        int max_length, Visit&& visit) {
  const Puzzle& puzzle = moves.puzzle();
  for (const MoveId move : moves.moves()) {
    const int longer = length + moves.length_of(move);
    if ((barred & puzzle.layer_of(move)) != 0 || longer > max_length) continue;
    word.push_back(move);
    if (visit(word, longer) && longer < max_length) {
      extend_canonically(moves, word, longer, barred_after(puzzle, barred, move), max_length,
                         visit);
    }
    word.pop_back();
  }
}

/// The same from the empty string, which is visited too.
template <class Visit>
void walk_canonical_strings(const MoveSet& moves, int max_length, Visit&& visit) {
  Word word;
  if (visit(word, 0)) extend_canonically(moves, word, 0, 0, max_length, visit);
}

}  // namespace twistbook
