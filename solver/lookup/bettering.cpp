#include "solver/lookup/bettering.h"

#include "macrodb/proof.h"

namespace twistbook {
namespace {

/// Enough for many threads. It is the same for any number, so that the strings are too.
constexpr size_t kTasksAtOnce = 18;

}  // namespace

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
