// The job that finishes a fewest-moves skeleton with insertions.
#pragma once

#include "common.h"

namespace twistbook::service {

struct InsertResult : Reply {
  struct Finish {
    std::string solution;
    int length = 0;
    std::vector<InsertionMade> insertions;
  };

  std::string leaves;
  std::string cycles;
  std::vector<Finish> results;  ///< shortest first
};

struct InsertRequest : Common {
  using Result = InsertResult;
  static constexpr const char* kName = "insert";
  static constexpr const char* kHelp = "Finish a skeleton by inserting stored processes";

  Text scramble;
  Text skeleton;
  Text inverse;
  Number limit;
  Text moves;
  Seconds time;
  bool no_grow = false;
  Text input;
};

void declare(Form& form, InsertRequest& request);
InsertResult run(const InsertRequest& request, Call& call);
void write(const InsertResult::Finish& finish, Record& record);
void write(const InsertResult& result, Record& record);

}  // namespace twistbook::service
