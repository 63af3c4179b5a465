#include "web/descriptions.h"

#include <set>

#include "base/data_file.h"
#include "base/text.h"
#include "base/text_file.h"
#include "notation/cycles.h"
#include "notation/states.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "service/parts/speed_reviews.h"
#include "sheets/picture.h"
#include "sheets/solve_file.h"
#include "solver/cases/blindfold_sets.h"
#include "solver/cases/named_sets.h"
#include "solver/hands/weights_file.h"
#include "solver/practice/reconstruction.h"

namespace twistbook::web {
namespace {

using service::Call;
using service::Form;
using service::Json;

/// A few megabytes on the largest puzzle.
constexpr size_t kMostPictures = 200;
/// Enough to tell which set a sheet is of.
constexpr size_t kAlgorithmsSampled = 300;

std::vector<std::string> set_names(const Puzzle& puzzle) {
  std::vector<std::string> names = builtin_sets(puzzle);
  std::ranges::copy(blindfold_set_names(puzzle), std::back_inserter(names));
  return names;
}

Json describe_puzzle(const Question& /*question*/, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  const PuzzleSpec& spec = puzzle.spec();
  Json json = {{"name", puzzle.name()},
               {"facelets", spec.facelets},
               {"methods", builtin_names("methods/" + puzzle.name())},
               {"default_method", spec.default_method},
               {"quick_method", spec.scramble_method},
               {"sets", set_names(puzzle)},
               {"blindfold_sets", blindfold_set_names(puzzle)}};
  json["human_methods"] = Json::array();
  for (const std::string& name : builtin_names("methods/" + puzzle.name())) {
    if (is_for_people(find_method(puzzle, name))) json["human_methods"].push_back(name);
  }
  json["hands"] = builtin_hands(puzzle);
  json["standard_sheets"] = standard_sheets(puzzle);
  json["notation"] = puzzle.notation();
  json["other_notations"] = Json::array();
  for (const Puzzle* other : puzzle.other_notations())
    json["other_notations"].push_back(other->notation());
  for (const Piece& piece : puzzle.layout().pieces()) json["pieces"].push_back(piece.name);
  for (size_t number = 0; number < puzzle.moves().size(); ++number) {
    const Move& move = puzzle.moves()[number];
    json["moves"].push_back({{"name", move.name},
                             {"written", format_as_written(puzzle, {static_cast<MoveId>(number)})},
                             {"inverse", puzzle.moves()[move.inverse].name},
                             {"lengths", move.length},
                             {"permutation", move.effect.numbers()}});
  }
  for (size_t sticker = 0; sticker < spec.facets.size(); ++sticker) {
    const Facet& facet = spec.facets[sticker];
    json["stickers"].push_back({{"name", puzzle.layout().sticker_name(sticker)},
                                {"piece", puzzle.layout().piece_of(sticker)},
                                {"face", facet.face},
                                {"ink", facet.ink},
                                {"flat", facet.corners},
                                {"corners", facet.corners_in_space}});
  }
  return json;
}

/// The names that `ways` takes as a stage, and for a blindfold method each sticker's letter.
Json describe_method(const Question& question, Call& call) {
  const Method& method =
      service::choose_method(call, question.method, nullptr, service::read_style(question.style))
          .method();
  Json json = {{"stages", Json::array()}, {"letters", Json::array()}};
  for (const std::vector<Stage>* stages : {&method.stages, &method.practice}) {
    for (const Stage& stage : *stages) json["stages"].push_back(stage.name());
  }
  if (!method.is_blindfold()) return json;
  std::vector<std::string> letters(call.puzzle().layout().stickers());
  for (const MemoOrbit& orbit : method.stages.front().habits.memo) {
    const LetterScheme scheme(call.puzzle(), orbit.buffer, question.scheme.value_or(""));
    for (size_t place = 0; place < letters.size(); ++place) {
      if (letters[place].empty()) letters[place] = scheme.letter_of(place);
    }
  }
  json["letters"] = letters;
  return json;
}

/// Whether a text is a state or moves, and the same without any label that a list gave it.
Json describe_text(const Question& question, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  const std::string text = question.text.value_or("");
  const size_t label = looks_like_state(puzzle, text) ? 0 : label_size(puzzle, text);
  const std::string rest = text.substr(label);
  return {{"kind", looks_like_state(puzzle, rest) ? "state" : "moves"},
          {"label", trim(std::string_view(text).substr(0, label))},
          {"text", rest}};
}

/// The set whose cases tell nearly all of a sheet's names apart. A sheet of ZBLLs solves OLL cases
/// too, but has only seven.
service::Text set_of_sheet(Call& call, const std::string& sheet) {
  std::vector<Algorithm> algorithms = service::read_sheets(call, {sheet});
  algorithms.resize(std::min(algorithms.size(), kAlgorithmsSampled));
  std::set<std::string> names;
  for (const Algorithm& one : algorithms) names.insert(one.name);
  std::map<int, std::string> fitting;
  for (const std::string& set : builtin_sets(call.puzzle())) {
    if (in_capitals(set) == in_capitals(sheet)) return set;
    const SetNames known = load_set_names(call.puzzle(), set);
    std::set<std::string> solved;
    for (const Algorithm& one : algorithms)
      solved.insert(
          call.case_names().solved_by(call.puzzle().effect_of(one.moves), known.set.name));
    if (!solved.contains("") && 4 * solved.size() >= 3 * names.size())
      fitting[known.naming_order] = set;
  }
  return fitting.empty() ? service::Text() : fitting.begin()->second;
}

/// For each line of cycles, the case that they solve. A set greys out what it ignores.
Json describe_cases(const Question& question, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  const Layout& layout = puzzle.layout();
  const service::Text set = question.sheet ? set_of_sheet(call, *question.sheet) : question.set;
  if (set && std::ranges::count(builtin_sets(puzzle), in_capitals(*set), in_capitals) == 0)
    reject("the {} has no built-in set '{}'", puzzle.name(), *set);
  const Goal goal =
      set ? load_set(puzzle, *set, {}).after : Goal(layout).with_home(layout.all_pieces());
  const std::vector<std::string> cases = split(question.text.value_or(""), "\n");
  if (cases.size() > kMostPictures) reject("at most {} cases are drawn at once", kMostPictures);
  Json pictures = Json::array();
  for (const std::string& cycles : cases)
    pictures.push_back(svg_picture(puzzle, parse_cycles(layout, cycles).inverse(), goal));
  return {{"pictures", pictures}};
}

/// Each solve of a file, as `review` takes it.
Json describe_solves(const Question& question, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  const std::string name = question.name.value_or("the file");
  const ScrambleFile file =
      read_solve_file(puzzle, {name, decode_text(question.text.value_or(""), name)});
  Json solves = Json::array();
  for (const InputLine& line : file.scrambles) {
    Json json = {{"place", fmt::format("{} {}", line.unit, line.number)},
                 {"scramble", line.text},
                 {"attempt", line.solve}};
    try {
      const SpeedSolve solve = service::read_whole_solve(
          puzzle, line.solve,
          line.text.empty() ? std::nullopt : std::optional(parse_moves(puzzle, line.text)));
      json["turns"] = turns_of(puzzle, solve.moves).size();
      if (!solve.seconds.empty()) json["seconds"] = solve.seconds_between(0, solve.moves.size());
    } catch (const Error&) {
      // Its review says what is wrong with it.
      json["turns"] = 0;
    }
    solves.push_back(std::move(json));
  }
  return {{"solves", solves}};
}

constexpr auto kDescriptions = std::to_array<Description>({
    {"puzzle", [](Form&, Question&) {}, describe_puzzle},
    {"method",
     [](Form& form, Question& question) {
       form.add("method", &question.method, "", "");
       form.add("style", &question.style, "", "");
       form.add("scheme", &question.scheme, "", "");
     },
     describe_method},
    {"kind", [](Form& form, Question& question) { form.subject("text", &question.text, ""); },
     describe_text},
    {"pictures",
     [](Form& form, Question& question) {
       form.subject("cycles", &question.text, "");
       form.add("set", &question.set, "", "");
       form.add("sheet", &question.sheet, "", "").excludes({"set"});
     },
     describe_cases},
    {"solves", [](Form& form, Question& question) { form.add("name", &question.name, "", ""); },
     describe_solves},
});

}  // namespace

std::span<const Description> descriptions() { return kDescriptions; }

}  // namespace twistbook::web
