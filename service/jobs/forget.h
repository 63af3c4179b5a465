// The job that removes sheets from the library.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ForgetResult : Reply {
  std::uint64_t forgotten = 0;  ///< algorithms
};

struct ForgetRequest : Common {
  using Result = ForgetResult;
  static constexpr const char* kName = "forget";
  static constexpr const char* kHelp = "Remove sheets from the library, which keeps their strings";

  Texts sheets;
};

void declare(Form& form, ForgetRequest& request);
ForgetResult run(const ForgetRequest& request, Call& call);
void write(const ForgetResult& result, Record& record);

}  // namespace twistbook::service
