#include "cli/units.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>

#include "puzzle/error.h"
#include "puzzle/scanner.h"
#include "puzzle/text.h"

namespace twistbook::cli {
namespace {

/// Adds up pairs of a number and a unit.
std::optional<double> parse_quantity(std::string_view text, const std::map<std::string, double>& units) {
  Scanner scanner(trim(text));
  double total = 0;
  do {
    const std::string_view digits = scanner.accept_while([](char c) { return is_digit(c) || c == '.'; });
    double number = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    scanner.skip_blanks();
    std::string name(scanner.accept_while(is_letter));
    scanner.skip_blanks();
    for (char& letter : name) letter = static_cast<char>(letter | 0x20);
    // "1h30" could mean minutes or seconds.
    const bool ambiguous = name.empty() && (total > 0 || !scanner.at_end());
    if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size() || !units.contains(name) ||
        ambiguous)
      return std::nullopt;
    total += number * units.at(name);
  } while (!scanner.at_end());
  return total;
}

std::string with_commas(std::string digits) {
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace

double parse_seconds(std::string_view text, std::string_view setting) {
  const auto seconds = parse_quantity(
      text, {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}});
  if (!seconds) reject("{} '{}' is not a duration: write 10s, 30m or 8h", setting, text);
  return *seconds;
}

size_t parse_bytes(std::string_view text) {
  std::map<std::string, double> units = {{"", 1}};
  double size = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    size *= 1024;
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = size;
  }
  const auto bytes = parse_quantity(text, units);
  if (!bytes || *bytes > 1e15) reject("--memory '{}' is not a size: write 200M or 4G", text);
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

}  // namespace twistbook::cli
