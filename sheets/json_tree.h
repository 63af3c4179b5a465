// JSON with its keys in the file's order.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace twistbook {

/// The library's own trees lose the order of keys and any repeats, or else take quadratic time.
struct JsonNode {
  enum class Kind { other, text, array, object };

  Kind kind = Kind::other;
  std::string key;
  std::string text;
  std::vector<JsonNode> children;

  /// The child with the first of these keys that any has, or null.
  const JsonNode* find(std::initializer_list<std::string_view> keys) const;
  /// The same for one key, with an empty node for null.
  const JsonNode& operator[](std::string_view wanted) const;
};

/// Texts are cut after `longest_text` bytes and one more, so that a reader can tell that they are
/// too long.
JsonNode parse_json_tree(std::string_view text, size_t longest_text);

}  // namespace twistbook
