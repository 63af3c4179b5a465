// The job that replays a whole library, and saves what is sound in a damaged one.
#pragma once

#include "common.h"

namespace twistbook::service {

struct VerifyResult : Reply {
  std::uint64_t checked = 0;
  std::uint64_t bad = 0;
  Texts faults;        ///< the first few
  std::string advice;  ///< if there are faults, and no repair was asked for
  Text repaired;       ///< the new file
  std::uint64_t recovered = 0;
};

struct VerifyRequest : Common {
  using Result = VerifyResult;
  static constexpr const char* kName = "verify";
  static constexpr const char* kHelp = "Replay every row of the library";
  static constexpr bool kIsLocal = true;

  bool repair = false;
  Text output;
};

void declare(Form& form, VerifyRequest& request);
VerifyResult run(const VerifyRequest& request, Call& call);
void write(const VerifyResult& result, Record& record);

}  // namespace twistbook::service
