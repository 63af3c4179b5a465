#include "puzzle/piece_cycles.h"

namespace twistbook {

std::vector<PieceCycle> piece_cycles(const Layout& layout, const Effect& effect) {
  std::vector<PieceCycle> cycles;
  PieceSet left = layout.moved_by(effect);
  for (size_t first = 0; left.any(); ++first) {
    if (!left[first]) continue;
    const Piece& piece = layout.pieces()[first];
    PieceCycle cycle{first, piece.orbit, 0, false};
    for (size_t at = first; left[at];
         at = layout.piece_of(effect[layout.pieces()[at].first_sticker])) {
      left.reset(at);
      ++cycle.length;
    }
    size_t sticker = piece.first_sticker;
    for (size_t step = 0; step < cycle.length; ++step) sticker = effect[sticker];
    cycle.twisted = sticker != piece.first_sticker || cycle.length == 1;
    cycles.push_back(cycle);
  }
  return cycles;
}

}  // namespace twistbook
