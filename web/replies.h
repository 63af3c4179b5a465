// What every route shares: how it calls a job, and how it answers when that fails.
#pragma once

#include "service/door.h"
#include "service/record.h"
#include "web/fields.h"

namespace twistbook::web {

inline service::Door door_for(Progress& progress, const Stop& stop) {
  return {.wording = kHttpWording, .progress = progress, .stop = stop, .is_confined = true};
}

inline service::Json failure_json(const Error& error) {
  return service::error_json(error.kind(), service::worded(error.what(), kHttpWording));
}

inline ApiReply error_reply(const Error& error) {
  constexpr std::array kStatuses = {404, 400, 422, 500, 500};
  return {kStatuses.at(static_cast<size_t>(error.kind())), service::json_text(failure_json(error))};
}

inline ApiReply busy_reply(const std::string& message) {
  return {503, service::json_text(service::error_json(ErrorKind::storage, message))};
}

}  // namespace twistbook::web
