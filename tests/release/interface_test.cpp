// Holds the program to what earlier releases offered, which tests/fixtures/interface.json records.
// A release adds to that file, and never takes from it.

#include <set>

#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/served.h"

namespace twistbook::testing {
namespace {

Json recorded(const char* part) {
  return Json::parse(read_file(TWISTBOOK_SOURCE "/tests/fixtures/interface.json")).at(part);
}

/// As in ".results[].length:number".
void list_fields(const Json& value, const std::string& path, std::set<std::string>& fields) {
  fields.insert(path + ":" + value.type_name());
  if (!value.is_structured()) return;
  for (const auto& item : value.items())
    list_fields(item.value(), value.is_array() ? path + "[]" : path + "." + item.key(), fields);
}

void check_fields(const Json& reply, const Json& expected) {
  std::set<std::string> fields;
  list_fields(reply, "", fields);
  for (const std::string& field : split(expected.get<std::string>(), " ")) {
    INFO(field);
    CHECK(fields.contains(field));
  }
}

}  // namespace

TEST_CASE("Every released option is still taken") {
  const Json commands = recorded("options");
  REQUIRE(commands.size() >= 16);
  for (const auto& command : commands.items()) {
    const Words help = split(run({TWISTBOOK_PROGRAM, command.key(), "--help"}).out, " ,\n");
    for (const std::string& option : split(command.value().get<std::string>(), " ")) {
      INFO(command.key() << " " << option);
      CHECK(std::ranges::count(help, option) > 0);
    }
  }
}

TEST_CASE("Every released JSON field is still given, by commands and by routes", "[long]") {
  const Program program;
  for (const Json& example : recorded("commands")) {
    Words words;
    for (const Json& word : example["words"])
      words.push_back(replaced(word.get<std::string>(), "FOLDER", program.scratch().path()));
    INFO(example["words"]);
    check_fields(
        Json::parse(
            program.run(words + Words{"--json"}, {.input = example.value("input", "")}).out),
        example["gives"]);
  }

  const Served server(program.db());
  for (const Json& example : recorded("routes")) {
    const std::string route = example["route"];
    INFO(route);
    const auto ask = [&](const Json& fields) {
      return route == "import" ? server.post(route + (fields.empty() ? "" : "?no_such=1"), "T: R U",
                                             {}, "application/octet-stream")
                               : server.ask(route, fields);
    };
    check_fields(ask(example["body"]).json, example["gives"]);
    if (!example.contains("takes")) continue;
    const Words taken =
        split(ask({{"no_such", 1}}).json["error"]["message"].get<std::string>(), ", ");
    for (const std::string& field : split(example["takes"].get<std::string>(), " ")) {
      INFO(field);
      CHECK(std::ranges::count(taken, field) > 0);
    }
  }
}

}  // namespace twistbook::testing
