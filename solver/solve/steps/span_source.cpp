#include "solver/solve/steps/span_source.h"

#include "notation/move_text.h"
#include "search/listing/pattern_classes.h"

namespace twistbook {
namespace {

/// Those of one layer. Each pair of them is tried, so more would take most of a solve's time.
constexpr size_t kMostFreeTurns = 4;
/// Turns before and after are tried only where a search has stored enough for them to hit.
constexpr uint64_t kProcessesWorthTurning = 20000;
/// A string is still tried if it would be cheap enough after so many of its moves cancel.
constexpr int kCancelledBySpan = 2;

}  // namespace

SpanSource::SpanSource(MethodIndex& index, const Stage& stage, const Step& step)
    : TableSource(index, stage), step_(step) {
  const Puzzle& puzzle = step.moves->puzzle();
  free_turns_.push_back({Word(), puzzle.identity()});
  const Moves keeping = moves_keeping(*step.moves, step.before);
  if (keeping.size() > kMostFreeTurns) return;
  for (const MoveId move : keeping)
    free_turns_.push_back({Word::of({&move, 1}), puzzle.moves()[puzzle.inverse(move)].effect});
}

void SpanSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const size_t before = offers.size();
  const Setup& none = free_turns_.front();
  offer_between(none, none, question, offers);
  if (offers.size() > before || free_turns_.size() == 1) return;
  // Up to the length that was searched, a string with its turns is itself stored.
  const size_t pieces = step_.before.layout().moved_by(question.undone).count();
  const int searched = index_.probe().longest_with(pieces, kProcessesWorthTurning);
  if (searched < 0 || question.cost.longest_within(question.most) < searched) return;
  for (const Setup& first : free_turns_) {
    for (const Setup& last : free_turns_) {
      if (&first != &none || &last != &none) offer_between(first, last, question, offers);
    }
  }
}

void SpanSource::offer_between(const Setup& first, const Setup& last, const Question& question,
                               std::vector<Offer>& offers) const {
  const Puzzle& puzzle = question.cost.puzzle();
  const auto turns = static_cast<int>(first.word.size() + last.word.size());
  const Effect wanted =
      turns == 0 ? question.undone : first.undone.then(question.undone).then(last.undone);
  const size_t pieces = puzzle.layout().moved_by(wanted).count();
  if (pieces == 0) return;
  EffectProbe& probe = index_.probe();
  const int shortest = turns == 0 ? 0 : probe.longest_with(pieces, kProcessesWorthTurning) - 2;
  std::vector<Word> words;
  probe.find(wanted, pieces, shortest,
             question.cost.longest_within(question.most) + kCancelledBySpan - turns, *step_.moves,
             words);
  for (const Word& word : words) {
    Moves moves = first.word.moves();
    append_cancelling(puzzle, moves, word);
    append_cancelling(puzzle, moves, last.word);
    if (question.cost.added(question.tail, moves) <= question.most)
      offers.push_back(question.price({{{step_.name, moves, index_.codec().id_of(word)}}}));
  }
}

}  // namespace twistbook
