#include "notation/move_text.h"

namespace twistbook {

std::string format_moves(const Puzzle& puzzle, std::span<const MoveId> moves) {
  std::string text;
  append_moves(puzzle, moves, text);
  return text;
}

void append_moves(const Puzzle& puzzle, std::span<const MoveId> moves, std::string& text) {
  if (moves.empty()) return;
  const Move* all = puzzle.moves().data();
  const size_t start = text.empty() ? 0 : text.size() + 1;
  size_t size = start + moves.size() - 1;
  for (const MoveId move : moves) size += all[move].name.size();
  text.resize(size, ' ');
  char* out = text.data() + start;
  for (const MoveId move : moves) {
    for (const char letter : std::string_view(all[move].name)) *out++ = letter;
    ++out;
  }
}

}  // namespace twistbook
