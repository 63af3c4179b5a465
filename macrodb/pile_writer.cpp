#include "macrodb/pile_writer.h"

#include <algorithm>

namespace twistbook {

PileWriter::PileWriter(ProcessTable& processes, Pile pile)
    : database_(processes.library().database()),
      puzzle_(processes.puzzle().fingerprint()),
      pile_(std::move(pile)) {
  if (pile_.id == 0) pile_.id = (database_.integer("SELECT max(id) FROM block") >> 32) + 1;
}

void PileWriter::add(const Process& process) {
  while (!block_.try_adding(process)) write_block();
  const size_t pieces = process.place.pieces();
  if (pieces >= pile_.by_pieces.size()) pile_.by_pieces.resize(pieces + 1);
  ++pile_.by_pieces[pieces];
}

void PileWriter::write_block() {
  const BlockLabel label = pile_.label_of(pile_.end_block++);
  const std::string start = sort_key(block_.first().place, block_.first().string);
  const std::string data = block_.take(label, puzzle_);
  Query(database_, "INSERT INTO block VALUES (?, ?, ?, ?)")
      .bind(label.id(), pile_.id, Blob{start}, Blob{data})
      .run();
}

Pile PileWriter::finish() {
  if (!block_.empty()) write_block();
  return pile_;
}

void drop_blocks(Database& database, const Pile& pile, uint32_t end_block) {
  database.run("DELETE FROM block WHERE id >= ? AND id < ?", pile.label_of(0).id(),
               pile.label_of(end_block).id());
}

void update_catalogue(ProcessTable& processes, const std::vector<Pile>& changed) {
  Catalogue piles = processes.reader().piles();
  for (const Pile& pile : changed) {
    const auto old = std::ranges::find(piles, pile.id, &Pile::id);
    if (old != piles.end()) {
      *old = pile;
    } else {
      piles.push_back(pile);
    }
  }
  std::erase_if(piles, [](const Pile& pile) { return pile.rows() == 0; });
  std::ranges::stable_sort(piles, {},
                           [](const Pile& pile) { return std::pair(pile.owner, pile.shelf); });
  processes.library().database().run("UPDATE catalogue SET piles = ? WHERE puzzle = ?",
                                     Blob{write_catalogue(piles, processes.puzzle().fingerprint())},
                                     processes.puzzle_id());
}

}  // namespace twistbook
