#include <algorithm>
#include <utility>

#include "base/text.h"
#include "sheets/file_json.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, in_capitals(key)) > 0;
}

/// Cut just past the limit, so that it is still seen to be too long.
std::string cell_text(std::string_view text) {
  return std::string(text.substr(0, kMaxCellBytes + 1));
}

bool is_bare(const FileJson& value) { return !value.is_structured() || value.empty(); }

bool holds_algorithms(const JsonField& field) {
  // "moves": 9 is a count.
  return (field.second.is_string() || field.second.is_structured()) &&
         is_one_of(field.first, {"CASES", "VARIANTS", "ALGORITHMS", "ALGS", "ALGORITHM", "ALG",
                                 "MOVES", "SOLUTIONS", "SOLUTION", "SEQUENCE"});
}

bool is_about_algorithms(const JsonField& field) {
  return !field.second.is_object() &&
         is_one_of(
             field.first,
             {"NAME",    "CASE",     "ID",        "TITLE",   "LABEL", "DESCRIPTION", "AUTHOR",
              "VERSION", "NOTE",     "NOTES",     "COMMENT", "URL",   "SOURCE",      "IMAGE",
              "SETUP",   "SCRAMBLE", "SCRAMBLES", "DATE",    "GROUP", "TAGS",        "$SCHEMA"});
}

bool states_puzzle(const JsonField& field) {
  return is_bare(field.second) && is_one_of(field.first, {"PUZZLE", "EVENT"});
}

bool has_algorithms_within(const FileJson& value) {
  return std::ranges::any_of(fields_of(value), holds_algorithms) ||
         (value.is_structured() && std::any_of(value.begin(), value.end(), has_algorithms_within));
}

const JsonField* find_name(const FileJson& object) {
  for (const char* key : {"NAME", "CASE", "TITLE", "LABEL", "ID"}) {
    for (const JsonField& field : fields_of(object)) {
      if (is_bare(field.second) && in_capitals(field.first) == key) return &field;
    }
  }
  return nullptr;
}

class JsonReader {
 public:
  JsonReader(const Puzzle& puzzle, SheetFile& file) : puzzle_(puzzle), file_(file) {}

  /// What the enclosing objects said.
  struct Scope {
    SheetCell cell = {0, 1, "", ""};
    bool has_case_name = false;  ///< so that a variant's name does not replace it
    bool is_case = false;        ///< an entry of "cases"
    bool is_algorithms =
        false;  ///< under a key such as "algs", where a key may itself be an algorithm
  };

  /// `key` is what it stands under, if it is in an object.
  void read(const FileJson& value, const Scope& scope, std::string_view key = "") {
    if (value.is_string()) return add(text_of(value), scope);
    if (value.is_array()) return read_array(items_of(value), scope, key.empty());
    if (std::ranges::any_of(fields_of(value), holds_algorithms) || find_name(value) != nullptr)
      return read_record(value, scope);
    const Scope inner = with_stated_puzzle(value, scope);
    for (const JsonField& entry : fields_of(value)) read_entry(entry, inner);
  }

 private:
  void add(const std::string& text, const Scope& scope) {
    if (is_placeholder(text)) return;
    SheetCell& cell = file_.cells.emplace_back(scope.cell);
    cell.row = file_.cells.size();
    cell.text = cell_text(text);
    if (cell.cycles.empty() && cell.sheet.empty())
      cell.cycles = cycle_in_name(puzzle_.layout(), cell.name);
  }

  void pass_over(const FileJson& value, const std::string& key) {
    if (value.is_string())
      file_.pass_over("texts that are no algorithm", fmt::format("'{}'", cell_text(key)));
    if (!value.is_structured()) return;
    for (const FileJson& inner : value) pass_over(inner, key);
  }

  static Scope named(Scope scope, const std::string& name) {
    if (!scope.has_case_name) scope.cell.group = std::exchange(scope.cell.name, cell_text(name));
    scope.has_case_name = scope.has_case_name || scope.is_case;
    scope.is_case = false;
    scope.is_algorithms = false;
    return scope;
  }

  static Scope with_stated_puzzle(const FileJson& object, Scope scope) {
    for (const JsonField& field : fields_of(object)) {
      if (states_puzzle(field)) scope.cell.puzzle = cell_text(text_of(field.second));
    }
    return scope;
  }

  bool is_algorithm(const FileJson& value) const {
    return looks_like_algorithm(puzzle_, cell_text(text_of(value)));
  }

  /// ["Ub", "R2 U ..."] is a name and its algorithm.
  void read_array(std::span<const FileJson> items, const Scope& scope, bool may_have_name) {
    const bool starts_with_name = may_have_name && items.size() > 1 && is_bare(items[0]) &&
                                  !is_algorithm(items[0]) &&
                                  (items[1].is_array() || is_algorithm(items[1]));
    Scope inner = starts_with_name ? named(scope, text_of(items[0])) : scope;
    inner.is_algorithms = false;
    for (const FileJson& item : items.subspan(starts_with_name ? 1 : 0)) read(item, inner);
  }

  /// An entry of an object whose keys are names.
  void read_entry(const JsonField& entry, const Scope& scope) {
    const auto& [key, value] = entry;
    if (states_puzzle(entry)) return;
    if (is_about_algorithms(entry)) {
      pass_over(value, key);
    } else if (scope.is_algorithms && value.is_object() && !has_algorithms_within(value)) {
      add(key, scope);
      pass_over(value, key);
    } else {
      read(value, named(scope, key), key);
    }
  }

  /// An object with fields, such as "name" and "algs".
  void read_record(const FileJson& record, Scope scope) {
    const JsonField* name = find_name(record);
    if (name != nullptr) scope = named(scope, text_of(name->second));
    const auto take = [&](const char* key, std::string& text) {
      if (record.contains(key)) text = cell_text(text_of(record.at(key)));
    };
    take("sheet", scope.cell.sheet);
    take("cycles", scope.cell.cycles);
    take(record.contains("set") ? "set" : "group", scope.cell.group);
    scope = with_stated_puzzle(record, scope);
    const bool has_usual_keys = has_algorithms_within(record);
    for (const JsonField& field : fields_of(record)) {
      const auto& [key, value] = field;
      if (&field == name || states_puzzle(field) || is_one_of(key, {"SHEET", "CYCLES", "PUZZLE"}))
        continue;
      if (holds_algorithms(field) || has_algorithms_within(value)) {
        Scope inner = scope;
        inner.is_case = is_one_of(key, {"CASES"});
        inner.has_case_name =
            !inner.is_case &&
            (scope.has_case_name || (is_one_of(key, {"VARIANTS"}) && !scope.cell.name.empty()));
        inner.is_algorithms = !inner.is_case && holds_algorithms(field);
        read(value, inner, key);
      } else if (has_usual_keys || is_about_algorithms(field)) {
        pass_over(value, key);
      } else if (key.empty() || key != in_capitals(key.substr(0, 1)) + key.substr(1)) {
        // A key in small letters is a field, and not a case's name.
        !value.is_string() || is_algorithm(value) ? read(value, scope, key) : pass_over(value, key);
      } else {
        read_entry(field, scope);
      }
    }
  }

  const Puzzle& puzzle_;
  SheetFile& file_;
};

}  // namespace

void read_json_set(const Puzzle& puzzle, const std::string& text, SheetFile& file) {
  JsonReader(puzzle, file).read(parse_file_json(text), {});
  const auto named =
      std::ranges::count_if(file.cells, [](const SheetCell& cell) { return !cell.name.empty(); });
  file.decide(fmt::format("JSON, with names for {}", named));
}

}  // namespace twistbook
