#include "service/jobs/insert.h"

#include "notation/cycles.h"
#include "notation/link.h"
#include "notation/move_text.h"
#include "notation/write_up.h"
#include "search/listing/strings.h"
#include "service/call.h"
#include "service/lines.h"
#include "service/parts/answers.h"
#include "service/record.h"
#include "solver/grow/method_growth.h"
#include "solver/practice/insertions.h"
#include "solver/solve/method/holding.h"

namespace twistbook::service {
namespace {

/// Enough for 3-cycles and double swaps, of which everything else can be made.
constexpr size_t kPiecesGrown = 4;
/// Other searches may have stored 5-cycles, which one insertion of up to 14 moves solves.
constexpr size_t kPiecesRead = 5;
constexpr int kLongestRead = 14;
constexpr size_t kLongestSkeleton = 200;
constexpr int kUsualFinishes = 5;
constexpr double kUsualInsertSeconds = 10;

/// On a small puzzle, strings soon outnumber effects, and longer ones only repeat them.
int depth_to_grow(const MoveSet& moves) {
  // By then nearly every effect has been met.
  constexpr double kMostStringsForEffect = 30;
  const double effects = Group(moves.puzzle().layout().stickers(), moves.effects()).order();
  const StringCounts counts(moves);
  int depth = quick_depth(moves);
  while (counts.about(depth) > kMostStringsForEffect * effects) --depth;
  return depth;
}

void grow_insertions(Call& call, const MoveSet& moves, const Stop& stop) {
  const SearchJob job = insertion_job(moves, {kPiecesGrown, depth_to_grow(moves)}, call.memory());
  if (is_search_done(call.library(), job)) return;
  std::string refusal;
  const auto writing = call.library().try_writing("finding insertions", refusal, 5, stop);
  if (!writing) return call.note("using the library as it is: " + refusal);
  bool is_complete = false;
  finishes_within(stop,
                  [&] { is_complete = run_search(call.processes(), job, call, stop).complete; });
  if (is_complete) return;
  if (call.stop().interrupted()) give_up("growing the library", stop);
  call.note("there was no time to find every insertion: the next run goes on from here");
}

/// One link may hold both the scramble and the skeleton.
WriteUp read_attempt(const InsertRequest& request, Call& call) {
  const std::string typed = request.scramble.value_or("");
  const Puzzle& puzzle = call.puzzle();
  const std::optional<Link> link = read_link(typed);
  if (!request.skeleton && !request.inverse && !link) reject("insert needs ‹skeleton›");
  std::optional<Moves> scramble;
  if (request.scramble)
    scramble = call.read_moves(link && !link->setup.empty() ? link->setup : typed);
  const bool is_all_in_link = link && !link->setup.empty() && !request.skeleton;
  WriteUp attempt = read_write_up(puzzle, is_all_in_link ? typed : request.skeleton.value_or(""),
                                  scramble, Brackets::inverse_side);
  if (!scramble && attempt.scramble.empty()) reject("insert needs a scramble");
  const WriteUp inverse = read_write_up(puzzle, request.inverse.value_or(""),
                                        invert(puzzle, attempt.scramble), Brackets::grouping);
  append_cancelling(puzzle, attempt.skeleton, invert(puzzle, inverse.skeleton));
  for (const std::string& remark : attempt.remarks) call.note(remark);
  for (const std::string& remark : inverse.remarks) call.note("‹inverse›: " + remark);
  if (attempt.skeleton.size() > kLongestSkeleton)
    reject("a skeleton has at most {} moves", kLongestSkeleton);
  return attempt;
}

/// A scramble and a skeleton with a bar or a tab between them, or a link that holds both.
InsertRequest request_for_line(InsertRequest request, const std::string& line) {
  const size_t bar = line.find_first_of("|\t", line.find_first_not_of(" \t"));
  if (bar == std::string::npos && !read_link(line))
    reject("give a scramble, then | or a tab, then the skeleton");
  request.scramble = line.substr(0, bar);
  if (bar != std::string::npos) request.skeleton = line.substr(bar + 1);
  return request;
}

/// Finishes skeletons. The library is grown and read for the first that needs it.
class Finisher {
 public:
  Finisher(const InsertRequest& request, Call& call)
      : request_(request), call_(call), moves_(call.read_move_set(request.moves)) {}

  InsertResult finish(const WriteUp& attempt) {
    const Puzzle& puzzle = call_.puzzle();
    const double seconds = request_.time.value_or(kUsualInsertSeconds);
    // The first use grows the library, which may take half of a time that the user gave.
    const Stop growing = request_.time ? call_.stop().within(seconds / 2) : call_.stop();
    // Each line of a file has the time to itself.
    const Stop limit = request_.time && request_.input ? call_.stop().within(seconds)
                                                       : call_.stop_within(request_.time);
    const Budget budget(limit);
    const Effect played = puzzle.effect_of(attempt.skeleton);
    const Effect left = as_held(puzzle, puzzle.effect_of(attempt.scramble).then(played));
    InsertResult result{
        {}, describe_cycles(puzzle.layout(), left), format_cycles(puzzle.layout(), left), {}};
    result.metric = metric_name(Metric::htm);

    if (!left.is_identity() && !request_.no_grow && !std::exchange(has_grown_, true)) {
      grow_insertions(call_, moves_, growing);
      table_.reset();
    }
    if (!table_)
      table_.emplace(call_.processes(), moves_,
                     InsertionLimits{kPiecesRead, std::max(kLongestRead, quick_depth(moves_))});
    const Stop deadline = limit.within(seconds);
    const auto wanted = static_cast<size_t>(request_.limit.value_or(kUsualFinishes));
    for (const Finish& finish :
         finish_skeleton(call_.processes(), moves_, *table_, left.then(played.inverse()),
                         attempt.skeleton, wanted, deadline)) {
      result.results.push_back(
          {format_moves(puzzle, finish.line), puzzle.length_of(finish.line, Metric::htm), {}});
      for (const Insertion& insertion : finish.insertions)
        result.results.back().insertions.push_back(describe_insertion(puzzle, insertion));
    }
    if (result.results.empty()) {
      fail(ErrorKind::not_found, "the skeleton leaves {}, and no insertions were found for that{}",
           result.leaves, deadline.requested() ? " in time: give a longer ‹time›" : "");
    }
    return result;
  }

 private:
  const InsertRequest& request_;
  Call& call_;
  MoveSet moves_;
  bool has_grown_ = false;
  std::optional<InsertionTable> table_;
};

}  // namespace

void declare(Form& form, InsertRequest& request) {
  form.subject("scramble", &request.scramble, "SCRAMBLE");
  form.add("skeleton", &request.skeleton, "MOVES",
           "Your moves, those on the inverse in brackets; or a whole write-up");
  form.add("inverse", &request.inverse, "MOVES", "Your moves on the inverse scramble");
  form.add("input", &request.input, "FILE",
           "On each line a scramble, then | or a tab, then its skeleton; - is standard input")
      .local()
      .excludes({"skeleton", "inverse"});
  form.number("limit", request.limit, 1, 1000, "The most results to give (default 5)");
  form.add("moves", &request.moves, "R,U,F2", "Insert only these moves");
  form.add("time", &request.time, "10s", "How long to look for several insertions");
  form.flag("no_grow", request.no_grow, "Use the library as it is");
  declare_memory(form, request);
}

InsertResult run(const InsertRequest& request, Call& call) {
  if (call.metric() != Metric::htm) reject("insert counts in htm, as competitions do");
  Finisher finisher(request, call);
  if (!request.input) return finisher.finish(read_attempt(request, call));
  if (request.scramble) reject("insert takes SCRAMBLE or ‹input›, not both");
  const LineHandler finish_line = [&](const InputLine& line, size_t) {
    return finisher.finish(read_attempt(request_for_line(request, line.text), call));
  };
  InsertResult result;
  static_cast<Reply&>(result) =
      answer_lines(call, input_lines(read_input(*request.input)), nullptr, finish_line);
  return result;
}

void write(const InsertResult::Finish& finish, Record& record) {
  record.add("solution", finish.solution)
      .add("length", finish.length)
      .add("insertions", finish.insertions);
}

void write(const InsertResult& result, Record& record) {
  record.add("leaves", result.leaves)
      .add("cycles", result.cycles)
      .add("results", result.results)
      .as_table();
}

}  // namespace twistbook::service
