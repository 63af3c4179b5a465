#include "macrodb/verify.h"

#include <algorithm>

#include "base/budget.h"
#include "base/error.h"
#include "base/parallel.h"
#include "macrodb/candidates.h"
#include "macrodb/sheet_table.h"

namespace twistbook {
namespace {

/// Some tens of milliseconds' work, beside which starting the tasks is nothing.
constexpr uint32_t kBlocksVerifiedAtOnce = 64;

/// Damage that ends one check is a fault, and the other checks go on.
void note_damage(Verdict& verdict, const std::function<void()>& check) {
  try {
    check();
  } catch (const Damage& damage) {
    verdict.add_fault(damage.detail());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) throw;
    verdict.add_fault(error.what());
  }
}

bool replays(const ProcessCodec& codec, const Process& process, Image image) {
  const std::optional<Word> word = codec.unpack(process, image);
  if (!word) return false;
  if (image == Image::least) return codec.process_of(*word) == process;
  return codec.pack(*word, codec.place_of(codec.puzzle().effect_of(*word)), image) == process;
}

/// Each block on its own, so that one that is bad hides no other.
void replay_pile(ProcessTable& processes, const Pile& pile, Verdict& verdict, const Stop& stop) {
  std::vector<std::vector<Process>> blocks;
  const auto fetch = [&](uint32_t number) {
    std::vector<Process> rows = processes.reader().block(pile, number)->rows();
    if (processes.library().database().integer(
            "SELECT id FROM block WHERE pile = ? AND start = ?", pile.id,
            Blob{sort_key(rows.front().place, rows.front().string)}) != pile.label_of(number).id())
      processes.reader().report_damage("a block cannot be found by its first string");
    if (number == pile.first_block) rows.erase(rows.begin(), rows.begin() + pile.first_row);
    verdict.checked += rows.size();
    Budget::progress().advance(static_cast<double>(rows.size()));
    blocks.push_back(std::move(rows));
  };
  for (uint32_t number = pile.first_block; number < pile.end_block && !stop.requested(); ++number) {
    note_damage(verdict, [&] { fetch(number); });
    if (blocks.size() < kBlocksVerifiedAtOnce && number + 1 < pile.end_block) continue;
    for_each_in_parallel(blocks.size(), [&](size_t at, size_t) {
      std::erase_if(blocks[at], [&](const Process& process) {
        return replays(processes.codec(), process, pile.owner.image());
      });
    });
    for (const std::vector<Process>& wrong : std::exchange(blocks, {})) {
      for (size_t left = wrong.size(); left > 0; --left)
        verdict.add_fault(
            fmt::format("a string of length {} does not replay as it is filed", pile.shelf.length));
    }
  }
}

/// Its piles must be in order, share no row, and have as many as the catalogue says.
void check_shelf(BlockReader& reader, const Pile& one, const Stop& stop) {
  Cursor cursor(reader, [&](const Pile& pile) { return pile.shares_shelf_with(one); });
  std::map<int64_t, std::vector<uint64_t>> uncounted;
  for (const PileCursor& each : cursor.piles()) uncounted[each.pile().id] = each.pile().by_pieces;
  std::optional<Process> last;
  bool is_sound = true;
  for (cursor.seek(Place()); is_sound && !cursor.is_done(); cursor.next()) {
    if (stop.interrupted()) return;
    const Process& process = cursor.process();
    std::vector<uint64_t>& left = uncounted[cursor.pile().id];
    is_sound = (!last || *last < process) && process.place.pieces() < left.size() &&
               left[process.place.pieces()]-- > 0;
    last = process;
  }
  for (const auto& entry : uncounted)
    is_sound = is_sound && std::reduce(entry.second.begin(), entry.second.end()) == 0;
  if (!is_sound)
    reader.report_damage(
        fmt::format("strings of length {} are out of order or miscounted", one.shelf.length));
}

/// Returns how many blocks the catalogue lists.
int64_t check_piles(ProcessTable& processes, Verdict& verdict, const Stop& stop) {
  const Catalogue piles = processes.reader().piles();
  double rows = 0;
  int64_t blocks = 0;
  for (const Pile& pile : piles) {
    rows += static_cast<double>(pile.rows());
    blocks += pile.end_block - pile.first_block;
  }
  Budget::progress().begin_level("replaying the strings of the " + processes.puzzle().name(), rows,
                                 0);
  for (const Pile& pile : piles) replay_pile(processes, pile, verdict, stop);
  // A block that is known to be wrong would only be met again.
  for (size_t at = 0; at < piles.size() && verdict.bad == 0; ++at) {
    if (at == 0 || !piles[at].shares_shelf_with(piles[at - 1]))
      check_shelf(processes.reader(), piles[at], stop);
  }
  return blocks;
}

/// A search has no units for the lengths that it took over from the same one cut in another way.
bool was_taken_over(Ledger& ledger, const SearchKey& key, const LevelRecord& level) {
  return std::ranges::any_of(ledger.forerunners_of(key), [&](const SearchRecord& other) {
    return std::ranges::any_of(ledger.levels(other.id), [&](const LevelRecord& theirs) {
      return theirs.finished && std::tie(theirs.length, theirs.strings, theirs.effects) ==
                                    std::tie(level.length, level.strings, level.effects);
    });
  });
}

void check_search(ProcessTable& processes, const SearchRecord& search, Verdict& verdict) {
  Ledger ledger(processes.library(), processes.puzzle());
  const Request request = search.key.request(processes.puzzle());
  CandidateTable candidates(processes, search.id, request);
  for (const LevelRecord& level : ledger.levels(search.id)) {
    uint64_t units = 0;
    uint64_t strings = 0;
    ledger.for_each_unit(search.id, level.length, [&](const UnitResult& unit) {
      units += unit.unit < level.units ? 1 : 0;
      strings += unit.strings;
    });
    const bool adds_up = units == level.units_done && strings == level.strings;
    if ((!adds_up && !was_taken_over(ledger, search.key, level)) ||
        level.finished != (level.length <= search.finished_to)) {
      verdict.add_fault(fmt::format("the ledger of search '{}' does not add up at length {}",
                                    search.key.filter, level.length));
    }
    if (verdict.bad > 0) continue;
    candidates.for_each_batch(level.length, [&](const std::vector<Candidate>& batch) {
      for (const Candidate& stored : batch) {
        const MoveSet& moves = request.filter.moves();
        if (!moves.contains_all(stored.word) || moves.length_of(stored.word) != level.length ||
            !request.filter.passes(processes.puzzle().effect_of(stored.word)))
          verdict.add_fault(
              fmt::format("a candidate of length {} does not fit its search", level.length));
      }
    });
  }
}

}  // namespace

void Verdict::add_fault(const std::string& fault) {
  if (bad++ < kExamples) examples.push_back(fault);
}

Verdict verify(Library& library, const Stop& stop) {
  Verdict verdict;
  int64_t blocks = 0;
  library.database().transaction([&] {
    for (const auto& puzzle : library.stored_puzzles()) {
      ProcessTable processes(library, *puzzle);
      note_damage(verdict, [&] { blocks += check_piles(processes, verdict, stop); });
      verdict.checked +=
          SheetTable(processes).check([&](const std::string& fault) { verdict.add_fault(fault); });
      Ledger ledger(library, *puzzle);
      note_damage(verdict, [&] {
        for (const SearchRecord& search : ledger.searches())
          note_damage(verdict, [&] { check_search(processes, search, verdict); });
      });
      note_damage(verdict, [&] { ledger.growths(); });
      note_damage(verdict, [&] { ledger.for_each_bound([](const BoundRecord&) {}); });
    }
    if (stop.requested()) return;
    if (verdict.bad == 0 && library.database().integer("SELECT count(*) FROM block") != blocks)
      verdict.add_fault("some blocks are in no puzzle's catalogue");
    for (Query row(library.database(), "PRAGMA integrity_check(20)"); row.next();) {
      if (row.text(0) != "ok") verdict.add_fault(std::string(row.text(0)));
    }
  });
  return verdict;
}

}  // namespace twistbook
