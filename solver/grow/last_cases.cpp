#include "solver/grow/last_cases.h"

#include <unordered_set>

#include "base/text.h"
#include "puzzle/group.h"
#include "search/guide/state_search.h"

namespace twistbook {
namespace {

/// Every case is listed to find those that are missing, and so many take about a second.
constexpr double kMostCasesListed = 250000;
/// With more, the join serves them all sooner.
constexpr double kMostCasesGuided = 5000;

}  // namespace

std::vector<Effect> LastCases::missing_states() const {
  const Filter& filter = job_.request.filter;
  const Puzzle& puzzle = processes_.puzzle();
  const Group group = Group(puzzle.layout().stickers(), filter.moves().effects())
                          .stabiliser(filter.goal().value_or(Goal(puzzle.layout())));
  const SymmetryGroup symmetries = filter.symmetries();
  std::vector<Effect> cases = {puzzle.identity()};
  std::unordered_set<uint64_t> seen = {cases.front().hash()};
  std::vector<Effect> states;
  for (size_t done = 0; done < cases.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    const Effect effect = cases[done];
    for (const Effect& generator : group.generators()) {
      if (const Effect next = effect.then(generator); seen.insert(next.hash()).second)
        cases.push_back(next);
    }
    if (done > 0 && symmetries.classify(effect).least == effect &&
        processes_.strings_performing(effect, filter.moves(), 1).empty())
      states.push_back(effect.inverse());
  }
  return states;
}

bool LastCases::are_quicker(int length, double cases, double missing) {
  const Guidance& guidance = job_.guidance;
  if (guidance.store == nullptr || cases > kMostCasesListed || missing > kMostCasesGuided ||
      length > job_.request.depth)
    return false;
  const auto join = make_enumerator(job_.request);
  const double joining = length <= join->deepest() ? join->probes(length) : HUGE_VAL;
  if (joining < kWorkWorthGuiding) return false;
  first_length_ = length;
  states_ = missing_states();
  std::vector<const Effect*> states;
  states.reserve(states_.size());
  for (const Effect& state : states_) states.push_back(&state);
  const Layout& layout = processes_.puzzle().layout();
  return states.empty() ||
         guidance.store->choose(job_.request.filter.moves(),
                                Goal(layout).with_home(layout.all_pieces()), guidance.memory,
                                states, length, joining, progress_, stop_);
}

std::optional<int> LastCases::search() {
  const MoveSet& moves = job_.request.filter.moves();
  const Layout& layout = processes_.puzzle().layout();
  const Goal solved = Goal(layout).with_home(layout.all_pieces());
  progress_.note(fmt::format("{}: guiding a search for each of the last {}", job_.title,
                             counted(states_.size(), "case")));
  int longest = first_length_ - 1;
  for (const Effect& state : states_) {
    StateSearch search(moves, solved, state, plan_memory(job_.request.memory, true).engine,
                       job_.guidance);
    const auto word = shortest_by(search, job_.request.depth, progress_, stop_, first_length_);
    if (!word) return std::nullopt;
    processes_.add_words({&*word, 1});
    longest = std::max(longest, moves.length_of(*word));
  }
  return longest;
}

}  // namespace twistbook
