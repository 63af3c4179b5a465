// What every route shares: how it calls a job, and how it answers when that fails.
#pragma once

#include "service/door.h"
#include "service/record.h"
#include "web/fields.h"

namespace twistbook::web {

inline service::Door door_for(Progress& progress, const Stop& stop) {
  return {.wording = kHttpWording, .progress = progress, .stop = stop, .is_confined = true};
}

/// It also lists the fields that its message names, so that the page can use its own words.
inline service::Json failure_json(const Error& error) {
  service::Json json =
      service::error_json(error.kind(), service::worded(error.what(), kHttpWording));
  const std::vector<std::string> fields = service::settings_named(error.what());
  if (!fields.empty()) json["error"]["fields"] = fields;
  return json;
}

inline ApiReply error_reply(const Error& error) {
  constexpr std::array kStatuses = {404, 400, 422, 500, 500};
  return {kStatuses.at(static_cast<size_t>(error.kind())), service::json_text(failure_json(error))};
}

inline ApiReply busy_reply(const std::string& message) {
  return {503, service::json_text(service::error_json(ErrorKind::storage, message))};
}

}  // namespace twistbook::web
