// The job that makes scrambles, for random states or for chosen cases.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ScrambleResult : Reply {
  struct Scramble {
    std::string moves;
    std::string cycles;
    std::string facelets;
    Text which_case;
  };

  std::string seed;
  bool uniform = false;
  std::vector<Scramble> scrambles;
};

struct ScrambleRequest : Common, GoalFields {
  using Result = ScrambleResult;
  static constexpr const char* kName = "scramble";
  static constexpr const char* kHelp = "Give scrambles for uniformly random states";

  Text seed;
  Number count;
  Text which_case;
  Text free;
};

void declare(Form& form, ScrambleRequest& request);
ScrambleResult run(const ScrambleRequest& request, Call& call);
void write(const ScrambleResult::Scramble& scramble, Record& record);
void write(const ScrambleResult& result, Record& record);

}  // namespace twistbook::service
