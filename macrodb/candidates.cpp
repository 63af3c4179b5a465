#include "macrodb/candidates.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "macrodb/pile_merging.h"
#include "macrodb/pile_writer.h"
#include "macrodb/sorted_parts.h"

namespace twistbook {
namespace {

/// With what is made of them, they take some 10 MB.
constexpr size_t kCandidatesAtOnce = 50000;

}  // namespace

CandidateTable::CandidateTable(ProcessTable& processes, int64_t search, const Request& request)
    : processes_(processes),
      ledger_(processes.library(), processes.puzzle()),
      search_(search),
      request_(request),
      group_(request.filter.symmetries()) {}

Candidate CandidateTable::candidate_of(const Word& word) const {
  const Effect effect = processes_.puzzle().effect_of(word);
  return {processes_.codec().place_of(effect), group_.classify(effect).witness(), word};
}

void CandidateTable::add(int length, std::span<Candidate> candidates) {
  for_each_sorted_part(candidates, [&](std::span<const Candidate> part) {
    std::vector<Process> rows;
    for (size_t at = 0; at < part.size(); ++at) {
      if (at < quota() || !part[at].has_class_of(part[at - quota()]))
        rows.push_back(processes_.codec().pack(part[at].word, part[at].place, Image::as_found));
    }
    processes_.add(rows, {search_, length});
  });
}

void CandidateTable::for_each_batch(int length,
                                    const std::function<void(std::vector<Candidate>&)>& visit) {
  for (Place from;;) {
    std::vector<Candidate> batch;
    processes_.library().database().transaction([&] {
      Cursor cursor(processes_.reader(), [&](const Pile& pile) {
        return pile.owner == Owner{search_, length};
      });
      for (cursor.seek(from); !cursor.is_done(); cursor.next()) {
        const Place& place = cursor.process().place;
        if (batch.size() >= kCandidatesAtOnce && place != batch.back().place) break;
        batch.push_back({place, 0, cursor.word()});
      }
    });
    if (batch.empty()) return;
    from = batch.back().place.next();
    run_to_the_end([&] {
      tbb::parallel_for(size_t{0}, batch.size(), [&](size_t at) {
        batch[at].effect_class =
            group_.classify(group_.puzzle().effect_of(batch[at].word)).witness();
      });
    });
    std::sort(batch.begin(), batch.end());
    visit(batch);
  }
}

/// Returns how many effects have no shorter string.
uint64_t CandidateTable::promote(int length, const std::vector<Candidate>& batch) {
  const MoveSet& moves = request_.filter.moves();
  const int longest_shorter = moves.metric() == Metric::stm ? 2 * (length - 1) : length - 1;
  const auto require_sound = [&](bool is_sound) {
    if (!is_sound)
      processes_.library().database().report_damage("a candidate does not perform its effect");
  };
  std::vector<Word> promoted;
  std::vector<Place> places;
  uint64_t effects = 0;
  processes_.library().database().transaction([&] {
    Cursor shorter(processes_.reader(), [&](const Pile& pile) {
      return pile.has_processes() && pile.shelf.length <= longest_shorter;
    });
    unsigned class_size = 1;
    size_t strings = 0;
    for (size_t at = 0; at < batch.size(); ++at) {
      const Candidate& member = batch[at];
      if (at == 0 || !member.has_class_of(batch[at - 1])) {
        const Effect effect = processes_.puzzle().effect_of(member.word);
        class_size = group_.class_size(group_.classify(effect));
        // Shorter lengths are finished, so the library holds all their strings or a full quota.
        strings = shorter.seek(member.place)
                      ? processes_.strings_performing(effect, moves, quota(), length).size()
                      : 0;
        effects += strings == 0 ? class_size : 0;
      }
      // A search that keeps everything has stored it already.
      if (strings >= quota() || request_.per_effect == Request::kAll) continue;
      promoted.push_back(member.word);
      places.push_back(member.place);
      const unsigned images = group_.class_size_if_least(member.word);
      require_sound(images > 0);
      strings += images / class_size;
    }
  });
  std::vector<Process> rows = processes_.processes_of(promoted);
  require_sound(std::ranges::equal(rows, places, {}, &Process::place));
  processes_.add(rows);
  return effects;
}

void CandidateTable::remove_all(int length) {
  const auto own_piles = [&] {
    Catalogue piles = processes_.reader().piles();
    std::erase_if(piles, [&](const Pile& pile) { return pile.owner != Owner{search_, length}; });
    return piles;
  };
  if (own_piles().empty()) return;
  processes_.library().write([&] {
    Catalogue piles = own_piles();
    for (Pile& pile : piles) {
      drop_blocks(processes_.library().database(), pile, pile.end_block);
      pile.by_pieces.clear();
    }
    update_catalogue(processes_, piles);
  });
}

void CandidateTable::settle(const Stop& stop) {
  int expected = 0;
  for (LevelRecord level : ledger_.levels(search_)) {
    if (level.length != expected++ || level.units_done < level.units) return;
    if (!level.finished) {
      bool is_first = true;
      for_each_batch(level.length, [&](const std::vector<Candidate>& batch) {
        if (!std::exchange(is_first, false)) heed_budget("saving");
        level.effects += promote(level.length, batch);
        merge_piles(processes_, stop);
      });
      // If another process has finished it meanwhile, its counts stand.
      processes_.library().write([&] { ledger_.finish_level(search_, level); });
    }
    // A finished level too: a crash may have left its candidates behind.
    remove_all(level.length);
  }
}

uint64_t count_candidates(ProcessTable& processes) {
  uint64_t count = 0;
  for (const Pile& pile : processes.reader().piles())
    count += pile.has_processes() ? 0 : pile.rows();
  return count;
}

void add_candidates_performing(ProcessTable& processes, const Effect& effect, const MoveSet& moves,
                               std::vector<Word>& found) {
  processes.add_performing(
      effect, processes.codec().place_of(effect), moves,
      [](const Pile& pile) { return !pile.has_processes(); }, found);
}

}  // namespace twistbook
