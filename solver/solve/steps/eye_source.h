// Steps that a person finds by eye: the easiest in the hands, from where the puzzle is held.
#pragma once

#include "solver/solve/steps/person.h"
#include "solver/solve/steps/stored_source.h"

namespace twistbook {

/// A rotation, a few moves that keep what is solved, and then an easy string for the case. The
/// tables are of strings as the hands make them, so each grip has its own.
class EyeSource : public StepSource {
 public:
  /// What the sources of one method share.
  struct Shared {
    const Person& person;
    const Method& method;
    EasyTables& tables;
    std::map<std::pair<const MoveSet*, Goal>, Setups> setups = {};
    std::map<const Stage*, Cost> costs = {};
  };

  EyeSource(const Stage& stage, const Step& step, Shared& shared);

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  std::string lack(const Effect& /*state*/) const override { return "no easy string was found"; }

 private:
  /// The step, for one grip that it ends in.
  struct View {
    const Symmetry* grip;
    std::vector<const Symmetry*> first_grips;  ///< that its turns may begin in
    const EasyTable* table;
    Setups setups;
  };
  struct Way {
    int cost;
    Moves moves;
    const Symmetry* grip;
    const Word* core;
  };

  void add_ways(const Question& question, const View& view, const Symmetry& first_grip,
                std::vector<Way>& ways) const;

  const Step& step_;
  const Cost& cost_;
  std::vector<View> views_;
};

}  // namespace twistbook
