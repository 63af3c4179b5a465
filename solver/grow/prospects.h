// The searches that might shorten a method's solves, and what each is expected to save.
#pragma once

#include "solver/grow/forecast.h"
#include "solver/solve/beam/solver.h"
#include "solver/solve/method/case_counter.h"

namespace twistbook {

/// One solve, with every point that its beam passed.
struct GuideSolve {
  Visits visits;
  int cost;
};

struct Prospect {
  std::string title;
  double saving = 0;  ///< in moves for each solve
  double seconds = 0;
  std::function<void(ProcessTable&, Progress&, const Stop&)> search;

  /// Choosing again takes time too, so that a great many tiny searches are no bargain.
  double saving_per_hour() const;
};

class Prospector {
 public:
  /// `limits` gives the memory and the shard.
  Prospector(const Method& method, const SearchJob& limits);

  /// What is worth searching for, going by these solves.
  std::vector<Prospect> prospects(Library& library, const std::vector<GuideSolve>& solves,
                                  const Stop& stop);

 private:
  /// Points that are images of each other, and the searches for the rest of a solve from there.
  struct Stand {
    std::vector<size_t> points;
    std::optional<std::vector<Forecast>> forecasts;
  };

  double cases_of(const Goal& before, const Goal& after);
  void add_table_prospects(Library& library, const std::vector<GuideSolve>& solves,
                           double seconds_left, std::vector<Prospect>& found);
  std::vector<Forecast> forecasts_for(const Goal& kept, const Stop& stop);
  double saving_of(const Forecast& forecast, int depth, const Stand& stand,
                   const std::vector<GuideSolve>& solves);
  std::optional<Prospect> best_depth(const Forecast& forecast, const Stand& stand,
                                     const std::vector<GuideSolve>& solves);

  const Method& method_;
  Plan plan_;
  SearchJob limits_;
  CaseCounter counter_;
  std::map<Goal, Stand> stands_;  ///< by the least image of the pieces that are home
};

}  // namespace twistbook
