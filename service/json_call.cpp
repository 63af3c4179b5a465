#include "service/json_call.h"

namespace twistbook::service {

void set_field(Field& field, const Json& value) {
  if (!value.is_string() && !value.is_number() && !value.is_boolean())
    reject("'{}' must be a text, a number, true or false", field.name);
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  if (text.find('\0') != std::string::npos) reject("'{}' holds a NUL character", field.name);
  if (field.is_subject) return field.set(text);
  if (text.empty()) reject("'{}' is empty", field.name);
  if (field.is_flag() != value.is_boolean())
    reject("'{}' must {}be true or false", field.name, field.is_flag() ? "" : "not ");
  if (value != false) field.set(text);
}

}  // namespace twistbook::service
