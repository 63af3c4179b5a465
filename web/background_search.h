// A search that outlives the request that began it.
#pragma once

#include <atomic>
#include <thread>

#include "service/call.h"
#include "service/kept_progress.h"
#include "service/record.h"

namespace twistbook::web {

class BackgroundSearch {
 public:
  using Job = std::function<service::Json(service::Workspace&, const service::Door&)>;

  /// `request` is repeated to whoever asks for its progress. `on_end` is given the last progress,
  /// from the search's thread.
  BackgroundSearch(const Job& job, service::Json request, const std::string& library,
                   size_t threads, const std::function<void(const service::Json&)>& on_end);
  BackgroundSearch(const BackgroundSearch&) = delete;
  BackgroundSearch& operator=(const BackgroundSearch&) = delete;
  ~BackgroundSearch();

  void stop() { stopping_ = true; }
  bool is_running() const { return running_; }
  /// With the result, once there is one.
  service::Json progress() { return report(running_); }

 private:
  service::Json report(bool running);

  std::atomic<bool> stopping_ = false;
  std::atomic<bool> running_ = true;
  service::KeptProgress progress_;
  service::Json request_;
  service::Json result_;
  std::thread thread_;
};

}  // namespace twistbook::web
