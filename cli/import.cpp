#include <set>

#include "base/text.h"
#include "base/text_file.h"
#include "base/units.h"
#include "cli/case_options.h"
#include "cli/commands.h"
#include "notation/definition.h"
#include "sheets/grid.h"
#include "sheets/replay.h"

namespace twistbook::cli {
namespace {

constexpr size_t kMostRemarks = 20;

/// The built-in puzzle that a file names, perhaps without its third dimension, unless --puzzle says
/// otherwise.
std::shared_ptr<const Puzzle> puzzle_for(Context& context, const std::string& stated) {
  const std::string name = full_puzzle_name(stated);
  if (name.empty() || name == context.puzzle().name()) return context.shared_puzzle();
  if (context.options().puzzle) {
    context.progress().note(fmt::format("warning: the file says that it is for the {}", on_one_line(stated)));
    return context.shared_puzzle();
  }
  if (!is_builtin_puzzle(name)) reject("the file is for the puzzle '{}': give --puzzle", on_one_line(stated));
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

SheetSettings read_sheet_settings(const Context& context) {
  const Options& options = context.options();
  SheetSettings settings{{}, read_scheme(context), options.rows_first};
  if (const std::optional<LetterScheme> letters = read_letters(context)) settings.buffer = letters->buffer();
  if (!options.labels) return settings;
  if (options.labels != "names" && options.labels != "setups")
    reject("--labels is names or setups, not '{}'", *options.labels);
  settings.labels = options.labels == "names" ? Labels::names : Labels::setups;
  return settings;
}

/// What the file was taken to be, and what was left out of it.
std::string describe_reading(const SheetFile& file, Json& json) {
  std::vector<std::string> parts = {counted(file.cells.size(), "algorithm")};
  parts.insert(parts.end(), file.reading.begin(), file.reading.end());
  std::string text = join(parts, "; ") + "\n";
  json["reading"] = file.reading;
  json["passed_over"] = Json::array();
  for (const PassedOver& kind : file.passed_over) {
    json["passed_over"].push_back({{"what", kind.what}, {"count", kind.count}, {"first", kind.first}});
    text += fmt::format("passed over, {}: {} ({}{})\n", kind.what, kind.count, kind.count > 1 ? "from " : "",
                        kind.first);
  }
  return text;
}

}  // namespace

ExitCode import_command(Context& context) {
  const Options& options = context.options();
  if (options.words.size() != 1) reject("import needs one file");
  const std::string& path = options.words.front();
  const std::string bytes =
      options.is_remote ? std::string(options.upload) : read_bytes(path, kMaxSheetBytes);
  const SheetSettings settings = read_sheet_settings(context);
  SheetFile file = read_sheet(context.puzzle(), path, bytes, settings);
  if (file.cells.empty()) {
    std::string left_out;
    for (const PassedOver& kind : file.passed_over)
      left_out += fmt::format("; passed over, {}: {}", kind.what, kind.count);
    reject("{} has no algorithms for the {}{}", path, context.puzzle().name(), left_out);
  }
  const std::shared_ptr<const Puzzle> puzzle = puzzle_for(context, file.puzzle);
  if (puzzle != context.shared_puzzle()) {
    if (settings.buffer) reject("the file is for the {}: give --puzzle with --buffer", puzzle->name());
    file = read_sheet(*puzzle, path, bytes, settings);
  }
  const std::string sheet = options.sheet.value_or(sheet_name_for(path));
  if (trim(sheet).empty()) reject("--sheet needs a name");
  for (SheetCell& cell : file.cells) cell.sheet = options.sheet ? "" : cell.sheet;

  const ReplayedSheet replayed = replay_cells(*puzzle, file.cells, sheet);
  for (const std::string& remark :
       std::span(replayed.remarks).first(std::min(replayed.remarks.size(), kMostRemarks)))
    context.progress().note(remark);
  if (replayed.remarks.size() > kMostRemarks)
    context.progress().note(fmt::format("and {} more such remarks", replayed.remarks.size() - kMostRemarks));
  const uint64_t added = store(context, *puzzle, replayed.good);

  std::set<std::string> sheets;
  for (const Algorithm& algorithm : replayed.good) sheets.insert(algorithm.sheet);
  Json json = {{"imported", replayed.good.size()},
               {"bad", Json::array()},
               {"added", added},
               {"puzzle", puzzle->name()},
               {"sheets", sheets}};
  std::string text = describe_reading(file, json);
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
