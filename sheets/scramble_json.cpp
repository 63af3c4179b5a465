#include "sheets/scramble_json.h"

#include <algorithm>

#include "base/text.h"
#include "notation/scanner.h"
#include "sheets/events.h"
#include "sheets/json_tree.h"

namespace twistbook {
namespace {

/// Numbers a file's scrambles, whatever they are for.
class Events {
 public:
  explicit Events(const Puzzle& puzzle) : sorter_(puzzle) {}

  void add(const std::string& event, const std::string& scramble) {
    sorter_.add(event, {++count_, scramble, "scramble", false,
                        trim(scramble).empty() ? "it has no moves" : ""});
  }
  ScrambleFile finish() { return sorter_.finish(); }

 private:
  EventSorter sorter_;
  size_t count_ = 0;
};

/// csTimer keeps some values as JSON inside a text.
JsonNode unpacked(const JsonNode& node) {
  return node.kind == JsonNode::Kind::text ? parse_json_tree(node.text, kMaxTypedBytes) : node;
}

void add_sessions(const JsonNode& root, Events& events) {
  const JsonNode properties = unpacked(root["properties"]);
  const JsonNode sessions = unpacked(properties["sessionData"]);
  for (const JsonNode& session : root.children) {
    if (!session.key.starts_with("session")) continue;
    const JsonNode& about = sessions[session.key.substr(std::string_view("session").size())];
    const std::string& chosen = about["opt"]["scrType"].text;
    const std::string& event = chosen.empty() ? about["scr"].text : chosen;
    const JsonNode solves = unpacked(session);
    for (const JsonNode& solve : solves.children) {
      // A session that keeps the default event does not name it.
      if (solve.children.size() > 1)
        events.add(event.empty() && !sessions.children.empty() ? "333" : event,
                   solve.children[1].text);
    }
  }
}

void add_scramble_sets(const JsonNode& node, std::string event, Events& events) {
  if (node.find({"rounds"}) != nullptr) event = node["id"].text;
  if (const JsonNode* named = node.find({"event"})) event = named->text;
  for (const JsonNode& child : node.children) {
    if (child.key != "scrambles" && child.key != "extraScrambles") {
      add_scramble_sets(child, event, events);
      continue;
    }
    for (const JsonNode& scramble : child.children) {
      // In multi-blind, one text has a line for each cube.
      for (const std::string& moves :
           event.ends_with("mbf") ? split(scramble.text, "\n") : std::vector{scramble.text})
        events.add(event, moves);
    }
  }
}

bool has_key(std::string_view text, std::string_view key) {
  return text.find(fmt::format("\"{}\"", key)) != std::string_view::npos;
}

}  // namespace

std::string kind_of_scramble_json(std::string_view text) {
  for (text = trim(text); text.starts_with("//");)
    text = trim(text.substr(std::min(text.find('\n'), text.size())));
  if (!text.starts_with('{')) return "";
  constexpr std::string_view kSession = "\"session";
  for (size_t at = 0; (at = text.find(kSession, at)) != std::string_view::npos;) {
    at += kSession.size();
    if (at < text.size() && is_digit(text[at])) return "csTimer's JSON";
  }
  const bool is_wca =
      has_key(text, "scrambleSets") ||
      (has_key(text, "sheets") && has_key(text, "scrambles") && has_key(text, "event"));
  return is_wca ? "the WCA's scrambles in JSON" : "";
}

ScrambleFile read_scramble_json(const Puzzle& puzzle, std::string_view text) {
  const JsonNode root = parse_json_tree(text, text.size());
  Events events(puzzle);
  add_sessions(root, events);
  add_scramble_sets(root, "", events);
  return events.finish();
}

}  // namespace twistbook
