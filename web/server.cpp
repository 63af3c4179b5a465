#include "web/server.h"

#include <httplib.h>

#include <future>
#include <nlohmann/json.hpp>
#include <semaphore>
#include <thread>

#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"
#include "web/callers.h"

namespace twistbook {
namespace {

/// Twice as many as may wait for their turn, so that quick ones find room.
constexpr std::ptrdiff_t kRequestsAtOnce = 16;
/// A caller that is slow to send its request holds a thread, so there are many more of those.
constexpr size_t kConnectionsAtOnce = 128;
constexpr int kSecondsSilenceIsUnseen = 120;
constexpr std::chrono::milliseconds kBetweenChecks{50};
constexpr const char* kJsonType = "application/json";
constexpr const char* kUploadType = "application/octet-stream";

struct Refusal {
  int status;
  std::string message;
};

/// As a provider, since the library would compress a plain body, which on loopback only costs time.
void set_body(httplib::Response& response, std::string body, const std::string& type,
              const std::function<void(bool)>& when_sent = nullptr) {
  const size_t size = body.size();
  response.set_content_provider(
      size, type,
      [text = std::move(body)](size_t offset, size_t length, httplib::DataSink& sink) {
        return offset <= text.size() && length <= text.size() - offset &&
               sink.write(text.data() + offset, length);
      },
      when_sent);
}

/// Every reply is sent whole, as HTTP allows. The library would cut it to any range that was asked
/// for, unchecked, and has no setting against that.
void ignore_ranges(const httplib::Request& request) {
  const_cast<httplib::Request&>(request).ranges.clear();
}

void refuse(httplib::Response& response, const Refusal& refusal,
            const std::function<void(bool)>& when_sent = nullptr) {
  response.status = refusal.status;
  set_body(response,
           nlohmann::json{{"error", {{"kind", "bad_input"}, {"message", refusal.message}}}}.dump(),
           kJsonType, when_sent);
}

std::string type_of(const httplib::Request& request) {
  const std::string type = request.get_header_value("Content-Type");
  return std::string(trim(type.substr(0, type.find(';'))));
}

/// From the headers alone, before any of the body is read.
std::optional<Refusal> check_request(const httplib::Request& request, int port) {
  const std::string host = request.get_header_value("Host");
  const std::string ending =
      port == 80 && host.find(':') == std::string::npos ? "" : fmt::format(":{}", port);
  if (host != "127.0.0.1" + ending && host != "localhost" + ending)
    return Refusal{403, fmt::format("the Host must be 127.0.0.1:{0} or localhost:{0}", port)};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return Refusal{403, "requests from other sites are refused"};
  // The library would unpack or gather such bodies without limit.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
    return Refusal{411, "a body must come whole and unpacked, with its Content-Length"};
  const bool is_api = request.path.starts_with("/api/");
  if (is_api ? request.method != "POST" : request.method != "GET" && request.method != "HEAD")
    return Refusal{405, "the API takes POST, and the page GET"};
  if (!is_api) return std::nullopt;
  if (type_of(request) != kJsonType && type_of(request) != kUploadType)
    return Refusal{
        415, fmt::format("the Content-Type must be {}, or for a file {}", kJsonType, kUploadType)};
  if (!request.has_header("Content-Length"))
    return Refusal{411, "a request needs its Content-Length"};
  const size_t limit = type_of(request) == kUploadType ? kMaxUploadBytes : kMaxRequestBytes;
  if (parse_number<size_t>(request.get_header_value("Content-Length")).value_or(SIZE_MAX) > limit)
    return Refusal{413, fmt::format("the request is over the limit of {} kB", limit >> 10)};
  return std::nullopt;
}

/// Hands requests to the site, a few at a time.
class ApiDoor {
 public:
  explicit ApiDoor(const Site& site) : site_(site) {}

  Callers& callers() { return callers_; }

  void answer(const httplib::Request& request, httplib::Response& response, int port) {
    const Callers::Call call(callers_, port, request.remote_port);
    room_.acquire();
    ApiReply reply = site_.answer({request.matches[1],
                                   type_of(request) == kUploadType,
                                   request.body,
                                   {request.params.begin(), request.params.end()},
                                   call.stop()});
    room_.release();
    response.status = reply.status;
    set_body(response, std::move(reply.body), reply.is_file ? kUploadType : kJsonType);
  }

 private:
  const Site& site_;
  Callers callers_;
  std::counting_semaphore<kRequestsAtOnce> room_{kRequestsAtOnce};
};

void add_routes(httplib::Server& server, ApiDoor& door, const int& port) {
  for (const EmbeddedFile& file : page_files()) {
    const bool is_page = file.path.ends_with(".html");
    const std::string type = is_page                       ? "text/html"
                             : file.path.ends_with(".css") ? "text/css"
                                                           : "text/javascript";
    server.Get(is_page ? "/" : fmt::format("/{}", file.path),
               [&file, type](const httplib::Request&, httplib::Response& response) {
                 set_body(response, std::string(file.text), type + "; charset=utf-8");
               });
  }
  server.Post("/api/([a-z]{1,16})",
              [&](const httplib::Request& request, httplib::Response& response) {
                door.answer(request, response, port);
              });
  server.set_error_handler([](const httplib::Request& request, httplib::Response& response) {
    ignore_ranges(request);
    if (!response.has_header("Content-Type"))
      refuse(response, {response.status, response.status == 404 ? "there is nothing at this path"
                                                                : "the request cannot be read"});
  });
}

}  // namespace

void run_server(const Site& site, const Stop& stop) {
  httplib::Server server;
  int port = site.port;
  int listener = -1;
  server.new_task_queue = [] { return new httplib::ThreadPool(kConnectionsAtOnce); };
  // The library's default would let a second server share the port.
  server.set_socket_options([&](int socket) {
    const int yes = 1;
    setsockopt(listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    // Browsers open connections that they may never use. The system keeps those until they speak.
    platform::hold_silent_connections(socket, kSecondsSilenceIsUnseen);
  });
  // One request for each connection, so that a refused body is never read as the next request.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(kMaxUploadBytes);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    ignore_ranges(request);
    const std::optional<Refusal> refusal = check_request(request, port);
    if (refusal)
      refuse(response, *refusal,
             [port, caller = request.remote_port](bool) { hear_out(port, caller); });
    return refusal ? httplib::Server::HandlerResponse::Handled
                   : httplib::Server::HandlerResponse::Unhandled;
  });
  ApiDoor door(site);
  add_routes(server, door, port);

  port = port == 0                                ? server.bind_to_any_port("127.0.0.1")
         : server.bind_to_port("127.0.0.1", port) ? port
                                                  : -1;
  if (port < 0)
    fail(ErrorKind::storage, "cannot listen on port {}: give another ‹port›, or 0 for any",
         site.port);
  listen(listener, SOMAXCONN);  // in place of the library's 5
  site.on_ready(port);
  // However this function ends, the promise goes first, and then the watcher is waited for.
  std::future<void> watcher;
  std::promise<void> finishing;
  watcher = std::async(std::launch::async, [&, finished = finishing.get_future()] {
    const auto goes_on = [&] {
      return finished.wait_for(kBetweenChecks) == std::future_status::timeout;
    };
    while (!(stop.interrupted() && server.is_running()) && goes_on()) door.callers().check(false);
    server.stop();
    // Requests that were already on their way must stop too.
    do {
      door.callers().check(true);
    } while (goes_on());
  });
  server.listen_after_bind();
}

}  // namespace twistbook
