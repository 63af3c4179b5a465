// What `grow` does in human style: it looks among ever more strings for easier steps by eye.
#pragma once

#include "service/jobs/grow.h"

namespace twistbook::service {

GrowResult practise(const GrowRequest& request, Call& call);

}  // namespace twistbook::service
