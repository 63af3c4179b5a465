#include "solver/grow/stage_draft.h"

#include <algorithm>
#include <utility>

#include "base/budget.h"
#include "macrodb/step_cache.h"

namespace twistbook {
namespace {

std::vector<Word> take_changes(CaseTable& table) {
  std::vector<Word> words;
  for (auto& [which_case, entry] : table.entries()) {
    if (std::exchange(entry.changed, false))
      words.insert(words.end(), entry.strings.begin(), entry.strings.end());
  }
  return words;
}

}  // namespace

void GrowingTable::advance(int next_length, bool joining) {
  cases.recount();
  progress = {next_length, joining};
}

StageDraft::StageDraft(ProcessTable& processes, const Method& method, const SearchJob& limits,
                       const Stop& stop)
    : processes_(processes),
      method_(method),
      drafts_(processes),
      manner_(mix(2 * static_cast<uint64_t>(limits.request.depth) + (method.composes ? 1 : 0)) +
              (limits.is_starter() ? 1 : 0)),
      checkpoint_seconds_(limits.checkpoint_seconds),
      stop_(stop) {}

Key StageDraft::key_of(const CaseTable& table) const {
  return to_key(mix(static_cast<uint64_t>(table.step().key) + manner_));
}

GrowingTable& StageDraft::open(const StepClass& step, double cases) {
  const Puzzle& puzzle = processes_.puzzle();
  const Database& database = processes_.library().database();
  GrowingTable& table = tables_.emplace_back(GrowingTable{{step, {cases}}});
  const auto offer = [&](const Word& word) {
    const Effect effect = puzzle.effect_of(word);
    if (!step.before.met_by(effect)) database.report_damage("a saved string does not fit its step");
    table.cases.offer(step.after.case_solved_by(effect), word, puzzle.length_of(word, step.metric));
  };
  table.progress = table.saved = drafts_.read(opened_.emplace_back(key_of(table.cases)), offer);
  if (table.saved.filled == 0) return table;
  // A list has no spelling for the empty string.
  offer(Word());
  table.cases.recount();
  if (table.cases.summary().filled != table.saved.filled)
    database.report_damage("saved strings of a step are missing");
  table.cases.forget_changes();
  return table;
}

void StageDraft::save_if_due() {
  // More often towards the deadline, or a short run would leave nothing.
  constexpr double kLeastSeconds = 0.05;
  if (seconds_since(last_save_) <
      std::min(checkpoint_seconds_, kLeastSeconds + stop_.seconds_left()))
    return;
  processes_.library().write([&] {
    for (GrowingTable& table : tables_) {
      table.progress.filled = table.cases.entries().size();
      if (std::exchange(table.saved, table.progress) != table.progress)
        drafts_.add(key_of(table.cases), table.progress, take_changes(table.cases));
    }
  });
  last_save_ = Clock::now();
}

void StageDraft::store() {
  // About a second's work.
  constexpr size_t kWordsStoredAtOnce = 1000000;
  std::deque<GrowingTable> tables = std::exchange(tables_, {});
  std::vector<Word> words;
  for (const GrowingTable& table : tables) {
    for (const auto& [which_case, entry] : table.cases.entries()) {
      words.insert(words.end(), entry.strings.begin(), entry.strings.end());
      if (words.size() < kWordsStoredAtOnce) continue;
      processes_.add_words(std::exchange(words, {}));
      heed_budget("saving");
    }
  }
  processes_.add_words(words);
  // Among the rows of large piles, the index would take long to find these again.
  if (!processes_.has_large_piles()) return;
  for (GrowingTable& table : tables) {
    const StepClass& step = table.cases.step();
    if (!is_unindexed(method_.moves, step.before, step.after, table.cases.summary().cases))
      StepCache(processes_).take_in(std::move(table.cases));
  }
}

void StageDraft::discard() {
  processes_.library().write([&] {
    for (const Key step : opened_) drafts_.drop(step);
  });
}

}  // namespace twistbook
