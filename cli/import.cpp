#include <set>

#include "cli/case_options.h"
#include "cli/commands.h"
#include "cli/units.h"
#include "puzzle/definition.h"
#include "puzzle/text.h"
#include "puzzle/text_file.h"
#include "sheets/grid.h"
#include "sheets/replay.h"

namespace twistbook::cli {
namespace {

constexpr size_t kMostRemarks = 20;

/// The built-in puzzle that a file names, perhaps without its third dimension, unless --puzzle says
/// otherwise.
std::shared_ptr<const Puzzle> puzzle_for(Context& context, const std::string& stated) {
  std::string name = stated;
  for (const std::string& builtin : builtin_names("puzzles")) {
    if (builtin == stated + stated.substr(std::min(stated.find('x'), stated.size())) && stated.size() == 3)
      name = builtin;
  }
  if (name.empty() || name == context.puzzle().name()) return context.shared_puzzle();
  if (context.options().puzzle) {
    context.progress().note(fmt::format("warning: the file says that it is for the {}", on_one_line(stated)));
    return context.shared_puzzle();
  }
  if (std::ranges::count(builtin_names("puzzles"), name) == 0)
    reject("the file is for the puzzle '{}': give --puzzle", on_one_line(stated));
  return load_puzzle(name);
}

uint64_t store(Context& context, const Puzzle& puzzle, const std::vector<Algorithm>& algorithms) {
  if (algorithms.empty() || context.options().dry_run) return 0;
  const Library::Writing writing(context.library(), "import", context.stop());
  ProcessTable processes(context.library(), puzzle);
  SheetTable table(processes);
  uint64_t added = 0;
  context.library().write([&] {
    std::set<std::string> replaced;
    for (const Algorithm& algorithm : algorithms) {
      if (context.options().replace && replaced.insert(algorithm.sheet).second) table.remove(algorithm.sheet);
    }
    added = table.add(algorithms);
  });
  return added;
}

}  // namespace

ExitCode import_command(Context& context) {
  const Options& options = context.options();
  if (options.words.size() != 1) reject("import needs one file");
  const std::string& path = options.words.front();
  TableSettings table{{}, read_scheme(context), options.rows_first};
  if (const std::optional<LetterScheme> letters = read_letters(context)) table.buffer = letters->buffer();
  SheetFile file =
      read_sheet(context.puzzle(), path,
                 options.is_remote ? std::string(options.upload) : read_bytes(path, kMaxSheetBytes), table);
  if (file.cells.empty()) reject("{} has no algorithms for the {}", path, context.puzzle().name());
  const std::shared_ptr<const Puzzle> puzzle = puzzle_for(context, file.puzzle);
  const std::string sheet = options.sheet.value_or(sheet_name_for(path));
  if (trim(sheet).empty()) reject("--sheet needs a name");
  for (SheetCell& cell : file.cells) cell.sheet = options.sheet ? "" : cell.sheet;

  const ReplayedSheet replayed = replay_cells(*puzzle, file.cells, sheet);
  file.remarks.insert(file.remarks.end(), replayed.remarks.begin(), replayed.remarks.end());
  for (const std::string& remark : std::span(file.remarks).first(std::min(file.remarks.size(), kMostRemarks)))
    context.progress().note(remark);
  if (file.remarks.size() > kMostRemarks)
    context.progress().note(fmt::format("and {} more such remarks", file.remarks.size() - kMostRemarks));
  const uint64_t added = store(context, *puzzle, replayed.good);

  std::set<std::string> sheets;
  for (const Algorithm& algorithm : replayed.good) sheets.insert(algorithm.sheet);
  Json json = {{"imported", replayed.good.size()},
               {"bad", Json::array()},
               {"added", added},
               {"puzzle", puzzle->name()},
               {"sheets", sheets}};
  std::string text;
  for (const BadCell& bad : replayed.bad) {
    const SheetCell& cell = *bad.cell;
    Json& entry = json["bad"].emplace_back(Json{{"row", cell.row},
                                                {"column", cell.column},
                                                {"text", cell.text},
                                                {"message", bad.message},
                                                {"name", cell.name}});
    if (!bad.does.empty()) entry["cycles"] = bad.does;
    if (!cell.tab.empty()) entry["tab"] = cell.tab;
    text += fmt::format("{}: {}\n  {}\n", place_of(cell), on_one_line(cell.text), on_one_line(bad.message));
  }
  text += fmt::format("{} good, {} bad", format_count(uint64_t{replayed.good.size()}),
                      format_count(uint64_t{replayed.bad.size()}));
  if (!options.dry_run && !sheets.empty())
    text += fmt::format("; {} new in {} for the {}", format_count(added),
                        join({sheets.begin(), sheets.end()}, ", "), puzzle->name());
  context.print(json, text);
  return replayed.bad.empty() ? kDone : kNothingFound;
}

}  // namespace twistbook::cli
