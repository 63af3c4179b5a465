#include "solver/set_join.h"

#include <cmath>
#include <set>

#include "puzzle/canonical.h"

namespace twistbook {
namespace {

// Rough costs, in probes.
constexpr double kWorkToSetUpJoin = 5e4;
constexpr double kWorkForImageOfMatch = 10;
constexpr double kWorkWorthPlanning = 1e6;

class ImageSink : public Sink {
 public:
  ImageSink(const SymmetryGroup& group, const CaseIndex& index, const SetJoin::Visit& visit,
            std::function<void(double)> advance)
      : group_(group), index_(index), visit_(visit), advance_(std::move(advance)) {}

  void take(std::span<const Find> finds) override {
    for (const Find& find : finds) {
      const Effect effect = group_.puzzle().effect_of(find.word);
      const Effect inverse = effect.inverse();
      group_.for_each([&](const Symmetry& symmetry, bool inverted) {
        if (index_.solved_by(symmetry.image(inverted ? inverse : effect)) != nullptr)
          visit_(canonical_image(group_.puzzle(), find.word, symmetry, inverted));
      });
    }
  }
  void finish(const UnitResult& /*result*/) override { ++finished_; }
  void advance(double units) override { advance_(units); }
  uint64_t finished() const { return finished_; }

 private:
  const SymmetryGroup& group_;
  const CaseIndex& index_;
  const SetJoin::Visit& visit_;
  std::function<void(double)> advance_;
  std::atomic<uint64_t> finished_ = 0;
};

}  // namespace

SetJoin::SetJoin(const MoveSet& moves, const Group& group, const CaseSet& set, const CaseIndex& index, size_t memory)
    : moves_(moves), group_(group), set_(set), index_(index), memory_(memory), counts_(moves), goal_patterns_(patterns_of(set.after)) {}

/// Keeping fewer pieces lets more strings through, but the definition's named sets may have more symmetry.
void SetJoin::list_round_trips() {
  const Layout& layout = moves_.puzzle().layout();
  const PieceSet kept = set_.before.home_pieces();
  std::set<Goal> goals = {set_.before};
  for (const auto& named : layout.sets()) {
    for (const Symmetry& symmetry : moves_.puzzle().symmetries()) {
      const PieceSet image = layout.carry(named.second, symmetry.forward);
      if (!contains(kept, image) || 2 * (image & moves_.touched()).count() < (kept & moves_.touched()).count() - 2) continue;
      goals.insert(Goal(layout).with_home(image | (kept & moves_.touched_centres())));
      break;
    }
  }
  std::vector<RoundTrip>& trips = round_trips_.emplace();
  for (const Goal& goal : goals) {
    const Filter filter = Filter::preserve(moves_, goal);
    if (const double patterns = patterns_of(goal); patterns > 1)
      trips.push_back({filter, patterns, static_cast<double>(filter.symmetries().members().size())});
  }
}

std::pair<double, const SetJoin::RoundTrip*> SetJoin::choose(int length, size_t states) {
  const double heads = counts_.about((length + 1) / 2);
  const double tails = counts_.about(length / 2);
  const auto matching = [&](double patterns) { return kWorkForImageOfMatch * counts_.about(length) / patterns; };
  std::pair<double, const RoundTrip*> best = {
      static_cast<double>(states) * (kWorkToSetUpJoin + heads + tails + matching(goal_patterns_)), nullptr};
  if (!round_trips_ && best.first > kWorkWorthPlanning) list_round_trips();
  for (size_t i = 0; round_trips_ && i < round_trips_->size(); ++i) {
    const RoundTrip& trip = (*round_trips_)[i];
    const double work = kWorkToSetUpJoin + (heads + (length % 2 == 0 ? 0 : tails)) / trip.symmetries + matching(trip.patterns);
    if (work < best.first) best = {work, &trip};
  }
  return best;
}

bool SetJoin::run_one(Enumerator& enumerator, int length, double work, const Visit& visit, SearchObserver& observer,
                      const Stop& stop) const {
  if (length > enumerator.deepest()) return false;
  const uint64_t units = enumerator.units(length);
  ImageSink sink(enumerator.group(), index_, visit, [&](double done) { observer.advance(work * done / static_cast<double>(units)); });
  enumerator.run_whole(length, sink, stop);
  return sink.finished() == units;
}

bool SetJoin::run(int length, const std::vector<const Effect*>& states, const Visit& visit, SearchObserver& observer,
                  const Stop& stop) {
  const auto [work, trip] = choose(length, states.size());
  observer.begin_level(fmt::format("searching length {}", length), work, 0);
  if (trip != nullptr)
    return run_one(*make_enumerator({trip->filter, length, Request::kAll, false, memory_}), length, work, visit, observer, stop);
  for (const Effect* state : states) {
    const auto enumerator = is_exact(set_.after) ? make_enumerator(moves_, state->inverse(), memory_)
                                                 : make_enumerator(moves_, set_.after, *state, memory_);
    if (!run_one(*enumerator, length, work / static_cast<double>(states.size()), visit, observer, stop)) return false;
  }
  return true;
}

}  // namespace twistbook
