#include "base/units.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

/// Adds up pairs of a number and a unit.
std::optional<double> parse_quantity(std::string_view text,
                                     const std::map<std::string, double>& units) {
  const auto take_while = [&](bool (*test)(char)) {
    const std::string_view part(text.begin(), std::ranges::find_if_not(text, test));
    text = trim(text.substr(part.size()));
    return part;
  };
  text = trim(text);
  double total = 0;
  do {
    const auto number = parse_decimal(take_while([](char c) { return is_digit(c) || c == '.'; }));
    const std::string name = in_capitals(take_while(is_letter));
    // "1h30" could mean minutes or seconds.
    const bool ambiguous = name.empty() && (total > 0 || !text.empty());
    if (!number || !units.contains(name) || ambiguous) return std::nullopt;
    total += *number * units.at(name);
  } while (!text.empty());
  return total;
}

std::string with_commas(std::string digits) {
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace

double parse_seconds(std::string_view text, std::string_view setting) {
  const auto seconds = parse_quantity(
      text, {{"", 1}, {"MS", 0.001}, {"S", 1}, {"M", 60}, {"MIN", 60}, {"H", 3600}, {"D", 86400}});
  if (!seconds) reject("{} '{}' is not a duration: write 10s, 30m or 8h", setting, text);
  return *seconds;
}

size_t parse_bytes(std::string_view text, std::string_view setting) {
  std::map<std::string, double> units = {{"", 1}};
  double size = 1;
  for (const std::string prefix : {"K", "M", "G", "T"}) {
    size *= 1024;
    units[prefix] = units[prefix + "B"] = units[prefix + "IB"] = size;
  }
  const auto bytes = parse_quantity(text, units);
  if (!bytes || *bytes > 1e15) reject("{} '{}' is not a size: write 200M or 4G", setting, text);
  return static_cast<size_t>(*bytes);
}

std::string format_seconds(double seconds) {
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 172800) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{} days", format_count(seconds / 86400));
}

std::string format_bytes(double bytes) {
  constexpr std::array kNames = {"kB", "MB", "GB", "TB"};
  size_t unit = 0;
  bytes /= 1024;
  for (; bytes >= 1024 && unit + 1 < kNames.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.1f} {}", bytes, kNames.at(unit));
}

std::string format_count(uint64_t count) { return with_commas(std::to_string(count)); }
std::string format_count(double count) { return with_commas(fmt::format("{:.0f}", count)); }

}  // namespace twistbook
