#include "search/guide/state_search.h"

#include <fmt/format.h>

#include "search/guide/guided_search.h"

namespace twistbook {
namespace {

/// Passes on each string of each class.
class MemberSink : public Sink {
 public:
  MemberSink(const SymmetryGroup& group, const StateSearch::Visit& visit, Progress& progress,
             double work_for_unit)
      : group_(group), visit_(visit), progress_(progress), work_for_unit_(work_for_unit) {}

  void take(std::span<const Find> finds) override {
    for (const Find& find : finds) {
      std::vector<Word> members;
      group_.for_each([&](const Symmetry& symmetry, bool inverted) {
        const Word image = canonical_image(group_.puzzle(), find.word, symmetry, inverted);
        if (std::ranges::count(members, image) == 0) members.push_back(image);
      });
      std::ranges::for_each(members, visit_);
    }
  }
  void advance(double units) override { progress_.advance(units * work_for_unit_); }

 private:
  const SymmetryGroup& group_;
  const StateSearch::Visit& visit_;
  Progress& progress_;
  double work_for_unit_;
};

}  // namespace

StateSearch::StateSearch(const MoveSet& moves, const Goal& goal, const Effect& state, size_t memory,
                         const Guidance& guidance)
    : moves_(moves),
      goal_(goal),
      state_(state),
      guidance_(guidance),
      join_(is_exact(goal) ? make_enumerator(moves, state.inverse(), memory)
                           : make_enumerator(moves, goal, state, memory)) {}

bool StateSearch::run(int length, Wanted wanted, const Visit& visit, Progress& progress,
                      const Stop& stop) {
  if (length > kMaxDepth) return false;
  const bool can_join = length <= join_->deepest();
  const double joining = can_join ? join_->probes(length) : HUGE_VAL;
  const Effect* const state = &state_;
  GuideStore::Choice choice{};
  if (guidance_.store != nullptr)
    choice =
        guidance_.store
            ->choose(moves_, goal_, guidance_.memory, {&state, 1}, length, joining, progress, stop)
            .value_or(choice);
  std::atomic<bool> has_any = false;
  const Visit note_and_visit = [&](const Word& word) {
    // The join matches colours, which need not be all that the goal asks.
    if (!goal_.is_colouring() && !goal_.met_by(state_.then(moves_.puzzle().effect_of(word))))
      return;
    has_any = true;
    visit(word);
  };
  const auto run_by = [&](Enumerator& enumerator, double work) {
    progress.begin_level(fmt::format("searching length {}", length), work, 0);
    MemberSink sink(enumerator.group(), note_and_visit, progress,
                    work / static_cast<double>(enumerator.units(length)));
    return enumerator.run_whole(length, sink, stop);
  };
  if (choice.bytes == 0) return can_join && run_by(*join_, joining);
  auto guide = guidance_.store->guide(moves_, goal_, choice.bytes, progress, stop);
  if (!guide) return false;
  if (wanted == Wanted::all || !choice.is_long()) {
    GuidedSearch search(std::move(guide), state_);
    return run_by(search, choice.searching);
  }
  GuidedSearch search(std::move(guide), state_, [&] { return has_any.load(); });
  return run_by(search, choice.searching) || has_any;
}

std::optional<Word> shortest_by(StateSearch& search, int most, Progress& progress, const Stop& stop,
                                int least) {
  std::mutex mutex;
  std::optional<Word> first;
  const StateSearch::Visit keep = [&](const Word& word) {
    const std::lock_guard lock(mutex);
    first = std::min(word, first.value_or(word));
  };
  for (int length = least; length <= most && !first; ++length) {
    if (!search.run(length, StateSearch::Wanted::first, keep, progress, stop)) return std::nullopt;
  }
  return first;
}

}  // namespace twistbook
