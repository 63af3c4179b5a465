#include "sheets/json_tree.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "sheets/grid.h"

namespace twistbook {
namespace {

constexpr size_t kMaxJsonNesting = 32;

class TreeBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(JsonNode& root, size_t longest_text) : open_{&root}, longest_text_(longest_text) {}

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
    open_.back()->children.push_back(
        {kind, std::exchange(key_, ""), text.substr(0, longest_text_ + 1), {}});
    return true;
  }
  bool open(JsonNode::Kind kind) {
    if (open_.size() > kMaxJsonNesting) reject("the JSON nests deeper than {}", kMaxJsonNesting);
    add(kind, "");
    open_.push_back(&open_.back()->children.back());
    return true;
  }

  std::vector<JsonNode*> open_;
  size_t longest_text_;
  std::string key_;
  size_t values_ = 0;
};

}  // namespace

const JsonNode* JsonNode::find(std::initializer_list<std::string_view> keys) const {
  for (const std::string_view wanted : keys) {
    const auto found = std::ranges::find(children, wanted, &JsonNode::key);
    if (found != children.end()) return &*found;
  }
  return nullptr;
}

const JsonNode& JsonNode::operator[](std::string_view wanted) const {
  static const JsonNode none;
  const JsonNode* found = find({wanted});
  return found != nullptr ? *found : none;
}

JsonNode parse_json_tree(std::string_view text, size_t longest_text) {
  JsonNode root;
  TreeBuilder builder(root, longest_text);
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, true);
  return std::move(root.children.front());
}

}  // namespace twistbook
