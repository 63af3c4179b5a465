#include "solver/solve/steps/stored_source.h"

#include "base/error.h"
#include "search/chooser.h"
#include "search/listing/pattern_classes.h"
#include "search/listing/strings.h"
#include "solver/solve/method/borrowing.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// Of one length. It admits three face turns of the cube (3,240), and not four (43,239).
constexpr double kMostSetups = 5000;
/// Strings are shortest first, and are given up on when even so much cancellation would not make
/// them cheap enough. More is rare, and trying for it costs more width than it gains.
constexpr int kCancelledBySetup = 1;
constexpr int kCancelledByStep = 3;

constexpr size_t kMemoryToSearch = size_t{32} << 20;

/// A shortest string, for a case that a small puzzle's table lacks.
std::vector<Word> search_for(const Step& step, const Effect& state, const Stop& stop) {
  Progress quiet;
  const std::optional<Word> word = StateSearch(*step.moves, step.after, kMemoryToSearch, {})
                                       .shortest(state, kMaxDepth, quiet, stop);
  return word ? std::vector{*word} : std::vector<Word>();
}

}  // namespace

Setups setups_for(const Step& step, int longest) {
  const Puzzle& puzzle = step.moves->puzzle();
  std::vector<Setup> setups = {{Word(), puzzle.identity()}};
  if (longest > 0) {
    const MoveSet moves(puzzle, moves_keeping(*step.moves, step.before), Metric::htm);
    const StringCounts counts(moves);
    while (counts.about(longest) > kMostSetups) --longest;
    walk_canonical_strings(moves, longest, [&](const Word& word, int) {
      if (!word.empty()) setups.push_back({word, puzzle.effect_of(word).inverse()});
      return true;
    });
    std::ranges::sort(setups, std::less<>(), &Setup::word);
  }
  return std::make_shared<const std::vector<Setup>>(std::move(setups));
}

std::string TableSource::lack(const Effect& /*state*/) const {
  return fmt::format(
      "the library has no strings for this case of stage '{}': run «search ‹method› {}» for this "
      "puzzle",
      stage_.name(), index_.method().name);
}

void StoredSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Puzzle& puzzle = question.cost.puzzle();
  const std::vector<MoveId>& turned_back = view_.back->turn_image;
  const int longest = question.cost.longest_within(question.most);
  for (const Setup& setup : std::span(*setups_).first(ends_solve_ ? 1 : setups_->size())) {
    const Word& first = setup.word;
    if (static_cast<int>(first.size()) - kCancelledBySetup > longest ||
        first.size() > question.longest_setup)
      break;
    const std::span<const Word> strings =
        first.empty() ? index_.stored_for(view_, question.undone)
                      : index_.stored_for(view_, setup.undone.then(question.undone));
    for (const Word& stored : strings) {
      const size_t size = first.size() + stored.size();
      if (static_cast<int>(size) - kCancelledByStep > longest) break;
      // One that merges with its setup is also another setup's.
      const bool merges = !first.empty() && !stored.empty() &&
                          puzzle.layer_of(first.back()) == puzzle.layer_of(turned_back[stored[0]]);
      if (merges || size > Word::kCapacity) continue;
      Word word = first;
      for (const MoveId move : stored) word.push_back(turned_back[move]);
      const int cost = question.cost.added(question.tail, word);
      if (cost <= question.most) offers.push_back({cost, word, &stored});
    }
  }
}

std::optional<std::string> StoredSource::process_of(const Offer& offer) const {
  return offer.stored->empty() ? std::nullopt : std::optional(index_.codec().id_of(*offer.stored));
}

void EasySource::offer(const Question& question, std::vector<Offer>& offers) const {
  for (const Setup& setup : *setups_) {
    for (const EasyTable::Entry& entry : table_.strings_for(setup.undone.then(question.undone))) {
      const Word word = tail_after(question.cost.puzzle(), setup.word, entry.word);
      const int cost = question.cost.added(question.tail, word);
      if (cost <= question.most) offers.push_back({cost, word});
    }
  }
}

void ChainSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const std::vector<Word> chain =
      index_.chain_for(step_, question.undone.inverse()).value_or(std::vector<Word>());
  Route route;
  for (const Word& word : chain)
    route.parts.push_back({"", word.moves(), index_.codec().id_of(word)});
  if (!chain.empty()) offers.push_back(question.price(std::move(route)));
}

void BorrowedSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Borrowing& borrowing = *stage_.borrowing;
  const Method& lent = borrowing.method();
  const Effect state = question.undone.inverse();
  const std::optional<Effect> projected = borrowing.project(state);
  if (!projected)
    reject("stage '{}' borrows from the {}, so its pieces must be gathered first", stage_.name(),
           lent.puzzle().name());
  MethodIndex& lender = index_.lender_of(stage_);
  const Step& step = lent.stages.front().whole;
  const Effect lent_state = as_held(lent.puzzle(), *projected);
  std::vector<Word> words = lender.strings_for(step, lent_state);
  const bool are_stored = !words.empty();
  if (!are_stored) words = search_for(step, lent_state, question.stop);
  const size_t before = offers.size();
  for (const Word& word : words) {
    const std::optional<Moves> own = borrowing.translate(word, state, stage_.whole.after);
    const auto process =
        word.empty() || !are_stored ? std::nullopt : std::optional(lender.codec().id_of(word));
    if (own) offers.push_back(question.price({{{stage_.name(), *own, process}}}));
  }
  if (!words.empty() && offers.size() == before)
    reject("the borrowed strings do not finish stage '{}': see its 'moves' and 'finish'",
           stage_.name());
}

void LineUpSource::offer(const Question& question, std::vector<Offer>& offers) const {
  for (const Setup& setup : *setups_)
    offers.push_back({question.cost.added(question.tail, setup.word), setup.word});
}

}  // namespace twistbook
