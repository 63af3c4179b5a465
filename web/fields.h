// Reads a request's JSON into a form, within what a caller from afar may ask.
#pragma once

#include "service/form.h"
#include "service/wording.h"
#include "web/server.h"

namespace twistbook::web {

struct Limits {
  double seconds;
  size_t memory;
};

/// Only built-in puzzles, methods and sets pass, and no local field, so that a request names no
/// file.
void read_fields(const ApiRequest& request, const Limits& limits, service::Form& form);

/// A field in quotes, unless only whoever starts the server can set it.
std::string as_field(std::string_view name);

constexpr service::Wording kHttpWording{as_field, service::as_command};

}  // namespace twistbook::web
