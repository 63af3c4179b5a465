#include "solver/lookup/bettering.h"

#include "solver/lookup/stored_answers.h"

namespace twistbook {
namespace {

/// Enough for many threads. It is the same for any number, so that the strings are too.
constexpr size_t kTasksAtOnce = 18;
/// A smaller puzzle is searched whole in moments.
constexpr double kLeastEffectsForTwoPhases = 1e10;

}  // namespace

Phases::Phases(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  Moves turns = moves.moves();
  std::erase_if(turns, [&](MoveId move) {
    return (puzzle.layout().moved_by(puzzle.moves()[move].effect) & moves.touched_centres()).any();
  });
  if (turns.empty()) return;
  const MoveSet outer(puzzle, turns, moves.metric());
  const Group group(puzzle.layout().stickers(), outer.effects());
  if (group.order() <= kLeastEffectsForTwoPhases) return;
  if (const auto phases = TwoPhase::split_of(outer)) split_ = {outer, group, *phases};
}

const TwoPhase* Phases::search_for(const Effect& effect, GuideStore& guides) {
  if (!split_ || !split_->group.contains(effect)) return nullptr;
  return search_ ? &*search_ : &search_.emplace(split_->moves, split_->phases, guides);
}

Bettering::Bettering(ProcessTable& processes, const TwoPhase& search, const Effect& effect,
                     std::optional<int> known)
    : processes_(processes),
      search_(search),
      effect_(effect),
      key_{to_key(effect.hash(hash_text("two phases"))), to_key(effect.hash(hash_text("tasks")))} {
  if (!known) return;
  attempt_.to_beat = std::min(attempt_.to_beat, *known);
  processes.library().database().transaction([&] {
    attempt_.tasks_done =
        Ledger(processes.library(), search.moves().puzzle()).bound(search.moves(), key_);
  });
}

void Bettering::go_on(double work, int lower_bound, const Stop& stop,
                      const std::function<void(const Word&)>& on_better) {
  search_.improve(effect_, attempt_, {work, lower_bound, kTasksAtOnce}, stop, on_better);
}

void Bettering::save() {
  const auto best = [&] {
    return attempt_.best ? std::vector{*attempt_.best} : std::vector<Word>();
  };
  save_answers(processes_, search_.moves(), best, {{key_, attempt_.tasks_done}});
}

}  // namespace twistbook
