#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "puzzle/cycles.h"
#include "puzzle/facelets.h"
#include "puzzle/notation.h"

namespace twistbook::cli {

ExitCode apply_command(Context& context) {
  if (context.options().words.empty()) reject("apply needs a string of moves");
  const Puzzle& puzzle = context.puzzle();
  const Moves moves = parse_moves(puzzle, context.typed());
  const Effect effect = puzzle.effect_of(moves);
  Json json = {{"moves", format_moves(puzzle, moves)},
               {"length", puzzle.length_of(moves, context.metric())},
               {"cycles", format_cycles(puzzle.layout(), effect)},
               {"order", effect.order()}};
  if (!puzzle.spec().facelets.empty()) json["facelets"] = format_facelets(puzzle, effect);
  std::string text;
  for (const auto& field : json.items()) {
    const Json& value = field.value();
    text += fmt::format("{}{:9} {}", text.empty() ? "" : "\n", field.key(),
                        value.is_string() ? value.get<std::string>() : value.dump());
  }
  context.print(json, text);
  return kDone;
}

}  // namespace twistbook::cli
