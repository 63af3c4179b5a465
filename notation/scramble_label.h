// What timers and competitions' sheets put before a scramble.
#pragma once

#include "notation/scanner.h"

namespace twistbook {

/// Passes "Scramble:", "#1", "Extra 1", "1:" or the like, if one is next.
bool accept_scramble_label(Scanner& scanner);

}  // namespace twistbook
