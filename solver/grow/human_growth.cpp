#include "solver/grow/human_growth.h"

#include "base/hash.h"
#include "macrodb/ledger.h"

namespace twistbook {

std::optional<int> stored_practice(Library& library, const Method& method, const Person& person) {
  for (const GrowthRecord& record : Ledger(library, method.puzzle()).growths()) {
    if (record.stage == to_key(person.hash())) return std::min(record.depth, Person::kMostPractice);
  }
  return std::nullopt;
}

void store_own_strings(ProcessTable& processes, const Solver& solver, const Person& person) {
  const Method& method = solver.method();
  processes.add_words(solver.own_strings());
  processes.library().write([&] {
    Ledger(processes.library(), method.puzzle())
        .record_growth(
            {to_key(person.hash()), method.name + ": human style", person.practice, true});
  });
}

}  // namespace twistbook
