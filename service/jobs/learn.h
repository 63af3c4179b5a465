// The job that fits a model of hands to the user's sheets.
#pragma once

#include "common.h"

namespace twistbook::service {

struct LearnResult : Reply {
  /// Counts of cases, by where the user's algorithms come among a model's strings.
  struct Agreement {
    std::size_t favourite_first = 0;
    std::size_t favourite_in_five = 0;
    std::size_t any_first = 0;
    std::size_t any_in_five = 0;
  };

  std::size_t algorithms = 0;
  std::size_t bad = 0;  ///< cells that were left out, as `import` would refuse them
  std::size_t cases = 0;
  std::map<std::string, std::size_t> sets;  ///< how many of the cases are in each
  std::string base;
  std::size_t left_out = 0;  ///< the cases that the two agreements are on
  Agreement before;
  Agreement after;
  std::string output;
};

struct LearnRequest : Common, LetterFields {
  using Result = LearnResult;
  static constexpr const char* kName = "learn";
  static constexpr const char* kHelp = "Fit a model of your hands to your sheets";
  static constexpr bool kIsLocal = true;

  Texts files;
  Text output;
  Text hands;
  bool rows_first = false;
  Text labels;
};

void declare(Form& form, LearnRequest& request);
LearnResult run(const LearnRequest& request, Call& call);
void write(const LearnResult::Agreement& agreement, Record& record);
void write(const LearnResult& result, Record& record);

}  // namespace twistbook::service
