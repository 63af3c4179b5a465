#include <csignal>
#include <thread>

#include "base/data_file.h"
#include "base/parallel.h"
#include "cli/api_options.h"
#include "cli/commands.h"
#include "cli/method_choice.h"
#include "notation/states.h"

namespace twistbook::cli {
namespace {

constexpr int kDefaultPort = 8754;
/// Fewer than the server has threads, so that quick requests never wait behind slow ones.
constexpr int kMostWaitingForTurn = 8;

ApiReply error_reply(const Error& error) {
  constexpr std::array kStatuses = {404, 400, 422, 500, 500};
  return {kStatuses.at(static_cast<size_t>(error.kind())), json_text(error_json(error.kind(), error.what()))};
}

ApiReply busy_reply(const std::string& message) {
  return {503, json_text(error_json(ErrorKind::storage, message))};
}

/// What the page needs to draw and turn a puzzle.
Json describe_puzzle(const Puzzle& puzzle) {
  Json json = {{"name", puzzle.name()},
               {"facelets", puzzle.spec().facelets},
               {"methods", builtin_names("methods/" + puzzle.name())},
               {"default_method", puzzle.spec().default_method},
               {"quick_method", puzzle.spec().scramble_method}};
  for (const Piece& piece : puzzle.layout().pieces()) json["pieces"].push_back(piece.name);
  for (const Move& move : puzzle.moves()) {
    json["moves"].push_back(
        {{"name", move.name},
         {"inverse", puzzle.moves()[move.inverse].name},
         {"lengths", move.length},
         {"permutation", std::vector<int>(move.effect.data(), move.effect.data() + move.effect.size())}});
  }
  return json;
}

/// A search that outlives the request that began it.
class BackgroundSearch {
 public:
  BackgroundSearch(Options options, size_t threads)
      : options_(std::move(options)), context_(options_, Stop(stopping_), &output_) {
    thread_ = std::thread([this, threads] {
      try {
        run_on_threads(threads, [&] { run_command(context_); });
      } catch (const std::exception&) {
        output_ = error_reply(current_error()).json;
      }
      running_ = false;
    });
  }
  BackgroundSearch(const BackgroundSearch&) = delete;
  BackgroundSearch& operator=(const BackgroundSearch&) = delete;
  ~BackgroundSearch() {
    stop();
    thread_.join();
  }

  void stop() { stopping_ = true; }
  bool is_running() const { return running_; }

  Json progress() {
    const bool running = running_;
    const TerminalProgress::Record record = context_.progress().record();
    Json json = {
        {"running", running}, {"title", record.title}, {"share", record.share}, {"notes", record.notes}};
    if (!running) json["result"] = Json::parse(output_, nullptr, false);
    return json;
  }

 private:
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> running_ = true;
  Options options_;
  std::string output_;
  Context context_;
  std::thread thread_;
};

/// Quick requests run at once. Slow ones take turns, and leave a core free.
class Api {
 public:
  explicit Api(const Context& server)
      : server_(server),
        seconds_(seconds_for_request(server)),
        slow_threads_(std::max<size_t>(1, worker_count() - 1)) {}

  ApiReply answer(const ApiRequest& request) {
    try {
      if (request.route == "progress" || request.route == "stop")
        return report_search(request.route == "stop");
      if (!is_api_route(request.route))
        fail(ErrorKind::not_found, "there is no route /api/{}", request.route);
      const Options options = options_for(request, server_);
      if (request.route == "puzzle")
        return {200, json_text(describe_puzzle(Context(options, Stop()).puzzle()))};
      if (request.route == "kind") {
        const Context context(options, Stop());
        return {
            200,
            json_text({{"kind", looks_like_state(context.puzzle(), context.typed()) ? "state" : "moves"}})};
      }
      if (request.route == "search") return start_search(options);
      const Stop stop = request.stop.within(seconds_);
      if (std::optional<ApiReply> reply = answer_quickly(options, stop)) return std::move(*reply);
      return answer_in_turn(options, stop);
    } catch (const std::exception&) {
      return error_reply(current_error());
    }
  }

 private:
  static ApiReply run(const Options& options, const Stop& stop, size_t threads) {
    std::string output;
    Context context(options, stop, &output);
    run_on_threads(threads, [&] { run_command(context); });
    const std::vector<std::string> notes = context.progress().record().notes;
    if (notes.empty()) return {200, output};
    Json json = Json::parse(output);
    json["notes"] = notes;
    return {200, json_text(json)};
  }

  static bool has_quick_method(const Options& options) {
    Context context(options, Stop());
    const Method method = choose_method(context).method;
    return !options.beam && options.sheets.empty() && method.beam == 0 && !method.live;
  }

  static std::optional<ApiReply> answer_quickly(Options options, const Stop& stop) {
    const std::string& command = options.command;
    if (command == "apply" || command == "export" || (command == "stats" && !options.method) ||
        (command == "solve" && has_quick_method(options)))
      return run(options, stop, 1);
    const bool is_plain = !options.ignore && !options.orient && !options.free &&
                          options.rank != "ergonomic" && !options.extra && options.limit <= 1 &&
                          !options.time;
    if (command != "lookup" || !is_plain) return std::nullopt;
    const bool may_search = !std::exchange(options.stored_only, true);
    try {
      // An answer that is not proven may be bettered by a search, as on the command line.
      const ApiReply stored = run(options, stop, 1);
      const bool is_final =
          !may_search || Json::parse(stored.json).at("results").at(0).at("proven_shortest") == true;
      return is_final ? std::optional(stored) : std::nullopt;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::not_found || !may_search) throw;
      return std::nullopt;
    }
  }

  ApiReply answer_in_turn(const Options& options, const Stop& stop) {
    std::unique_lock turn(turn_, std::defer_lock);
    const bool has_room = ++waiting_ <= kMostWaitingForTurn;
    while (has_room && !turn.try_lock() && !stop.requested())
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    --waiting_;
    return turn ? run(options, stop, slow_threads_)
                : busy_reply("the server is busy with other searches: try again");
  }

  ApiReply start_search(const Options& options) {
    const std::lock_guard lock(search_mutex_);
    if (search_ && search_->is_running()) return busy_reply("a search is running: stop it first");
    search_.emplace(options, slow_threads_);
    return {200, json_text(search_->progress())};
  }

  ApiReply report_search(bool stopping) {
    const std::lock_guard lock(search_mutex_);
    if (search_ && stopping) search_->stop();
    return {
        200,
        json_text(search_ ? search_->progress()
                          : Json{{"running", false}, {"title", ""}, {"share", 0}, {"notes", Json::array()}})};
  }

  const Context& server_;
  double seconds_;
  size_t slow_threads_;
  std::mutex turn_;
  std::atomic<int> waiting_ = 0;
  std::mutex search_mutex_;
  std::optional<BackgroundSearch> search_;
};

}  // namespace

ExitCode serve_command(Context& context) {
  const Options& options = context.options();
  if (page_files().empty() && !options.api_only)
    fail(ErrorKind::storage,
         "this twistbook was built without its page: install Node.js and npm and build it afresh, or give "
         "--api-only");
  if (options.puzzle && std::ranges::count(builtin_names("puzzles"), *options.puzzle) == 0)
    reject("serve has only the built-in puzzles");
  // A bad --db or --memory is better refused now than at the first request.
  context.library();
  context.memory();
  std::signal(SIGPIPE, SIG_IGN);
  Api api(context);
  const auto announce = [&](int port) {
    const std::string url =
        fmt::format("http://127.0.0.1:{}/{}", port, options.puzzle ? "#puzzle=" + *options.puzzle : "");
    context.print({{"url", url}, {"port", port}},
                  fmt::format("Open {} in your browser. Ctrl-C stops the server.", url));
  };
  run_server({options.port.value_or(kDefaultPort),
              [&](const ApiRequest& request) { return api.answer(request); }, announce},
             context.stop());
  return kInterrupted;
}

}  // namespace twistbook::cli
