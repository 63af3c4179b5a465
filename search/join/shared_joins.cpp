#include "search/join/shared_joins.h"

#include <cmath>
#include <set>

#include "base/budget.h"
#include "search/join/join_union.h"

namespace twistbook {
namespace {

// Rough costs, in probes.
constexpr double kWorkToSetUpJoin = 5e4;
constexpr double kWorkForMatch = 120;
/// Choosing among joins takes about as long as so many probes.
constexpr double kWorkWorthPlanning = 1e6;
constexpr size_t kLeastJoinMemory = size_t{16} << 20;

}  // namespace

SharedJoins::SharedJoins(const MoveSet& moves, const Goal& goal, double patterns, size_t memory,
                         std::optional<CaseFamily> family)
    : moves_(moves),
      goal_(goal),
      goal_patterns_(patterns),
      memory_(memory),
      family_(std::move(family)),
      is_exact_(is_exact(goal)),
      symmetries_(Filter::none(moves).symmetries()),
      counts_(moves) {}

/// Keeping more pieces lets fewer strings through, and the definition's named sets have much
/// symmetry.
void SharedJoins::list_round_trips(const Goal& before) {
  const Layout& layout = moves_.puzzle().layout();
  const PieceSet kept = before.home_pieces();
  std::set<Goal> goals = {before};
  for (const auto& named : layout.sets()) {
    if (is_exact_ || contains(kept, named.second))
      goals.insert(Goal(layout).with_home(named.second | (kept & moves_.touched_centres())));
    if (is_exact_) goals.insert(before.with_home(named.second));
  }
  // So may two more pieces that a symmetry swaps. Of sets that are alike, one will do.
  std::unordered_set<PieceSet> seen;
  for (const size_t piece : layout.members(is_exact_ ? moves_.touched() & ~kept : PieceSet())) {
    for (const Symmetry* symmetry : symmetries_.members()) {
      PieceSet more = kept;
      for (PieceSet one = PieceSet().set(piece); !contains(more, one);
           one = layout.carry(one, symmetry->forward))
        more |= one;
      if (more.count() != kept.count() + 2 || seen.contains(more)) continue;
      for (const Symmetry* other : symmetries_.members())
        seen.insert(layout.carry(more, other->forward));
      goals.insert(before.with_home(more));
    }
  }
  for (const Goal& goal : goals) {
    const SymmetryGroup own = Filter::preserve(moves_, goal).symmetries();
    round_trips_.push_back({goal, static_cast<double>(own.members().size())});
  }
}

bool SharedJoins::covers(const Goal& kept, const Effect& state) const {
  return !is_exact_ || std::ranges::any_of(symmetries_.members(), [&](const Symmetry* symmetry) {
    return kept.met_by(symmetry->image(state));
  });
}

double SharedJoins::own_symmetries(const Effect& state) const {
  const LeastTies ties = symmetries_.classify(state).ties;
  return std::max(ties.forward, ties.backward);
}

void SharedJoins::plan(int length, States states, const Stop& stop) {
  jobs_.clear();
  const double heads = counts_.about((length + 1) / 2);
  const double tails = counts_.about(length / 2);
  // Short strings keep pieces far more often than random ones would. The power is fitted to the
  // cube's counts.
  const auto matching = [&](double patterns) {
    return kWorkForMatch * counts_.about(length) / std::pow(patterns, 0.75);
  };
  const auto alone = [&](const Effect* state) {
    const double symmetries = is_exact_ ? own_symmetries(*state) : 1;
    return kWorkToSetUpJoin + (heads + tails + matching(goal_patterns_)) / symmetries;
  };
  if (family_ && round_trips_.empty() && (heads > kWorkWorthPlanning / 2 || states.size() > 2))
    list_round_trips(family_->kept);

  const double work_to_count =
      std::pow(static_cast<double>(moves_.puzzle().layout().stickers()), 3);
  while (family_ && !states.empty()) {
    Job best{nullptr, nullptr, 0};
    double least_share = 1;
    for (RoundTrip& trip : round_trips_) {
      heed_budget("planning the search");
      double saved = 0;
      for (const Effect* state : states) saved += covers(trip.kept, *state) ? alone(state) : 0;
      const double hashing =
          kWorkToSetUpJoin + (heads + (length % 2 == 0 ? 0 : tails)) / trip.symmetries;
      if (hashing >= least_share * saved) continue;
      // Counting its patterns is work too, which grows fast with the size of the puzzle.
      if (trip.patterns == 0 && (saved < work_to_count || stop.requested())) continue;
      if (trip.patterns == 0) trip.patterns = family_->group.cases_of(trip.kept);
      const double work = hashing + matching(trip.patterns) / trip.symmetries;
      if (trip.patterns < 2 || work >= least_share * saved) continue;
      best = {&trip, nullptr, work};
      least_share = work / saved;
    }
    if (best.trip == nullptr) break;
    jobs_.push_back(best);
    std::erase_if(states, [&](const Effect* state) { return covers(best.trip->kept, *state); });
  }
  for (const Effect* state : states) {
    heed_budget("planning the search");
    jobs_.push_back({nullptr, state, alone(state)});
  }
}

double SharedJoins::work() const {
  double total = 0;
  for (const Job& job : jobs_) total += job.work;
  return total;
}

std::unique_ptr<Enumerator> SharedJoins::make_join(const Job& job) const {
  // Pruning tables, and the strings found so far, may have taken some of it.
  const size_t memory = std::min(memory_, std::max(kLeastJoinMemory, memory_left()));
  if (job.trip != nullptr)
    return std::make_unique<JoinUnion>(
        Request{Filter::preserve(moves_, job.trip->kept), kMaxDepth, Request::kAll, false, memory});
  return is_exact_ ? std::make_unique<JoinUnion>(moves_, job.state->inverse(), memory)
                   : std::make_unique<JoinUnion>(moves_, goal_, *job.state, memory);
}

bool SharedJoins::for_each(const std::function<bool(Enumerator&, double)>& run) {
  return std::ranges::all_of(jobs_, [&](const Job& job) {
    const std::pair key(job.trip, job.state != nullptr ? *job.state : moves_.puzzle().identity());
    auto kept = kept_joins_.extract(key);
    std::unique_ptr<Enumerator> join = kept ? std::move(kept.mapped()) : make_join(job);
    const bool goes_on = run(*join, job.work);
    if (job.work < kWorkWorthPlanning && (job.trip != nullptr || jobs_.size() == 1))
      kept_joins_[key] = std::move(join);
    return goes_on;
  });
}

}  // namespace twistbook
