#include "api/twistbook.h"

#include "base/allowance.h"
#include "base/parallel.h"
#include "macrodb/older_reading.h"
#include "notation/cycles.h"
#include "notation/definition.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "solver/lookup/lookup.h"
#include "solver/solve/method_solver.h"

namespace twistbook {
namespace {

/// Runs one call on the threads that this process is allowed, and turns its errors into a `Failure`.
template <class Action>
auto as_one_call(Action action) {
  try {
    decltype(action()) result;
    run_on_threads(default_threads(), [&] { result = action(); });
    return result;
  } catch (const std::exception&) {
    const Error error = current_error();
    throw Failure(static_cast<Failure::Kind>(error.kind()), error.what());
  }
}

}  // namespace

struct Book::Parts {
  /// A method with its tables, kept for the next solve.
  struct Solver {
    Solver(std::string chosen, Parts& parts)
        : name(std::move(chosen)),
          method(load_method(*parts.puzzle, name)),
          solver(
              method, Legality(method.moves), {{}, {}, "", 1, parts.memory},
              [&]() -> ProcessTable& { return parts.processes; }, parts.quiet, parts.never),
          addition(parts.processes.latest_addition()) {}

    std::string name;
    Method method;
    MethodSolver solver;
    int64_t addition;
  };

  Parts(const std::string& path, const std::string& puzzle_name)
      : puzzle(load_puzzle(puzzle_name.empty() ? default_puzzle() : puzzle_name)),
        library(path),
        processes(library, *puzzle) {
    adopt_older_reading(processes);
  }

  std::shared_ptr<const Puzzle> puzzle;
  Library library;
  ProcessTable processes;
  size_t memory = default_memory();
  Progress quiet;
  Stop never;
  std::unique_ptr<Solver> last;
};

Book::Book(const std::string& path, const std::string& puzzle)
    : parts_(as_one_call([&] { return std::make_unique<Parts>(path, puzzle); })) {}
Book::Book(Book&& other) noexcept = default;
Book& Book::operator=(Book&& other) noexcept = default;
Book::~Book() = default;

std::vector<Book::Level> Book::search(const Search& search) {
  return as_one_call([&] {
    if (search.depth < 0 || search.depth >= kMaxDepth)
      reject("the depth must be from 0 to {}", kMaxDepth - 1);
    if (search.max_pieces && (*search.max_pieces < 0 || !search.keep.empty()))
      reject("max_pieces must not be negative, or go with keep");
    const MoveSet moves = parse_move_set(*parts_->puzzle, search.moves);
    SearchJob job{{Filter::none(moves), search.depth}};
    job.request.memory = parts_->memory;
    if (!search.keep.empty())
      job.request.filter = Filter::keep(moves, parts_->puzzle->layout().parse_pieces(search.keep));
    if (search.max_pieces)
      job.request.filter = Filter::max_pieces(moves, static_cast<size_t>(*search.max_pieces));
    const SearchReport report = run_search(parts_->processes, job, parts_->quiet,
                                           search.seconds ? Stop().within(*search.seconds) : Stop());
    std::vector<Level> levels;
    levels.reserve(report.levels.size());
    for (const LevelCounts& level : report.levels)
      levels.push_back({level.length, level.strings, level.effects.value_or(0)});
    return levels;
  });
}

std::vector<Book::Result> Book::lookup(const Query& query) {
  return as_one_call([&] {
    const Puzzle& puzzle = *parts_->puzzle;
    if (query.limit == 0) reject("the limit must be at least 1");
    LookupSettings settings{{.ranking = {.limit = query.limit}}, query.seconds, query.moves.empty()};
    if (!query.ignore.empty()) settings.ignored = puzzle.layout().parse_pieces(query.ignore);
    Lookup lookup(parts_->processes, parse_move_set(puzzle, query.moves), settings, parts_->quiet,
                  parts_->never);
    const CaseAnswers found = lookup.find(parse_cycles(puzzle.layout(), query.cycles));
    std::vector<Result> results;
    results.reserve(found.answers.size());
    for (const Answer& answer : found.answers)
      results.push_back({format_moves(puzzle, answer.whole()), answer.length, answer.proven_shortest});
    return results;
  });
}

Book::Solve Book::solve(const std::string& scramble, const std::string& method) {
  return as_one_call([&] {
    const Puzzle& puzzle = *parts_->puzzle;
    const Effect state = looks_like_state(puzzle, scramble) ? parse_state(puzzle, scramble)
                                                            : puzzle.effect_of(parse_moves(puzzle, scramble));
    std::unique_ptr<Parts::Solver>& last = parts_->last;
    if (!last || last->name != method || last->addition != parts_->processes.latest_addition())
      last = std::make_unique<Parts::Solver>(method, *parts_);
    const Solution solution = last->solver.solve(state);
    Solve solve{format_moves(puzzle, solution.line),
                puzzle.length_of(solution.line, Metric::htm),
                format_moves(puzzle, solution.hold),
                {}};
    for (const SolvedStage& stage : solution.stages)
      solve.stages.push_back({stage.name, format_moves(puzzle, stage.moves(puzzle)), stage.is_in_line()});
    return solve;
  });
}

}  // namespace twistbook
