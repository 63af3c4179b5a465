// The HTTP server and its guards, which know no job.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/embedded.h"
#include "base/stop.h"

namespace twistbook {

constexpr size_t kMaxRequestBytes = size_t{64} << 10;
constexpr size_t kMaxUploadBytes = size_t{8} << 20;

/// The bundled page; nothing if it was built without Node.js.
std::span<const EmbeddedFile> page_files();

struct ApiRequest {
  std::string route;  ///< what follows /api/
  bool is_upload;     ///< the body is a file's bytes, and not JSON
  const std::string& body;
  std::map<std::string, std::string> query;
  Stop stop;  ///< raised when the caller hangs up, or the server is interrupted
};

struct ApiReply {
  int status;
  std::string body;
  bool is_file = false;  ///< the body is a file's bytes, and not JSON
};

struct Site {
  int port = 0;  ///< 0 for any that is free
  /// Called from many threads. It does not throw.
  std::function<ApiReply(const ApiRequest&)> answer;
  std::function<void(int port)> on_ready;
};

/// Serves the page and the API on loopback until it is interrupted. It turns away whatever another
/// site's page could send.
void run_server(const Site& site, const Stop& stop);

}  // namespace twistbook
