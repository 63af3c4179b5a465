// Times, sizes and counts as people write them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace twistbook {

/// "90", "10s", "500ms", "1h30m", "2d".
double parse_seconds(std::string_view text, std::string_view setting);
/// "200M", "4G", "1.5GB". Units are powers of 1,024.
size_t parse_bytes(std::string_view text, std::string_view setting);

std::string format_seconds(double seconds);
std::string format_bytes(double bytes);
/// With commas between thousands.
std::string format_count(uint64_t count);
std::string format_count(double count);

}  // namespace twistbook
