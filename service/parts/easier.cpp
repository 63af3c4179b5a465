#include "service/parts/easier.h"

#include "puzzle/moves.h"
#include "service/parts/answers.h"
#include "service/parts/cases.h"

namespace twistbook::service {
namespace {

/// A fitted model takes a string that costs so much less to be chosen twenty times as often.
constexpr int kClearlyEasier = 30;

/// Gives the answer the free turns with which it does the job of `own`, and returns whether any do.
bool line_up(const Puzzle& puzzle, const CaseSet& set, const Effect& own, Answer& answer) {
  for (const Moves& first : set.free.choices()) {
    for (const Moves& last : set.free.choices()) {
      answer.first = first;
      answer.last = last;
      if (set.after.met_by(own.inverse().then(puzzle.effect_of(answer.whole())))) return true;
    }
  }
  return false;
}

/// People leave out a closing rotation, and write a commutator with its cancelling moves in.
int cost_as_done(const Hands& hands, const Moves& moves) {
  Moves cancelled;
  append_cancelling(hands.puzzle(), cancelled, moves);
  return std::min(hands.cost_of(moves), hands.cost_of(cancelled));
}

}  // namespace

std::vector<ImportResult::Ease> compare_ease(Call& call, ProcessTable& processes,
                                             const ImportRequest& request,
                                             const ReplayedSheet& replayed) {
  const Puzzle& puzzle = call.common().notation ? call.puzzle() : processes.puzzle();
  const Models models(puzzle, request.hands);
  AnswerWriter writer(puzzle);
  std::map<size_t, ImportResult::Ease> by_example;
  for (const Topic& topic : topics_of(puzzle, examples_of(replayed))) {
    const Speller& speller =
        models.speller(request.buffer ? Models::Solving::blindfold : solving_of(models, topic));
    const SetSettings settings{.ranking = {&speller, true, 1},
                               .sources = SetSettings::Sources::stored_or_easy,
                               .memory = call.memory()};
    const std::vector<CaseAnswers> found = answer_cases(
        processes, MoveSet::usual(puzzle, call.metric()), topic.set, settings, call, call.stop());
    for (size_t which = 0; which < found.size(); ++which) {
      for (const Taught& taught : topic.taught[which]) {
        const Algorithm& own = replayed.good[taught.example];
        ImportResult::Ease& ease = by_example[taught.example];
        ease = {place_of(*replayed.good_cells[taught.example]),
                own.name,
                own.spelling,
                cost_as_done(speller.hands(), taught.moves),
                {}};
        if (found[which].answers.empty()) continue;
        Answer best = found[which].answers.front();
        if (best.cost > ease.cost - kClearlyEasier) continue;
        if (line_up(puzzle, topic.set, without_net_rotation(puzzle, puzzle.effect_of(own.moves)),
                    best) ||
            line_up(puzzle, topic.set, puzzle.effect_of(taught.moves), best))
          ease.easier = writer.describe({&best, 1}).front();
      }
    }
  }
  std::vector<ImportResult::Ease> all;
  all.reserve(by_example.size());
  for (auto& entry : by_example) all.push_back(std::move(entry.second));
  return all;
}

}  // namespace twistbook::service
