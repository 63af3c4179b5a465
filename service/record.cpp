#include "service/record.h"

#include <boost/core/demangle.hpp>

#include "base/text.h"

namespace twistbook::service {

Record& Record::put(const char* key, Json value) {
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

Record& Record::as_table() {
  if (!declared_.empty()) declared_.back().is_table = true;
  return *this;
}

/// SolveResult::Step is SolveStep.
std::string Record::name_of(const std::type_info& type) {
  const std::string name = replaced(boost::core::demangle(type.name()), "twistbook::service::", "");
  return replaced(replaced(name, "Result::", ""), "::", "");
}

std::string Record::finish_type(const std::string& name) {
  if (std::ranges::count(*types_, name, &RecordType::name) == 0)
    types_->push_back({name, std::move(declared_)});
  return name;
}

/// As in CasesByLength.
std::string Record::finish_pair() {
  const auto word = [](const RecordType::Field& field) {
    return in_capitals(field.name.substr(0, 1)) + field.name.substr(1);
  };
  return finish_type(word(declared_.back()) + "By" + word(declared_.front()));
}

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void write(const Failure& failure, Record& record) {
  constexpr std::array kNames = {"not_found", "bad_input", "impossible", "storage", "internal"};
  record.add("kind", std::string(kNames.at(static_cast<size_t>(failure.kind))))
      .add("message", failure.message);
}

Json error_json(ErrorKind kind, const std::string& message) {
  return {{"error", Record::of(Failure{kind, message})}};
}

}  // namespace twistbook::service
