// HTTP as a door onto the service.
#pragma once

#include "service/call.h"

namespace twistbook::web {

struct ServeRequest : service::Common {
  service::Number port;
  service::Seconds time;
  bool api_only = false;
};

void declare(service::Form& form, ServeRequest& request);

/// Serves the library of `call` until it is interrupted.
void serve(const ServeRequest& request, service::Call& call,
           const std::function<void(const std::string& url, int port)>& announce);

}  // namespace twistbook::web
