// Shares a lookup's time between proving that no string is shorter and finding one that is.
#pragma once

#include "solver/lookup/bettering.h"
#include "solver/lookup/grips.h"
#include "solver/lookup/set_search.h"

namespace twistbook {

/// One effect, as it is searched for.
struct EffectQuestion {
  const MoveSet& moves;
  Effect effect;  ///< as the puzzle is held for the search
  const Goal& goal;
  const FreeTurns& free;
  bool is_plain;  ///< whether nothing is left free
  SetSettings settings;
  /// Sees each gain, with the lower bound so far. With it, an answer that is not proven is bettered
  /// until the deadline.
  std::function<void(const Answer&, int)> announce = nullptr;
};

struct Deadlines {
  Stop searching;    ///< leaves time to prepare for composing
  Stop asked;        ///< as the user gave it
  Stop last_moment;  ///< for a first string of any length
  Stop outside;      ///< from which the job's grace counts
};

class EffectSearch {
 public:
  /// `phases` is made when it is first needed, and serves later searches too.
  EffectSearch(const EffectQuestion& question, ProcessTable& processes, const Grips& grips,
               std::optional<Phases>& phases, Progress& progress)
      : question_(question),
        processes_(processes),
        grips_(grips),
        phases_(phases),
        progress_(progress) {}

  CaseAnswers run(const Deadlines& time);

 private:
  CaseAnswers by_length(SetSettings::Reach reach, const Stop& stop);
  CaseAnswers resumed(const CaseAnswers& earlier, int depth, const Stop& stop);
  CaseAnswers with_two_phases(const TwoPhase& search, const Completion& completion,
                              CaseAnswers found, const Deadlines& time);

  const EffectQuestion& question_;
  ProcessTable& processes_;
  const Grips& grips_;
  std::optional<Phases>& phases_;
  Progress& progress_;
};

}  // namespace twistbook
