// Reads the cells' text from Office Open XML (ECMA-376, part 1, section 18).

#include <zip.h>

#include <array>
#include <map>
#include <memory>
#include <pugixml.hpp>

#include "puzzle/error.h"
#include "puzzle/text.h"
#include "sheets/grid.h"

namespace twistbook {
namespace {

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
      reject("this is no .xlsx workbook, as it lacks {}: save it as .xlsx or CSV", on_one_line(name));
    std::string text;
    std::array<char, 65536> block{};
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
      if (count < 0) reject("the workbook is damaged in {}", on_one_line(name));
      text.append(block.data(), static_cast<size_t>(count));
      spend(static_cast<size_t>(count));
    }
    pugi::xml_document document;
    if (!document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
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

/// Plain, or in runs of several styles.
std::string rich_text(pugi::xml_node item) {
  std::string text = child(item, "t").child_value();
  for (const pugi::xml_node run : children(item, "r")) text += child(run, "t").child_value();
  for (size_t at = 0; (at = text.find("_x000D_", at)) != std::string::npos && at < kMaxCellBytes;)
    text.erase(at, 7);
  return text;
}

/// From "AB12"; 0 if there is none.
size_t column_of(std::string_view reference) {
  size_t column = 0;
  for (size_t at = 0; at < 3 && at < reference.size() && is_letter(reference[at]); ++at)
    column = column * 26 + static_cast<size_t>(reference[at] & 31);
  return column;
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
      std::string_view text = child(cell, "v").child_value();
      const std::string own = type == "inlineStr" ? rich_text(child(cell, "is")) : "";
      if (type == "inlineStr") text = own;
      if (type == "s") {
        const size_t index = parse_number<size_t>(text).value_or(shared.size());
        if (index >= shared.size()) reject("the workbook is damaged at row {}, column {}", number, column);
        text = shared[index];
      }
      package.spend(std::min(text.size(), kMaxCellBytes));
      grid.add(number, column, text);
    }
  }
}

}  // namespace

std::vector<Grid> read_workbook(const std::string& bytes) {
  Package package(bytes);
  const pugi::xml_document workbook = package.read("xl/workbook.xml");
  const pugi::xml_document relations = package.read("xl/_rels/workbook.xml.rels");
  std::map<std::string, std::string> parts;
  std::vector<std::string> shared;
  for (const pugi::xml_node relation : children(relations.document_element(), "Relationship")) {
    const std::string target = relation.attribute("Target").value();
    const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
    parts[relation.attribute("Id").value()] = part;
    if (!std::string_view(relation.attribute("Type").value()).ends_with("/sharedStrings") ||
        !package.has(part))
      continue;
    const pugi::xml_document strings = package.read(part);
    for (const pugi::xml_node item : children(strings.document_element(), "si"))
      shared.push_back(rich_text(item));
  }
  std::vector<Grid> grids;
  for (const pugi::xml_node sheet : children(child(workbook.document_element(), "sheets"), "sheet")) {
    const pugi::xml_attribute id =
        sheet.find_attribute([](pugi::xml_attribute one) { return is_called(one.name(), "id"); });
    Grid grid{sheet.attribute("name").value(), {}, grids.empty() ? 0 : grids.back().cells};
    read_rows(package.read(parts[id.value()]).document_element(), shared, package, grid);
    if (!grid.rows.empty()) grids.push_back(std::move(grid));
  }
  if (grids.size() == 1) grids.front().tab.clear();
  return grids;
}

}  // namespace twistbook
