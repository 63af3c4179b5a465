#include "service/jobs/import.h"

#include <set>

#include "base/text.h"
#include "base/text_file.h"
#include "macrodb/runs.h"
#include "notation/definition.h"
#include "service/parts/cases.h"
#include "service/parts/easier.h"
#include "service/record.h"
#include "sheets/grid.h"
#include "sheets/replacement.h"

namespace twistbook::service {
namespace {

/// About a screenful.
constexpr size_t kMostRemarks = 20;

/// The built-in puzzle that a file names, unless the request has one.
std::shared_ptr<const Puzzle> puzzle_for(const ImportRequest& request, Call& call,
                                         const std::string& name) {
  if (name.empty() || name == call.puzzle().name()) return call.shared_puzzle();
  if (request.puzzle) {
    call.note(fmt::format("warning: the file says that it is for the {}", on_one_line(name)));
    return call.shared_puzzle();
  }
  if (!is_builtin_puzzle(name))
    reject("the file is for the puzzle '{}': give ‹puzzle›", on_one_line(name));
  return call.workspace().puzzle(name);
}

/// What replacing does to each sheet that has a good cell. `asked` is the sheet that the user
/// named, by ‹sheet› or by the file's name, and only it and its tabs may lose anything.
std::vector<Replacement> plan_replacing(const Puzzle& puzzle, SheetTable& table,
                                        const ReplayedSheet& replayed, const std::string& asked,
                                        ImportResult& result) {
  const auto shown = [&](const Algorithm& one) {
    return ImportResult::Stored{one.sheet, one.name,
                                spelling_to_show(puzzle, one.spelling, one.moves)};
  };
  std::vector<Replacement> plans;
  result.dropped.clear();
  result.kept.clear();
  for (const std::string& sheet : result.sheets) {
    const Replacement& plan =
        plans.emplace_back(replace_sheet(puzzle, sheet, table.algorithms(sheet), replayed));
    if (!plan.dropped.empty() && sheet != asked && !sheet.starts_with(asked + "/"))
      reject("the file is called '{}', but has rows of the sheet '{}', which would lose {}. {}",
             asked, sheet, counted(plan.dropped.size(), "algorithm"),
             result.sheets.size() > 1
                 ? "To replace several sheets, «forget» them first"
                 : fmt::format("Give '{}' as ‹sheet› to replace it, or another name to keep both",
                               sheet));
    for (const Algorithm& one : plan.dropped) result.dropped.push_back(shown(one));
    for (const Algorithm& one : plan.kept) result.kept.push_back(shown(one));
  }
  return plans;
}

void store_algorithms(const ImportRequest& request, Call& call, const Puzzle& puzzle,
                      const ReplayedSheet& replayed, const std::string& asked,
                      ImportResult& result) {
  const Library::Writing writing(call.library(), "import", call.stop());
  const Run history(call.library(), "import");
  ProcessTable processes(call.library(), puzzle.usual());
  SheetTable table(processes);
  call.library().write([&] {
    const std::vector<Replacement> plans =
        request.replace ? plan_replacing(puzzle, table, replayed, asked, result)
                        : std::vector<Replacement>();
    // Before anything is removed, so that only what is new is counted.
    result.added = table.add(replayed.good);
    for (const Replacement& plan : plans) {
      table.remove(plan.sheet);
      table.add(plan.algorithms);
    }
  });
}

ImportResult describe_import(const Puzzle& puzzle, const SheetFile& file, const std::string& sheet,
                             const ReplayedSheet& replayed) {
  ImportResult result;
  result.outcome = replayed.bad.empty() ? Outcome::done : Outcome::partial;
  result.algorithms = file.cells.size();
  result.imported = replayed.good.size();
  for (const BadCell& bad : replayed.bad) {
    const SheetCell& cell = *bad.cell;
    result.bad.push_back({cell.row, cell.column, cell.tab, place_of(cell), cell.name, cell.text,
                          bad.message, bad.does, bad.sheet, cell.cycles});
    const Algorithm* before = bad.good_before > 0 ? &replayed.good[bad.good_before - 1] : nullptr;
    if (before != nullptr && before->sheet == bad.sheet)
      result.bad.back().follows = spelling_to_show(puzzle, before->spelling, before->moves);
  }
  for (const TableShape& shape : file.tables) {
    ImportResult::Table& table = result.tables.emplace_back(
        ImportResult::Table{sheet_for(shape.sheet, shape.tab, sheet), shape.rows_first});
    for (const auto& [sticker, letter] : shape.columns) table.columns.push_back({sticker, letter});
    for (const auto& [sticker, letter] : shape.rows) table.rows.push_back({sticker, letter});
  }
  result.file_puzzle = file.puzzle;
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
  declare_reading(form, request, request.rows_first, request.labels);
  form.add("sheet", &request.sheet, "NAME", "What to call it (default: the file's name)");
  form.flag("replace", request.replace, "Drop whatever else that sheet had, and list it");
  form.flag("dry_run", request.dry_run, "Only check");
  form.flag("easier", request.easier, "Search for a clearly easier string for each algorithm");
  declare_hands(form, request.hands, "says what is easier");
  form.find("hands")->needs("easier");
}

ImportResult run(const ImportRequest& request, Call& call) {
  if (!request.contents && (!request.name || call.door().is_confined))
    reject("import needs one file");
  const std::string path = request.name.value_or("-");
  const std::string bytes = request.contents ? *request.contents : read_bytes(path, kMaxSheetBytes);
  check_hands(call, request.hands);
  const SheetSettings settings =
      read_sheet_settings(call, request, request.rows_first, request.labels);
  const auto read_for = [&](const Puzzle& puzzle) {
    check_notation(call, path, find_other_notation(puzzle, path, bytes, settings));
    return read_sheet_file(puzzle, path, bytes, settings);
  };
  SheetFile file = read_for(call.puzzle());
  const std::shared_ptr<const Puzzle> puzzle = puzzle_for(request, call, file.puzzle);
  if (puzzle != call.shared_puzzle()) {
    if (settings.buffer)
      reject("the file is for the {}: give ‹puzzle› with ‹buffer›", puzzle->name());
    file = read_for(*puzzle);
  }
  const std::string sheet(trim(on_one_line(request.sheet.value_or(sheet_name_for(path)))));
  if (sheet.empty()) reject("‹sheet› needs a name");
  for (SheetCell& cell : file.cells) cell.sheet = request.sheet ? "" : cell.sheet;
  for (TableShape& table : file.tables) table.sheet = request.sheet ? "" : table.sheet;

  const ReplayedSheet replayed = replay_cells(*puzzle, file.cells, sheet);
  const size_t remarks = replayed.remarks.size();
  for (const std::string& remark :
       std::span(replayed.remarks).first(std::min(remarks, kMostRemarks)))
    call.note(remark);
  if (remarks > kMostRemarks)
    call.note(fmt::format("and {} more such remarks", remarks - kMostRemarks));

  ImportResult result = describe_import(*puzzle, file, sheet, replayed);
  for (ImportResult::Bad& bad : result.bad) bad.message = worded(bad.message, call.door().wording);
  result.puzzle = puzzle->name();
  if (request.easier) {
    std::optional<Library> scratch;
    ProcessTable processes(request.dry_run ? scratch.emplace("") : call.library(), puzzle->usual());
    result.ease = compare_ease(call, processes, request, replayed);
  }
  result.was_stored = !request.dry_run && !replayed.good.empty();
  if (result.was_stored) {
    store_algorithms(request, call, *puzzle, replayed, sheet, result);
  } else if (request.replace) {
    ProcessTable processes(call.library(), puzzle->usual());
    SheetTable table(processes);
    plan_replacing(*puzzle, table, replayed, sheet, result);
  }
  return result;
}

void write(const ImportResult::Bad& bad, Record& record) {
  record.add("row", bad.row)
      .add("column", bad.column)
      .add("text", bad.text)
      .add("message", bad.message)
      .add("name", bad.name)
      .add_some("cycles", bad.cycles)
      .add_some("tab", bad.tab)
      .add("sheet", bad.sheet)
      .add_some("claim", bad.claim)
      .add_some("follows", bad.follows);
}

void write(const ImportResult::Heading& heading, Record& record) {
  record.add("sticker", heading.sticker).add_some("letter", heading.letter);
}

void write(const ImportResult::Table& table, Record& record) {
  record.add("sheet", table.sheet)
      .add("rows_first", table.rows_first)
      .add("columns", table.columns)
      .add("rows", table.rows);
}

void write(const ImportResult::PassedOver& kind, Record& record) {
  record.add("what", kind.what).add("count", kind.count).add("first", kind.first);
}

void write(const ImportResult::Stored& stored, Record& record) {
  record.add("sheet", stored.sheet).add("name", stored.name).add("text", stored.text);
}

void write(const ImportResult::Ease& ease, Record& record) {
  record.add("place", ease.place)
      .add("name", ease.name)
      .add("text", ease.text)
      .add("cost", ease.cost)
      .add_some("easier", ease.easier);
}

void write(const ImportResult& result, Record& record) {
  record.add("imported", result.imported)
      .add("bad", result.bad)
      .as_table()
      .add("added", result.added)
      .add("dropped", result.dropped)
      .add("kept", result.kept)
      .add("puzzle", result.puzzle)
      .add("sheets", result.sheets)
      .add("reading", result.reading)
      .add("passed_over", result.passed_over)
      .add_some("ease", result.ease)
      .add_some("tables", result.tables)
      .add_some("file_puzzle", result.file_puzzle);
}

}  // namespace twistbook::service
