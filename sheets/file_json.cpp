#include "sheets/file_json.h"

#include "base/error.h"
#include "base/text.h"
#include "sheets/grid.h"

namespace twistbook {

FileJson parse_file_json(std::string_view text) {
  using Event = nlohmann::json::parse_event_t;
  constexpr int kMaxJsonNesting = 32;
  size_t values = 0;
  // Objects' values are counted by their keys. An array's are shown only if it is kept for now.
  const auto check_limits = [&](int depth, Event event, const nlohmann::json& /*value*/) {
    const bool opens = event == Event::array_start || event == Event::object_start;
    if (opens && depth >= kMaxJsonNesting) reject("the JSON nests deeper than {}", kMaxJsonNesting);
    if (event != Event::array_end && ++values > kMaxCells)
      reject("it is over the limit of {} values", kMaxCells);
    return event == Event::array_start;
  };
  try {
    std::ignore = nlohmann::json::parse(text, check_limits, true, true);
    return FileJson::parse(text, nullptr, true, true);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    reject("{}", on_one_line(message.substr(message.find("] ") + 2, kMaxNameBytes)));
  }
}

std::span<const JsonField> fields_of(const FileJson& object) {
  if (!object.is_object()) return {};
  return object.get_ref<const FileJson::object_t&>();
}

std::span<const FileJson> items_of(const FileJson& array) {
  if (!array.is_array()) return {};
  return array.get_ref<const FileJson::array_t&>();
}

const FileJson& field_of(const FileJson& object, const std::string& key) {
  static const FileJson none;
  return object.contains(key) ? object.at(key) : none;
}

std::string text_of(const FileJson& text_or_number) {
  if (text_or_number.is_string()) return text_or_number.get<std::string>();
  return text_or_number.is_number() ? text_or_number.dump() : "";
}

}  // namespace twistbook
