// Reads which cases `generate` is to answer.
#pragma once

#include "service/call.h"
#include "service/jobs/generate.h"
#include "solver/cases/case_set.h"
#include "solver/hands/models.h"

namespace twistbook::service {

struct SetChoice {
  std::vector<CaseSet>
      sets;  ///< at least one, and none is empty unless the puzzle has no such case
  Models::Solving solving = Models::Solving::sighted;
  bool is_buffer_cycles = false;  ///< whether they are 3-cycles from one buffer
};

SetChoice read_set_choice(const GenerateRequest& request, Call& call);

}  // namespace twistbook::service
