// Answers /api/. Each of the service's jobs is a route, unless it works on files.
#pragma once

#include <mutex>

#include "service/workspace.h"
#include "web/background_search.h"
#include "web/descriptions.h"
#include "web/fields.h"
#include "web/keepsakes.h"
#include "web/watches.h"

namespace twistbook::web {

/// Quick requests run at once. Slow ones take turns, and leave a core free.
class Routes {
 public:
  Routes(const std::string& library, const Limits& limits);

  /// From any thread. It does not throw.
  ApiReply answer(const ApiRequest& request);

 private:
  /// Does a job in a workspace, on so many threads.
  using Work = std::function<ApiReply(service::Workspace& workspace, size_t threads)>;

  template <class Request>
  Request read_request(const ApiRequest& asked) const;
  template <class Request>
  ApiReply answer_job(const ApiRequest& asked);
  /// Calls `work` with a workspace that nobody else is using: the latest one, which is the warmest.
  template <class Action>
  auto at_once(const Action& work);
  ApiReply in_turn(const Work& work, const Stop& stop);
  ApiReply describe(const Description& description, const ApiRequest& asked);
  ApiReply keep(const ApiRequest& asked);
  template <class Request>
  ApiReply start_search(const ApiRequest& asked);
  ApiReply report_search(bool stopping);
  ApiReply report_watched(const std::string& name);
  ApiReply download(const ApiRequest& asked);

  std::string library_;
  Limits limits_;
  size_t slow_threads_;
  std::map<std::string, std::function<ApiReply(const ApiRequest&)>> routes_;

  Watches watches_;
  std::mutex idle_mutex_;
  std::vector<std::unique_ptr<service::Workspace>> idle_;
  std::mutex turn_;
  std::atomic<int> waiting_ = 0;
  service::Workspace slow_;
  Keepsakes keepsakes_;
  std::mutex search_mutex_;
  std::optional<BackgroundSearch> search_;
};

}  // namespace twistbook::web
