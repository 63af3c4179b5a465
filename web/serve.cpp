#include "web/serve.h"

#include <csignal>

#include "notation/definition.h"
#include "web/routes.h"

namespace twistbook::web {
namespace {

/// Any that no common service uses.
constexpr int kDefaultPort = 8754;
constexpr double kUsualRequestSeconds = 60;
/// The browser runs on the same machine, and several searches may run at once.
constexpr size_t kUsualRequestMemory = size_t{2} << 30;

}  // namespace

void declare(service::Form& form, ServeRequest& request) {
  form.number("port", request.port, 0, 65535,
              "On 127.0.0.1 (default 8754; 0 for any that is free)");
  form.add("time", &request.time, "60s", "The longest that a request may work");
  form.add("memory", &request.memory, "2G", "For each search");
  form.flag("api_only", request.api_only, "Start even if the page was not built");
}

void serve(const ServeRequest& request, service::Call& call,
           const std::function<void(const std::string& url, int port)>& announce) {
  if (page_files().empty() && !request.api_only)
    fail(ErrorKind::storage,
         "this twistbook was built without its page: install Node.js and npm and build it afresh, "
         "or give ‹api_only›");
  if (request.puzzle && !is_builtin_puzzle(full_puzzle_name(*request.puzzle)))
    reject("serve has only the built-in puzzles");
  if (call.puzzle().notation() != kUsualNotation)
    reject("the page has only the usual notation, so serve takes no ‹notation›: a request may");
  call.library();  // a bad one is better refused now than at the first request
  std::signal(SIGPIPE, SIG_IGN);

  Routes routes(call.workspace().library_path(),
                {request.time.value_or(kUsualRequestSeconds), request.time.value_or(HUGE_VAL),
                 request.memory.value_or(std::min(call.memory(), kUsualRequestMemory))});
  const auto on_ready = [&](int port) {
    announce(fmt::format("http://127.0.0.1:{}/{}", port,
                         request.puzzle ? "#puzzle=" + call.puzzle().name() : ""),
             port);
  };
  run_server({request.port.value_or(kDefaultPort),
              [&](const ApiRequest& asked) { return routes.answer(asked); }, on_ready},
             call.stop());
}

}  // namespace twistbook::web
