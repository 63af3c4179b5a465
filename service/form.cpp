#include "service/form.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"

namespace twistbook::service {
namespace {

[[noreturn]] void reject_number(const Field& field, const std::string& text) {
  reject("‹{}› must be a whole number from {} to {}, not '{}'", field.name, field.lowest,
         field.highest, text);
}

/// One overload for each kind of field.
struct FieldReader {
  const Field& field;
  const std::string& text;

  void operator()(bool* value) const { *value = true; }
  void operator()(Text* value) const { *value = text; }
  void operator()(Texts* values) const { values->push_back(text); }
  void operator()(Seconds* value) const { *value = parse_seconds(text, "‹" + field.name + "›"); }
  void operator()(Bytes* value) const { *value = parse_bytes(text, "‹" + field.name + "›"); }
  void operator()(Number* value) const {
    *value = parse_number<int>(text);
    if (!*value) reject_number(field, text);
  }
};

void check_range(const Field& field) {
  if (const auto* number = std::get_if<Number*>(&field.target)) {
    const int value = (*number)->value_or(field.lowest);
    if (value < field.lowest || value > field.highest) reject_number(field, std::to_string(value));
  }
  if (const auto* seconds = std::get_if<Seconds*>(&field.target)) {
    const bool is_duration = (*seconds)->value_or(0) >= 0;
    if (!is_duration) reject("‹{}› must be 0 seconds or more", field.name);
  }
}

}  // namespace

Field& Field::needs(const std::string& other) {
  needed.push_back(other);
  return *this;
}

Field& Field::excludes(const Texts& others) {
  excluded = others;
  return *this;
}

bool Field::is_given() const {
  return std::visit([]<class Value>(const Value* value) { return *value != Value(); }, target);
}

void Field::set(const std::string& text) {
  std::visit(FieldReader{*this, text}, target);
  typed.push_back(text);
}

Field& Form::add(const std::string& name, Field::Target target, const std::string& example,
                 const std::string& help) {
  return fields_.emplace_back(Field{name, target, example, help});
}

Field& Form::flag(const std::string& name, bool& value, const std::string& help) {
  return add(name, &value, "", help);
}

Field& Form::number(const std::string& name, Number& value, int lowest, int highest,
                    const std::string& help) {
  Field& field = add(name, &value, "N", help);
  field.lowest = lowest;
  field.highest = highest;
  return field;
}

Field& Form::subject(const std::string& name, Field::Target target, const std::string& usage) {
  Field& field = add(name, target, "", usage);
  field.is_subject = true;
  return field;
}

Field* Form::find(std::string_view name) {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found != fields_.end() ? &*found : nullptr;
}

void Form::check() {
  for (const Field& field : fields_) {
    if (field.is_required && !field.is_given()) reject("‹{}› is required", field.name);
    if (!field.is_given()) continue;
    check_range(field);
    for (const std::string& other : field.needed) {
      if (!find(other)->is_given()) reject("‹{}› requires ‹{}›", field.name, other);
    }
    for (const std::string& other : field.excluded) {
      if (find(other)->is_given()) reject("‹{}› excludes ‹{}›", field.name, other);
    }
  }
}

}  // namespace twistbook::service
