#include "web/background_search.h"

#include "base/parallel.h"
#include "service/call.h"
#include "web/replies.h"

namespace twistbook::web {

BackgroundSearch::BackgroundSearch(const Job& job, service::Json request,
                                   const std::string& library, size_t threads,
                                   const std::function<void(const service::Json&)>& on_end)
    : request_(std::move(request)) {
  thread_ = std::thread([this, job, library, threads, on_end] {
    try {
      service::Workspace workspace(library);
      const service::Door door = door_for(progress_, Stop(stopping_));
      run_on_threads(threads, [&] { result_ = job(workspace, door); });
    } catch (const std::exception&) {
      result_ = failure_json(current_error());
    }
    try {
      on_end(report(false));
    } catch (const std::exception&) {
      progress_.note(fmt::format("warning: this report is not kept: {}", current_error().what()));
    }
    running_ = false;
  });
}

BackgroundSearch::~BackgroundSearch() {
  stop();
  thread_.join();
}

service::Json BackgroundSearch::report(bool running) {
  service::Json json = service::Record::of(progress_.read(running));
  json["request"] = request_;
  if (!running) json["result"] = result_;
  return json;
}

}  // namespace twistbook::web
