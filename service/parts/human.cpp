#include "service/parts/human.h"

#include <set>

#include "base/hash.h"
#include "base/text.h"
#include "macrodb/runs.h"
#include "service/parts/cases.h"
#include "solver/grow/human_growth.h"
#include "solver/grow/method_growth.h"

namespace twistbook::service {
namespace {

/// Nobody knows a larger sheet by heart, and it would slow every solve.
constexpr uint64_t kLargestSheetKnown = 2000;
/// Enough to wait out another program's commit, but not its search.
constexpr double kSecondsToWaitForStoring = 2;

/// Every sheet of the user's that a person could know.
std::vector<Algorithm> read_known_sheets(Call& call) {
  SheetTable table(call.processes());
  std::vector<Algorithm> algorithms;
  for (const auto& [sheet, size] : table.sheets()) {
    if (size <= kLargestSheetKnown)
      std::ranges::move(table.algorithms(sheet), std::back_inserter(algorithms));
  }
  return algorithms;
}

std::unique_ptr<Person> read_person(Call& call, const Method& method, const EffortFields& fields) {
  auto person = std::make_unique<Person>(method, fields.hands.value_or(""));
  const Layout& layout = call.puzzle().layout();
  std::set<std::string> taken;
  for (const std::string& name : split(fields.buffer.value_or(""), ", ")) {
    const size_t buffer = person->buffers.emplace_back(parse_sticker(layout, name, "‹buffer›"));
    const std::string& orbit = layout.orbits()[layout.pieces()[layout.piece_of(buffer)].orbit];
    if (std::ranges::count(method.stages.front().habits.memo, orbit, &MemoOrbit::name) == 0)
      reject("method {} has no memo of the {}, so {} can be no ‹buffer›", method.name, orbit, name);
    if (!taken.insert(orbit).second) reject("‹buffer› has two for the {}", orbit);
  }
  person->scheme = read_scheme(call, fields);
  return person;
}

uint64_t hash_of_habits(Call& call, const EffortFields& fields, const std::vector<Algorithm>& own) {
  uint64_t hash =
      hash_text(fmt::format("{}|{}|{}|{}", fields.hands.value_or(""), fields.buffer.value_or(""),
                            read_scheme(call, fields), fields.only.empty()));
  for (const Algorithm& algorithm : own)
    hash =
        hash_text(algorithm.spelling, hash_text(algorithm.name, hash_text(algorithm.sheet, hash)));
  return hash;
}

/// A solve needs no library for its own strings, so it goes on without one that is busy or full.
bool try_storing(Call& call, const WarmSolver& warm) {
  std::string refusal;
  try {
    if (const auto writing = call.library().try_writing("storing a person's steps", refusal,
                                                        kSecondsToWaitForStoring, call.stop())) {
      store_own_strings(call.processes(), *warm.solver, *warm.person);
      return true;
    }
  } catch (const NoRoom& error) {
    refusal = error.what();
  }
  call.note("the steps are not stored as processes: " + refusal);
  return false;
}

}  // namespace

std::optional<Style> read_style(const Text& style) {
  if (!style) return std::nullopt;
  if (style != "human" && style != "shortest")
    reject("‹style› is human or shortest, not '{}'", *style);
  return style == "human" ? Style::human : Style::shortest;
}

std::optional<Style> read_style(const EffortFields& fields, const char* other_field) {
  const std::optional<Style> style = read_style(fields.style);
  const char* field = fields.beam               ? "‹beam›"
                      : fields.time             ? "‹time›"
                      : fields.spans            ? "‹spans›"
                      : fields.moves            ? "‹moves›"
                      : fields.longest          ? "‹longest›"
                      : fields.rank == "length" ? "‹rank› length"
                                                : other_field;
  if (field == nullptr) return style;
  if (style == Style::human)
    reject("a person takes the easiest step that they see, so human ‹style› cannot go with {}",
           field);
  return Style::shortest;
}

void check_person_fields(const EffortFields& fields, const Method& method) {
  if (fields.colours && !fields.cross && !method.is_human())
    reject("‹colours› is for ‹cross›, or for human ‹style›");
  if ((fields.buffer || fields.scheme) && !method.is_blindfold())
    reject("‹buffer› and ‹scheme› are for a blindfold method, which {} is not", method.name);
}

ColourScheme read_colours(const Puzzle& puzzle, const Text& colours) {
  return colours ? ColourScheme(puzzle, *colours) : ColourScheme(puzzle.layout());
}

std::string read_faces(const EffortFields& fields, const Method& method,
                       const ColourScheme& colours, const Sides& given) {
  if (fields.cross == "") reject("‹cross› needs a face");
  return colours.in_usual_colours(fields.cross.value_or(given[0].empty() ? method.cross : ""));
}

std::vector<ChosenMethod> human_methods(Call& call) {
  const Puzzle& puzzle = call.puzzle();
  std::vector<ChosenMethod> methods;
  // A foreign definition may bear a built-in puzzle's name.
  if (puzzle.spec().default_method.empty()) return methods;
  Texts names = builtin_names("methods/" + puzzle.name());
  // Of two that are the same to a person, the one with the plainer name comes first.
  std::ranges::sort(names);
  for (const std::string& name : names) {
    if (is_for_people(find_method(puzzle, name)))
      methods.push_back(choose_method(call, name, nullptr, Style::human));
  }
  return methods;
}

std::vector<ChosenMethod> methods_with(const std::vector<ChosenMethod>& methods, Eyes eyes) {
  std::vector<ChosenMethod> kept;
  for (const ChosenMethod& chosen : methods) {
    if (chosen.method().is_blindfold() == (eyes == Eyes::shut)) kept.push_back(chosen);
  }
  return kept;
}

std::vector<Algorithm> read_only_sheets(Call& call, const Texts& only) {
  const std::map<std::string, uint64_t> own = SheetTable(call.processes()).sheets();
  const Texts standard = standard_sheets(call.puzzle());
  std::vector<Algorithm> algorithms;
  for (const std::string& list : only) {
    for (const std::string& name :
         own.contains(list) || list.empty() ? Texts{list} : split(list, ",")) {
      const bool is_own = std::ranges::any_of(own, [&](const auto& sheet) {
        return sheet.first == name || sheet.first.starts_with(name + "/");
      });
      std::ranges::move(!is_own && std::ranges::count(standard, name) > 0
                            ? load_standard_sheet(call.puzzle(), name).usual
                            : read_sheets(call, {name}),
                        std::back_inserter(algorithms));
    }
  }
  return algorithms;
}

WarmSolver& human_solver_for(Call& call, const ChosenMethod& chosen, Growth growth,
                             const EffortFields& fields, std::optional<int> practice) {
  const Method& method = chosen.method();
  if (fields.rank && fields.rank != "ergonomic")
    reject("‹rank› is length or ergonomic, not '{}'", *fields.rank);
  check_hands(call, fields.hands);
  check_person_fields(fields, method);
  std::vector<Algorithm> own =
      fields.only.empty() ? read_known_sheets(call) : read_only_sheets(call, fields.only);
  const uint64_t habits = hash_of_habits(call, fields, own);
  std::unique_ptr<WarmSolver>& warm = call.workspace().warm_solver();
  // A model that is in a file may have been changed.
  if (warm && warm->method == &method && warm->habits == habits && warm->has_starter && !practice &&
      !fields.hands && warm->addition == latest_addition(call.library()))
    return *warm;

  warm.reset();
  auto made = std::make_unique<WarmSolver>();
  made->method = &method;
  made->habits = habits;
  made->person = read_person(call, method, fields);
  made->repertoire = std::make_unique<Repertoire>(
      method, std::move(own), fields.only.empty() ? Repertoire::Own::first : Repertoire::Own::only,
      made->person->is_one_handed());
  const Method& known = made->repertoire->method();
  if (growth == Growth::starter && known.uses_library())
    grow_starter(call.processes(), known, call.memory(), call, call.stop());
  const std::optional<int> stored = stored_practice(call.library(), method, *made->person);
  made->person->practice = practice.value_or(stored.value_or(0));
  Solver::Settings settings = solver_settings(call, nullptr, false);
  settings.repertoire = made->repertoire.get();
  settings.legality = &chosen.known.legality();
  settings.hands = &made->person->hands();
  settings.person = made->person.get();
  made->solver = std::make_unique<Solver>(
      known, &made->processes.emplace(call.library(), call.puzzle()), settings, call.stop());
  made->has_starter =
      stored >= made->person->practice || (growth == Growth::starter && try_storing(call, *made));
  if (made->has_starter) made->solver->name_own_strings();
  made->addition = latest_addition(call.library());
  warm = std::move(made);
  return *warm;
}

}  // namespace twistbook::service
