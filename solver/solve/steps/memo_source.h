// A whole blindfold solve: the letters, and an algorithm for each letter or pair.
#pragma once

#include "notation/letters.h"
#include "solver/solve/steps/conjugates.h"
#include "solver/solve/steps/person.h"
#include "solver/solve/steps/repertoire.h"

namespace twistbook {

class MemoSource : public StepSource {
 public:
  MemoSource(const Stage& stage, const Person& person, const Repertoire& repertoire);

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  std::string lack(const Effect& /*state*/) const override { return "its memo cannot be traced"; }

 private:
  struct Orbit {
    const MemoOrbit* method;
    LetterScheme letters;
    Setups setups;
    Effect side_effect;  ///< of each swap, on other pieces
  };
  /// A solve so far.
  struct Attempt {
    Effect left;  ///< still to be done, if no swap had a side effect
    Route route;
    std::vector<size_t> targets = {};  ///< of the orbit in hand
  };

  Orbit orbit_for(const MemoOrbit& method, const Person& person) const;
  std::string letters_of(const Orbit& orbit, std::span<const size_t> targets) const;
  /// Notes the targets as solved, and gives the label of their step.
  std::string shoot(const Orbit& orbit, std::span<const size_t> targets, Attempt& attempt) const;
  void perform(const Orbit& orbit, const Effect& effect, const std::string& label,
               const std::string& letters, Attempt& attempt) const;
  /// These return what an odd number of targets leaves for the parity algorithm to do.
  Effect solve_by_swaps(const Orbit& orbit, Attempt& attempt) const;
  Effect solve_by_cycles(const Orbit& orbit, Attempt& attempt) const;

  const Puzzle& puzzle_;
  const Hands& hands_;
  bool uses_swaps_;
  Conjugates conjugates_;
  std::map<Effect, const Algorithm*> own_;
  std::vector<Orbit> orbits_;
};

}  // namespace twistbook
