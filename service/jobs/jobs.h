// The list of jobs. Each door offers all that are in it.
#pragma once

#include <variant>

#include "apply.h"
#include "coach.h"
#include "export.h"
#include "forget.h"
#include "generate.h"
#include "grow.h"
#include "import.h"
#include "insert.h"
#include "learn.h"
#include "list.h"
#include "lookup.h"
#include "merge.h"
#include "review.h"
#include "scramble.h"
#include "search.h"
#include "solve.h"
#include "stats.h"
#include "verify.h"
#include "ways.h"

namespace twistbook::service {

template <class... Requests>
struct JobList {
  using AnyRequest = std::variant<Requests...>;
  using AnyResult = std::variant<typename Requests::Result...>;

  /// Calls `visit` with an empty request for each job.
  template <class Visit>
  static void for_each(Visit visit) {
    (visit(Requests()), ...);
  }
};

using Jobs = JobList<GrowRequest, SearchRequest, ListRequest, LookupRequest, SolveRequest,
                     GenerateRequest, ImportRequest, ExportRequest, InsertRequest, WaysRequest,
                     ApplyRequest, ScrambleRequest, StatsRequest, VerifyRequest, MergeRequest,
                     LearnRequest, ReviewRequest, CoachRequest, ForgetRequest>;

}  // namespace twistbook::service
