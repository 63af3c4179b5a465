#include "solver/sets/set_join.h"

#include <cmath>
#include <set>

#include "base/budget.h"
#include "puzzle/canonical.h"
#include "search/guide/guided_search.h"

namespace twistbook {
namespace {

// Rough costs, in probes.
constexpr double kWorkToSetUpJoin = 5e4;
constexpr double kWorkForMatch = 120;
/// Choosing among joins takes about as long as so many probes.
constexpr double kWorkWorthPlanning = 1e6;
constexpr size_t kLeastJoinMemory = size_t{16} << 20;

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
      if (join_.is_exact_ && (effect.stickers_changed() > join_.most_changed_ ||
                              !join_.wanted_.contains(group_.classify(effect).key())))
        continue;
      const Effect inverse = effect.inverse();
      group_.for_each([&](const Symmetry& symmetry, bool inverted) {
        if (join_.index_.solved_by(symmetry.image(inverted ? inverse : effect)) != nullptr)
          visit_(canonical_image(puzzle, find.word, symmetry, inverted));
      });
    }
  }
  void advance(double units) override { advance_(units); }
  void finish(const UnitResult& /*result*/) override {
    if (on_finish) on_finish();
  }

  std::function<void()> on_finish;

 private:
  const SetJoin& join_;
  const SymmetryGroup& group_;
  const Visit& visit_;
  std::function<void(double)> advance_;
};

SetJoin::SetJoin(const MoveSet& moves, const Group& group, const CaseSet& set,
                 const CaseIndex& index, size_t memory, const Guidance& guidance,
                 std::optional<Shortcuts> shortcuts)
    : moves_(moves),
      group_(group),
      set_(set),
      index_(index),
      memory_(memory),
      guidance_(guidance),
      shortcuts_(std::move(shortcuts)),
      is_exact_(is_exact(set.after)),
      symmetries_(Filter::none(moves).symmetries()),
      counts_(moves),
      goal_patterns_(patterns_of(set.after)) {}

/// Keeping more pieces lets fewer strings through, and the definition's named sets have much
/// symmetry.
void SetJoin::list_round_trips() {
  const Layout& layout = moves_.puzzle().layout();
  const PieceSet kept = set_.before.home_pieces();
  std::set<Goal> goals = {set_.before};
  for (const auto& named : layout.sets()) {
    if (is_exact_ || contains(kept, named.second))
      goals.insert(Goal(layout).with_home(named.second | (kept & moves_.touched_centres())));
    if (is_exact_) goals.insert(set_.before.with_home(named.second));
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
      goals.insert(set_.before.with_home(more));
    }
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

double SetJoin::own_symmetries(const Effect& state) const {
  const LeastTies ties = symmetries_.classify(state).ties;
  return std::max(ties.forward, ties.backward);
}

double SetJoin::plan(int length, States states, Progress& progress, const Stop& stop) {
  length_ = length;
  jobs_.clear();
  wanted_.clear();
  std::set<Effect> classes;
  std::erase_if(states, [&](const Effect* state) {
    if (!is_exact_) return false;
    const auto [known, is_new] = class_of_.try_emplace(state);
    if (is_new) known->second = symmetries_.classify(*state);
    if (is_new) heed_budget("planning the search");
    wanted_.insert(known->second.key());
    return !classes.insert(known->second.least).second;
  });
  most_changed_ = 0;
  for (const Effect* state : states)
    most_changed_ = std::max(most_changed_, state->stickers_changed());
  states_ = std::move(states);
  plan_joins(states_, stop);
  guided_ = guidance_.store == nullptr || states_.empty()
                ? std::nullopt
                : guidance_.store->choose(moves_, set_.after, guidance_.memory, states_, length,
                                          work(), progress, stop);
  return guided_ ? guided_->making + guided_->searching : work();
}

void SetJoin::plan_joins(States states, const Stop& stop) {
  const int length = length_;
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
  if (round_trips_.empty() && (heads > kWorkWorthPlanning / 2 || states.size() > 2))
    list_round_trips();

  const double work_to_count =
      std::pow(static_cast<double>(moves_.puzzle().layout().stickers()), 3);
  while (!states.empty()) {
    Job best{nullptr, nullptr, 0};
    double least_share = 1;
    for (RoundTrip& trip : round_trips_) {
      const Goal& kept = trip.filter.goal().value_or(set_.before);
      heed_budget("planning the search");
      double saved = 0;
      for (const Effect* state : states) saved += covers(kept, *state) ? alone(state) : 0;
      const double hashing =
          kWorkToSetUpJoin + (heads + (length % 2 == 0 ? 0 : tails)) / trip.symmetries;
      if (hashing >= least_share * saved) continue;
      // Counting its patterns is work too, which grows fast with the size of the puzzle.
      if (trip.patterns == 0 && (saved < work_to_count || stop.requested())) continue;
      if (trip.patterns == 0) trip.patterns = patterns_of(kept);
      const double work = hashing + matching(trip.patterns) / trip.symmetries;
      if (trip.patterns < 2 || work >= least_share * saved) continue;
      best = {&trip, nullptr, work};
      least_share = work / saved;
    }
    if (best.trip == nullptr) break;
    jobs_.push_back(best);
    const Goal kept = best.trip->filter.goal().value_or(set_.before);
    std::erase_if(states, [&](const Effect* state) { return covers(kept, *state); });
  }
  for (const Effect* state : states) {
    heed_budget("planning the search");
    jobs_.push_back({nullptr, state, alone(state)});
  }
}

double SetJoin::work() const {
  double total = 0;
  for (const Job& job : jobs_) total += job.work;
  return total;
}

bool SetJoin::run_guided(const GuideStore::Choice& choice, const Visit& visit, Progress& progress,
                         const Stop& stop) {
  const auto guide = guidance_.store->guide(moves_, set_.after, choice.bytes, progress, stop);
  if (!guide) return false;
  progress.begin_level(fmt::format("searching length {}", length_), choice.searching, 0);
  const Shortcuts* shortcuts = shortcuts_ && choice.is_long() ? &*shortcuts_ : nullptr;
  return std::ranges::all_of(states_, [&](const Effect* state) {
    const size_t which = index_.solved_by(state->inverse())->which;
    const auto is_answered = [&] { return shortcuts->is_answered(which); };
    GuidedSearch search(guide, *state,
                        shortcuts != nullptr ? std::function<bool()>(is_answered) : nullptr);
    const double work_for_unit =
        choice.searching / static_cast<double>(states_.size() * search.units(length_));
    ImageSink sink(*this, search.group(), visit,
                   [&](double units) { progress.advance(work_for_unit * units); });
    if (shortcuts == nullptr) return search.run_whole(length_, sink, stop);
    const uint64_t name =
        set_.after.hash(mix(guide->name() + static_cast<uint64_t>(length_)) + kUnitScheme);
    int& done = shortcuts->units_done({to_key(state->hash(name)), to_key(state->hash(~name))});
    progress.advance(work_for_unit * done);
    sink.on_finish = [&] { done += is_answered() ? 0 : 1; };
    return search.run_whole(length_, sink, stop, static_cast<uint64_t>(done)) || is_answered();
  });
}

bool SetJoin::run(const Visit& visit, Progress& progress, const Stop& stop) {
  if (guided_) return run_guided(*guided_, visit, progress, stop);
  progress.begin_level(fmt::format("searching length {}", length_), work(), 0);
  // Distance tables, and the strings found so far, may have taken some of it.
  const size_t memory = std::min(memory_, std::max(kLeastJoinMemory, memory_left()));
  for (const Job& job : jobs_) {
    if (stop.requested()) return false;
    std::unique_ptr<Enumerator> enumerator;
    if (job.trip == nullptr) {
      enumerator = is_exact_ ? make_enumerator(moves_, job.state->inverse(), memory)
                             : make_enumerator(moves_, set_.after, *job.state, memory);
    } else {
      enumerator =
          job.trip->enumerator
              ? std::move(job.trip->enumerator)
              : make_enumerator({job.trip->filter, kMaxDepth, Request::kAll, false, memory});
    }
    if (length_ > enumerator->deepest()) return false;
    const uint64_t units = enumerator->units(length_);
    ImageSink sink(*this, enumerator->group(), visit, [&](double done) {
      progress.advance(job.work * done / static_cast<double>(units));
    });
    if (!enumerator->run_whole(length_, sink, stop)) return false;
    if (job.trip != nullptr && job.work < kWorkWorthPlanning)
      job.trip->enumerator = std::move(enumerator);
  }
  return true;
}

}  // namespace twistbook
