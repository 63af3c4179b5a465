#include "solver/lookup/bettering.h"

namespace twistbook {
namespace {

/// Enough for many threads. It is the same for any number, so that the strings are too.
constexpr size_t kTasksAtOnce = 18;

}  // namespace

Bettering::Bettering(ProcessTable& processes, const TwoPhase& search, const Effect& effect,
                     std::optional<int> known, std::function<void(const Word&)> on_better)
    : processes_(processes),
      search_(search),
      effect_(effect),
      key_{to_key(effect.hash(hash_text("two phases"))), to_key(effect.hash(hash_text("tasks")))},
      on_better_(std::move(on_better)) {
  if (!known) return;
  attempt_.to_beat = std::min(attempt_.to_beat, *known);
  processes.library().database().transaction([&] {
    attempt_.tasks_done =
        Ledger(processes.library(), search.moves().puzzle()).bound(search.moves(), key_);
  });
}

void Bettering::go_on(double work, int lower_bound, const Stop& stop) {
  search_.improve(effect_, attempt_, {work, lower_bound, kTasksAtOnce}, stop, on_better_);
}

void Bettering::save() {
  Library& library = processes_.library();
  const MoveSet& moves = search_.moves();
  std::string refusal;
  const auto writing = library.try_writing("lookup", refusal, 1);
  if (!writing) return library.notify("this search is not saved: " + refusal);
  library.write([&] {
    if (attempt_.best) processes_.add_words({&*attempt_.best, 1});
    Ledger(library, moves.puzzle())
        .raise_bound({moves.text(), metric_name(moves.metric()), key_.key, key_.witness,
                      attempt_.tasks_done});
  });
}

}  // namespace twistbook
