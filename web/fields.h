// Reads a request's JSON into a form, within what a caller from afar may ask.
#pragma once

#include "service/form.h"
#include "service/wording.h"
#include "web/server.h"

namespace twistbook::web {

struct Limits {
  double seconds;
  double watched_seconds;  ///< for a request whose progress is being shown
  size_t memory;
};

/// Only built-in puzzles, methods and sets pass, and no local field, so that a request names no
/// file.
void read_fields(const ApiRequest& request, const Limits& limits, service::Form& form);

/// The name under which its caller will ask for a request's progress, or else empty.
std::string watch_name(const ApiRequest& request);
double seconds_allowed(const ApiRequest& request, const Limits& limits);

/// A field in quotes, unless only whoever starts the server can set it.
std::string as_field(std::string_view name);

constexpr service::Wording kHttpWording{as_field, service::as_command};

}  // namespace twistbook::web
