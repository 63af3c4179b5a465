// The job that finds strings for every case of a set.
#pragma once

#include "common.h"

namespace twistbook::service {

struct GenerateResult : Reply {
  struct Case {
    std::string name;
    std::string cycles;
    std::vector<FoundString> results;  ///< best first
    int lower_bound = 0;
  };
  struct Unsolved {
    std::string name;
    std::string cycles;
    bool possible = true;
    std::string message;
  };

  std::vector<Case> cases;
  std::vector<Unsolved> unsolved;
  std::map<int, std::size_t> lengths;  ///< how many cases have a best string of each
  bool was_written = false;            ///< to a file
};

struct GenerateRequest : Common, AnswerFields, OutputFields {
  using Result = GenerateResult;
  static constexpr const char* kName = "generate";
  static constexpr const char* kHelp = "Find strings for every case of a set";

  Text set;
  Text keep;
  Number depth;
  Text sheet;
  Text swap;
  Text within;
  Text method;
  Text stage;
};

void declare(Form& form, GenerateRequest& request);
GenerateResult run(const GenerateRequest& request, Call& call);
void write(const GenerateResult::Case& one, Record& record);
void write(const GenerateResult::Unsolved& one, Record& record);
void write(const GenerateResult& result, Record& record);

}  // namespace twistbook::service
