#pragma once

#include "cli/context.h"
#include "sheets/export.h"

namespace twistbook::cli {

/// From --format, or else the name of --output. Throws if that file is the library.
SheetFormat read_sheet_format(const Context& context);

}  // namespace twistbook::cli
