#pragma once

#include "cli/context.h"
#include "web/server.h"

namespace twistbook::cli {

/// The command line that a request stands for. Only listed options pass, and only built-in puzzles, methods
/// and sets, so that a request names no file. `server` gives the library and the limits.
Options options_for(const ApiRequest& request, const Context& server);

double seconds_for_request(const Context& server);
bool is_api_route(const std::string& route);

}  // namespace twistbook::cli
