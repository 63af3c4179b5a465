#include "web/fields.h"

#include "base/text.h"
#include "base/units.h"
#include "notation/definition.h"
#include "service/json_call.h"

namespace twistbook::web {
namespace {

using service::Field;
using service::Json;

/// So that no reply is more than a few megabytes.
constexpr int kMostResults = 1000;
constexpr int kDeepestBody = 2;

Json fields_of(const ApiRequest& request) {
  const std::string& route = request.route;
  const bool needs_upload = route == "import" || route == "solves" || route == "keep";
  if (request.is_upload != needs_upload && route != "coach")
    reject("{} takes {}", route, needs_upload ? "a file's bytes" : "JSON, and not a file's bytes");
  Json fields = Json::object();
  for (const auto& [name, value] : request.query)
    fields[name] = value == "true" || value == "false" ? Json(value == "true") : Json(value);
  fields.erase("watch");
  if (request.is_upload) return fields;
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestBody) reject("a field must be a text, a whole number, true or false");
    return true;
  };
  fields = Json::parse(request.body, limit_depth, false);
  if (!fields.is_object()) reject("the body must be a JSON object");
  return fields;
}

Field& open_field(const std::string& route, service::Form& form, const std::string& name) {
  Field* field = form.find(name);
  if (field != nullptr && !field->is_local) return *field;
  std::vector<std::string> names;
  for (const Field& other : form.fields()) {
    if (!other.is_local) names.push_back(other.name);
  }
  reject("{} takes no field '{}': use {}", route, name, join(names, ", "));
}

/// Nothing if the form has no such field, or it was left out.
template <class Value>
Value value_of(service::Form& form, std::string_view name) {
  const Field* field = form.find(name);
  return field != nullptr ? *std::get<Value*>(field->target) : Value();
}

void require_builtin(service::Form& form, const std::string& kind, const std::string& folder) {
  const Field* field = form.find(kind);
  if (field == nullptr || field->typed.empty()) return;
  const std::vector<std::string> known = builtin_names(folder);
  const std::string& text = field->typed.back();
  for (const std::string& name : field->is_list() ? split(text, ",") : std::vector{text}) {
    if (std::ranges::count(known, name) == 0)
      reject("unknown {} '{}': use one of {}", kind, name, join(known, ", "));
  }
}

}  // namespace

void read_fields(const ApiRequest& request, const Limits& limits, service::Form& form) {
  const Json fields = fields_of(request);
  for (const auto& field : fields.items())
    service::set_field(open_field(request.route, form, field.key()), field.value());
  form.check();

  // By its own name, so that no file of the other is ever read.
  if (const auto typed = value_of<service::Text>(form, "puzzle"))
    form.find("puzzle")->set(full_puzzle_name(*typed));
  require_builtin(form, "puzzle", "puzzles");
  const std::string puzzle = value_of<service::Text>(form, "puzzle").value_or(default_puzzle());
  require_builtin(form, "method", "methods/" + puzzle);
  for (const char* name : {"limit", "count", "sample"}) {
    if (value_of<service::Number>(form, name) > kMostResults)
      reject("limit, count and sample are at most {} here", kMostResults);
  }
  if (request.route == "ways" && !form.find("limit")->is_given())
    form.find("limit")->set(std::to_string(kMostResults));
  if (request.route != "search" && request.route != "grow" &&
      value_of<service::Seconds>(form, "time") > seconds_allowed(request, limits))
    reject("time is at most {} here", format_seconds(seconds_allowed(request, limits)));
}

std::string watch_name(const ApiRequest& request) {
  const auto name = request.query.find("watch");
  return name != request.query.end() ? name->second : "";
}

double seconds_allowed(const ApiRequest& request, const Limits& limits) {
  return watch_name(request).empty() ? limits.seconds : limits.watched_seconds;
}

std::string as_field(std::string_view name) {
  if (name == "memory" || name == "db") return fmt::format("`serve {}`", service::as_flag(name));
  return fmt::format("'{}'", name);
}

}  // namespace twistbook::web
