// The job that adds other libraries to this one.
#pragma once

#include "disk.h"
#include "holdings.h"

namespace twistbook::service {

struct MergeResult : Reply {
  std::size_t merged = 0;
  std::uint64_t added = 0;
  Holdings library;
};

struct MergeRequest : Common, DiskFields {
  using Result = MergeResult;
  static constexpr const char* kName = "merge";
  static constexpr const char* kHelp = "Add other libraries to ‹db›";
  static constexpr bool kIsLocal = true;

  Texts files;
};

void declare(Form& form, MergeRequest& request);
MergeResult run(const MergeRequest& request, Call& call);
void write(const MergeResult& result, Record& record);

}  // namespace twistbook::service
