// Finds the TOML files that define puzzles, methods and sets, and reads them with places for
// errors.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twistbook {

/// A definition or method: its text, and what to call it in messages.
struct DataFile {
  std::string origin;
  std::string text;
};

/// The names of the TOML files built in under db/`folder`.
std::vector<std::string> builtin_names(std::string_view folder);

/// The built-in db/`folder`/`name`.toml, or else the file called `name`. `kind` is for the message.
DataFile find_data_file(std::string_view folder, const std::string& name, std::string_view kind);

/// A TOML table whose every complaint names the file and the line.
class TomlTable {
 public:
  static TomlTable parse(const DataFile& file);

  void allow_only(std::initializer_list<std::string_view> allowed) const;
  /// Refuses any of the `others`, as not going with `setting`.
  void forbid_with(std::string_view setting, std::initializer_list<std::string_view> others,
                   std::string_view reason) const;
  std::vector<std::string> keys() const;
  bool has(std::string_view key) const;
  std::string text(std::string_view key) const;
  std::string text_or(std::string_view key, std::string_view fallback) const;
  /// A list of texts; none if the key is absent.
  std::vector<std::string> texts(std::string_view key) const;
  bool flag(std::string_view key) const;
  /// Whether the key has the `other` of its two values.
  bool chooses(std::string_view key, std::string_view usual, std::string_view other) const;
  bool has_table(std::string_view key) const;
  int number_or(std::string_view key, int fallback, int lowest, int highest) const;
  std::optional<TomlTable> table(std::string_view key) const;
  /// The entries of an array of tables; none if the key is absent.
  std::vector<TomlTable> tables(std::string_view key) const;

  /// Runs `action`, and gives any error from it the place of `key` (of this table, if there is no
  /// such key).
  void at(std::string_view key, const std::function<void()>& action) const;
  [[noreturn]] void reject_at(std::string_view key, std::string_view problem) const;

 private:
  struct Node;
  explicit TomlTable(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  std::shared_ptr<const Node> node_;
};

}  // namespace twistbook
