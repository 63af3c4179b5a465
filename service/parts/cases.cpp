#include "service/parts/cases.h"

#include <unistd.h>

#include <filesystem>

#include "base/text.h"
#include "base/text_file.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "service/parts/output_file.h"
#include "sheets/grid.h"
#include "solver/hands/weights_file.h"
#include "solver/solve/method/holding.h"

namespace twistbook::service {
namespace {

constexpr size_t kMaxSchemeBytes = size_t{1} << 20;

}  // namespace

void require_one(std::initializer_list<Text> ways, std::string_view job,
                 std::string_view expected) {
  if (std::ranges::count_if(ways, [](const Text& way) { return way.has_value(); }) != 1)
    reject("{} needs exactly one of {}", job, expected);
}

void check_face_order(const Call& call, const StateFields& fields,
                      const std::vector<InputLine>& subjects) {
  const auto is_state = [&](const InputLine& line) {
    return looks_like_state(call.puzzle(), line.text);
  };
  if (fields.face_order && !fields.state && std::ranges::none_of(subjects, is_state))
    reject("‹face_order› is for a state that is given as facelets, and there is none");
}

Effect read_start(const Call& call, const StateFields& fields) {
  const Puzzle& puzzle = call.puzzle();
  if (!fields.state) return puzzle.identity();
  const Effect state = call.read_state(*fields.state, fields);
  const Legality legality(MoveSet::usual(puzzle));
  if (!legality.can_make(state)) possible_start(legality, state, puzzle.spec().frame.any());
  return state;
}

Goal read_goal(const Call& call, const GoalFields& fields) {
  const Goal goal = goal_with_exceptions(call.puzzle().layout(), call.read_pieces(fields.ignore),
                                         call.read_pieces(fields.orient));
  return read_alike(call, fields.alike) ? goal.with_like_pieces_alike() : goal;
}

bool read_alike(const Call& call, bool alike) {
  if (alike && call.puzzle().layout().like_pieces().none())
    reject("no two pieces of the {} look alike, so it cannot take ‹alike›", call.puzzle().name());
  return alike;
}

FreeTurns read_free_turns(const Call& call, const Text& free) {
  return {call.puzzle(), free == "none" ? "" : free.value_or("")};
}

std::string read_scheme(const Call& call, const LetterFields& fields) {
  const std::string scheme = fields.scheme.value_or("");
  std::error_code ignored;
  const bool is_file =
      !call.door().is_confined && std::filesystem::is_regular_file(scheme, ignored);
  return is_file ? read_text_file(scheme, kMaxSchemeBytes) : scheme;
}

std::optional<LetterScheme> read_letters(const Call& call, const LetterFields& fields) {
  if (!fields.buffer) return std::nullopt;
  return LetterScheme(call.puzzle(),
                      parse_sticker(call.puzzle().layout(), *fields.buffer, "‹buffer›"),
                      read_scheme(call, fields));
}

void check_hands(const Call& call, const Text& hands) {
  if (hands == "") reject("‹hands› needs a model's name or a file's");
  const Texts known = builtin_hands(call.puzzle());
  if (hands && call.door().is_confined && std::ranges::count(known, *hands) == 0)
    reject("‹hands› is one of {}", join(known, ", "));
}

std::unique_ptr<Models> read_ranking(const Call& call, const Text& ranking, const Text& hands,
                                     bool is_implied) {
  const std::string rank = ranking.value_or(hands || is_implied ? "ergonomic" : "length");
  if (rank != "length" && rank != "ergonomic")
    reject("‹rank› is length or ergonomic, not '{}'", rank);
  if (rank == "length" && hands) reject("‹hands› is for ‹rank› ergonomic");
  check_hands(call, hands);
  return rank == "length" ? nullptr : std::make_unique<Models>(call.puzzle(), hands);
}

std::optional<Models::Solving> read_solving(const LetterFields& letters,
                                            bool leaves_anything_free) {
  if (leaves_anything_free) return Models::Solving::sighted;
  return letters.buffer ? std::optional(Models::Solving::blindfold) : std::nullopt;
}

SetSettings read_set_settings(const Call& call, const AnswerFields& fields, size_t default_limit) {
  if (fields.each_turn && fields.rank == "length")
    reject("‹each_turn› is for ‹rank› ergonomic: by length, one string from four sides would do");
  SetSettings settings;
  settings.ranking = {nullptr, !fields.moves,
                      fields.limit ? static_cast<size_t>(*fields.limit) : default_limit,
                      fields.each_turn};
  if (fields.stored_only) settings.sources = SetSettings::Sources::stored;
  if (fields.time) {
    settings.work_to_improve = HUGE_VAL;
    settings.patience = SetSettings::Patience::seconds;
  }
  settings.fill = fields.limit > 1;
  settings.extra = fields.extra;
  settings.memory = call.memory();
  settings.guidance = call.guidance();
  return settings;
}

void check_sheet_name(const Text& name) {
  if (name && (trim(*name).empty() || name->size() > kMaxNameBytes))
    reject("‹sheet› needs a name of 1 to {} bytes", kMaxNameBytes);
}

std::string sheet_name_for(const std::string& path) {
  return path == "-" ? "pasted" : std::filesystem::path(path).stem().string();
}

std::vector<Algorithm> read_sheets(Call& call, const Texts& names) {
  SheetTable table(call.processes());
  const std::map<std::string, uint64_t> known = table.sheets();
  std::vector<Algorithm> algorithms;
  const auto take = [&](const std::string& sheet) {
    for (Algorithm& algorithm : table.algorithms(sheet)) {
      algorithm.spelling = spelling_to_show(call.puzzle(), algorithm.spelling, algorithm.moves);
      algorithms.push_back(std::move(algorithm));
    }
  };
  Texts all;
  all.reserve(known.size());
  for (const auto& sheet : known) all.push_back(sheet.first);
  if (names.empty()) std::ranges::for_each(all, take);
  for (const std::string& list : names) {
    for (const std::string& typed : known.contains(list) ? std::vector{list} : split(list, ",")) {
      const std::string name = known.contains(typed) ? typed : sheet_name_for(typed);
      const size_t before = algorithms.size();
      take(name);
      // The tabs of a workbook are sheets under its name.
      for (const std::string& sheet : all) {
        if (sheet.starts_with(name + "/")) take(sheet);
      }
      if (algorithms.size() == before)
        reject("the library has no sheet '{}' for the {}: import it first{}", typed,
               call.puzzle().name(), all.empty() ? "" : ", or use one of " + join(all, ", "));
    }
  }
  return algorithms;
}

SheetStyle read_sheet_style(const Call& call, const OutputFields& fields, SheetFormat usual) {
  if (fields.output) check_output(call, *fields.output);
  const std::filesystem::path path = fields.output.value_or("");
  SheetStyle style{usual, {}, call.metric()};
  // The system's own disk may be the one that is full.
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::absolute(path, ignored).parent_path();
  if (fields.output && access(folder.c_str(), W_OK) == 0) style.work_folder = folder;
  if (fields.format || path.has_extension())
    style.format =
        parse_sheet_format(fields.format ? *fields.format : path.extension().string().substr(1));
  const bool goes_to_stream = !fields.output && call.door().out != nullptr;
  if (style.format == SheetFormat::xlsx && goes_to_stream) reject("‹format› xlsx needs ‹output›");
  if (!fields.layout) return style;
  if (fields.layout != "list" && fields.layout != "grid")
    reject("‹layout› is list or grid, not '{}'", *fields.layout);
  style.layout = fields.layout == "grid" ? SheetLayout::grid : SheetLayout::list;
  if (style.layout == SheetLayout::grid && style.format == SheetFormat::json)
    reject("JSON has no grid: write csv, html or xlsx");
  return style;
}

}  // namespace twistbook::service
