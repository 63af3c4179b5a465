#include "macrodb/process.h"

#include "notation/move_text.h"
#include "notation/shape.h"
#include "puzzle/canonical.h"
#include "puzzle/moves.h"

namespace twistbook {

int64_t ProcessCodec::id_of_least(const Word& least) const {
  // 53 bits, which any JSON reader holds exactly.
  return static_cast<int64_t>(hash_bytes(least, static_cast<uint64_t>(puzzle().fingerprint())) >>
                              11);
}

Process ProcessCodec::process_of(const Word& word) const {
  return process_of_least(group_.least(word));
}

Process ProcessCodec::process_of_least(const Word& least) const {
  return process_of_least(least, group_.classify(puzzle().effect_of(least)).key());
}

Process ProcessCodec::process_of_least(const Word& least, Key effect) const {
  return {effect, id_of_least(least), puzzle().length_of(least, Metric::htm), least};
}

void ProcessCodec::describe(const Process& process, ProcessColumns& columns) const {
  columns.moves.clear();
  append_moves(puzzle(), process.word, columns.moves);
  columns.qtm = puzzle().length_of(process.word, Metric::qtm);
  columns.stm = puzzle().length_of(process.word, Metric::stm);
  columns.layers = static_cast<int64_t>(layers_of(puzzle(), process.word));

  const Effect effect = puzzle().effect_of(process.word);
  const Symmetry* rotation = puzzle().net_rotation(effect);
  columns.rotation =
      rotation != nullptr && rotation->notation ? format_moves(puzzle(), *rotation->notation) : "";
  columns.shape = Shape::hash_of(puzzle().layout(), effect);
  const PieceSet moved = puzzle().layout().moved_by(effect);
  const size_t pieces = puzzle().layout().pieces().size();
  std::array<uint8_t, kMaxStickers / 8> bytes{};
  for (size_t piece = 0; piece < pieces; ++piece)
    bytes[piece / 8] |=
        static_cast<uint8_t>(static_cast<unsigned>(moved[piece]) << (7 - piece % 8));
  columns.moved.assign(bytes.data(), bytes.data() + (pieces + 7) / 8);
}

std::optional<Word> ProcessCodec::read(std::string_view moves) const {
  Word word;
  LayerSet barred = 0;
  while (!moves.empty()) {
    const std::string_view name = moves.substr(0, moves.find(' '));
    const std::optional<MoveId> move = puzzle().find_move(name);
    if (!move || *move >= puzzle().turn_count() || word.size() == Word::kCapacity)
      return std::nullopt;
    if ((barred & puzzle().layer_of(*move)) != 0) return std::nullopt;
    barred = barred_after(puzzle(), barred, *move);
    word.push_back(*move);
    moves.remove_prefix(std::min(moves.size(), name.size() + 1));
  }
  return word;
}

}  // namespace twistbook
