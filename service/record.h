// A result as JSON. Each job names its fields once, in a `write`, and every door shows the same
// ones. Python's and TypeScript's types are made from the same `write`.
#pragma once

#include <nlohmann/json.hpp>
#include <typeinfo>

#include "base/error.h"
#include "service/jobs/common.h"

namespace twistbook::service {

using Json = nlohmann::ordered_json;

/// What a `write` may give. Types are spelt as in Python.
struct RecordType {
  struct Field {
    std::string name;
    std::string type;
    bool is_optional;
    bool is_table = false;
  };

  std::string name;
  std::vector<Field> fields;
};

/// A type is described by writing an empty value of it. So a `write` has no branches: it names
/// every field, and leaves one out by `add_some` or `add_if`.
class Record {
 public:
  /// A number, a text, anything that has a `write`, or a list or map of those. An empty optional is
  /// null.
  template <class Value>
  Record& add(const char* key, const Value& value) {
    return types_ != nullptr ? declare<Value>(key, false) : put(key, of(value));
  }
  template <class Value>
  Record& add_if(bool is_there, const char* key, const Value& value) {
    if (types_ != nullptr) return declare<Value>(key, true);
    return is_there ? put(key, of(value)) : *this;
  }
  /// These leave the field out if there is nothing in it.
  template <class Value>
  Record& add_some(const char* key, const Value& text_or_list) {
    return add_if(!text_or_list.empty(), key, text_or_list);
  }
  template <class Value>
  Record& add_some(const char* key, const std::optional<Value>& value) {
    return value ? add(key, *value) : add_if(false, key, Value());
  }
  /// For JSON that is made by hand.
  template <class Type>
  Record& add_as(const char* key, Json value) {
    return types_ != nullptr ? declare<Type>(key, false) : put(key, std::move(value));
  }
  /// A list of objects, with a field for the key and one for the value.
  template <class Name, class Value>
  Record& add_pairs(const char* key, const std::map<Name, Value>& pairs, const char* left,
                    const char* right, bool is_there = true) {
    if (types_ != nullptr) {
      Record pair(types_);
      const std::string name = pair.add(left, Name()).add(right, Value()).finish_pair();
      declared_.push_back({key, "list[" + name + "]", !is_there});
      return *this;
    }
    Json::array_t list;
    for (const auto& [name, value] : pairs)
      list.push_back(Record().add(left, name).add(right, value).take());
    return is_there ? put(key, std::move(list)) : *this;
  }
  /// Marks the last field as the list that Python's `rows()` goes through.
  Record& as_table();

  template <class Value>
  static Json of(const Value& value) {
    if constexpr (requires { value.has_value(); }) {
      return value ? of(*value) : Json();
    } else if constexpr (std::is_constructible_v<Json, Value>) {
      return Json(value);
    } else if constexpr (std::ranges::range<Value>) {
      Json::array_t list;
      list.reserve(value.size());
      for (const auto& entry : value) list.push_back(of(entry));
      return list;
    } else {
      Record record;
      write(value, record);
      return record.take();
    }
  }

  /// Its name. The records that it is made of are added to `types`, each after those that it uses.
  template <class Value>
  static std::string type_of(std::vector<RecordType>& types) {
    if constexpr (std::is_arithmetic_v<Value>) {
      return std::is_same_v<Value, bool> ? "bool" : std::is_integral_v<Value> ? "int" : "float";
    } else if constexpr (std::is_same_v<Value, std::string> || std::is_same_v<Value, Json>) {
      return std::is_same_v<Value, Json> ? "object" : "str";
    } else if constexpr (requires(Value value) { value.has_value(); }) {
      return type_of<typename Value::value_type>(types) + " | None";
    } else if constexpr (requires { typename Value::mapped_type; }) {
      return "dict[str, " + type_of<typename Value::mapped_type>(types) + "]";
    } else if constexpr (std::ranges::range<Value>) {
      return "list[" + type_of<typename Value::value_type>(types) + "]";
    } else {
      Record record(&types);
      write(Value(), record);
      return record.finish_type(name_of(typeid(Value)));
    }
  }

 private:
  static constexpr size_t kUsualFields = 8;

  explicit Record(std::vector<RecordType>* types = nullptr) : types_(types) {
    fields_.reserve(kUsualFields);
  }

  Record& put(const char* key, Json value);
  Json take();

  template <class Value>
  Record& declare(const char* key, bool is_optional) {
    declared_.push_back({key, type_of<Value>(*types_), is_optional});
    return *this;
  }
  static std::string name_of(const std::type_info& type);
  std::string finish_type(const std::string& name);
  std::string finish_pair();

  /// Gathered apart, since a `Json` object copies all that it holds whenever it grows.
  std::vector<std::pair<const char*, Json>> fields_;
  std::vector<RecordType>* types_;  ///< set if it only describes
  std::vector<RecordType::Field> declared_;
};

struct Failure {
  ErrorKind kind = ErrorKind::internal;
  std::string message;
};

void write(const Failure& failure, Record& record);
Json error_json(ErrorKind kind, const std::string& message);
/// On one line.
std::string json_text(const Json& json);

}  // namespace twistbook::service
