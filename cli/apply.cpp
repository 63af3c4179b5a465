#include <nlohmann/json.hpp>

#include "cli/batch.h"
#include "cli/commands.h"
#include "puzzle/cycles.h"
#include "puzzle/facelets.h"
#include "puzzle/mc4d_log.h"
#include "puzzle/notation.h"
#include "solver/holding.h"

namespace twistbook::cli {

ExitCode apply_command(Context& context) {
  const std::optional<std::string>& log = context.options().log;
  if (context.options().words.empty() != log.has_value())
    reject("apply needs a string of moves, or else --log");
  const Puzzle& puzzle = context.puzzle();
  const Moves moves =
      log ? parse_log(puzzle, {*log, read_input(*log)}).all() : parse_moves(puzzle, context.typed());
  const Effect effect = puzzle.effect_of(moves);
  Json json = {{"moves", format_moves(puzzle, moves)},
               {"length", puzzle.length_of(moves, context.metric())},
               {"cycles", format_cycles(puzzle.layout(), effect)},
               {"order", effect.order()},
               {"solved", looks_solved(puzzle, effect)}};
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
