// The job that goes through a user's attempt, step by step.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ReviewResult : Reply {
  struct Better {
    std::string moves;  ///< in place of the step's own
    int cost = 0;
    int turns = 0;
    std::string colours;  ///< of its pieces
  };
  struct Pause {
    std::size_t after = 0;  ///< so many of the step's moves
    double seconds = 0;
  };
  /// What is said of a step of a speed solve.
  struct Coaching {
    std::string colours;
    std::string which_case;
    std::string as_held;  ///< a guess, for a smart cube's moves
    int turns = 0;
    int rotations = 0;
    int cost = 0;
    int wasted = 0;  ///< quarter turns
    Number looks;
    Seconds seconds;
    std::vector<Pause> pauses;
    std::vector<Better> better;
    Texts remarks;
  };
  /// Where a speed solve that does not solve most likely went wrong.
  struct Mistake {
    std::string step;
    std::size_t after = 0;  ///< so many moves of the solve, or of the scramble
    std::string written;
    std::string meant;
    std::string message;
  };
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
    int lost = 0;                           ///< how much longer that is once this step is taken
    std::optional<Coaching> coaching = {};  ///< in human style, in place of the last five
  };

  std::string method;
  std::vector<Step> steps;
  Number length;  ///< of the attempt's solution, if it has one
  int best = 0;   ///< with all its steps
  std::string best_solution;

  // In human style, in place of those two:
  bool is_human = false;
  std::string cross;
  int turns = 0;
  int rotations = 0;
  Seconds seconds;
  std::optional<Mistake> mistake;
  std::string scramble;
};

struct ReviewRequest : Common, EffortFields {
  using Result = ReviewResult;
  static constexpr const char* kName = "review";
  static constexpr const char* kHelp = "Go through a solve, and say how it could have been better";

  Text scramble;
  Text attempt;
  Text method;
  Text input;
  bool no_grow = false;
};

void declare(Form& form, ReviewRequest& request);
ReviewResult run(const ReviewRequest& request, Call& call);
void write(const ReviewResult::Better& way, Record& record);
void write(const ReviewResult::Pause& pause, Record& record);
void write(const ReviewResult::Mistake& mistake, Record& record);
void write(const ReviewResult::Step& step, Record& record);
void write(const ReviewResult& result, Record& record);

}  // namespace twistbook::service
