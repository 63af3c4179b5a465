#include "macrodb/candidates.h"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "base/budget.h"
#include "base/parallel.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

/// Rows in a transaction: few enough that the log stays short.
constexpr size_t kBatch = 20000;

/// As in db/schema/4.sql.
int64_t weight_of(Key effect, Key effect_class) {
  return effect % INT32_MAX + effect_class % INT32_MAX;
}

/// Calls `visit` with each run that has the keys of one class.
template <class Visit>
void for_each_class(std::span<const Candidate> sorted, Visit visit) {
  for (size_t first = 0, last = 0; first < sorted.size(); first = last) {
    while (last < sorted.size() && sorted[last].effect == sorted[first].effect &&
           sorted[last].effect_class == sorted[first].effect_class)
      ++last;
    visit(sorted.subspan(first, last - first));
  }
}

}  // namespace

CandidateTable::CandidateTable(ProcessTable& processes, int64_t search, const Request& request)
    : processes_(processes),
      ledger_(processes.library(), processes.puzzle()),
      search_(search),
      request_(request),
      group_(request.filter.symmetries()) {}

Candidate CandidateTable::candidate_of(const Word& word) const {
  const Effect effect = processes_.puzzle().effect_of(word);
  return {processes_.codec().group().classify(effect).key(), group_.classify(effect).key(), word};
}

void CandidateTable::add(int length, std::span<Candidate> candidates) {
  run_to_the_end([&] { tbb::parallel_sort(candidates.begin(), candidates.end()); });
  Library& library = processes_.library();
  const auto has_any = [&](Key from) {
    return library.database().integer(
               "SELECT 1 FROM candidate WHERE search = ? AND length = ? AND effect >= ?", search_,
               length, from) != 0;
  };
  while (!candidates.empty()) {
    // Scattered among old rows, each new one may rewrite a page.
    size_t count =
        std::min(has_any(candidates.front().effect) ? kBatch / 8 : kBatch, candidates.size());
    while (count < candidates.size() && candidates[count].effect == candidates[count - 1].effect)
      ++count;
    if (count < candidates.size()) heed_budget("saving");
    library.write([&] {
      const bool had_some = has_any(candidates.front().effect);
      int64_t change = 0;
      for_each_class(candidates.first(count), [&](std::span<const Candidate> members) {
        change += add_class(length, members, had_some);
      });
      ledger_.add_to_candidates(search_, length, change);
    });
    candidates = candidates.subspan(count);
  }
}

/// Nearly always there is one, but two classes may share their keys. Each keeps the order of its
/// words.
std::vector<std::vector<Word>> CandidateTable::split_by_class(std::vector<Word> words) const {
  if (words.size() < 2) return {std::move(words)};
  std::map<Effect, std::vector<Word>> by_class;
  for (const Word& word : words)
    by_class[group_.classify(group_.puzzle().effect_of(word)).least].push_back(word);
  std::vector<std::vector<Word>> classes;
  classes.reserve(by_class.size());
  for (auto& entry : by_class) classes.push_back(std::move(entry.second));
  return classes;
}

int64_t CandidateTable::add_class(int length, std::span<const Candidate> members,
                                  bool may_have_rivals) {
  Database& database = processes_.library().database();
  const Key effect = members.front().effect;
  const Key effect_class = members.front().effect_class;
  std::vector<Word> old;
  if (may_have_rivals) {
    Query row(
        database,
        "SELECT moves FROM candidate WHERE search = ? AND length = ? AND effect = ? AND class = ?",
        search_, length, effect, effect_class);
    while (row.next()) old.push_back(processes_.read(row.text(0)));
  }
  std::vector<Word> best = old;
  for (const Candidate& member : members) best.push_back(member.word);
  keep_best(best, request_.filter.moves(), SIZE_MAX);
  if (best.size() > quota_for(request_)) {
    for (std::vector<Word>& rivals : split_by_class(std::exchange(best, {}))) {
      rivals.resize(std::min(rivals.size(), quota_for(request_)));
      best.insert(best.end(), rivals.begin(), rivals.end());
    }
  }
  std::sort(best.begin(), best.end());
  std::sort(old.begin(), old.end());
  const auto change = [&](const char* sql, const std::vector<Word>& words,
                          const std::vector<Word>& except) {
    for (const Word& word : words) {
      if (std::binary_search(except.begin(), except.end(), word)) continue;
      database.run(sql, search_, length, effect, effect_class,
                   format_moves(processes_.puzzle(), word));
    }
  };
  change(
      "DELETE FROM candidate WHERE search = ? AND length = ? AND effect = ? AND class = ? AND "
      "moves = ?",
      old, best);
  change("INSERT INTO candidate VALUES (?, ?, ?, ?, ?)", best, old);
  return (std::ssize(best) - std::ssize(old)) * weight_of(effect, effect_class);
}

void CandidateTable::for_each_batch(int length,
                                    const std::function<void(std::vector<Candidate>&)>& visit) {
  for (Key after = -1;;) {
    std::vector<Candidate> batch;
    for (Query row(processes_.library().database(),
                   "SELECT effect, class, moves FROM candidate WHERE search = ? AND length = ? AND "
                   "effect > ?",
                   search_, length, after);
         row.next() && (batch.size() < kBatch || row.integer(0) == batch.back().effect);) {
      batch.push_back({row.integer(0), row.integer(1), processes_.read(row.text(2))});
    }
    if (batch.empty()) return;
    std::sort(batch.begin(), batch.end());
    after = batch.back().effect;
    visit(batch);
  }
}

/// Returns how many effects have no shorter string.
uint64_t CandidateTable::promote(int length, const std::vector<Candidate>& batch) {
  const MoveSet& moves = request_.filter.moves();
  const size_t quota = quota_for(request_);
  ProcessTable::Cursor shorter(processes_, 0,
                               moves.metric() == Metric::stm ? 2 * (length - 1) : length - 1);
  std::vector<Process> promoted;
  uint64_t effects = 0;
  const auto promote_class = [&](Key key, const std::vector<Word>& members) {
    const Effect effect = processes_.puzzle().effect_of(members.front());
    const unsigned class_size = group_.class_size(group_.classify(effect));
    // Shorter lengths are finished, so the library holds all their strings or a full quota of them.
    size_t strings =
        shorter.find(key) ? processes_.strings_performing(effect, moves, quota, length).size() : 0;
    effects += strings == 0 ? class_size : 0;
    for (const Word& member : members) {
      if (strings >= quota) break;
      promoted.push_back(processes_.codec().process_of(member));
      const unsigned images = group_.class_size_if_least(member);
      if (promoted.back().effect != key || images == 0)
        processes_.library().database().report_damage("a candidate does not perform its effect");
      strings += images / class_size;
    }
  };
  for_each_class(batch, [&](std::span<const Candidate> members) {
    std::vector<Word> words;
    for (const Candidate& member : members) words.push_back(member.word);
    for (const std::vector<Word>& alike : split_by_class(std::move(words)))
      promote_class(members.front().effect, alike);
  });
  processes_.add(promoted);
  return effects;
}

void CandidateTable::remove_all(int length) {
  Library& library = processes_.library();
  while (library.database().integer("SELECT 1 FROM candidate WHERE search = ? AND length = ?",
                                    search_, length) != 0) {
    library.write([&] {
      library.database().run(
          "DELETE FROM candidate WHERE search = ?1 AND length = ?2 AND effect <= "
          "(SELECT max(effect) FROM (SELECT effect FROM candidate WHERE search = ?1 AND length = "
          "?2 LIMIT "
          "?3))",
          search_, length, 10 * kBatch);
    });
  }
}

void CandidateTable::check_none_lost(int length) {
  Database& database = processes_.library().database();
  database.transaction([&] {
    for (const LevelRecord& level : ledger_.levels(search_)) {
      if (level.length != length || level.finished) continue;
      int64_t sum = 0;
      Query row(database, "SELECT effect, class FROM candidate WHERE search = ? AND length = ?",
                search_, length);
      while (row.next()) sum += weight_of(row.integer(0), row.integer(1));
      if (sum != level.candidates)
        database.report_damage("strings of an unfinished search are missing");
    }
  });
}

void CandidateTable::settle() {
  int expected = 0;
  for (LevelRecord level : ledger_.levels(search_)) {
    if (level.length != expected++ || level.units_done < level.units) return;
    if (!level.finished) {
      check_none_lost(level.length);
      for_each_batch(level.length, [&](const std::vector<Candidate>& batch) {
        level.effects += promote(level.length, batch);
      });
      // If another process has finished it meanwhile, its counts stand.
      processes_.library().write([&] { ledger_.finish_level(search_, level); });
    }
    // A finished level too: a crash may have left some of its candidates behind.
    remove_all(level.length);
  }
}

uint64_t count_candidates(ProcessTable& processes) {
  return static_cast<uint64_t>(processes.library().database().integer(
      "SELECT count(*) FROM candidate WHERE search IN (SELECT id FROM search WHERE puzzle = ?)",
      processes.puzzle_id()));
}

void add_candidates_performing(ProcessTable& processes, const Effect& effect, const MoveSet& moves,
                               std::vector<Word>& found) {
  Query row(processes.library().database(),
            "SELECT candidate.moves FROM search CROSS JOIN level ON level.search = search.id AND "
            "level.strings IS NULL "
            "CROSS JOIN candidate ON candidate.search = search.id AND candidate.length = "
            "level.length AND "
            "effect = ? "
            "WHERE puzzle = ?",
            processes.codec().group().classify(effect).key(), processes.puzzle_id());
  while (row.next()) processes.add_images(processes.read(row.text(0)), effect, moves, found);
}

}  // namespace twistbook
