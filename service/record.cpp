#include "service/record.h"

namespace twistbook::service {

Record& Record::add(const char* key, Json value) {
  fields_.emplace_back(key, std::move(value));
  return *this;
}

Json Record::take() {
  Json json = Json::object();
  auto& object = json.get_ref<Json::object_t&>();
  object.reserve(fields_.size());
  for (auto& [key, value] : fields_) object.emplace_back(key, std::move(value));
  fields_.clear();
  return json;
}

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json error_json(ErrorKind kind, const std::string& message) {
  constexpr std::array kNames = {"not_found", "bad_input", "impossible", "storage", "internal"};
  return {{"error", {{"kind", kNames.at(static_cast<size_t>(kind))}, {"message", message}}}};
}

}  // namespace twistbook::service
