// The files that a user asks a job to write.
#pragma once

#include <functional>
#include <ostream>

#include "service/call.h"

namespace twistbook::service {

/// Throws if writing there would destroy something: a library or another database, a protected
/// file, or one of the job's `inputs`. Call it before the work, so that none is wasted.
void check_output(const Call& call, const std::string& output, const Texts& inputs = {});

/// Checks again, and replaces the file whole.
void write_output(const Call& call, const std::string& output,
                  const std::function<void(std::ostream&)>& write);

}  // namespace twistbook::service
