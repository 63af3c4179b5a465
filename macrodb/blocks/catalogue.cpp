#include "macrodb/blocks/catalogue.h"

#include "macrodb/blocks/bytes.h"

namespace twistbook {

std::string write_catalogue(const Catalogue& piles, Key puzzle) {
  std::string bytes;
  for (const Pile& pile : piles) {
    for (const int64_t number : std::initializer_list<int64_t>{
             pile.id, pile.owner.search, pile.owner.length, pile.shelf.length, pile.shelf.layers,
             pile.shelf.breadth, pile.addition, pile.first_block, pile.first_row, pile.end_block,
             std::ssize(pile.by_pieces)})
      append_number(bytes, static_cast<uint64_t>(number));
    for (const uint64_t rows : pile.by_pieces) append_number(bytes, rows);
  }
  return sealed(bytes, puzzle);
}

std::optional<Catalogue> read_catalogue(std::string_view bytes, Key puzzle) {
  const std::optional<std::string_view> contents = unsealed(bytes, puzzle);
  if (!contents) return std::nullopt;
  ByteReader reader(*contents);
  const auto byte = [&] { return static_cast<uint8_t>(reader.number(UINT8_MAX)); };
  const auto word = [&] { return static_cast<uint32_t>(reader.number(INT32_MAX)); };
  Catalogue piles;
  while (reader.left() > 0) {
    Pile pile{word(), {word(), byte()}, {byte(), byte(), byte()}, word(), word(), word(), word()};
    pile.by_pieces.resize(reader.number(kMaxStickers + 1));
    for (uint64_t& rows : pile.by_pieces) rows = reader.number();
    if (!reader.is_sound() || pile.first_block >= pile.end_block) return std::nullopt;
    piles.push_back(std::move(pile));
  }
  return piles;
}

}  // namespace twistbook
