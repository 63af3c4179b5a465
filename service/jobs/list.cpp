#include "service/jobs/list.h"

#include "base/budget.h"
#include "base/text.h"
#include "macrodb/runs.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "puzzle/moves.h"
#include "service/parts/cases.h"
#include "service/parts/methods.h"
#include "service/parts/named_cases.h"
#include "service/parts/output_file.h"
#include "service/record.h"
#include "solver/lookup/browse.h"

namespace twistbook::service {
namespace {

constexpr int kUsualListed = 50;
/// Ease is not filed, so the easiest are picked from among so many of the shortest: about a tenth
/// of a second's work.
constexpr size_t kListedForHands = 2000;

int64_t last_addition_of(Library& library, int run) {
  if (run == 0) return 0;
  const std::vector<RunRecord> runs = read_runs(library);
  const auto found = std::ranges::find(runs, run, &RunRecord::id);
  if (found == runs.end())
    reject("the library has no run {}: stats lists its {}", run, counted(runs.size(), "run"));
  return found->last_addition;
}

Word read_id(Call& call, const std::string& id) {
  if (const std::optional<Word> word = call.processes().codec().word_with_id(id)) return *word;
  if (parse_number<int64_t>(id))
    fail(ErrorKind::not_found,
         "the library has no process {}: an id now begins with p. In SQL, the column old_id of "
         "readable_process has the numbers that earlier releases gave",
         id);
  reject("'{}' is not the id of a process of the {}: is it mistyped, or of another ‹puzzle›?", id,
         call.puzzle().name());
}

Browsing read_browsing(const ListRequest& request, Call& call) {
  const Layout& layout = call.puzzle().layout();
  Browsing browsing;
  browsing.pieces = request.pieces;
  if (request.kinds) browsing.kinds = Shape(layout, *request.kinds).kinds();
  if (request.shape) browsing.cycles = Shape(layout, *request.shape).cycles();
  browsing.kept = call.read_pieces(request.keep);
  if (request.moves) browsing.moves = call.read_move_set(request.moves);
  browsing.longest = request.max_length.value_or(INT32_MAX);
  if (request.id) browsing.only = read_id(call, std::string(trim(*request.id)));
  browsing.first_era = last_addition_of(call.library(), request.since.value_or(0)) + 1;
  return browsing;
}

struct Listed {
  Word word;
  Text which_case = {};
  Number cost = {};
};

/// The cases that the request names, with up to `limit` stored strings for each.
std::pair<CaseSet, std::vector<CaseAnswers>> stored_for_case(const ListRequest& request, Call& call,
                                                             size_t limit,
                                                             const SetListing& listing) {
  const CaseSet set = read_case(call, request.which_case.value_or(""), {}, {});
  const SetSettings settings{
      .ranking = {.limit = limit}, .sources = SetSettings::Sources::stored, .listing = listing};
  return {set, answer_cases(call.processes(), call.read_move_set(request.moves), set, settings,
                            call, call.stop())};
}

std::vector<Listed> list_for_case(const ListRequest& request, Call& call, const Browsing& browsing,
                                  size_t wanted) {
  const auto admits = [&](const Effect& effect) { return browsing.admits(call.puzzle(), effect); };
  const auto [set, found] =
      stored_for_case(request, call, wanted, {wanted, browsing.longest, admits});
  std::vector<Listed> listed;
  for (size_t which = 0; which < found.size(); ++which) {
    for (const Answer& answer : found[which].answers)
      listed.push_back({Word::of(turns_of(call.puzzle(), answer.moves)), set.cases[which].name});
  }
  const auto length_of = [&](const Listed& one) {
    return call.puzzle().length_of(one.word, Metric::htm);
  };
  std::erase_if(listed, [&](const Listed& one) { return length_of(one) > browsing.longest; });
  std::ranges::stable_sort(listed, {}, length_of);
  return listed;
}

ListResult list_processes(const ListRequest& request, Call& call, size_t limit) {
  const Puzzle& puzzle = call.puzzle();
  const SheetStyle style = read_sheet_style(call, request);
  if (style.layout == SheetLayout::grid)
    reject("a grid is for one buffer's 3-cycles: use generate");
  const std::unique_ptr<Models> models = read_ranking(call, request.rank, request.hands);
  const Browsing browsing = read_browsing(request, call);
  const size_t wanted = std::max(limit + 1, models ? kListedForHands : 0);
  std::vector<Listed> listed;
  if (request.which_case) {
    listed = list_for_case(request, call, browsing, wanted);
  } else {
    for (const Word& word : browse(call.processes(), browsing, wanted, call.stop()))
      listed.push_back({word});
  }
  if (request.id && listed.empty())
    fail(ErrorKind::not_found, "the library has no process {} for the {}", *request.id,
         puzzle.name());
  for (Listed& one : std::span(listed).first(models ? listed.size() : 0)) {
    heed_budget("listing");
    const Hands& hands = models->hands(
        one.which_case ? Models::Solving::sighted : models->likely_for(puzzle.effect_of(one.word)));
    if (!one.which_case) one.word = easiest_image(puzzle, one.word, browsing, hands);
    one.cost = hands.cost_of(one.word);
  }
  std::ranges::stable_sort(listed, {}, &Listed::cost);

  ListResult result;
  result.has_more = listed.size() > limit;
  std::vector<Algorithm> algorithms;
  for (const Listed& one : std::span(listed).first(std::min(limit, listed.size()))) {
    heed_budget("listing");
    const Effect effect = puzzle.effect_of(one.word);
    const std::string usual = one.which_case ? "" : call.case_names().solved_by(effect);
    result.processes.push_back(
        {call.processes().codec().id_of(one.word), format_moves(puzzle, one.word),
         puzzle.length_of(one.word, Metric::htm), format_cycles(puzzle.layout(), effect),
         Shape(puzzle.layout(), effect).cycles(), one.cost,
         usual.empty() ? one.which_case : usual});
    const ListResult::Process& process = result.processes.back();
    if (request.output)
      algorithms.push_back({"list", one.which_case.value_or(fmt::format("process {}", process.id)),
                            process.moves, one.word.moves()});
  }
  if (!request.output) return result;
  write_output(call, *request.output, [&](std::ostream& out) {
    write_sheet(puzzle, algorithms, style, read_goal(call, {}), out);
  });
  result.output = *request.output;
  return result;
}

std::vector<Case> missing_from_set(const ListRequest& request, Call& call) {
  const auto [set, found] = stored_for_case(request, call, 1, {});
  std::vector<Case> missing;
  for (size_t which = 0; which < found.size(); ++which) {
    if (found[which].answers.empty()) missing.push_back(set.cases[which]);
  }
  return missing;
}

ListResult list_missing(const ListRequest& request, Call& call, size_t limit) {
  ListResult result;
  std::vector<Case> missing;
  if (request.which_case) {
    missing = missing_from_set(request, call);
  } else {
    const Method& method = choose_method(call, request.method).method();
    const std::vector<const Stage*> stages = stages_called(method, request.stage);
    MethodIndex index(call.processes(), method, call.stop());
    missing = missing_cases(index, stages);
    if (!missing.empty()) result.unread = remark_on_unread(call, index);
  }
  result.missing_count = missing.size();
  result.has_more = missing.size() > limit;
  std::vector<ListResult::Missing>& listed = result.missing.emplace();
  for (const Case& one : std::span(missing).first(std::min(limit, missing.size()))) {
    heed_budget("listing");
    // A stage's cases are only numbered, unless it is called after a set, as OLL is.
    const std::string stage = one.name.substr(0, one.name.rfind(' '));
    const std::string usual =
        request.which_case ? "" : call.case_names().solved_by(one.state.inverse(), stage);
    listed.push_back({usual.empty() ? one.name : usual,
                      format_cycles(call.puzzle().layout(), one.state.inverse())});
  }
  return result;
}

}  // namespace

void declare(Form& form, ListRequest& request) {
  form.subject("id", &request.id, "ID of one process (default: all that pass the options)")
      .single();
  form.number("pieces", request.pieces, 0, kMaxStickers, "Exactly so many pieces change");
  form.add("kinds", &request.kinds, "KINDS",
           "So many of each kind change, as in \"4 edges, 3 corners\"");
  form.add("shape", &request.shape, "CYCLES",
           "As in \"2 edges, 2 corners\" or \"2 corners twisted\"");
  form.add("keep", &request.keep, "PIECES", "These do not change");
  form.add("moves", &request.moves, "R,U,F2", "Only these moves");
  form.number("max_length", request.max_length, 0, 2 * kMaxDepth, "No longer than this");
  form.add("case", &request.which_case, "CASE", "For a set (pll) or a case (pll/T)")
      .excludes({"since", "method", "stage"});
  form.number("since", request.since, 0, INT32_MAX, "Added after this run, which stats lists");
  declare_rank(form, request.rank, request.hands);
  form.number("limit", request.limit, 1, 1000000, "The most to give (default 50)");
  declare_output(form, request);
  form.find("format")->needs("output");
  form.find("layout")->needs("output");
  form.flag("missing", request.missing, "List the cases of a method or a set that have no process")
      .excludes(
          {"pieces", "kinds", "shape", "keep", "max_length", "since", "rank", "hands", "output"});
  form.add("method", &request.method, "NAME|FILE", "With ‹missing› (default: the puzzle's own)")
      .needs("missing");
  form.add("stage", &request.stage, "NAME", "With ‹missing›, only this stage").needs("missing");
}

ListResult run(const ListRequest& request, Call& call) {
  if (call.metric() != Metric::htm) reject("list counts in htm, by which the library is filed");
  if (request.id && (request.missing || request.which_case))
    reject("an id cannot go with ‹missing› or ‹case›");
  if (request.missing && request.moves && !request.which_case)
    reject("a method has its own moves, so ‹moves› cannot go with it");
  const auto limit = static_cast<size_t>(request.limit.value_or(kUsualListed));
  return request.missing ? list_missing(request, call, limit)
                         : list_processes(request, call, limit);
}

void write(const ListResult::Process& process, Record& record) {
  record.add("id", process.id)
      .add("moves", process.moves)
      .add("length", process.length)
      .add("cycles", process.cycles)
      .add("shape", process.shape)
      .add_some("cost", process.cost)
      .add_some("case", process.which_case);
}

void write(const ListResult::Missing& one, Record& record) {
  record.add("name", one.name).add("cycles", one.cycles);
}

void write(const ListResult& result, Record& record) {
  record.add("processes", result.processes)
      .as_table()
      .add("has_more", result.has_more)
      .add_some("output", result.output)
      .add_if(result.missing.has_value(), "count", result.missing_count)
      .add_if(result.unread > 0, "unread", result.unread)
      .add_some("missing", result.missing)
      .as_table();
}

}  // namespace twistbook::service
