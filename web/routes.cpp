#include "web/routes.h"

#include <thread>

#include "base/parallel.h"
#include "base/text_file.h"
#include "service/jobs/jobs.h"
#include "service/json_call.h"
#include "service/parts/human.h"
#include "service/parts/methods.h"
#include "web/replies.h"

namespace twistbook::web {
namespace {

using service::Json;
using service::Workspace;

/// Fewer than the server has threads, so that quick requests never wait behind slow ones.
constexpr int kMostWaitingForTurn = 8;
/// The keepsake that holds the report of the last background search.
constexpr const char* kLastSearch = "search";

template <class Request>
ApiReply run_job(const Request& request, Workspace& workspace, size_t threads, const Asker& asker) {
  Watches::Watch progress(asker.watches, asker.watch);
  const service::Door door = door_for(progress, asker.stop);
  Json json;
  run_on_threads(threads,
                 [&] { json = service::perform_for_json(request, workspace, door, progress); });
  return {200, service::json_text(json)};
}

// Whether a request is sure to take only moments.
bool is_quick(const service::Common&, Workspace&) { return false; }
bool is_quick(const service::ApplyRequest&, Workspace&) { return true; }
bool is_quick(const service::ExportRequest&, Workspace&) { return true; }
bool is_quick(const service::ForgetRequest&, Workspace&) { return true; }
bool is_quick(const service::StatsRequest& request, Workspace&) { return request.method.empty(); }
bool is_quick(const service::ListRequest& request, Workspace&) {
  return !request.missing && !request.which_case;
}
bool is_quick(const service::SolveRequest& request, Workspace& workspace) {
  Progress silent;
  const service::Door door = door_for(silent, {});
  service::Call call(workspace, door, request);
  return !request.beam && request.only.empty() &&
         !runs_wide(
             service::choose_method(call, request.method, nullptr, service::read_style(request))
                 .method(),
             {});
}

/// Nothing if the request must wait for its turn.
template <class Request>
std::optional<ApiReply> answer_quickly(const Request& request, Workspace& workspace,
                                       const Asker& asker) {
  return is_quick(request, workspace) ? std::optional(run_job(request, workspace, 1, asker))
                                      : std::nullopt;
}

std::optional<ApiReply> answer_quickly(service::LookupRequest request, Workspace& workspace,
                                       const Asker& asker) {
  const bool is_plain = !request.ignore && !request.orient && !request.free &&
                        request.rank != "ergonomic" && !request.hands && !request.each_turn &&
                        !request.extra && request.limit <= 1 && !request.time && !request.optimal &&
                        !request.all;
  if (!is_plain) return std::nullopt;
  const bool may_search = !std::exchange(request.stored_only, true);
  try {
    // An answer that is not proven may be bettered by a search, as on the command line.
    const ApiReply stored = run_job(request, workspace, 1, asker);
    const bool is_final =
        !may_search || Json::parse(stored.body).at("results").at(0).at("proven_shortest") == true;
    return is_final ? std::optional(stored) : std::nullopt;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::not_found || !may_search) throw;
    return std::nullopt;
  }
}

}  // namespace

template <class Request>
Request Routes::read_request(const ApiRequest& asked) const {
  Request request;
  service::Form form;
  service::declare_all(form, request);
  read_fields(asked, limits_, form);
  request.memory = limits_.memory;
  if constexpr (std::is_same_v<Request, service::ImportRequest>) request.contents = asked.body;
  if constexpr (std::is_same_v<Request, service::CoachRequest>) {
    if (asked.is_upload) request.solves = decode_text(asked.body, "the file");
  }
  return request;
}

template <class Action>
auto Routes::at_once(const Action& work) {
  std::unique_lock lock(idle_mutex_);
  if (idle_.empty()) idle_.push_back(std::make_unique<Workspace>(library_));
  std::unique_ptr<Workspace> workspace = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  const auto give_back = [&] {
    lock.lock();
    idle_.push_back(std::move(workspace));
  };
  try {
    auto reply = work(*workspace);
    give_back();
    return reply;
  } catch (const Error& error) {
    // After a fault of storage, what it holds is not trusted.
    if (error.kind() != ErrorKind::storage) give_back();
    throw;
  }
}

template <class Request>
ApiReply Routes::answer_job(const ApiRequest& asked) {
  const auto request = read_request<Request>(asked);
  const Asker asker{watches_, watch_name(asked),
                    asked.stop.within(seconds_allowed(asked, limits_))};
  std::optional<ApiReply> reply =
      at_once([&](Workspace& workspace) { return answer_quickly(request, workspace, asker); });
  if (reply) return std::move(*reply);
  return in_turn([&](Workspace& workspace,
                     size_t threads) { return run_job(request, workspace, threads, asker); },
                 asker.stop);
}

template <class Request>
ApiReply Routes::start_search(const ApiRequest& asked) {
  const auto job = [request = read_request<Request>(asked)](Workspace& workspace,
                                                            const service::Door& door) {
    return service::Record::of(service::perform(request, workspace, door));
  };
  const std::lock_guard lock(search_mutex_);
  if (search_ && search_->is_running()) return busy_reply("a search is running: stop it first");
  const auto keep_report = [this](const Json& report) {
    keepsakes_.keep(kLastSearch, service::json_text(report));
  };
  search_.emplace(job, Json::parse(asked.body), library_, slow_threads_, keep_report);
  return {200, service::json_text(search_->progress())};
}

Routes::Routes(const std::string& library, const Limits& limits)
    : library_(library),
      limits_(limits),
      slow_threads_(std::max<size_t>(1, worker_count() - 1)),
      slow_(library),
      keepsakes_(library) {
  service::Jobs::for_each([&]<class Request>(const Request&) {
    if constexpr (!Request::kIsLocal)
      routes_[Request::kName] = std::bind_front(&Routes::answer_job<Request>, this);
  });
  routes_["search"] = std::bind_front(&Routes::start_search<service::SearchRequest>, this);
  routes_["grow"] = std::bind_front(&Routes::start_search<service::GrowRequest>, this);
  routes_["progress"] = [this](const ApiRequest& asked) {
    return watch_name(asked).empty() ? report_search(false) : report_watched(watch_name(asked));
  };
  routes_["stop"] = [this](const ApiRequest&) { return report_search(true); };
  for (const Description& description : descriptions())
    routes_[description.route] = std::bind_front(&Routes::describe, this, description);
  routes_["keep"] = std::bind_front(&Routes::keep, this);
  routes_["kept"] = [this](const ApiRequest&) {
    return ApiReply{200, service::json_text({{"kept", keepsakes_.all()}})};
  };
  routes_["download"] = std::bind_front(&Routes::download, this);
}

ApiReply Routes::answer(const ApiRequest& request) {
  try {
    const auto route = routes_.find(request.route);
    if (route == routes_.end())
      fail(ErrorKind::not_found, "there is no route /api/{}", request.route);
    return route->second(request);
  } catch (const std::exception&) {
    return error_reply(current_error());
  }
}

ApiReply Routes::in_turn(const Work& work, const Stop& stop) {
  std::unique_lock turn(turn_, std::defer_lock);
  const bool has_room = ++waiting_ <= kMostWaitingForTurn;
  while (has_room && !turn.try_lock() && !stop.requested())
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  --waiting_;
  return turn ? work(slow_, slow_threads_)
              : busy_reply("the server is busy with other searches: try again");
}

ApiReply Routes::describe(const Description& description, const ApiRequest& asked) {
  Question question;
  service::Form form;
  description.declare(form, question);
  service::declare_common(form, question);
  read_fields(asked, limits_, form);
  if (asked.is_upload) question.text = asked.body;
  return at_once([&](Workspace& workspace) {
    Progress silent;
    const service::Door door = door_for(silent, {});
    service::Call call(workspace, door, question);
    return ApiReply{200, service::json_text(description.describe(question, call))};
  });
}

ApiReply Routes::keep(const ApiRequest& asked) {
  service::Text name;
  service::Form form;
  form.add("name", &name, "", "");
  read_fields(asked, limits_, form);
  keepsakes_.keep(name.value_or(""), asked.body);
  return {200, "{}"};
}

/// `export`, with the file for its reply.
ApiReply Routes::download(const ApiRequest& asked) {
  service::ExportRequest request;
  service::Form form;
  service::declare_all(form, request);
  form.find("format")->is_local = form.find("layout")->is_local = false;
  read_fields(asked, limits_, form);
  return at_once([&](Workspace& workspace) {
    Progress silent;
    const service::Door door = door_for(silent, asked.stop);
    return ApiReply{200, service::perform(request, workspace, door).text, true};
  });
}

ApiReply Routes::report_watched(const std::string& name) {
  const std::optional<service::JobProgress> reading = watches_.read(name);
  return {200, service::json_text(service::Record::of(reading.value_or(service::JobProgress())))};
}

ApiReply Routes::report_search(bool stopping) {
  const std::lock_guard lock(search_mutex_);
  if (search_ && stopping) search_->stop();
  return {200, service::json_text(search_ ? search_->progress()
                                          : service::Record::of(service::JobProgress()))};
}

}  // namespace twistbook::web
