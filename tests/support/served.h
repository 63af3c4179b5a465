// Tests the server from outside.
#pragma once

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "tests/support/child.h"

namespace twistbook::testing {

/// A running `twistbook serve`, on a port of its own.
class Served {
 public:
  struct Reply {
    int status;  ///< 0 if there was no answer
    nlohmann::json json;
  };

  explicit Served(const std::string& db, const Words& options = {})
      : child_(
            Words{TWISTBOOK_PROGRAM, "serve", "--api-only", "--port", "0", "--json", "--db", db} +
                options,
            {.interactive = true}),
        port_(nlohmann::json::parse(child_.read_until("}"))["port"]) {}

  int port() const { return port_; }
  Child& child() { return child_; }

  Reply post(const std::string& route, const std::string& body,
             const httplib::Headers& headers = {},
             const std::string& type = "application/json") const {
    httplib::Client client("127.0.0.1", port_);
    client.set_tcp_nodelay(true);
    client.set_read_timeout(120);
    const httplib::Result result = client.Post("/api/" + route, headers, body, type);
    return result ? Reply{result->status, nlohmann::json::parse(result->body, nullptr, false)}
                  : Reply{0, {}};
  }
  Reply ask(const std::string& route,
            const nlohmann::json& fields = nlohmann::json::object()) const {
    return post(route, fields.dump());
  }

 private:
  Child child_;
  int port_;
};

}  // namespace twistbook::testing
