// Reads the cells' text from Office Open XML (ECMA-376, part 1, section 18).

#include <zip.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <pugixml.hpp>

#include "base/error.h"
#include "base/text.h"
#include "sheets/grid.h"

namespace twistbook {
namespace {

/// Stops a small file that unpacks without end.
constexpr size_t kMaxUnpackedBytes = 4 * kMaxSheetBytes;

class Package {
 public:
  explicit Package(const std::string& bytes) : archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr);
    if (archive_) return;
    zip_source_free(source);
    reject("the workbook is cut short or damaged");
  }

  bool has(const std::string& name) const {
    return zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
  }

  pugi::xml_document read(const std::string& name) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen(archive_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!file)
      reject("this is no .xlsx workbook, as it lacks {}: save it as .xlsx or CSV",
             on_one_line(name));
    std::string text;
    std::array<char, 65536> block{};
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
      if (count < 0) reject("the workbook is damaged in {}", on_one_line(name));
      text.append(block.data(), static_cast<size_t>(count));
      spend(static_cast<size_t>(count));
    }
    pugi::xml_document document;
    if (!document.load_buffer(text.data(), text.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single))
      reject("the workbook is damaged in {}", on_one_line(name));
    return document;
  }

  void spend(size_t bytes) {
    unpacked_ += bytes;
    if (unpacked_ > kMaxUnpackedBytes)
      reject("the workbook unpacks to more than {} MB", kMaxUnpackedBytes >> 20);
  }

 private:
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_;
  size_t unpacked_ = 0;
};

/// Writers may give any prefix to the names.
bool is_called(std::string_view name, std::string_view local) {
  return name.substr(name.find(':') + 1) == local;
}

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (is_called(child.name(), name)) found.push_back(child);
  }
  return found;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return is_called(node.name(), name); });
}

/// "_x000A_" is a character that XML cannot hold. All that matter here are ASCII.
std::string unescaped(std::string_view text) {
  constexpr size_t kEscapeBytes = 7;
  std::string plain;
  while (!text.empty()) {
    const bool is_escape =
        text.starts_with("_x") && text.size() >= kEscapeBytes && text[kEscapeBytes - 1] == '_';
    const unsigned code = is_escape ? parse_number<unsigned>(text.substr(2, 4), 16).value_or(0) : 0;
    const bool is_ascii = code > 0 && code < 0x80;
    if (!is_ascii || code != '\r') plain += is_ascii ? static_cast<char>(code) : text.front();
    text.remove_prefix(is_ascii ? kEscapeBytes : 1);
  }
  return plain;
}

/// Plain, or in runs of several styles.
std::string rich_text(pugi::xml_node item) {
  std::string text = child(item, "t").child_value();
  for (const pugi::xml_node run : children(item, "r")) text += child(run, "t").child_value();
  return unescaped(text);
}

/// From "AB12"; 0 if there is none.
size_t column_of(std::string_view reference) {
  size_t column = 0;
  for (size_t at = 0; at < 3 && at < reference.size() && is_letter(reference[at]); ++at)
    column = column * 26 + static_cast<size_t>(reference[at] & 31);
  return column;
}

size_t row_of(std::string_view reference) {
  return parse_number<size_t>(
             reference.substr(std::min(reference.find_first_of("123456789"), reference.size())))
      .value_or(0);
}

/// As the spreadsheet shows it, for any type but a shared string.
std::string own_text(pugi::xml_node cell) {
  const std::string_view type = cell.attribute("t").value();
  const std::string_view value = child(cell, "v").child_value();
  if (type == "inlineStr") return rich_text(child(cell, "is"));
  if (type == "b") return value == "1" ? "TRUE" : "FALSE";
  const std::optional<double> number =
      type.empty() || type == "n" ? parse_decimal(value) : std::nullopt;
  return number ? fmt::format("{:.15g}", *number) : unescaped(value);
}

void read_rows(pugi::xml_node worksheet, const std::vector<std::string>& shared, Package& package,
               Grid& grid) {
  size_t number = 0;
  for (const pugi::xml_node row : children(child(worksheet, "sheetData"), "row")) {
    number = std::max<size_t>(number + 1, row.attribute("r").as_uint());
    size_t column = 0;
    for (const pugi::xml_node cell : children(row, "c")) {
      column = std::max(column + 1, column_of(cell.attribute("r").value()));
      const std::string_view type = cell.attribute("t").value();
      const std::string own = own_text(cell);
      std::string_view text = own;
      if (type == "s") {
        const size_t index = parse_number<size_t>(text).value_or(shared.size());
        if (index >= shared.size())
          reject("the workbook is damaged at row {}, column {}", number, column);
        text = shared[index];
      }
      package.spend(std::min(text.size(), kMaxCellBytes));
      const pugi::xml_node formula = child(cell, "f");
      // A formula may well give an empty text, but then the file says so.
      if (!formula.empty() && text.empty() && (type != "str" || child(cell, "v").empty())) {
        grid.add(number, column, fmt::format("={}", formula.child_value()),
                 "the formula has no stored value: open the workbook in a spreadsheet program and "
                 "save it");
      } else {
        grid.add(number, column, text, type == "e" ? "the cell holds a spreadsheet's error" : "");
      }
    }
  }
}

/// A merged cell, such as a case's name beside its algorithms, belongs to each of its rows.
size_t fill_merged(pugi::xml_node worksheet, Package& package, Grid& grid) {
  size_t filled = 0;
  for (const pugi::xml_node merged : children(child(worksheet, "mergeCells"), "mergeCell")) {
    const std::vector<std::string> corners = split(merged.attribute("ref").value(), ":$");
    if (corners.size() != 2) continue;
    const size_t column = column_of(corners[0]);
    const size_t last = row_of(corners[1]);
    auto row = std::ranges::lower_bound(grid.rows, row_of(corners[0]), {}, &Grid::Row::number);
    if (row == grid.rows.end() || row->number != row_of(corners[0]) || row->at(column).empty())
      continue;
    const Grid::Cell first = *std::ranges::lower_bound(row->cells, column, {}, &Grid::Cell::column);
    for (++row; row != grid.rows.end() && row->number <= last; ++row) {
      package.spend(first.text.size() + row->cells.size());
      if (!row->at(column).empty()) continue;
      row->cells.insert(std::ranges::lower_bound(row->cells, column, {}, &Grid::Cell::column),
                        first);
      ++grid.cells;
      ++filled;
    }
  }
  return filled;
}

struct Relation {
  std::string type;
  std::string part;
};

/// What a part refers to, by id. The package itself is the part with no name.
std::map<std::string, Relation> relations_of(Package& package, const std::filesystem::path& part) {
  const pugi::xml_document list =
      package.read(part.parent_path() / "_rels" / (part.filename().string() + ".rels"));
  std::map<std::string, Relation> relations;
  for (const pugi::xml_node relation : children(list.document_element(), "Relationship")) {
    const std::filesystem::path target = part.parent_path() / relation.attribute("Target").value();
    relations[relation.attribute("Id").value()] = {relation.attribute("Type").value(),
                                                   target.lexically_normal().relative_path()};
  }
  return relations;
}

/// Empty if there is none of that type.
std::string find_part(const std::map<std::string, Relation>& relations, std::string_view type) {
  const auto found = std::ranges::find_if(
      relations, [&](const auto& entry) { return entry.second.type.ends_with(type); });
  return found != relations.end() ? found->second.part : "";
}

}  // namespace

std::vector<Grid> read_workbook(const std::string& bytes, SheetFile& file) {
  Package package(bytes);
  const std::string main_part = package.has("_rels/.rels")
                                    ? find_part(relations_of(package, ""), "/officeDocument")
                                    : "xl/workbook.xml";
  const pugi::xml_document workbook = package.read(main_part);
  if (!is_called(workbook.document_element().name(), "workbook"))
    reject("this is no .xlsx workbook: save it as .xlsx or CSV");
  std::map<std::string, Relation> parts = relations_of(package, main_part);
  std::vector<std::string> shared;
  if (const std::string part = find_part(parts, "/sharedStrings"); package.has(part)) {
    const pugi::xml_document strings = package.read(part);
    for (const pugi::xml_node item : children(strings.document_element(), "si"))
      shared.push_back(rich_text(item));
  }
  std::vector<Grid> grids;
  size_t filled = 0;
  for (const pugi::xml_node sheet :
       children(child(workbook.document_element(), "sheets"), "sheet")) {
    Grid grid{sheet.attribute("name").value(), {}, grids.empty() ? 0 : grids.back().cells};
    if (std::string_view(sheet.attribute("state").as_string("visible")) != "visible") {
      file.pass_over("hidden tabs", grid.tab);
      continue;
    }
    const pugi::xml_attribute id =
        sheet.find_attribute([](pugi::xml_attribute one) { return is_called(one.name(), "id"); });
    const pugi::xml_document worksheet = package.read(parts[id.value()].part);
    read_rows(worksheet.document_element(), shared, package, grid);
    filled += fill_merged(worksheet.document_element(), package, grid);
    if (!grid.rows.empty()) grids.push_back(std::move(grid));
  }
  if (filled > 0)
    file.decide(fmt::format("{} filled from the merged cell above", counted(filled, "cell")));
  if (grids.size() == 1) grids.front().tab.clear();
  return grids;
}

}  // namespace twistbook
