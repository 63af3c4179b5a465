// Reads the raw pages of a damaged file.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/stop.h"

namespace twistbook {

uint64_t big_endian(std::string_view bytes);

/// Visits the pages that were in use at a SQLite file's last commit, without SQLite, which would
/// stop at the first fault. Pages that its log replaces, free pages and unfinished transactions are
/// left out.
void for_each_committed_page(const std::string& path,
                             const std::function<void(std::string_view)>& visit, const Stop& stop);

}  // namespace twistbook
