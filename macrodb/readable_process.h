// The virtual table `readable_process`, which shows SQL the processes in the blocks.
#pragma once

struct sqlite3;

namespace twistbook {

/// Returns SQLite's status.
int add_readable_process(sqlite3* connection);

}  // namespace twistbook
