#include <algorithm>
#include <nlohmann/json.hpp>

#include "puzzle/error.h"
#include "puzzle/text.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

constexpr size_t kMaxJsonNesting = 32;

/// The library's own trees lose the order of keys and any repeats, or else take quadratic time.
struct JsonNode {
  enum class Kind { other, text, array, object };

  Kind kind = Kind::other;
  std::string key;
  std::string text;
  std::vector<JsonNode> children;

  const JsonNode* find(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view wanted : keys) {
      const auto found = std::ranges::find(children, wanted, &JsonNode::key);
      if (found != children.end()) return &*found;
    }
    return nullptr;
  }
  const JsonNode* algorithms() const {
    return find({"cases", "algorithms", "algs", "algorithm", "alg", "moves"});
  }
};

class TreeBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(JsonNode& root) : open_{&root} {}

  bool null() override { return add(JsonNode::Kind::other, ""); }
  bool boolean(bool /*value*/) override { return null(); }
  bool number_integer(number_integer_t value) override {
    return add(JsonNode::Kind::other, std::to_string(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return add(JsonNode::Kind::other, std::to_string(value));
  }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    return add(JsonNode::Kind::other, text);
  }
  bool binary(binary_t& /*value*/) override { return null(); }
  bool string(string_t& value) override { return add(JsonNode::Kind::text, value); }
  bool start_object(size_t /*size*/) override { return open(JsonNode::Kind::object); }
  bool start_array(size_t /*size*/) override { return open(JsonNode::Kind::array); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return true;
  }
  bool key(string_t& value) override {
    key_ = value.substr(0, kMaxCellBytes + 1);
    return true;
  }
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view message = error.what();
    reject("{}", on_one_line(message.substr(message.find("] ") + 2, kMaxNameBytes)));
  }

 private:
  bool add(JsonNode::Kind kind, const std::string& text) {
    if (++values_ > kMaxCells) reject("it is over the limit of {} values", kMaxCells);
    open_.back()->children.push_back({kind, std::exchange(key_, ""), text.substr(0, kMaxCellBytes + 1), {}});
    return true;
  }
  bool open(JsonNode::Kind kind) {
    if (open_.size() > kMaxJsonNesting) reject("the JSON nests deeper than {}", kMaxJsonNesting);
    add(kind, "");
    open_.push_back(&open_.back()->children.back());
    return true;
  }

  std::vector<JsonNode*> open_;
  std::string key_;
  size_t values_ = 0;
};

/// `cell` carries what the enclosing objects said. With `keys_may_be_moves`, a key whose value holds only
/// notes is itself an algorithm.
void collect(const JsonNode& node, SheetCell cell, bool keys_may_be_moves, SheetFile& file) {
  if (node.kind == JsonNode::Kind::text && !is_placeholder(node.text)) {
    cell.row = file.cells.size() + 1;
    cell.text = node.text;
    file.cells.push_back(cell);
  } else if (const JsonNode* algorithms = node.algorithms()) {
    const JsonNode* name = node.find({"name", "case", "id"});
    if (name != nullptr) cell.name = name->text;
    if (const JsonNode* sheet = node.find({"sheet"})) cell.sheet = sheet->text;
    if (const JsonNode* cycles = node.find({"cycles"})) cell.cycles = cycles->text;
    if (const JsonNode* puzzle = node.find({"puzzle"})) file.puzzle = puzzle->text;
    collect(*algorithms, cell, algorithms->key != "cases", file);
  } else {
    for (const JsonNode& child : node.children) {
      SheetCell inner = cell;
      if (keys_may_be_moves && node.kind == JsonNode::Kind::object && child.kind == JsonNode::Kind::object &&
          child.algorithms() == nullptr) {
        collect({JsonNode::Kind::text, "", child.key, {}}, inner, false, file);
      } else if (child.key == "puzzle") {
        file.puzzle = child.text;
      } else {
        if (node.kind == JsonNode::Kind::object) inner.name = child.key;
        collect(child, inner, false, file);
      }
    }
  }
}

}  // namespace

void read_json_set(const std::string& text, SheetFile& file) {
  JsonNode root;
  TreeBuilder builder(root);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, true);
  collect(root, {0, 1, "", ""}, false, file);
}

}  // namespace twistbook
