#include "base/units.h"
#include "cli/commands.h"
#include "cli/solution_output.h"
#include "notation/cycles.h"
#include "notation/link.h"
#include "notation/move_text.h"
#include "notation/write_up.h"
#include "search/strings.h"
#include "solver/method/holding.h"
#include "solver/practice/insertions.h"

namespace twistbook::cli {
namespace {

/// Enough for 3-cycles and double swaps, of which everything else can be made.
constexpr size_t kPiecesGrown = 4;
constexpr size_t kPiecesRead = 5;
constexpr int kLongestRead = 14;
constexpr size_t kLongestSkeleton = 200;

/// On a small puzzle, strings soon outnumber effects, and longer ones only repeat them.
int depth_to_grow(const MoveSet& moves) {
  constexpr double kMostStringsForEffect = 30;
  const double effects = Group(moves.puzzle().layout().stickers(), moves.effects()).order();
  const StringCounts counts(moves);
  int depth = quick_depth(moves);
  while (counts.about(depth) > kMostStringsForEffect * effects) --depth;
  return depth;
}

void grow_insertions(Context& context, const MoveSet& moves, const Stop& stop) {
  const SearchJob job = insertion_job(moves, {kPiecesGrown, depth_to_grow(moves)}, context.memory());
  if (context.options().no_grow || is_search_done(context.library(), job)) return;
  std::string refusal;
  const auto writing = context.library().try_writing("finding insertions", refusal, 5, stop);
  if (!writing) return context.progress().note("using the library as it is: " + refusal);
  if (run_search(context.processes(), job, context.progress(), stop).complete) return;
  if (context.stop().interrupted()) fail(ErrorKind::not_found, "stopped while growing the library");
  context.progress().note("there was no time to find every insertion: the next run goes on from here");
}

/// One link may hold both the scramble and the skeleton.
WriteUp read_attempt(Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  const std::optional<Link> link = read_link(context.typed());
  if (!options.skeleton && !options.inverse && !link) reject("insert needs --skeleton");
  std::optional<Moves> scramble;
  if (!options.words.empty())
    scramble = context.read_moves(link && !link->setup.empty() ? link->setup : context.typed());
  const bool is_all_in_link = link && !link->setup.empty() && !options.skeleton;
  WriteUp attempt = read_write_up(puzzle, is_all_in_link ? context.typed() : options.skeleton.value_or(""),
                                  scramble, Brackets::inverse_side);
  if (!scramble && attempt.scramble.empty()) reject("insert needs a scramble");
  const WriteUp inverse = read_write_up(puzzle, options.inverse.value_or(""),
                                        invert(puzzle, attempt.scramble), Brackets::grouping);
  append_cancelling(puzzle, attempt.skeleton, invert(puzzle, inverse.skeleton));
  for (const std::string& remark : attempt.remarks) context.progress().note(remark);
  for (const std::string& remark : inverse.remarks) context.progress().note("--inverse: " + remark);
  if (attempt.skeleton.size() > kLongestSkeleton) reject("a skeleton has at most {} moves", kLongestSkeleton);
  return attempt;
}

}  // namespace

ExitCode insert_command(Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (context.metric() != Metric::htm) reject("insert counts in htm, as competitions do");
  const double seconds = parse_seconds(options.time.value_or("10s"));
  // The first use grows the library, which may take half of a time that the user gave.
  const Stop growing = options.time ? context.stop().within(seconds / 2) : context.stop();
  const Stop limit = options.time ? context.stop().within(seconds) : context.stop();
  const MoveSet moves = context.moves();
  const WriteUp attempt = read_attempt(context);
  const Moves& skeleton = attempt.skeleton;
  const Effect played = puzzle.effect_of(skeleton);
  const Effect left = as_held(puzzle, puzzle.effect_of(attempt.scramble).then(played));
  const std::string leaves = describe_cycles(puzzle.layout(), left);

  if (!left.is_identity()) grow_insertions(context, moves, growing);
  const InsertionTable table(context.processes(), moves,
                             {kPiecesRead, std::max(kLongestRead, quick_depth(moves))});
  const Stop deadline = limit.within(seconds);
  const std::vector<Finish> finishes =
      finish_skeleton(context.processes(), moves, table, left.then(played.inverse()), skeleton,
                      static_cast<size_t>(options.limit.value_or(kDefaultLimit)), deadline);
  if (finishes.empty()) {
    fail(ErrorKind::not_found, "the skeleton leaves {}, and no insertions were found for that{}", leaves,
         deadline.requested() ? " in time: give a longer --time" : "");
  }
  const std::string cycles = format_cycles(puzzle.layout(), left);
  Json json = {{"leaves", leaves}, {"cycles", cycles}, {"results", Json::array()}};
  std::string text = fmt::format("// The skeleton leaves {}: {}", leaves, cycles);
  for (const Finish& finish : finishes) {
    Json insertions = Json::array();
    text += "\n\n";
    for (const Insertion& insertion : finish.insertions) {
      insertions.push_back(insertion_json(puzzle, insertion));
      text += insertion_text(puzzle, insertion);
    }
    json["results"].push_back({{"solution", format_moves(puzzle, finish.line)},
                               {"length", puzzle.length_of(finish.line, Metric::htm)},
                               {"insertions", insertions}});
    text += solution_line(context, {finish.line, {}, {}});
  }
  context.print(json, text);
  return context.stop().interrupted() ? kInterrupted : kDone;
}

}  // namespace twistbook::cli
