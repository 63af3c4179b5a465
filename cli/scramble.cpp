#include <nlohmann/json.hpp>
#include <random>

#include "cli/commands.h"
#include "puzzle/cycles.h"
#include "puzzle/facelets.h"
#include "puzzle/notation.h"
#include "puzzle/text.h"
#include "solver/scrambler.h"

namespace twistbook::cli {

ExitCode scramble_command(Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  std::random_device entropy;
  const std::string seed = options.seed.value_or(fmt::format("{:08x}{:08x}", entropy(), entropy()));
  Json list = Json::array();
  std::vector<std::string> lines;
  const Scrambles scrambles = random_scrambles(puzzle, hash_text(seed), static_cast<size_t>(options.count),
                                               context.memory(), context.stop());
  if (!scrambles.uniform)
    context.progress().note(fmt::format("{} has no method, so these are random moves", puzzle.name()));
  for (const Moves& moves : scrambles.strings) {
    lines.push_back(format_moves(puzzle, moves));
    if (!options.json) continue;
    const Effect state = puzzle.effect_of(moves);
    list.push_back({{"moves", lines.back()}, {"cycles", format_cycles(puzzle.layout(), state)}});
    if (!puzzle.spec().facelets.empty()) list.back()["facelets"] = format_facelets(puzzle, state);
  }
  context.print({{"seed", seed}, {"uniform", scrambles.uniform}, {"scrambles", list}}, join(lines, "\n"));
  return kDone;
}

}  // namespace twistbook::cli
