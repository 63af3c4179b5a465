#include "cli/case_options.h"

#include <filesystem>

#include "base/text.h"
#include "base/text_file.h"

namespace twistbook::cli {
namespace {

/// More would mostly be spent clearing pages, in the seconds that such a search has.
constexpr size_t kDefaultMemory = size_t{2} << 30;
constexpr size_t kMaxSchemeBytes = size_t{1} << 20;

}  // namespace

PieceSet read_pieces(const Context& context, const std::optional<std::string>& list) {
  return list ? context.puzzle().layout().parse_pieces(*list) : PieceSet();
}

Goal read_goal(const Context& context) {
  return goal_with_exceptions(context.puzzle().layout(), read_pieces(context, context.options().ignore),
                              read_pieces(context, context.options().orient));
}

FreeTurns read_free_turns(const Context& context) {
  const std::string list = context.options().free.value_or("");
  return {context.puzzle(), list == "none" ? "" : list};
}

std::string read_scheme(const Context& context) {
  const std::string scheme = context.options().scheme.value_or("");
  std::error_code ignored;
  return !context.options().is_remote && std::filesystem::is_regular_file(scheme, ignored)
             ? read_text_file(scheme, kMaxSchemeBytes)
             : scheme;
}

std::optional<LetterScheme> read_letters(const Context& context) {
  const std::optional<std::string>& buffer = context.options().buffer;
  if (!buffer) return std::nullopt;
  return LetterScheme(context.puzzle(), parse_sticker(context.puzzle().layout(), *buffer, "--buffer"),
                      read_scheme(context));
}

std::unique_ptr<Hands> read_hands(const Context& context) {
  const Options& options = context.options();
  const std::string rank = options.rank.value_or(options.hands ? "ergonomic" : "length");
  if (rank != "length" && rank != "ergonomic") reject("--rank is length or ergonomic, not '{}'", rank);
  if (rank == "length" && options.hands) reject("--hands is for --rank ergonomic");
  if (options.hands == "") reject("--hands needs a file name");
  return rank == "length"
             ? nullptr
             : std::make_unique<Hands>(
                   context.puzzle(), options.hands
                                         ? std::optional(find_data_file("", *options.hands, "model of hands"))
                                         : std::nullopt);
}

SetSettings read_set_settings(const Context& context, const Hands* hands, int default_limit) {
  const Options& options = context.options();
  SetSettings settings;
  settings.ranking = {hands, !options.moves, static_cast<size_t>(options.limit.value_or(default_limit))};
  settings.stored_only = options.stored_only;
  settings.improve = settings.patient = options.time.has_value();
  // A list of stored answers should not wait for searches that nobody asked for by their time.
  settings.fill = options.limit > 1 && (!options.input || options.time);
  settings.extra = options.extra;
  settings.depth = options.depth.value_or(kMaxDepth);
  settings.memory = options.memory ? context.memory() : std::min(context.memory(), kDefaultMemory);
  return settings;
}

std::string sheet_name_for(const std::string& path) {
  return path == "-" ? "pasted" : std::filesystem::path(path).stem().string();
}

std::vector<Algorithm> read_sheets(Context& context, const std::vector<std::string>& names) {
  SheetTable table(context.processes());
  const std::map<std::string, uint64_t> known = table.sheets();
  std::vector<Algorithm> algorithms;
  const auto take = [&](const std::string& sheet) {
    for (Algorithm& algorithm : table.algorithms(sheet)) algorithms.push_back(std::move(algorithm));
  };
  std::vector<std::string> all;
  all.reserve(known.size());
  for (const auto& sheet : known) all.push_back(sheet.first);
  if (names.empty()) std::ranges::for_each(all, take);
  for (const std::string& list : names) {
    for (const std::string& typed : known.contains(list) ? std::vector{list} : split(list, ",")) {
      const std::string name = known.contains(typed) ? typed : sheet_name_for(typed);
      const size_t before = algorithms.size();
      take(name);
      // The tabs of a workbook are sheets under its name.
      for (auto tab = known.lower_bound(name + "/"); tab != known.end() && tab->first.starts_with(name + "/");
           ++tab)
        take(tab->first);
      if (algorithms.size() == before)
        reject("the library has no sheet '{}' for the {}: import it first{}", typed, context.puzzle().name(),
               all.empty() ? "" : ", or use one of " + join(all, ", "));
    }
  }
  return algorithms;
}

}  // namespace twistbook::cli
