// The job that goes through a user's attempt, step by step.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ReviewResult : Reply {
  /// Moves on the inverse scramble are in brackets.
  struct Step {
    std::string name;
    std::string moves;
    int length = 0;
    int total = 0;  ///< so far, after cancellation
    bool done = true;
    Number shortest;  ///< on one side of the scramble, unless the search ran out of time
    std::string shortest_way;
    int best = 0;  ///< the length of the best solution found that begins with the steps before it
    std::string best_solution;
    int lost = 0;  ///< how much longer that is once this step is taken
  };

  std::vector<Step> steps;
  Number length;  ///< of the attempt's solution, if it has one
  int best = 0;   ///< with all its steps
  std::string best_solution;
};

struct ReviewRequest : Common {
  using Result = ReviewResult;
  static constexpr const char* kName = "review";
  static constexpr const char* kHelp = "Say where an attempt could have been shorter";

  Text scramble;
  Text attempt;
  Text method;
  Number beam;
  Seconds time;
  bool no_grow = false;
};

void declare(Form& form, ReviewRequest& request);
ReviewResult run(const ReviewRequest& request, Call& call);
void write(const ReviewResult::Step& step, Record& record);
void write(const ReviewResult& result, Record& record);

}  // namespace twistbook::service
