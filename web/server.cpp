#include "web/server.h"

#include <poll.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <future>
#include <list>
#include <semaphore>

#include "base/text.h"
#include "notation/link.h"
#include "service/record.h"

namespace twistbook {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using HttpRequest = http::request<http::string_body>;

/// Twice as many as may wait for their turn, so that quick ones find room.
constexpr std::ptrdiff_t kRequestsAtOnce = 16;
/// Each has a thread. Browsers open some that they never use, so there are many more of these.
constexpr size_t kConnectionsAtOnce = 512;
/// For a caller to send its request, or to take its reply.
constexpr double kSecondsOfPatience = 60;
/// The same when there is no room for other callers, or the server is ending.
constexpr double kSecondsInHaste = 0.5;
constexpr int kMillisecondsBetweenChecks = 50;
/// Other programs on this machine may have left long cookies.
constexpr uint32_t kMaxHeaderBytes = 64 << 10;
constexpr const char* kJsonType = "application/json";
constexpr const char* kUploadType = "application/octet-stream";
constexpr std::string_view kApiPath = "/api/";

struct HttpReply {
  int status;
  std::string type;
  std::string body;
};

HttpReply refusal(int status, const std::string& message) {
  return {status, kJsonType,
          service::json_text(service::error_json(ErrorKind::bad_input, message))};
}

std::string path_of(const HttpRequest& request) {
  return std::string(request.target().substr(0, request.target().find('?')));
}

std::string type_of(const HttpRequest& request) {
  const std::string type(request[http::field::content_type]);
  return std::string(trim(type.substr(0, type.find(';'))));
}

/// From the headers alone, before any of the body is read.
std::optional<HttpReply> check_request(const HttpRequest& request, int port) {
  const auto has = [&](http::field header) { return request.count(header) > 0; };
  const std::string host(request[http::field::host]);
  const std::string ending =
      port == 80 && host.find(':') == std::string::npos ? "" : fmt::format(":{}", port);
  if (host != "127.0.0.1" + ending && host != "localhost" + ending)
    return refusal(403, fmt::format("the Host must be 127.0.0.1:{0} or localhost:{0}", port));
  if (has(http::field::origin) && request[http::field::origin] != "http://" + host)
    return refusal(403, "requests from other sites are refused");
  if (has(http::field::transfer_encoding) || has(http::field::content_encoding))
    return refusal(411, "a body must come whole and unpacked, with its Content-Length");
  const bool is_api = path_of(request).starts_with(kApiPath);
  const http::verb verb = request.method();
  if (is_api ? verb != http::verb::post : verb != http::verb::get && verb != http::verb::head)
    return refusal(405, "the API takes POST, and the page GET");
  if (!is_api) return std::nullopt;
  if (type_of(request) != kJsonType && type_of(request) != kUploadType)
    return refusal(
        415, fmt::format("the Content-Type must be {}, or for a file {}", kJsonType, kUploadType));
  if (!has(http::field::content_length)) return refusal(411, "a request needs its Content-Length");
  const size_t limit = type_of(request) == kUploadType ? kMaxUploadBytes : kMaxRequestBytes;
  const std::string length(request[http::field::content_length]);
  if (parse_number<size_t>(length).value_or(SIZE_MAX) > limit)
    return refusal(413, fmt::format("the request is over the limit of {} kB", limit >> 10));
  return std::nullopt;
}

HttpReply page_file(const std::string& path) {
  for (const EmbeddedFile& file : page_files()) {
    const bool is_page = file.path.ends_with(".html");
    if (path != (is_page ? "/" : fmt::format("/{}", file.path))) continue;
    const char* type = is_page ? "html" : file.path.ends_with(".css") ? "css" : "javascript";
    return {200, fmt::format("text/{}; charset=utf-8", type), std::string(file.text)};
  }
  return refusal(404, "there is nothing at this path");
}

/// What all connections share.
struct Host {
  const Site& site;
  int port;
  std::counting_semaphore<kRequestsAtOnce> turns{kRequestsAtOnce};
};

/// One request and its reply, on a thread of their own. With only one, a refused body is never read
/// as the next request.
class Connection {
 public:
  Connection(tcp::socket socket, Host& host)
      : socket_(std::move(socket)),
        host_(host),
        served_(std::async(std::launch::async, [this] { serve(); })) {}

  bool is_over() const {
    return served_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  /// Stops a job whose caller has hung up, and cuts off a caller who keeps the thread waiting.
  void check(double patience, bool stops_job) {
    char next = 0;
    if (is_working_) {
      const ssize_t size = recv(descriptor_, &next, 1, MSG_PEEK | MSG_DONTWAIT);
      if (stops_job || size == 0 || (size < 0 && errno == ECONNRESET)) is_stopped_ = true;
    } else if (seconds_since(waiting_since_) > patience) {
      shutdown(descriptor_, SHUT_RDWR);
    }
  }

 private:
  void serve() {
    parser_.header_limit(kMaxHeaderBytes);
    parser_.body_limit(kMaxBodyAnnounced);
    socket_.set_option(tcp::no_delay(true), failure_);
    send(answer());
    // A caller that is cut off while it is still sending never sees the reason, so hear it out.
    socket_.shutdown(tcp::socket::shutdown_send, failure_);
    while (!failure_) socket_.read_some(buffer_.prepare(kBytesAtOnce), failure_);
  }

  HttpReply answer() {
    http::read_header(socket_, buffer_, parser_, failure_);
    if (failure_) return refusal(400, "the request cannot be read");
    const HttpRequest& request = parser_.get();
    if (std::optional<HttpReply> refused = check_request(request, host_.port)) return *refused;
    const std::string path = path_of(request);
    if (!path.starts_with(kApiPath)) return page_file(path);
    if (request[http::field::expect] == "100-continue")
      http::write(socket_, http::response<http::empty_body>(http::status::continue_, 11), failure_);
    // The buffer's size is how much is read at once.
    if (type_of(request) == kUploadType) buffer_.reserve(kBytesAtOnce);
    http::read(socket_, buffer_, parser_, failure_);
    if (failure_) return refusal(400, "the request cannot be read");

    is_working_ = true;
    host_.turns.acquire();
    ApiReply reply = host_.site.answer(
        {path.substr(kApiPath.size()), type_of(request) == kUploadType, request.body(),
         query_of(std::string(request.target())), Stop(is_stopped_)});
    host_.turns.release();
    waiting_since_ = Clock::now();
    is_working_ = false;
    return {reply.status, reply.is_file ? kUploadType : kJsonType, std::move(reply.body)};
  }

  void send(HttpReply reply) {
    http::response<http::string_body> response(static_cast<http::status>(reply.status), 11);
    response.set(http::field::content_type, reply.type);
    response.set("Content-Security-Policy",
                 "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'");
    response.set("X-Content-Type-Options", "nosniff");
    response.set(http::field::cache_control, "no-store");
    response.keep_alive(false);
    response.content_length(reply.body.size());
    if (parser_.get().method() != http::verb::head) response.body() = std::move(reply.body);
    http::write(socket_, response, failure_);
  }

  /// `check_request` has the real limits, and says which was passed.
  static constexpr uint64_t kMaxBodyAnnounced = UINT64_MAX;
  static constexpr size_t kBytesAtOnce = 64 << 10;

  tcp::socket socket_;
  int descriptor_ = socket_.native_handle();  ///< for the thread that checks
  Host& host_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  boost::system::error_code failure_;
  std::atomic<Clock::time_point> waiting_since_ = Clock::now();
  std::atomic<bool> is_working_ = false;
  std::atomic<bool> is_stopped_ = false;
  std::future<void> served_;  ///< last, so that it is waited for before the rest goes
};

tcp::acceptor listen_on(boost::asio::io_context& context, int port) {
  try {
    tcp::acceptor acceptor(context,
                           {boost::asio::ip::address_v4::loopback(), static_cast<uint16_t>(port)});
    acceptor.non_blocking(true);
    return acceptor;
  } catch (const boost::system::system_error&) {
    fail(ErrorKind::storage, "cannot listen on port {}: give another ‹port›, or 0 for any", port);
  }
}

}  // namespace

void run_server(const Site& site, const Stop& stop) {
  boost::asio::io_context context;
  tcp::acceptor acceptor = listen_on(context, site.port);
  Host host{site, acceptor.local_endpoint().port()};
  site.on_ready(host.port);
  std::list<Connection> connections;
  while (!stop.interrupted() || !connections.empty()) {
    const bool is_open = !stop.interrupted() && connections.size() < kConnectionsAtOnce;
    pollfd listener{acceptor.native_handle(), POLLIN, 0};
    if (poll(&listener, is_open ? 1 : 0, kMillisecondsBetweenChecks) > 0) {
      try {
        connections.emplace_back(acceptor.accept(), host);
      } catch (const std::runtime_error&) {
        // The caller has gone, or there is no descriptor or thread for it until others end.
        poll(nullptr, 0, kMillisecondsBetweenChecks);
      }
    }
    connections.remove_if([](const Connection& connection) { return connection.is_over(); });
    for (Connection& connection : connections)
      connection.check(is_open ? kSecondsOfPatience : kSecondsInHaste, stop.interrupted());
  }
}

}  // namespace twistbook
