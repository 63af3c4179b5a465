#include "service/jobs/import.h"

#include <set>

#include "base/text.h"
#include "base/text_file.h"
#include "macrodb/runs.h"
#include "notation/definition.h"
#include "service/parts/cases.h"
#include "service/record.h"
#include "sheets/grid.h"
#include "sheets/replay.h"

namespace twistbook::service {
namespace {

/// About a screenful.
constexpr size_t kMostRemarks = 20;

/// The built-in puzzle that a file names, perhaps without its third dimension, unless the request
/// has one.
std::shared_ptr<const Puzzle> puzzle_for(const ImportRequest& request, Call& call,
                                         const std::string& stated) {
  const std::string name = full_puzzle_name(stated);
  if (name.empty() || name == call.puzzle().name()) return call.shared_puzzle();
  if (request.puzzle) {
    call.note(fmt::format("warning: the file says that it is for the {}", on_one_line(stated)));
    return call.shared_puzzle();
  }
  if (!is_builtin_puzzle(name))
    reject("the file is for the puzzle '{}': give ‹puzzle›", on_one_line(stated));
  return call.workspace().puzzle(name);
}

uint64_t store_algorithms(Call& call, const Puzzle& puzzle,
                          const std::vector<Algorithm>& algorithms, bool replaces) {
  const Library::Writing writing(call.library(), "import", call.stop());
  const Run history(call.library(), "import");
  ProcessTable processes(call.library(), puzzle);
  SheetTable table(processes);
  uint64_t added = 0;
  call.library().write([&] {
    std::set<std::string> replaced;
    for (const Algorithm& algorithm : algorithms) {
      if (replaces && replaced.insert(algorithm.sheet).second) table.remove(algorithm.sheet);
    }
    added = table.add(algorithms);
  });
  return added;
}

SheetSettings read_sheet_settings(const ImportRequest& request, const Call& call) {
  SheetSettings settings{{}, read_scheme(call, request), request.rows_first};
  if (const std::optional<LetterScheme> letters = read_letters(call, request))
    settings.buffer = letters->buffer();
  if (!request.labels) return settings;
  if (request.labels != "names" && request.labels != "setups")
    reject("‹labels› is names or setups, not '{}'", *request.labels);
  settings.labels = request.labels == "names" ? Labels::names : Labels::setups;
  return settings;
}

ImportResult describe_import(const SheetFile& file, const ReplayedSheet& replayed) {
  ImportResult result;
  result.outcome = replayed.bad.empty() ? Outcome::done : Outcome::partial;
  result.algorithms = file.cells.size();
  result.imported = replayed.good.size();
  for (const BadCell& bad : replayed.bad) {
    const SheetCell& cell = *bad.cell;
    result.bad.push_back({cell.row, cell.column, cell.tab, place_of(cell), cell.name, cell.text,
                          bad.message, bad.does});
  }
  std::set<std::string> sheets;
  for (const Algorithm& algorithm : replayed.good) sheets.insert(algorithm.sheet);
  result.sheets.assign(sheets.begin(), sheets.end());
  result.reading = file.reading;
  for (const PassedOver& kind : file.passed_over)
    result.passed_over.push_back({kind.what, kind.count, kind.first});
  return result;
}

}  // namespace

void declare(Form& form, ImportRequest& request) {
  form.subject("name", &request.name, "FILE: a text list, Markdown, CSV, TSV, JSON or .xlsx")
      .single();
  declare_letters(form, request);
  form.flag("rows_first", request.rows_first, "In a blindfold table, the row is the first target");
  form.add("labels", &request.labels, "names|setups",
           "What the F of \"F: R U\" is, where the sheet does not tell");
  form.add("sheet", &request.sheet, "NAME", "What to call it (default: the file's name)");
  form.flag("replace", request.replace, "Drop whatever else that sheet had");
  form.flag("dry_run", request.dry_run, "Only check");
}

ImportResult run(const ImportRequest& request, Call& call) {
  if (!request.contents && (!request.name || call.door().is_confined))
    reject("import needs one file");
  const std::string path = request.name.value_or("-");
  const std::string bytes = request.contents ? *request.contents : read_bytes(path, kMaxSheetBytes);
  const SheetSettings settings = read_sheet_settings(request, call);
  SheetFile file = read_sheet(call.puzzle(), path, bytes, settings);
  if (file.cells.empty()) {
    std::string left_out;
    for (const PassedOver& kind : file.passed_over)
      left_out += fmt::format("; passed over, {}: {}", kind.what, kind.count);
    reject("{} has no algorithms for the {}{}", path, call.puzzle().name(), left_out);
  }
  const std::shared_ptr<const Puzzle> puzzle = puzzle_for(request, call, file.puzzle);
  if (puzzle != call.shared_puzzle()) {
    if (settings.buffer)
      reject("the file is for the {}: give ‹puzzle› with ‹buffer›", puzzle->name());
    file = read_sheet(*puzzle, path, bytes, settings);
  }
  const std::string sheet = request.sheet.value_or(sheet_name_for(path));
  if (trim(sheet).empty()) reject("‹sheet› needs a name");
  for (SheetCell& cell : file.cells) cell.sheet = request.sheet ? "" : cell.sheet;

  const ReplayedSheet replayed = replay_cells(*puzzle, file.cells, sheet);
  const size_t remarks = replayed.remarks.size();
  for (const std::string& remark :
       std::span(replayed.remarks).first(std::min(remarks, kMostRemarks)))
    call.note(remark);
  if (remarks > kMostRemarks)
    call.note(fmt::format("and {} more such remarks", remarks - kMostRemarks));

  ImportResult result = describe_import(file, replayed);
  for (ImportResult::Bad& bad : result.bad) bad.message = worded(bad.message, call.door().wording);
  result.puzzle = puzzle->name();
  result.was_stored = !request.dry_run && !replayed.good.empty();
  if (result.was_stored)
    result.added = store_algorithms(call, *puzzle, replayed.good, request.replace);
  return result;
}

void write(const ImportResult::Bad& bad, Record& record) {
  record.add("row", bad.row)
      .add("column", bad.column)
      .add("text", bad.text)
      .add("message", bad.message)
      .add("name", bad.name)
      .add_some("cycles", bad.cycles)
      .add_some("tab", bad.tab);
}

void write(const ImportResult::PassedOver& kind, Record& record) {
  record.add("what", kind.what).add("count", kind.count).add("first", kind.first);
}

void write(const ImportResult& result, Record& record) {
  record.add("imported", result.imported)
      .add_list("bad", result.bad)
      .add("added", result.added)
      .add("puzzle", result.puzzle)
      .add("sheets", result.sheets)
      .add("reading", result.reading)
      .add_list("passed_over", result.passed_over);
}

}  // namespace twistbook::service
