// The job that explains a string.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ApplyResult : Reply {
  std::string moves;
  int length = 0;
  int htm = 0;
  int qtm = 0;
  int stm = 0;
  Text cancelled;
  std::string commutator;
  std::string inverse;
  std::string cycles;
  std::string changes;
  Text letters;
  std::uint64_t order = 0;
  bool solved = false;
  std::string facelets;
  std::string cubies;
  std::vector<int> permutation;
  std::string last_layer;
  bool proven_shortest = false;
  std::vector<FoundString> shorter;
  std::string picture;
  int cost = 0;
  std::string hands;                 ///< the model that gave it
  std::vector<std::size_t> regrips;  ///< how many moves come before each
  std::string gripped;               ///< the moves, with a | at each of those
  Text memo;                         ///< the letters that solve what `letters` performs
  std::string which_case;            ///< that the moves solve, by its usual name
};

struct ApplyRequest : Common, StateFields, LetterFields {
  using Result = ApplyResult;
  static constexpr const char* kName = "apply";
  static constexpr const char* kHelp = "Say what a string does";

  Text moves;
  Text log;
  Text hands;
  Text free;
  Text input;
};

void declare(Form& form, ApplyRequest& request);
ApplyResult run(const ApplyRequest& request, Call& call);
void write(const ApplyResult& result, Record& record);

}  // namespace twistbook::service
