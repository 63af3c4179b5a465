#include "api/twistbook.h"

#include "base/allowance.h"
#include "base/parallel.h"
#include "service/call.h"

namespace twistbook {
namespace {

std::string as_member(std::string_view name) { return fmt::format("`{}`", name); }
std::string as_job(std::string_view text) { return fmt::format("the job {}", text); }

constexpr service::Wording kBookWording{as_member, as_job};

Failure failure_for(const Error& error) {
  return {static_cast<Failure::Kind>(error.kind()), service::worded(error.what(), kBookWording)};
}

/// Runs one call on the threads that this process is allowed, and turns its errors into a
/// `Failure`.
template <class Action>
auto as_one_call(Action action) {
  try {
    decltype(action()) result;
    run_on_threads(default_threads(), [&] { result = action(); });
    return result;
  } catch (const std::exception&) {
    throw failure_for(current_error());
  }
}

service::Text unless_empty(const std::string& text) {
  return text.empty() ? service::Text() : text;
}

}  // namespace

struct Book::Parts {
  Parts(const std::string& path, const std::string& puzzle_name)
      : workspace(path), puzzle(unless_empty(puzzle_name)) {
    const service::Door door{kBookWording, silent, {}};
    service::Call(workspace, door, {puzzle, {}, {}})
        .processes();  // so that a bad file is refused now
  }

  service::Workspace workspace;
  service::Text puzzle;
  Progress silent;
};

Book::Book(const std::string& path, const std::string& puzzle)
    : parts_(as_one_call([&] { return std::make_unique<Parts>(path, puzzle); })) {}
Book::Book(Book&& other) noexcept = default;
Book& Book::operator=(Book&& other) noexcept = default;
Book::~Book() = default;

service::Jobs::AnyResult Book::run_any(service::Jobs::AnyRequest any, const Watch& watch,
                                       const LineTaker& take_line) {
  // What the caller's own function throws is the caller's, and not a `Failure`.
  std::exception_ptr thrown;
  service::Door door{kBookWording, watch.progress != nullptr ? *watch.progress : parts_->silent,
                     watch.stop};
  const auto take_lines = [&](std::span<service::Line> lines) {
    try {
      for (const service::Line& line : lines) {
        const std::optional<Failure> failure =
            line.error ? std::optional(failure_for(*line.error)) : std::nullopt;
        take_line(line.result, failure ? &*failure : nullptr);
      }
    } catch (...) {
      thrown = std::current_exception();
      throw;
    }
  };
  if (take_line) door.take_lines = take_lines;
  const auto perform = [&](auto& request) -> service::Jobs::AnyResult {
    if (!request.puzzle) request.puzzle = parts_->puzzle;
    return service::perform(std::move(request), parts_->workspace, door);
  };
  try {
    return as_one_call([&] { return std::visit(perform, any); });
  } catch (const Failure&) {
    if (thrown) std::rethrow_exception(thrown);
    throw;
  }
}

const void* Book::held_by(const std::any& result, const service::Jobs::AnyRequest& job) {
  const auto cast = [&]<class Request>(const Request&) -> const void* {
    return std::any_cast<typename Request::Result>(&result);
  };
  return std::visit(cast, job);
}

std::vector<Book::Level> Book::search(const Search& search) {
  service::SearchRequest request;
  request.depth = search.depth;
  request.keep = unless_empty(search.keep);
  if (search.max_pieces)
    request.max_pieces = std::min(*search.max_pieces, static_cast<int>(kMaxStickers));
  request.moves = unless_empty(search.moves);
  if (search.seconds) request.time = std::max(0.0, *search.seconds);
  request.force = true;
  const service::SearchResult result = run(request);
  std::vector<Level> levels;
  levels.reserve(result.levels.size());
  for (const auto& level : result.levels)
    levels.push_back({level.length, level.strings.value_or(0), level.effects.value_or(0)});
  return levels;
}

std::vector<Book::Result> Book::lookup(const Query& query) {
  service::LookupRequest request;
  request.cycles = query.cycles;
  request.moves = unless_empty(query.moves);
  request.ignore = unless_empty(query.ignore);
  request.at_hand = query.limit;
  request.patience = query.seconds;
  const service::LookupResult result = run(request);
  std::vector<Result> results;
  results.reserve(result.results.size());
  for (const auto& found : result.results)
    results.push_back({found.moves, found.length, found.proven_shortest});
  return results;
}

Book::Solve Book::solve(const std::string& scramble, const std::string& method) {
  service::SolveRequest request;
  request.scramble = scramble;
  request.method = unless_empty(method);
  const service::SolveResult result = run(request);
  Solve solve{result.solution, result.length, result.hold, {}};
  for (const auto& stage : result.stages)
    solve.stages.push_back({stage.name, stage.moves, !stage.inverse && !stage.insertion});
  return solve;
}

}  // namespace twistbook
