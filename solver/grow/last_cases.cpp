#include "solver/grow/last_cases.h"

#include <unordered_set>

#include "base/text.h"

namespace twistbook {
namespace {

/// Every case is listed to find those that are missing, and so many take about a second.
constexpr double kMostCasesListed = 250000;
/// With more, the join serves them all sooner.
constexpr double kMostCasesGuided = 5000;

}  // namespace

LastCases::LastCases(ProcessTable& processes, const SearchJob& job, Progress& progress,
                     const Stop& stop)
    : processes_(processes),
      job_(job),
      progress_(progress),
      stop_(stop),
      kept_(job.request.filter.goal().value_or(Goal(processes.puzzle().layout()))),
      solved_(Goal(kept_.layout()).with_home(kept_.layout().all_pieces())) {}

void LastCases::list_missing(const Group& group) {
  const Filter& filter = job_.request.filter;
  const Puzzle& puzzle = processes_.puzzle();
  const SymmetryGroup symmetries = filter.symmetries();
  std::vector<Effect> cases = {puzzle.identity()};
  std::unordered_set<uint64_t> seen = {cases.front().hash()};
  missing_.clear();
  for (size_t done = 0; done < cases.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    const Effect effect = cases[done];
    for (const Effect& generator : group.generators()) {
      if (const Effect next = effect.then(generator); seen.insert(next.hash()).second)
        cases.push_back(next);
    }
    if (done > 0 && symmetries.classify(effect).least == effect &&
        processes_.strings_performing(effect, filter.moves(), 1).empty())
      missing_.emplace(effect, Missing{effect.inverse()});
  }
}

States LastCases::open_states() const {
  States states;
  for (const auto& [effect, one] : missing_) {
    if (!one.best) states.push_back(&one.state);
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
  const MoveSet& moves = job_.request.filter.moves();
  const Group& group = group_.emplace(solved_.layout().stickers(), moves.effects());
  list_missing(group.stabiliser(kept_));
  const auto is_solution = [this](const Effect& effect) { return missing_.contains(effect); };
  StateSearch& search =
      search_.emplace(moves, solved_, plan_memory(job_.request.memory, true).engine, guidance,
                      CaseFamily{group, kept_, is_solution});
  return search.plan(length, open_states(), progress_, stop_, joining) < joining ||
         search.is_guided();
}

std::optional<int> LastCases::search() {
  progress_.note(
      fmt::format("{}: searching for the last {}", job_.title, counted(missing_.size(), "case")));
  const StateSearch::Shortcuts shortcuts{
      [&](const Effect& state) { return missing_.at(state.inverse()).best.has_value(); }};
  int length = first_length_;
  for (; !open_states().empty(); ++length) {
    if (!search_ || length > job_.request.depth) return std::nullopt;
    std::mutex mutex;
    const auto keep = [&](const Word& word) {
      std::optional<Word>& best = missing_.at(processes_.puzzle().effect_of(word)).best;
      const std::lock_guard lock(mutex);
      const MoveSet& moves = job_.request.filter.moves();
      if (!best || (moves.length_of(*best) == length && word < *best)) best = word;
    };
    search_->plan(length, open_states(), progress_, stop_);
    const bool is_finished = search_->run(keep, progress_, stop_, &shortcuts);
    std::vector<Word> words;
    for (const auto& [effect, one] : missing_) {
      if (one.best) words.push_back(*one.best);
    }
    processes_.add_words(words);
    if (!is_finished) return std::nullopt;
  }
  return length - 1;
}

}  // namespace twistbook
