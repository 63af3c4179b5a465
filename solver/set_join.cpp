#include "solver/set_join.h"

#include <cmath>
#include <set>
#include <unordered_set>

#include "puzzle/canonical.h"

namespace twistbook {
namespace {

// Rough costs, in probes.
constexpr double kWorkToSetUpJoin = 5e4;
constexpr double kWorkForMatch = 40;
constexpr double kWorkWorthPlanning = 1e6;

}  // namespace

class SetJoin::ImageSink : public Sink {
 public:
  ImageSink(const SetJoin& join, const SymmetryGroup& group, const Visit& visit,
            std::function<void(double)> advance)
      : join_(join),
        group_(join.is_exact_ ? join.symmetries_ : group),
        visit_(visit),
        advance_(std::move(advance)) {}

  void take(std::span<const Find> finds) override {
    const Puzzle& puzzle = group_.puzzle();
    for (const Find& find : finds) {
      const Effect effect = puzzle.effect_of(find.word);
      if (join_.is_exact_ && !join_.sizes_[puzzle.layout().moved_by(effect).count()]) continue;
      const Effect inverse = effect.inverse();
      group_.for_each([&](const Symmetry& symmetry, bool inverted) {
        if (join_.index_.solved_by(symmetry.image(inverted ? inverse : effect)) != nullptr)
          visit_(canonical_image(puzzle, find.word, symmetry, inverted));
      });
    }
  }
  void finish(const UnitResult& /*result*/) override { ++finished_; }
  void advance(double units) override { advance_(units); }
  uint64_t finished() const { return finished_; }

 private:
  const SetJoin& join_;
  const SymmetryGroup& group_;
  const Visit& visit_;
  std::function<void(double)> advance_;
  std::atomic<uint64_t> finished_ = 0;
};

SetJoin::SetJoin(const MoveSet& moves, const Group& group, const CaseSet& set, const CaseIndex& index,
                 size_t memory)
    : moves_(moves),
      group_(group),
      set_(set),
      index_(index),
      memory_(memory),
      is_exact_(is_exact(set.after)),
      symmetries_(Filter::none(moves).symmetries()),
      counts_(moves),
      goal_patterns_(patterns_of(set.after)) {
  for (const CaseIndex::Alignment& alignment : index.alignments())
    sizes_.set(set.after.layout().moved_by(alignment.state).count());
}

/// Keeping more pieces lets fewer strings through, and the definition's named sets have much symmetry.
void SetJoin::list_round_trips() {
  const Layout& layout = moves_.puzzle().layout();
  const PieceSet kept = set_.before.home_pieces();
  std::set<Goal> goals = {set_.before};
  for (const auto& named : layout.sets()) {
    if (is_exact_ || contains(kept, named.second))
      goals.insert(Goal(layout).with_home(named.second | (kept & moves_.touched_centres())));
    if (is_exact_) goals.insert(set_.before.with_home(named.second));
  }
  for (const Goal& goal : goals) {
    const Filter filter = Filter::preserve(moves_, goal);
    round_trips_.push_back({filter, static_cast<double>(filter.symmetries().members().size())});
  }
}

bool SetJoin::covers(const Goal& kept, const Effect& state) const {
  return !is_exact_ || std::ranges::any_of(symmetries_.members(), [&](const Symmetry* symmetry) {
    return kept.met_by(symmetry->image(state));
  });
}

std::vector<SetJoin::Job> SetJoin::plan(int length, States states) {
  std::unordered_set<Key> classes;
  std::erase_if(states, [&](const Effect* state) {
    return is_exact_ && !classes.insert(symmetries_.classify(*state).key()).second;
  });
  const double heads = counts_.about((length + 1) / 2);
  const double tails = counts_.about(length / 2);
  // Short strings keep pieces far more often than random ones would. The power is fitted to the cube's
  // counts.
  const auto matching = [&](double patterns) {
    return kWorkForMatch * counts_.about(length) / std::pow(patterns, 0.75);
  };
  const double alone = kWorkToSetUpJoin + heads + tails + matching(goal_patterns_);
  if (round_trips_.empty() && alone * static_cast<double>(states.size()) > kWorkWorthPlanning)
    list_round_trips();
  std::vector<Job> jobs;
  while (!states.empty()) {
    Job best{nullptr, nullptr, 0};
    double least_for_state = alone;
    for (RoundTrip& trip : round_trips_) {
      const Goal& kept = trip.filter.goal().value_or(set_.before);
      const auto covered = static_cast<double>(
          std::ranges::count_if(states, [&](const Effect* state) { return covers(kept, *state); }));
      const double hashing = kWorkToSetUpJoin + (heads + (length % 2 == 0 ? 0 : tails)) / trip.symmetries;
      if (hashing >= least_for_state * covered) continue;
      if (trip.patterns == 0) trip.patterns = patterns_of(kept);
      const double work = hashing + matching(trip.patterns) / trip.symmetries;
      if (trip.patterns < 2 || work >= least_for_state * covered) continue;
      best = {&trip, nullptr, work};
      least_for_state = work / covered;
    }
    if (best.trip == nullptr) break;
    jobs.push_back(best);
    const Goal kept = best.trip->filter.goal().value_or(set_.before);
    std::erase_if(states, [&](const Effect* state) { return covers(kept, *state); });
  }
  for (const Effect* state : states) jobs.push_back({nullptr, state, alone});
  return jobs;
}

double SetJoin::work(int length, const States& states) {
  double total = 0;
  for (const Job& job : plan(length, states)) total += job.work;
  return total;
}

bool SetJoin::run(int length, const States& states, const Visit& visit, SearchObserver& observer,
                  const Stop& stop) {
  observer.begin_level(fmt::format("searching length {}", length), work(length, states), 0);
  for (const Job& job : plan(length, states)) {
    const auto enumerator = job.trip != nullptr
                                ? make_enumerator({job.trip->filter, length, Request::kAll, false, memory_})
                            : is_exact_ ? make_enumerator(moves_, job.state->inverse(), memory_)
                                        : make_enumerator(moves_, set_.after, *job.state, memory_);
    if (length > enumerator->deepest()) return false;
    const uint64_t units = enumerator->units(length);
    ImageSink sink(*this, enumerator->group(), visit,
                   [&](double done) { observer.advance(job.work * done / static_cast<double>(units)); });
    enumerator->run_whole(length, sink, stop);
    if (sink.finished() < units) return false;
  }
  return true;
}

}  // namespace twistbook
