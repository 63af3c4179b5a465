#include "macrodb/blocks/block_reader.h"

#include <fmt/format.h>

#include <stdexcept>

namespace twistbook {
namespace {

/// At most about 6 MB.
constexpr size_t kMostRecentBlocks = 200;

bool begins_after(const Block& block, const Place& place, const BigNumber& string) {
  const Process first = block.first();
  return std::tie(first.place, first.string) > std::tie(place, string);
}

}  // namespace

const Catalogue& BlockReader::piles() {
  const Key puzzle = codec_.puzzle().fingerprint();
  // Every puzzle that the library knows has a catalogue.
  std::string bytes = source_.ask(
      "SELECT coalesce(nullif(piles, x''), 'lost') FROM main.puzzle LEFT JOIN main.catalogue "
      "ON catalogue.puzzle = puzzle.id WHERE fingerprint = ?",
      puzzle, {});
  if (bytes == catalogue_bytes_) return catalogue_;
  std::optional<Catalogue> read = bytes.empty() ? Catalogue() : read_catalogue(bytes, puzzle);
  if (!read) report_damage("its catalogue has been changed");
  catalogue_ = std::move(*read);
  catalogue_bytes_ = std::move(bytes);
  recent_.clear();
  return catalogue_;
}

BlockReader::Held BlockReader::unpack(std::string bytes, const Pile& pile) const {
  std::optional<Block> block = Block::read(std::move(bytes), codec_.puzzle().fingerprint());
  if (!block) report_lost(pile);
  const uint32_t number = block->label().number;
  if (block->label() != pile.label_of(number) || number < pile.first_block ||
      number >= pile.end_block || (number == pile.first_block && pile.first_row >= block->size()))
    report_lost(pile);
  return std::make_shared<const Block>(std::move(*block));
}

BlockReader::Held BlockReader::block(const Pile& pile, uint32_t number) {
  Held found = unpack(
      source_.ask("SELECT data FROM main.block WHERE id = ?", pile.label_of(number).id(), {}),
      pile);
  if (found->label().number != number) report_lost(pile);
  return found;
}

BlockReader::Held BlockReader::block_for(const Pile& pile, const Place& place,
                                         const BigNumber& string) {
  const auto skips_nothing = [&](const Block& found) {
    return found.label().number == pile.first_block || !begins_after(found, place, string);
  };
  const auto known = recent_.lower_bound({pile.id, place, string});
  if (known != recent_.end() && std::get<0>(known->first) == pile.id &&
      skips_nothing(*known->second))
    return known->second;

  std::string bytes = source_.ask(
      "SELECT data FROM main.block WHERE pile = ? AND start <= ? ORDER BY start DESC LIMIT 1",
      pile.id, sort_key(place, string));
  Held found = bytes.empty() ? block(pile, pile.first_block) : unpack(std::move(bytes), pile);
  if (!skips_nothing(*found)) report_lost(pile);
  if (recent_.size() == kMostRecentBlocks) recent_.clear();
  const Process last = found->last();
  const bool ends_pile = found->label().number + 1 == pile.end_block;
  recent_.try_emplace({pile.id, ends_pile ? Place::past_all() : last.place, last.string}, found);
  return found;
}

Word BlockReader::word_of(const Process& process, Image image) const {
  const std::optional<Word> word = codec_.unpack(process, image);
  if (!word) report_damage("a stored string cannot be read");
  return *word;
}

void BlockReader::report_damage(std::string_view detail) const {
  source_.report_damage(detail);
  throw std::logic_error("damage was passed over");
}

void BlockReader::report_lost(const Pile& pile) const {
  report_damage(fmt::format("strings of length {} are missing or changed", pile.shelf.length));
}

}  // namespace twistbook
