// A job for a door whose callers give fields as JSON values, and take JSON back.
#pragma once

#include <sstream>

#include "service/call.h"
#include "service/kept_progress.h"

namespace twistbook::service {

/// From a text, a number, or true or false for a flag. A list gains one.
void set_field(Field& field, const Json& value);

/// The command's own JSON, with the remarks that `progress` has kept as its `notes`.
template <class Request>
Json perform_for_json(const Request& request, Workspace& workspace, Door door,
                      KeptProgress& progress) {
  std::ostringstream sheet;
  door.out = &sheet;
  const typename Request::Result result = perform(request, workspace, door);
  Json json = !result.was_streamed   ? Record::of(result)
              : sheet.view().empty() ? Json::object()  // the door has taken its lines
                                     : Json::parse(sheet.view());
  if (const Texts notes = progress.read().notes; !notes.empty()) json["notes"] = notes;
  return json;
}

}  // namespace twistbook::service
