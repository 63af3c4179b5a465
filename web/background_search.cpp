#include "web/background_search.h"

#include "base/parallel.h"
#include "service/call.h"
#include "web/replies.h"

namespace twistbook::web {

BackgroundSearch::BackgroundSearch(const Job& job, service::Json request,
                                   const std::string& library, size_t threads)
    : request_(std::move(request)) {
  thread_ = std::thread([this, job, library, threads] {
    try {
      service::Workspace workspace(library);
      const service::Door door = door_for(progress_, Stop(stopping_));
      run_on_threads(threads, [&] { result_ = job(workspace, door); });
    } catch (const std::exception&) {
      result_ = failure_json(current_error());
    }
    running_ = false;
  });
}

BackgroundSearch::~BackgroundSearch() {
  stop();
  thread_.join();
}

service::Json BackgroundSearch::progress() {
  const bool running = running_;
  service::Json json = service::Record::of(progress_.read(running));
  json["request"] = request_;
  if (!running) json["result"] = result_;
  return json;
}

}  // namespace twistbook::web
