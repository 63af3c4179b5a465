// The job that lists the ways to finish one step of a method.
#pragma once

#include "common.h"

namespace twistbook::service {

struct WaysResult : Reply {
  struct Way {
    std::string moves;
    int length = 0;
    int extra = 0;  ///< over the shortest for the same pieces
    std::string stage;
    std::string pieces;  ///< or the axis, for a step into a subgroup
    bool inverse = false;
    Number cost = {};  ///< if they are ranked by ease

    // In human style:
    std::string colours = {};  ///< of its pieces
    std::string which_case = {};
  };

  std::size_t count = 0;  ///< that were found, before any limit
  bool complete = false;
  std::vector<Way> ways;  ///< best first
  bool is_human = false;
  // The moves that were given, as they were read:
  std::string after = {};
  std::string after_on_inverse = {};
};

struct WaysRequest : Common, EffortFields {
  using Result = WaysResult;
  static constexpr const char* kName = "ways";
  static constexpr const char* kHelp = "List the ways to finish one step of a method";

  Text scramble;
  Text method;
  Text stage;
  Number extra;
  Number limit;
  Text after;
  Text side;
};

void declare(Form& form, WaysRequest& request);
WaysResult run(const WaysRequest& request, Call& call);
void write(const WaysResult::Way& way, Record& record);
void write(const WaysResult& result, Record& record);

}  // namespace twistbook::service
