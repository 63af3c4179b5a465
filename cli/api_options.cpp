#include "cli/api_options.h"

#include "base/text.h"
#include "base/units.h"
#include "notation/definition.h"

namespace twistbook::cli {
namespace {

constexpr int kMostResults = 1000;
constexpr int kDeepestBody = 2;
constexpr std::string_view kFlagFields = "stored_only inverse mirror no_grow rows_first replace dry_run";

struct Route {
  std::string_view subject;  ///< the field for what follows the command
  std::string_view fields;
};

const std::map<std::string, Route>& routes() {
  static const std::map<std::string, Route> table = {
      {"apply", {"moves", "state face_order buffer scheme"}},
      {"lookup",
       {"cycles",
        "like state letters buffer scheme face_order ignore orient free moves limit extra rank stored_only "
        "time inverse mirror"}},
      {"solve", {"scramble", "state face_order method time beam cross only no_grow"}},
      {"scramble", {"", "seed count"}},
      {"generate",
       {"set", "keep ignore orient free buffer scheme moves limit extra rank stored_only depth time sheet"}},
      {"import", {"name", "buffer scheme rows_first labels sheet replace dry_run"}},
      {"export", {"sheet", ""}},
      {"stats", {"", "method sample seed time"}},
      {"search", {"", "method keep max_pieces depth moves per_effect time"}},
      {"kind", {"text", ""}},
      {"puzzle", {"", ""}}};
  return table;
}

Json fields_of(const ApiRequest& request) {
  if (request.is_upload != (request.route == "import"))
    reject("import takes a file's bytes, and the other routes JSON");
  Json fields = Json::object();
  for (const auto& [name, value] : request.query)
    fields[name] = value == "true" || value == "false" ? Json(value == "true") : Json(value);
  if (request.is_upload) return fields;
  const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestBody) reject("a field must be a text, a whole number, true or false");
    return true;
  };
  fields = Json::parse(request.body, limit_depth, false);
  if (!fields.is_object()) reject("the body must be a JSON object");
  return fields;
}

void require_builtin(const std::optional<std::string>& name, std::vector<std::string> known,
                     std::string_view kind) {
  if (name && std::ranges::count(known, *name) == 0)
    reject("unknown {} '{}': use one of {}", kind, *name, join(known, ", "));
}

void check_limits(const Options& options, const Context& server) {
  require_builtin(options.puzzle, builtin_names("puzzles"), "puzzle");
  const std::string puzzle = options.puzzle.value_or(default_puzzle());
  require_builtin(options.method, builtin_names("methods/" + puzzle), "method");
  if (options.command == "generate" && !options.words.empty()) {
    std::vector<std::string> sets = builtin_names("sets/" + puzzle);
    sets.emplace_back("3-cycles");
    require_builtin(options.words.front(), sets, "set");
  }
  if (options.limit > kMostResults || options.count > kMostResults || options.sample > kMostResults)
    reject("limit, count and sample are at most {} here", kMostResults);
  if (options.time && options.command != "search" &&
      parse_seconds(*options.time) > seconds_for_request(server))
    reject("time is at most {} here", format_seconds(seconds_for_request(server)));
}

}  // namespace

double seconds_for_request(const Context& server) {
  return parse_seconds(server.options().time.value_or("60s"));
}

bool is_api_route(const std::string& route) { return routes().contains(route); }

Options options_for(const ApiRequest& request, const Context& server) {
  const Route& route = routes().at(request.route);
  const std::vector<std::string> allowed = split(fmt::format("puzzle metric {}", route.fields), " ");
  std::vector<std::string> words = {
      "twistbook", request.route == "puzzle" || request.route == "kind" ? "stats" : request.route, "--json"};
  std::vector<std::string> subject;
  const Json fields = fields_of(request);
  for (const auto& field : fields.items()) {
    const Json& value = field.value();
    if (!value.is_string() && !value.is_number() && !value.is_boolean())
      reject("'{}' must be a text, a number, true or false", field.key());
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (text.find('\0') != std::string::npos) reject("'{}' holds a NUL character", field.key());
    if (!route.subject.empty() && field.key() == route.subject) {
      subject.push_back(text);
      continue;
    }
    if (std::ranges::count(allowed, field.key()) == 0)
      reject("{} takes no field '{}': use {}", request.route, field.key(),
             join(split(fmt::format("{} {}", route.subject, join(allowed, " ")), " "), ", "));
    std::string option = "--" + field.key();
    std::ranges::replace(option, '_', '-');
    // With nothing after the sign, the next word would be taken for the value.
    if (text.empty()) reject("'{}' is empty", field.key());
    const bool is_flag = std::ranges::count(split(kFlagFields, " "), field.key()) > 0;
    if (is_flag != value.is_boolean())
      reject("'{}' must {}be true or false", field.key(), is_flag ? "" : "not ");
    if (value != false) words.push_back(value == true ? option : option.append("=").append(text));
  }
  std::vector<const char*> arguments;
  arguments.reserve(words.size());
  for (const std::string& word : words) arguments.push_back(word.c_str());
  Options options =
      parse_command_line(static_cast<int>(arguments.size()), arguments.data()).value_or(Options());
  options.words = request.is_upload && subject.empty() ? std::vector<std::string>{"-"} : subject;
  options.db = server.library_path();
  options.memory =
      server.options().memory.value_or(std::to_string(std::min(server.memory(), size_t{2} << 30)));
  options.is_remote = true;
  options.upload = request.is_upload ? std::string_view(request.body) : "";
  check_limits(options, server);
  return options;
}

}  // namespace twistbook::cli
