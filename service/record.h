// A result as JSON. Each job names its fields once, and every door shows the same ones.
#pragma once

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "service/jobs/common.h"

namespace twistbook::service {

using Json = nlohmann::ordered_json;

/// It gathers its fields apart, since a `Json` object copies all that it holds whenever it grows.
class Record {
 public:
  Record() { fields_.reserve(kUsualFields); }

  Record& add(const char* key, Json value);
  /// These leave the field out if there is nothing in it.
  Record& add_some(const char* key, const std::string& text) {
    return text.empty() ? *this : add(key, text);
  }
  template <class Value>
  Record& add_some(const char* key, const std::optional<Value>& value) {
    return value ? add(key, *value) : *this;
  }

  /// An object, from the `write` for its type.
  template <class Value>
  Record& add_object(const char* key, const Value& value) {
    return add(key, of(value));
  }
  template <class Value>
  Record& add_list(const char* key, const std::vector<Value>& values) {
    Json::array_t list;
    list.reserve(values.size());
    for (const Value& value : values) list.push_back(of(value));
    return add(key, std::move(list));
  }
  /// A list of objects, with a field for the key and one for the value.
  template <class Name, class Value>
  Record& add_table(const char* key, const std::map<Name, Value>& table, const char* left,
                    const char* right) {
    Json::array_t list;
    for (const auto& [name, value] : table)
      list.push_back(Record().add(left, name).add(right, value).take());
    return add(key, std::move(list));
  }

  Json take();

  template <class Value>
  static Json of(const Value& value) {
    Record record;
    write(value, record);
    return record.take();
  }

 private:
  static constexpr size_t kUsualFields = 8;

  std::vector<std::pair<const char*, Json>> fields_;
};

/// On one line.
std::string json_text(const Json& json);
Json error_json(ErrorKind kind, const std::string& message);

}  // namespace twistbook::service
