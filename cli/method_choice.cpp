#include "cli/method_choice.h"

#include <algorithm>
#include <filesystem>

#include "base/text_file.h"
#include "base/units.h"
#include "solver/method/proposal.h"

namespace twistbook::cli {

ChosenMethod choose_method(Context& context) {
  const Puzzle& puzzle = context.puzzle();
  if (context.options().method == "") reject("--method needs a name or a file");
  const std::string name = context.options().method.value_or(
      context.options().sheets.empty() ? puzzle.spec().default_method : puzzle.spec().sheet_method);
  if (!name.empty() && name != kProposedMethod) return {load_method(puzzle, name)};

  std::string stem = puzzle.name().substr(0, 100);
  std::ranges::replace_if(stem, std::not_fn(is_name_character), '-');
  const std::filesystem::path folder = std::filesystem::absolute(context.library_path()).parent_path();
  const std::string path = folder / fmt::format("{}-{:08x}.method.toml", stem, puzzle.fingerprint() >> 31);
  if (std::filesystem::exists(path)) return {load_method(puzzle, path), path};
  const std::string text = propose_method(puzzle, context.stop());
  ChosenMethod chosen{parse_method(puzzle, {path, text})};
  try {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    write_text_file(path, [&](std::ostream& out) { out << text; });
    chosen.file = path;
    context.progress().note(
        fmt::format("proposed a method for {}, and wrote it for you to edit: {}", puzzle.name(), path));
  } catch (const Error& error) {
    context.progress().note(fmt::format("the proposed method is not saved: {}", error.what()));
  }
  return chosen;
}

SolveSettings read_solve_settings(const Context& context, size_t puzzles) {
  const Options& options = context.options();
  if (options.cross == "") reject("--cross needs a face");
  SolveSettings settings{options.beam,    {}, options.cross.value_or(""), puzzles, context.memory(),
                         !options.no_grow};
  if (options.time) settings.seconds = parse_seconds(*options.time);
  return settings;
}

MethodSolver make_solver(Context& context, const Method& method, Legality legality,
                         const SolveSettings& settings) {
  const auto processes = [&]() -> ProcessTable& { return context.processes(); };
  return {method, std::move(legality), settings, processes, context.progress(), context.stop()};
}

std::vector<StageCoverage> coverage_of(Context& context, const Method& method, const Stop& stop) {
  if (!method.live) return MethodIndex(context.processes(), method, stop).coverage();
  context.progress().note(
      fmt::format("method {} searches as it solves, and needs nothing from the library", method.name));
  return {};
}

}  // namespace twistbook::cli
