#pragma once

#include <memory>

#include "macrodb/stored_search.h"
#include "puzzle/legality.h"
#include "solver/layered.h"

namespace twistbook {

struct LookupSettings {
  size_t limit = 5;
  bool stored_only = false;
  double seconds = 10;
  /// Whether to search for something shorter when a stored answer is not proven shortest.
  bool improve = false;
  /// Whether the moves may be any rotation of the given ones: on the 2x2x2, whichever corner is to be held.
  bool any_grip = false;
  size_t memory = size_t{1} << 30;
};

struct Answer {
  enum class Source { library, search, composed };

  Moves moves;  ///< may end with a rotation of the whole puzzle
  int length = 0;
  bool proven_shortest = false;
  Source source = Source::library;
};

struct LookupResult {
  std::vector<Answer> answers;  ///< best first, never empty
  int lower_bound = 0;
};

/// Says which strings perform an effect: from the library, else by searching, else by composing.
class Lookup {
 public:
  Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
         SearchObserver& observer, const Stop& stop);
  ~Lookup();

  /// Throws `impossible` or `not_found`.
  LookupResult find(const Effect& effect);

 private:
  /// The effect as the moves can make it: seen through `grip`, and short of a closing `rotation`.
  struct Target {
    Effect effect;
    const Symmetry* grip;
    const Symmetry* rotation;
  };
  struct Composer;

  Target reachable_form(const Effect& effect) const;
  void search(const Effect& effect, std::vector<Word>& words, int& lower_bound);
  void remember(const Effect& effect, const std::vector<Word>& found, int lower_bound);
  Moves compose(const Effect& effect, int lower_bound);
  Answer present(const Effect& effect, const Target& target, Moves moves, int lower_bound,
                 Answer::Source source) const;

  ProcessTable& processes_;
  MoveSet moves_;
  LookupSettings settings_;
  SearchObserver& observer_;
  const Stop& stop_;
  Legality legality_;
  std::unique_ptr<Composer> composer_;
};

}  // namespace twistbook
