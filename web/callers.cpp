#include "web/callers.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace twistbook {
namespace {

/// More than a server with all its threads at work has open.
constexpr int kDescriptorsSearched = 2048;

/// -1 unless it is an internet socket.
int port_of(int socket, int (*get_name)(int, sockaddr*, socklen_t*)) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  const bool is_known = get_name(socket, reinterpret_cast<sockaddr*>(&address), &size) == 0;
  return is_known && address.sin_family == AF_INET ? ntohs(address.sin_port) : -1;
}

/// The oldest cpp-httplib that we build with tells a handler its ports, but not its socket.
int find_socket(int own_port, int caller_port) {
  for (int socket = 0; socket < kDescriptorsSearched; ++socket) {
    if (port_of(socket, getpeername) == caller_port && port_of(socket, getsockname) == own_port)
      return socket;
  }
  return -1;
}

bool has_hung_up(int socket) {
  char next = 0;
  const ssize_t size = recv(socket, &next, 1, MSG_PEEK | MSG_DONTWAIT);
  return size == 0 || (size < 0 && errno == ECONNRESET);
}

}  // namespace

void hear_out(int own_port, int caller_port) {
  // Long enough to take in a refused upload over loopback.
  constexpr double kMostSeconds = 5;
  constexpr int kSilentMilliseconds = 500;
  pollfd caller{find_socket(own_port, caller_port), POLLIN, 0};
  std::array<char, 65536> dropped{};
  for (const auto start = Clock::now(); seconds_since(start) < kMostSeconds;) {
    if (poll(&caller, 1, kSilentMilliseconds) <= 0 ||
        recv(caller.fd, dropped.data(), dropped.size(), 0) <= 0)
      return;
  }
}

Callers::Call::Call(Callers& callers, int own_port, int caller_port)
    : callers_(callers), socket_(find_socket(own_port, caller_port)) {
  const std::lock_guard lock(callers_.mutex_);
  callers_.calls_.push_back(this);
}

Callers::Call::~Call() {
  const std::lock_guard lock(callers_.mutex_);
  callers_.calls_.remove(this);
}

void Callers::check(bool stop_all) {
  const std::lock_guard lock(mutex_);
  for (Call* call : calls_) {
    if (stop_all || has_hung_up(call->socket_)) call->is_over_ = true;
  }
}

}  // namespace twistbook
