#pragma once

#include "macrodb/sheet_table.h"
#include "macrodb/stored_search.h"
#include "puzzle/legality.h"
#include "puzzle/respelling.h"
#include "solver/method/plan.h"
#include "solver/sets/case_set.h"
#include "solver/solve/solution.h"
#include "solver/tables/method_index.h"

namespace twistbook {

/// What a user's algorithms leave out of one stage.
struct Lack {
  std::string stage;
  size_t cases = 0;
  std::vector<Case> missing;
  bool has_names = false;  ///< that people know, and not just numbers
};

/// Solves with a user's own algorithms. Each belongs to the last stage whose start it keeps, and a stage that
/// has any uses no others. The remaining stages, which people do by eye, come from the library. Safe to share
/// among threads.
class OwnSolver {
 public:
  OwnSolver(ProcessTable& processes, const Method& method, std::vector<Algorithm> algorithms,
            const Stop& stop);

  /// The stages that the library is to do, as a method to grow.
  const Method& borrowed() const { return borrowed_; }
  /// Call it once the library has been grown, before `solve`.
  void read_library(const Stop& stop) { index_.emplace(processes_, borrowed_, stop); }

  /// How many of the algorithms do no step of the method.
  size_t unused() const { return unused_; }
  /// For each of the user's stages that has few enough cases to list. Of several steps, the last is taken.
  std::vector<Lack> lacks() const;
  /// Where a case has no algorithm, it uses several in a row. Throws `not_found` if none do.
  Solution solve(const Effect& given) const;

 private:
  /// An algorithm from one side of the puzzle, ending as it was held.
  struct Use {
    const Algorithm* algorithm;
    Moves moves;
    Effect effect;
    int cost;
  };
  struct Route {
    std::vector<SolvedStep> steps;
    int cost = 0;
  };

  std::vector<const Use*> uses_for(const Stage& stage, const Goal& before) const;
  struct Node;

  static std::vector<SolvedStep> steps_to(const std::vector<Node>& nodes, size_t last,
                                          const Moves& last_turn);
  std::optional<Route> own_route(const Stage& stage, const Step& step, const Effect& state,
                                 size_t most_algorithms) const;
  std::optional<Route> library_route(const Step& step, const Effect& state, bool may_chain) const;
  std::pair<const Plan::Link*, Route> next_route(const Plan::Point& point, const Effect& state) const;

  ProcessTable& processes_;
  const Method& method_;
  const Puzzle& puzzle_;
  std::vector<Algorithm> algorithms_;
  Stop stop_;
  Plan plan_;
  Legality legality_;
  Respeller respeller_;
  std::map<const Stage*, std::vector<Use>> uses_;
  size_t unused_ = 0;
  Method borrowed_;
  mutable std::optional<MethodIndex> index_;
};

}  // namespace twistbook
