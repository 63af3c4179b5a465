// The job that finds strings for one effect, or for each line of a file.
#pragma once

#include "common.h"

namespace twistbook::service {

struct OwnAlgorithm {
  std::string sheet;
  std::string name;
  std::string spelling;
};

struct EffectAnswers {
  std::string cycles;
  std::vector<FoundString> results;  ///< best first; there is at least one
  int lower_bound = 0;
  Text letters;
  std::vector<OwnAlgorithm> yours;
};

struct LookupResult : Reply, EffectAnswers {
  std::optional<EffectAnswers> inverse;
  std::optional<EffectAnswers> mirror;
  std::string picture;
  std::string which_case = {};  ///< if it was asked for by name
};

struct LookupRequest : Common, StateFields, AnswerFields {
  using Result = LookupResult;
  static constexpr const char* kName = "lookup";
  static constexpr const char* kHelp = "Say which strings perform an effect";

  Text cycles;
  Text like;
  Text letters;
  Text input;
  bool inverse = false;
  bool mirror = false;
  /// Without a `limit`, the most to give of those that need no further search.
  std::size_t at_hand = 5;
  /// Without a `time`, the seconds to search for a first answer.
  double patience = 10;
  bool optimal = false;
  bool all = false;
};

void declare(Form& form, LookupRequest& request);
LookupResult run(const LookupRequest& request, Call& call);
void write(const OwnAlgorithm& algorithm, Record& record);
void write(const EffectAnswers& answers, Record& record);
void write(const LookupResult& result, Record& record);

}  // namespace twistbook::service
