// JSON as people's files have it.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

namespace twistbook {

/// Keeps keys in the file's order with their repeats, since a case may be named twice. The
/// library's own objects lose one or the other.
template <class Key, class Value, class... Unused>
struct FieldsInOrder : nlohmann::ordered_map<Key, Value> {
  using nlohmann::ordered_map<Key, Value>::ordered_map;
  Value& operator[](const Key& key) { return this->emplace_back(key, nullptr).second; }
};

using FileJson = nlohmann::basic_json<FieldsInOrder>;
using JsonField = FileJson::object_t::value_type;

/// It may have comments.
FileJson parse_file_json(std::string_view text);

// Each of these gives nothing for a value of another kind.
std::span<const JsonField> fields_of(const FileJson& object);
std::span<const FileJson> items_of(const FileJson& array);
const FileJson& field_of(const FileJson& object, const std::string& key);
std::string text_of(const FileJson& text_or_number);

}  // namespace twistbook
