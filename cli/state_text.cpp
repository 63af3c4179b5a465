#include "cli/state_text.h"

#include "notation/cycles.h"
#include "solver/method/holding.h"

namespace twistbook::cli {

Effect read_start(const Context& context) {
  const Puzzle& puzzle = context.puzzle();
  const std::optional<std::string>& text = context.options().state;
  if (!text) return puzzle.identity();
  const Effect state = context.read_state(*text);
  const Legality legality(MoveSet::usual(puzzle));
  if (!legality.can_make(state)) possible_start(legality, state, puzzle.spec().frame.any());
  return state;
}

std::string describe_last_layer(const Puzzle& puzzle, const Effect& state) {
  const Layout& layout = puzzle.layout();
  const auto layer = layout.sets().find("last-layer");
  if (layer == layout.sets().end()) return "";
  const Effect held = as_held(puzzle, state);
  PieceSet reached = layer->second;
  for (size_t step = 0; step < layout.pieces().size(); ++step) reached |= layout.carry(reached, held);
  Effect part = puzzle.identity();
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (reached[layout.piece_of(sticker)]) part.send(sticker, held[sticker]);
  }
  return part.is_identity()
             ? "solved"
             : fmt::format("{}: {}", describe_cycles(layout, part), format_cycles(layout, part));
}

}  // namespace twistbook::cli
