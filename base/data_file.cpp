#include "base/data_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"

namespace twistbook {
namespace {

/// Far more than any definition of 1,024 stickers takes.
constexpr size_t kMaxDataFileBytes = size_t{1} << 20;
constexpr size_t kMaxDotsInLine = 256;

/// An error that already names its place.
class PlacedError : public Error {
 public:
  explicit PlacedError(const std::string& message) : Error(ErrorKind::bad_input, message) {}
};

}  // namespace

std::vector<std::string> builtin_names(std::string_view folder) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    const std::filesystem::path path(file.path);
    if (path.parent_path() == folder) names.push_back(path.stem());
  }
  return names;
}

DataFile find_data_file(std::string_view folder, const std::string& name, std::string_view kind) {
  const std::string path = fmt::format("{}/{}.toml", folder, name);
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return {name, std::string(file.text)};
  }
  if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
    const std::vector<std::string> known = builtin_names(folder);
    reject("unknown {} '{}': give a file{}{}", kind, name, known.empty() ? "" : ", or one of ",
           join(known, ", "));
  }
  return {name, read_text_file(name, kMaxDataFileBytes)};
}

struct TomlTable::Node {
  std::string origin;
  std::shared_ptr<const toml::table> root;
  const toml::table* table;
};

TomlTable TomlTable::parse(const DataFile& file) {
  // toml++ bounds the nesting of values but not of dotted keys, which it follows by recursion.
  size_t dots = 0;
  for (size_t at = 0; at < file.text.size(); ++at) {
    dots = file.text[at] == '\n' ? 0 : dots + (file.text[at] == '.' ? 1 : 0);
    if (dots > kMaxDotsInLine)
      reject("{}, line {}: a line has at most {} dots", file.origin, line_at(file.text, at),
             kMaxDotsInLine);
  }
  try {
    const auto root = std::make_shared<const toml::table>(toml::parse(file.text));
    return TomlTable(std::make_shared<Node>(Node{file.origin, root, root.get()}));
  } catch (const toml::parse_error& error) {
    reject("{}, line {}: {}", file.origin, error.source().begin.line, error.description());
  }
}

void TomlTable::allow_only(std::initializer_list<std::string_view> allowed) const {
  for (const std::string& key : keys()) {
    if (std::ranges::find(allowed, key) != allowed.end()) continue;
    reject_at(key, fmt::format("unknown key '{}': expected {}", key,
                               join({allowed.begin(), allowed.end()}, ", ")));
  }
}

void TomlTable::forbid_with(std::string_view setting,
                            std::initializer_list<std::string_view> others,
                            std::string_view reason) const {
  for (const std::string_view key : others) {
    if (has(key)) reject_at(key, fmt::format("'{}' cannot go with '{}': {}", key, setting, reason));
  }
}

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> result;
  for (const auto& entry : *node_->table) result.emplace_back(entry.first.str());
  const auto place = [&](const std::string& key) { return node_->table->get(key)->source().begin; };
  std::ranges::sort(
      result, [&](const std::string& a, const std::string& b) { return place(a) < place(b); });
  return result;
}

bool TomlTable::has(std::string_view key) const { return node_->table->contains(key); }

std::string TomlTable::text(std::string_view key) const {
  if (!has(key)) reject_at(key, fmt::format("'{}' is missing", key));
  const auto* value = node_->table->get_as<std::string>(key);
  if (value == nullptr) reject_at(key, fmt::format("'{}' must be text in quotes", key));
  return value->get();
}

std::string TomlTable::text_or(std::string_view key, std::string_view fallback) const {
  return has(key) ? text(key) : std::string(fallback);
}

std::vector<std::string> TomlTable::texts(std::string_view key) const {
  std::vector<std::string> result;
  if (!has(key)) return result;
  const toml::array* list = node_->table->get_as<toml::array>(key);
  if (list == nullptr || !(list->empty() || list->is_homogeneous<std::string>())) {
    reject_at(key, fmt::format(R"('{}' must be a list of texts, as in ["a b", "c d"])", key));
  }
  for (const toml::node& entry : *list) result.push_back(entry.as_string()->get());
  return result;
}

bool TomlTable::flag(std::string_view key) const {
  if (!has(key)) return false;
  const auto* value = node_->table->get_as<bool>(key);
  if (value == nullptr) reject_at(key, fmt::format("'{}' must be true or false", key));
  return value->get();
}

bool TomlTable::chooses(std::string_view key, std::string_view usual,
                        std::string_view other) const {
  const std::string value = text_or(key, usual);
  if (value != usual && value != other)
    reject_at(key, fmt::format(R"('{}' must be "{}" or "{}")", key, usual, other));
  return value == other;
}

bool TomlTable::has_table(std::string_view key) const {
  return node_->table->get_as<toml::table>(key) != nullptr;
}

int TomlTable::number_or(std::string_view key, int fallback, int lowest, int highest) const {
  if (!has(key)) return fallback;
  const auto* value = node_->table->get_as<int64_t>(key);
  if (value == nullptr || value->get() < lowest || value->get() > highest) {
    reject_at(key, fmt::format("'{}' must be a whole number from {} to {}", key, lowest, highest));
  }
  return static_cast<int>(value->get());
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const toml::table* child = node_->table->get_as<toml::table>(key);
  if (child == nullptr) reject_at(key, fmt::format("'{0}' must be a table, written [{0}]", key));
  return TomlTable(std::make_shared<Node>(Node{node_->origin, node_->root, child}));
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
  std::vector<TomlTable> result;
  if (!has(key)) return result;
  const toml::array* list = node_->table->get_as<toml::array>(key);
  if (list == nullptr || !list->is_array_of_tables()) {
    reject_at(key, fmt::format("'{0}' must be a list of tables, written [[{0}]]", key));
  }
  for (const toml::node& entry : *list) {
    result.push_back(
        TomlTable(std::make_shared<Node>(Node{node_->origin, node_->root, entry.as_table()})));
  }
  return result;
}

void TomlTable::at(std::string_view key, const std::function<void()>& action) const {
  try {
    action();
  } catch (const PlacedError&) {
    throw;
  } catch (const Error& error) {
    reject_at(key, error.what());
  }
}

void TomlTable::reject_at(std::string_view key, std::string_view problem) const {
  const toml::node* place = has(key) ? node_->table->get(key) : node_->table;
  throw PlacedError(
      fmt::format("{}, line {}: {}", node_->origin, place->source().begin.line, problem));
}

}  // namespace twistbook
