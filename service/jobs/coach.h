// The job that says which algorithms to learn next.
#pragma once

#include "common.h"

namespace twistbook::service {

struct CoachResult : Reply {
  struct Lesson {
    std::string which_case;
    std::string moves;
    double share = 0;             ///< of solves that have the case
    std::optional<double> saves;  ///< turns in an average solve, unless there is no way yet
    std::optional<double> turns_now;
    double turns = 0;  ///< with this algorithm, and the turns before and after
    std::optional<std::size_t> seen;
    Texts scrambles;
    std::string picture;  ///< in SVG
    std::string net;      ///< the same for a terminal
  };
  struct Stage {
    std::string name;
    double yours = 0;  ///< turns
    double solver = 0;
    Seconds seconds;
  };

  std::string method;
  std::vector<Lesson> learn;  ///< most useful first
  std::optional<std::size_t> solves;
  std::vector<Stage> stages;
  std::string output;  ///< the file, if one was written
};

struct CoachRequest : Common, EffortFields, OutputFields {
  using Result = CoachResult;
  static constexpr const char* kName = "coach";
  static constexpr const char* kHelp = "Say what to learn next, from your sheets or your solves";

  Text input;
  Text solves;
  Text method;
  Number limit;
  Text sheet;
};

void declare(Form& form, CoachRequest& request);
CoachResult run(const CoachRequest& request, Call& call);
void write(const CoachResult::Lesson& lesson, Record& record);
void write(const CoachResult::Stage& stage, Record& record);
void write(const CoachResult& result, Record& record);

}  // namespace twistbook::service
