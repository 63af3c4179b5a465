#include <algorithm>
#include <utility>

#include "base/text.h"
#include "sheets/json_tree.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, in_capitals(key)) > 0;
}

bool holds_algorithms(const JsonNode& node) {
  // "moves": 9 is a count.
  return node.kind != JsonNode::Kind::other &&
         is_one_of(node.key, {"CASES", "VARIANTS", "ALGORITHMS", "ALGS", "ALGORITHM", "ALG",
                              "MOVES", "SOLUTIONS", "SOLUTION", "SEQUENCE"});
}

bool is_about_algorithms(const JsonNode& node) {
  return node.kind != JsonNode::Kind::object &&
         is_one_of(node.key, {"NAME",   "CASE",    "ID",     "TITLE",    "LABEL",     "DESCRIPTION",
                              "AUTHOR", "VERSION", "NOTE",   "NOTES",    "COMMENT",   "URL",
                              "SOURCE", "IMAGE",   "SETUP",  "SCRAMBLE", "SCRAMBLES", "DATE",
                              "GROUP",  "TAGS",    "$SCHEMA"});
}

bool states_puzzle(const JsonNode& node) {
  return node.children.empty() && is_one_of(node.key, {"PUZZLE", "EVENT"});
}

bool has_algorithms_within(const JsonNode& node) {
  return std::ranges::any_of(node.children, [](const JsonNode& child) {
    return holds_algorithms(child) || has_algorithms_within(child);
  });
}

const JsonNode* find_name(const JsonNode& node) {
  for (const char* key : {"NAME", "CASE", "TITLE", "LABEL", "ID"}) {
    const auto found = std::ranges::find_if(node.children, [&](const JsonNode& child) {
      return child.children.empty() && in_capitals(child.key) == key;
    });
    if (found != node.children.end()) return &*found;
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

  void read(const JsonNode& node, const Scope& scope) {
    if (node.kind == JsonNode::Kind::text) return add(node.text, scope);
    if (node.kind == JsonNode::Kind::array) return read_array(node, scope);
    if (std::ranges::any_of(node.children, holds_algorithms) || find_name(node) != nullptr)
      return read_record(node, scope);
    const Scope inner = with_stated_puzzle(node, scope);
    for (const JsonNode& child : node.children) read_entry(child, inner);
  }

 private:
  void add(const std::string& text, const Scope& scope) {
    if (is_placeholder(text)) return;
    SheetCell& cell = file_.cells.emplace_back(scope.cell);
    cell.row = file_.cells.size();
    cell.text = text;
    if (cell.cycles.empty() && cell.sheet.empty())
      cell.cycles = cycle_in_name(puzzle_.layout(), cell.name);
  }

  void pass_over(const JsonNode& node, const std::string& key) {
    if (node.kind == JsonNode::Kind::text)
      file_.pass_over("texts that are no algorithm", fmt::format("'{}'", key));
    for (const JsonNode& child : node.children) pass_over(child, key);
  }

  static Scope named(Scope scope, const std::string& name) {
    if (!scope.has_case_name) scope.cell.group = std::exchange(scope.cell.name, name);
    scope.has_case_name = scope.has_case_name || scope.is_case;
    scope.is_case = false;
    scope.is_algorithms = false;
    return scope;
  }

  static Scope with_stated_puzzle(const JsonNode& node, Scope scope) {
    for (const JsonNode& field : node.children) {
      if (states_puzzle(field)) scope.cell.puzzle = field.text;
    }
    return scope;
  }

  /// ["Ub", "R2 U ..."] is a name and its algorithm.
  void read_array(const JsonNode& node, const Scope& scope) {
    std::span<const JsonNode> items = node.children;
    const bool starts_with_name =
        node.key.empty() && items.size() > 1 && items[0].children.empty() &&
        !looks_like_algorithm(puzzle_, items[0].text) &&
        (items[1].kind == JsonNode::Kind::array || looks_like_algorithm(puzzle_, items[1].text));
    Scope inner = starts_with_name ? named(scope, items[0].text) : scope;
    inner.is_algorithms = false;
    for (const JsonNode& item : items.subspan(starts_with_name ? 1 : 0)) read(item, inner);
  }

  /// An entry of an object whose keys are names.
  void read_entry(const JsonNode& entry, const Scope& scope) {
    if (states_puzzle(entry)) return;
    if (is_about_algorithms(entry)) {
      pass_over(entry, entry.key);
    } else if (scope.is_algorithms && entry.kind == JsonNode::Kind::object &&
               !has_algorithms_within(entry)) {
      add(entry.key, scope);
      pass_over(entry, entry.key);
    } else {
      read(entry, named(scope, entry.key));
    }
  }

  /// An object with fields, such as "name" and "algs".
  void read_record(const JsonNode& node, Scope scope) {
    const JsonNode* name = find_name(node);
    if (name != nullptr) scope = named(scope, name->text);
    if (const JsonNode* sheet = node.find({"sheet"})) scope.cell.sheet = sheet->text;
    if (const JsonNode* cycles = node.find({"cycles"})) scope.cell.cycles = cycles->text;
    if (const JsonNode* group = node.find({"set", "group"})) scope.cell.group = group->text;
    scope = with_stated_puzzle(node, scope);
    const bool has_usual_keys = has_algorithms_within(node);
    for (const JsonNode& field : node.children) {
      if (&field == name || states_puzzle(field) ||
          is_one_of(field.key, {"SHEET", "CYCLES", "PUZZLE"}))
        continue;
      if (holds_algorithms(field) || has_algorithms_within(field)) {
        Scope inner = scope;
        inner.is_case = is_one_of(field.key, {"CASES"});
        inner.has_case_name =
            !inner.is_case && (scope.has_case_name ||
                               (is_one_of(field.key, {"VARIANTS"}) && !scope.cell.name.empty()));
        inner.is_algorithms = !inner.is_case && holds_algorithms(field);
        read(field, inner);
      } else if (has_usual_keys || is_about_algorithms(field)) {
        pass_over(field, field.key);
      } else if (field.key.empty() ||
                 field.key != in_capitals(field.key.substr(0, 1)) + field.key.substr(1)) {
        // A key in small letters is a field, and not a case's name.
        field.kind != JsonNode::Kind::text || looks_like_algorithm(puzzle_, field.text)
            ? read(field, scope)
            : pass_over(field, field.key);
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
  JsonReader(puzzle, file).read(parse_json_tree(text, kMaxCellBytes), {});
  const auto named =
      std::ranges::count_if(file.cells, [](const SheetCell& cell) { return !cell.name.empty(); });
  file.decide(fmt::format("JSON, with names for {}", named));
}

}  // namespace twistbook
