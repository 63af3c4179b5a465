#include "service/wording.h"

#include <algorithm>

#include "base/text.h"

namespace twistbook::service {
namespace {

/// Gives `reword` each text between the marks that begins like a name of ours. Any others are the
/// user's.
template <class Reword>
std::string replace_marked(std::string_view text, std::string_view open, std::string_view close,
                           Reword reword) {
  std::string result;
  while (true) {
    const size_t start = text.find(open);
    const size_t end = text.find(close, start);
    if (end == std::string_view::npos) return result.append(text);
    const std::string_view inside = text.substr(start + open.size(), end - start - open.size());
    const std::optional<std::string> words = reword(inside);
    result.append(text.substr(0, start)).append(words.value_or(std::string(open)));
    text.remove_prefix(words ? end + close.size() : start + open.size());
  }
}

bool is_setting_name(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; });
}

}  // namespace

std::string worded(std::string_view message, const Wording& wording) {
  const std::string with_jobs = replace_marked(message, "«", "»", [&](std::string_view job) {
    return job.find(" ‹") != std::string_view::npos ? std::optional(wording.job(job))
                                                    : std::nullopt;
  });
  return replace_marked(with_jobs, "‹", "›", [&](std::string_view name) {
    return is_setting_name(name) ? std::optional(wording.setting(name)) : std::nullopt;
  });
}

std::vector<std::string> settings_named(std::string_view message) {
  std::vector<std::string> names;
  replace_marked(message, "‹", "›", [&](std::string_view name) {
    if (is_setting_name(name)) names.emplace_back(name);
    return std::optional<std::string>();
  });
  return names;
}

std::string as_flag(std::string_view name) { return "--" + replaced(name, "_", "-"); }

std::string as_command(std::string_view text) {
  return "`twistbook " + worded(text, kCommandLineWording) + "`";
}

}  // namespace twistbook::service
