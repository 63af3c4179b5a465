#include "service/jobs/lookup.h"

#include <deque>

#include "base/parallel.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "service/lines.h"
#include "service/parts/answers.h"
#include "service/parts/cases.h"
#include "service/parts/named_cases.h"
#include "service/record.h"
#include "solver/lookup/lookup.h"

namespace twistbook::service {
namespace {

constexpr int kMostResults = 100000;
/// More would mostly be spent clearing pages, in the seconds that such a search has.
constexpr size_t kUsualLookupMemory = size_t{2} << 30;

LookupSettings read_lookup_settings(const LookupRequest& request, const Call& call,
                                    const Models* models) {
  LookupSettings settings{
      read_set_settings(call, request, request.each_turn ? 1 : request.at_hand)};
  // A list of stored answers should not wait for searches that nobody asked for by their time.
  if (request.input && !request.time) settings.search.fill = false;
  if (!request.memory)
    settings.search.memory = std::min(settings.search.memory, kUsualLookupMemory);
  const bool proves = request.optimal || request.all;
  if (proves && models != nullptr)
    reject("‹optimal› and ‹all› rank by length, so they cannot go with ranking by ease");
  if (request.all) {
    settings.search.extra = request.extra.value_or(0);
    settings.search.ranking.limit = static_cast<size_t>(request.limit.value_or(kMostResults));
    settings.search.fill = false;
  }
  if (proves) settings.search.work_to_improve = HUGE_VAL;
  settings.seconds = request.time.value_or(proves ? HUGE_VAL : request.patience);
  settings.goes_on = !request.input || request.time;
  settings.keeps_time = request.time.has_value();
  settings.any_grip = !request.moves;
  settings.ignored = call.read_pieces(request.ignore);
  settings.oriented = call.read_pieces(request.orient);
  settings.alike = read_alike(call, request.alike);
  settings.free = read_free_turns(call, request.free);
  if (request.each_turn && settings.free.moves().empty()) reject("‹each_turn› needs ‹free›");
  if (models == nullptr) return settings;
  const std::optional<Models::Solving> solving = read_solving(
      request, (settings.ignored | settings.oriented).any() || !settings.free.moves().empty());
  settings.speller_for = [models, solving](const Effect& effect) {
    return &models->speller(solving.value_or(models->likely_for(effect)));
  };
  return settings;
}

/// Cycles or a state, with or without a mistake in it.
bool is_effect(const Puzzle& puzzle, const std::string& text) {
  if (text.find('(') != std::string::npos || looks_like_state(puzzle, text)) return true;
  try {
    parse_cycles(puzzle.layout(), text);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Asks for the case's cycles, with whatever its set leaves free. Nothing if `text` is no name.
std::optional<LookupResult> look_up_name(LookupRequest request, Call& call,
                                         const std::string& text) {
  const Puzzle& puzzle = call.puzzle();
  const std::optional<CaseSet> set =
      is_effect(puzzle, text) ? std::nullopt : find_case(call, text, request, request.free);
  if (!set) return std::nullopt;
  const Case& one = set->cases.front();
  if (set->cases.size() > 1)
    reject("'{}' names {} cases, from {} to {}: name one, or use generate", text, set->cases.size(),
           one.name, set->cases.back().name);
  const Layout& layout = puzzle.layout();
  const auto add = [&](Text& field, const PieceSet& pieces) {
    if (pieces.any()) field = layout.format_pieces(pieces | call.read_pieces(field));
  };
  add(request.ignore, set->ignored);
  add(request.orient, set->oriented);
  request.alike = request.alike || set->is_alike;
  if (!set->free.moves().empty()) request.free = puzzle.moves()[set->free.moves().front()].name;
  if (!request.moves && !set->moves.empty()) request.moves = set->moves;
  request.cycles = format_cycles(layout, one.state.inverse());
  request.input.reset();
  LookupResult result = run(request, call);
  result.which_case = call.case_names().solved_by(one.state.inverse());
  return result;
}

/// Looks effects up in one connection to the library, and says what it found. For one thread.
class Finder {
 public:
  Finder(const LookupRequest& request, Call& call, ProcessTable& processes,
         const LookupSettings& settings)
      : request_(request),
        call_(call),
        puzzle_(call.puzzle()),
        lookup_(processes, call.read_move_set(request.moves), settings, call, call.stop()),
        letters_(read_letters(call, request)),
        is_brief_(request.input && !call.door().wants_json),
        writer_(puzzle_, request, is_brief_ ? nullptr : &processes.codec()),
        sheets_(processes),
        has_sheets_(sheets_.has_any()) {
    if (!request.mirror) return;
    const auto mirror = std::ranges::find(puzzle_.symmetries(), true, &Symmetry::mirror);
    if (mirror == puzzle_.symmetries().end()) reject("the {} has no mirror image", puzzle_.name());
    mirror_ = &*mirror;
  }

  Lookup& lookup() { return lookup_; }

  Lookup::Asked read_line(const std::string& text) {
    if (looks_like_state(puzzle_, text)) return read_state(text);
    return {parse_cycles(puzzle_.layout(), text)};
  }

  /// Nothing for a name, or a mistake.
  std::optional<Lookup::Asked> try_reading(const std::string& text) {
    try {
      return read_line(text);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  Lookup::Asked read_asked() {
    if (request_.like) return {puzzle_.effect_of(call_.read_moves(*request_.like))};
    if (request_.state) return read_state(*request_.state);
    if (!request_.letters) return read_line(request_.cycles.value_or(""));
    if (!letters_) reject("‹letters› needs ‹buffer›, as in ‹buffer› UF or ‹buffer› UFR");
    return {letters_->parse(*request_.letters)};
  }

  void fit_into(const Stop& stop, CaseAnswers& found) {
    fit_into_time({&found, 1}, writer_, call_, stop);
  }

  LookupResult report(const Lookup::Asked& asked, const CaseAnswers& found) {
    const Effect& effect = asked.effect;
    LookupResult result{
        {.metric = std::string(metric_name(call_.metric()))}, describe(effect, found), {}, {}, {}};
    if (!request_.input) result.cycles = format_cycles(puzzle_.layout(), effect);
    if (request_.inverse) result.inverse = describe_image(asked, found, nullptr);
    if (request_.mirror) result.mirror = describe_image(asked, found, mirror_);
    return result;
  }

 private:
  Lookup::Asked read_state(const std::string& text) {
    return {call_.read_state(text, request_), has_like_pieces_};
  }

  EffectAnswers describe(const Effect& effect, const CaseAnswers& found) {
    EffectAnswers answers;
    answers.results =
        writer_.describe(std::span(found.answers).first(is_brief_ ? 1 : found.answers.size()));
    answers.lower_bound = found.lower_bound;
    if (letters_) answers.letters = letters_->format(effect);
    if (!has_sheets_ || is_brief_) return answers;
    for (const Algorithm& own : sheets_.performing(effect))
      answers.yours.push_back(
          {own.sheet, own.name, spelling_to_show(puzzle_, own.spelling, own.moves)});
    return answers;
  }

  /// Through a mirror, or with null backwards.
  EffectAnswers describe_image(const Lookup::Asked& asked, CaseAnswers found,
                               const Symmetry* mirror) {
    const Effect& effect = asked.effect;
    const auto image_of_effect = [&](const Effect& any) {
      return mirror != nullptr ? mirror->image(any) : any.inverse();
    };
    const Hands* hands = lookup_.hands_for(effect);
    const bool keeps_proof = lookup_.bounds_image(asked, mirror);
    if (!keeps_proof) found.lower_bound = 0;
    for (Answer& answer : found.answers) {
      const Effect wanted = image_of_effect(puzzle_.effect_of(answer.whole()));
      if (mirror == nullptr) std::swap(answer.first, answer.last);
      for (Moves* part : {&answer.first, &answer.moves, &answer.last})
        *part = mirror != nullptr ? image_of(puzzle_, *mirror, *part) : invert(puzzle_, *part);
      if (puzzle_.effect_of(answer.whole()) != wanted)
        throw std::logic_error("an answer's image does not replay");
      answer.proven_shortest = answer.proven_shortest && keeps_proof;
      if (hands != nullptr) answer.cost = hands->cost_of(answer.moves);
    }
    if (hands != nullptr) std::ranges::stable_sort(found.answers, {}, &Answer::cost);
    EffectAnswers answers = describe(image_of_effect(effect), found);
    answers.cycles = format_cycles(puzzle_.layout(), image_of_effect(effect));
    return answers;
  }

  const LookupRequest& request_;
  Call& call_;
  const Puzzle& puzzle_;
  bool has_like_pieces_ = puzzle_.layout().like_pieces().any();
  Lookup lookup_;
  const Symmetry* mirror_ = nullptr;
  std::optional<LetterScheme> letters_;
  bool is_brief_;  ///< whether only the best string will be shown
  AnswerWriter writer_;
  SheetTable sheets_;
  bool has_sheets_;
};

/// One thread's own connection to the library, for stored answers.
struct StoredReader {
  StoredReader(const LookupRequest& request, Call& call, const LookupSettings& settings)
      : library(call.library().path()),
        processes(library, call.puzzle()),
        finder(request, call, processes, settings) {}

  Library library;
  ProcessTable processes;
  Finder finder;
};

Reply look_up_lines(const LookupRequest& request, Call& call, const LookupSettings& settings,
                    Finder& finder) {
  const std::vector<InputLine> lines = input_lines(read_input(request.input.value_or("")));
  check_face_order(call, request, lines);
  const LineHandler search = [&](const InputLine& line, size_t) {
    if (auto named = look_up_name(request, call, line.text)) return std::move(*named);
    const Lookup::Asked asked = finder.read_line(line.text);
    return finder.report(asked, finder.lookup().find(asked));
  };
  const bool has_one_connection = call.library().path().empty();
  if (has_one_connection) return answer_lines(call, lines, nullptr, search);

  std::deque<StoredReader> readers;
  for (size_t worker = 0; worker < worker_count(); ++worker)
    readers.emplace_back(request, call, settings);
  const LineHandler read_stored = [&](const InputLine& line, size_t worker) -> std::any {
    Finder& own = readers[worker].finder;
    const std::optional<Lookup::Asked> asked = own.try_reading(line.text);
    const auto found = asked ? own.lookup().find_stored(*asked) : std::nullopt;
    return asked && found ? own.report(*asked, *found) : std::any();
  };
  return answer_lines(call, lines, read_stored, search);
}

void write_strings(const EffectAnswers& answers, Record& record) {
  record.add("results", answers.results)
      .as_table()
      .add("lower_bound", answers.lower_bound)
      .add_some("letters", answers.letters)
      .add_some("yours", answers.yours);
}

}  // namespace

void declare(Form& form, LookupRequest& request) {
  form.subject("cycles", &request.cycles,
               "CYCLES, as in \"(UF UR UB)\" or UF-UB-RD; or a case, as in \"T perm\"");
  form.add("like", &request.like, "MOVES", "The effect of these moves");
  form.add("state", &request.state, "STATE", "The effect that gives this state");
  form.add("letters", &request.letters, "PAIR", "The effect of these letters, from ‹buffer›");
  form.add("input", &request.input, "FILE",
           "Cycles, states or cases, one line each; - is standard input")
      .local();
  declare_face_order(form, request);
  declare_answers(form, request);
  declare_tables(form, request);
  form.number("limit", request.limit, 1, kMostResults,
              "Look for this many results (default: up to 5 of those at hand)");
  form.add("time", &request.time, "10s",
           "How long to search for a string, and then for a shorter one");
  form.flag("optimal", request.optimal, "Search until the first result is proven shortest")
      .excludes({"stored_only"});
  form.flag("all", request.all, "The same, and give every shortest string")
      .excludes({"stored_only"});
  form.flag("inverse", request.inverse, "Also give the inverse case");
  form.flag("mirror", request.mirror, "Also give the mirrored case");
}

LookupResult run(const LookupRequest& request, Call& call) {
  require_one({request.cycles, request.like, request.state, request.letters, request.input},
              "lookup", "CYCLES, ‹like›, ‹state›, ‹letters› and ‹input›");
  if (request.at_hand == 0) reject("the limit must be at least 1");
  if (auto named = request.cycles ? look_up_name(request, call, *request.cycles) : std::nullopt)
    return std::move(*named);
  const std::unique_ptr<Models> models =
      read_ranking(call, request.rank, request.hands, request.each_turn);
  LookupSettings settings = read_lookup_settings(request, call, models.get());
  const size_t wanted = settings.search.ranking.limit;
  const size_t lists = size_t{1} + (request.inverse ? 1 : 0) + (request.mirror ? 1 : 0);
  settings.search.ranking.limit = limit_in_memory(wanted, lists, call);
  // Each line of a file has the time to itself.
  const Stop stop = call.stop_within(request.input ? Seconds() : request.time);
  if (request.time) {
    const double reporting = seconds_to_report(lists * settings.search.ranking.limit);
    const double left = std::min(*request.time, stop.seconds_left());
    settings.seconds = left - std::min(left / 3, reporting);
  }
  std::optional<Budget> setting_up(std::in_place, stop);
  Finder finder(request, call, call.processes(), settings);
  if (request.input) return {look_up_lines(request, call, settings, finder), {}, {}, {}, {}};
  check_face_order(call, request, {{1, request.cycles.value_or("")}});
  const Lookup::Asked asked = finder.read_asked();
  setting_up.reset();
  CaseAnswers found = finder.lookup().find(asked);
  remark_on_memory({&found, 1}, settings.search.ranking.limit, wanted, call);
  if (request.time) finder.fit_into(stop, found);
  LookupResult result = finder.report(asked, found);
  result.picture = call.picture(asked.effect.inverse(), finder.lookup().goal_for(asked));
  return result;
}

void write(const OwnAlgorithm& algorithm, Record& record) {
  record.add("sheet", algorithm.sheet)
      .add("name", algorithm.name)
      .add("spelling", algorithm.spelling);
}

void write(const EffectAnswers& answers, Record& record) {
  write_strings(answers, record.add("cycles", answers.cycles));
}

void write(const LookupResult& result, Record& record) {
  write_strings(result, record);
  record.add_some("case", result.which_case)
      .add_some("inverse", result.inverse)
      .add_some("mirror", result.mirror);
}

}  // namespace twistbook::service
