// The one rule for how much of a disk twistbook takes: whatever grows leaves twice its own size
// free, once for a copy of it, as a repair makes, and once for everything else on the machine.
#pragma once

#include <cstdint>
#include <filesystem>

namespace twistbook {

/// On the disk where `place` is, or would be made.
uint64_t free_disk(const std::filesystem::path& place);

/// The size that may be reached by something at `place` that has `held` bytes now. It is the same
/// from run to run, so runs do not add up to a full disk. `alike` is how many such there will be.
uint64_t disk_allowance(const std::filesystem::path& place, uint64_t held, uint64_t alike = 1);

}  // namespace twistbook
