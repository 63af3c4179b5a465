#include "solver/practice/practice.h"

#include <algorithm>
#include <mutex>

#include "base/budget.h"
#include "base/error.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "puzzle/group.h"
#include "search/chooser.h"
#include "search/listing/enumerator.h"
#include "search/listing/strings.h"
#include "solver/practice/scrambler.h"

namespace twistbook {
namespace {

/// Enough strings that scrambles seldom repeat, within a second's search.
constexpr size_t kPoolWanted = 100000;
constexpr double kMostPoolMatches = 3e5;
constexpr double kMostPoolProbes = 2e7;
constexpr size_t kTriesInPool = 20000;
/// Random moves enough to hide the case.
constexpr int kDisguise = 5;

/// Strings that keep what a set's cases keep. Two in a row lead to a case through another,
/// unrelated one.
class StringPool : public Sink {
 public:
  StringPool(const MoveSet& moves, const Group& group, const CaseSet& set, size_t memory,
             const Stop& stop)
      : puzzle_(moves.puzzle()), after_(set.after) {
    const double patterns = group.cases_of(set.before);
    if (patterns < 2) return;
    const StringCounts counts(moves);
    enumerator_ = make_enumerator(
        {Filter::preserve(moves, set.before), kMaxDepth, Request::kAll, false, memory});
    for (int length = 2; words_.size() < kPoolWanted &&
                         length <= std::min(enumerator_->deepest(), quick_depth(moves)) &&
                         enumerator_->probes(length) < kMostPoolProbes &&
                         counts.about(length) < kMostPoolMatches * patterns;
         ++length)
      enumerator_->run_whole(length, *this, stop);
    std::sort(words_.begin(), words_.end());
    words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
    for (const Word& word : words_)
      by_case_[after_.case_of(puzzle_.effect_of(word))].push_back(&word);
  }

  void take(std::span<const Find> finds) override {
    const std::lock_guard lock(mutex_);
    for (const Find& find : finds) {
      enumerator_->group().for_each([&](const Symmetry& symmetry, bool inverted) {
        words_.push_back(canonical_image(puzzle_, find.word, symmetry, inverted));
      });
    }
  }

  std::optional<Moves> leading_to(const Effect& state, std::mt19937_64& random) const {
    for (size_t tries = 0; tries < kTriesInPool && !words_.empty(); ++tries) {
      const Word& second = words_[random() % words_.size()];
      const auto firsts =
          by_case_.find(after_.case_of(state.then(puzzle_.effect_of(second).inverse())));
      if (firsts == by_case_.end()) continue;
      Moves moves = firsts->second[random() % firsts->second.size()]->moves();
      const size_t apart = moves.size() + second.size();
      append_cancelling(puzzle_, moves, second);
      if (moves.size() + 2 >= apart) return moves;
    }
    return std::nullopt;
  }

 private:
  const Puzzle& puzzle_;
  const Goal& after_;
  std::unique_ptr<Enumerator> enumerator_;
  std::mutex mutex_;
  std::vector<Word> words_;
  std::unordered_map<Key, std::vector<const Word*>> by_case_;
};

}  // namespace

std::vector<PracticeScramble> practice_scrambles(const Puzzle& puzzle, const CaseSet& set,
                                                 uint64_t seed, size_t count,
                                                 const Guidance& guidance, const Stop& stop,
                                                 bool in_turn) {
  const MoveSet moves = MoveSet::usual(puzzle);
  const Group group(puzzle.layout().stickers(), moves.effects());
  const Group unseen = group.stabiliser(set.after);
  const StringPool pool(moves, group, set, guidance.memory, stop);
  const std::vector<Moves> turns = set.free.choices();
  std::vector<PracticeScramble> scrambles;
  std::vector<Effect> states;
  // Where the pool has nothing, a few random moves come first, and a solver finds the rest.
  std::vector<size_t> unfinished;
  std::vector<Effect> rests;
  for (size_t index = 0; index < count && !stop.requested(); ++index) {
    heed_budget("scrambling");
    std::mt19937_64 random(mix(mix(seed) + index));
    const size_t which = (in_turn ? index : random()) % set.cases.size();
    Effect state = unseen.random_element(random);
    state =
        state.then(puzzle.effect_of(turns[random() % turns.size()])).then(set.cases[which].state);
    states.push_back(state.then(puzzle.effect_of(turns[random() % turns.size()])));
    const std::optional<Moves> pooled = pool.leading_to(states.back(), random);
    scrambles.push_back(
        {which, pooled ? *pooled : random_string(moves, kDisguise, random).moves()});
    if (pooled) continue;
    unfinished.push_back(index);
    rests.push_back(puzzle.effect_of(scrambles.back().moves).inverse().then(states.back()));
  }
  if (stop.requested()) give_up("scrambling", stop);
  const std::vector<Moves> endings = strings_leading_to(puzzle, rests, guidance, stop);
  for (size_t i = 0; i < endings.size(); ++i)
    append_cancelling(puzzle, scrambles[unfinished[i]].moves, endings[i]);
  for (size_t index = 0; index < count; ++index) {
    if (set.after.case_of(puzzle.effect_of(scrambles[index].moves)) !=
        set.after.case_of(states[index]))
      fail(ErrorKind::not_found, "no scramble was found");
  }
  return scrambles;
}

}  // namespace twistbook
