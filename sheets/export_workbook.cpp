// Writes tables as .xlsx.

#include <unistd.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "sheets/export_table.h"

namespace twistbook {
namespace {

/// In characters.
constexpr size_t kWidestColumn = 60;

void check_written(lxw_error error) {
  if (error != LXW_NO_ERROR)
    fail(ErrorKind::storage, "the workbook cannot be written: {}", lxw_strerror(error));
}

lxw_error add_tab(lxw_workbook* workbook, lxw_format* bold, const ExportTable& table) {
  // A name that Excel forbids, or that is taken, is left to the title row or the first column.
  std::string name = table.name;
  for (size_t number = 1;
       name.empty() || workbook_validate_sheet_name(workbook, name.c_str()) != LXW_NO_ERROR;
       ++number)
    name = fmt::format("Sheet{}", number);
  lxw_worksheet* tab = workbook_add_worksheet(workbook, name.c_str());
  if (tab == nullptr) return LXW_ERROR_SHEETNAME_ALREADY_USED;
  const bool is_grid = table.layout == SheetLayout::grid;
  const lxw_row_t heading = is_grid ? 1 : 0;
  std::map<lxw_col_t, size_t> widths;
  for (lxw_row_t row = 0; row < table.rows.size(); ++row) {
    for (size_t at = 0; at < table.rows[row].size(); ++at) {
      const auto column = static_cast<lxw_col_t>(at);
      const ExportTable::Cell& cell = table.rows[row][at];
      lxw_format* format = row == heading || (is_grid && column == 0) ? bold : nullptr;
      lxw_error error = LXW_NO_ERROR;
      if (const std::string* text = std::get_if<std::string>(&cell)) {
        // Import takes one apostrophe for a guard against formulas.
        // Excel takes _x0041_ for a character's number, and the library leaves that to us.
        const std::string guarded =
            (text->starts_with('\'') ? "'" : "") + replaced(*text, "_x", "_x005F_x");
        error = worksheet_write_string(tab, row, column, guarded.c_str(), format);
        widths[column] = std::max(widths[column], std::min(text->size() + 2, kWidestColumn));
      } else {
        error = worksheet_write_number(tab, row, column, std::get<int>(cell), format);
      }
      if (error != LXW_NO_ERROR) return error;
    }
  }
  for (const auto& [column, width] : widths)
    worksheet_set_column(tab, column, column, static_cast<double>(width), nullptr);
  worksheet_freeze_panes(tab, heading + 1, is_grid ? 1 : 0);
  return LXW_NO_ERROR;
}

}  // namespace

std::string as_workbook(const std::vector<ExportTable>& tables, std::string work_folder) {
  if (work_folder.empty()) work_folder = std::filesystem::temp_directory_path();
  // The library writes only to a file with a name.
  std::string path = work_folder + "/twistbook-XXXXXX";
  if (close(mkstemp(path.data())) != 0)
    fail(ErrorKind::storage, "the workbook cannot be written: there is no room for {}", path);
  const auto remove = [](const char* name) { unlink(name); };
  const std::unique_ptr<const char, decltype(remove)> remover(path.c_str(), remove);
  lxw_workbook_options options{};
  options.tmpdir = work_folder.data();
  lxw_workbook* workbook = workbook_new_opt(path.c_str(), &options);
  lxw_format* bold = workbook_add_format(workbook);
  format_set_bold(bold);
  lxw_error error = LXW_NO_ERROR;
  for (const ExportTable& table : tables) {
    if (error == LXW_NO_ERROR) error = add_tab(workbook, bold, table);
  }
  const lxw_error closing = workbook_close(workbook);
  check_written(error);
  check_written(closing);
  return read_bytes(path, file_bytes(path));
}

}  // namespace twistbook
