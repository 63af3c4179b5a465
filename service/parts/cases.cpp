#include "service/parts/cases.h"

#include <filesystem>

#include "base/text.h"
#include "base/text_file.h"
#include "solver/method/holding.h"

namespace twistbook::service {
namespace {

constexpr size_t kMaxSchemeBytes = size_t{1} << 20;

bool is_same_place(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(one, ignored), ignored) ==
         std::filesystem::weakly_canonical(std::filesystem::absolute(other, ignored), ignored);
}

}  // namespace

void require_one(std::initializer_list<Text> ways, std::string_view job,
                 std::string_view expected) {
  if (std::ranges::count_if(ways, &Text::has_value) != 1)
    reject("{} needs exactly one of {}", job, expected);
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
  return goal_with_exceptions(call.puzzle().layout(), call.read_pieces(fields.ignore),
                              call.read_pieces(fields.orient));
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

std::unique_ptr<Hands> read_hands(const Call& call, const Text& ranking, const Text& hands) {
  const std::string rank = ranking.value_or(hands ? "ergonomic" : "length");
  if (rank != "length" && rank != "ergonomic")
    reject("‹rank› is length or ergonomic, not '{}'", rank);
  if (rank == "length" && hands) reject("‹hands› is for ‹rank› ergonomic");
  if (hands == "") reject("‹hands› needs a file name");
  if (rank == "length") return nullptr;
  std::optional<DataFile> file;
  if (hands) file = find_data_file("", *hands, "model of hands");
  return std::make_unique<Hands>(call.puzzle(), file);
}

SetSettings read_set_settings(const Call& call, const AnswerFields& fields, const Hands* hands,
                              size_t default_limit) {
  SetSettings settings;
  settings.ranking = {hands, !fields.moves,
                      fields.limit ? static_cast<size_t>(*fields.limit) : default_limit};
  settings.stored_only = fields.stored_only;
  settings.improve = settings.patient = fields.time.has_value();
  settings.fill = fields.limit > 1;
  settings.extra = fields.extra;
  settings.memory = call.memory();
  return settings;
}

std::string sheet_name_for(const std::string& path) {
  return path == "-" ? "pasted" : std::filesystem::path(path).stem().string();
}

std::vector<Algorithm> read_sheets(Call& call, const Texts& names) {
  SheetTable table(call.processes());
  const std::map<std::string, uint64_t> known = table.sheets();
  std::vector<Algorithm> algorithms;
  const auto take = [&](const std::string& sheet) {
    for (Algorithm& algorithm : table.algorithms(sheet)) algorithms.push_back(std::move(algorithm));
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

std::optional<SheetFormat> read_sheet_format(const Call& call, const OutputFields& fields) {
  if (fields.output == "") reject("‹output› needs a file name");
  const std::filesystem::path path = fields.output.value_or("");
  if (fields.output && is_same_place(path, call.workspace().library_path()))
    reject("‹output› {} is the library itself", path.string());
  if (fields.format) return parse_sheet_format(*fields.format);
  if (path.has_extension()) return parse_sheet_format(path.extension().string().substr(1));
  return std::nullopt;
}

}  // namespace twistbook::service
