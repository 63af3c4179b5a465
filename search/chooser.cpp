#include "search/chooser.h"

#include <set>

#include "base/budget.h"
#include "puzzle/respelling.h"
#include "search/breadth_first/census.h"
#include "search/breadth_first/unfiltered.h"
#include "search/guide/guided_search.h"
#include "search/join/join_union.h"

namespace twistbook {

std::unique_ptr<Enumerator> make_enumerator(const Request& request) {
  if (!request.filter.passes_everything()) return std::make_unique<JoinUnion>(request);
  if (auto census = request.count_only ? Census::make(request.filter) : nullptr) return census;
  return std::make_unique<Unfiltered>(request);
}

/// An engine finds one string of each class. This passes on those images of it that solve a state.
class StateSearch::ImageSink : public Sink {
 public:
  ImageSink(const StateSearch& search, const SymmetryGroup& group, double work_for_unit,
            const Visit& visit, Progress& progress)
      : search_(search),
        group_(search.shares_images() ? search.joins_.symmetries() : group),
        work_for_unit_(work_for_unit),
        visit_(visit),
        progress_(progress) {}

  void take(std::span<const Find> finds) override {
    const Puzzle& puzzle = group_.puzzle();
    std::vector<Word> images;
    for (const Find& find : finds) {
      const Effect effect = puzzle.effect_of(find.word);
      if (search_.shares_images() && (effect.stickers_changed() > search_.most_changed_ ||
                                      !search_.wanted_.contains(group_.classify(effect).key())))
        continue;
      const Effect inverse = effect.inverse();
      images.clear();
      group_.for_each([&](const Symmetry& symmetry, bool inverted) {
        if (search_.is_solution(symmetry.image(inverted ? inverse : effect)))
          images.push_back(canonical_image(puzzle, find.word, symmetry, inverted));
      });
      std::sort(images.begin(), images.end());
      std::for_each(images.begin(), std::unique(images.begin(), images.end()), std::cref(visit_));
    }
  }
  void advance(double units) override { progress_.advance(units * work_for_unit_); }
  void finish(const UnitResult& /*result*/) override {
    if (on_finish) on_finish();
  }

  std::function<void()> on_finish;

 private:
  const StateSearch& search_;
  const SymmetryGroup& group_;
  double work_for_unit_;
  const Visit& visit_;
  Progress& progress_;
};

/// Passes on the strings of a held search as they are turned, for each state that it stands for.
class StateSearch::TurningSink : public Sink {
 public:
  TurningSink(const HeldMoves& held, const SymmetryGroup& group,
              std::span<const Effect* const> states, Sink& next)
      : held_(held), group_(group), states_(states), next_(next) {}

  void take(std::span<const Find> finds) override {
    std::set<Word> words;
    for (const Find& find : finds) {
      for (const Symmetry* symmetry : group_.members()) {
        const Word image = canonical_image(group_.puzzle(), find.word, *symmetry, false);
        for (const Effect* state : states_) words.insert(held_.as_turned(image, *state));
      }
    }
    std::vector<Find> turned;
    turned.reserve(words.size());
    for (const Word& word : words) turned.push_back({word, 1});
    next_.take(turned);
  }
  void advance(double units) override { next_.advance(units); }
  void finish(const UnitResult& result) override { next_.finish(result); }

 private:
  const HeldMoves& held_;
  const SymmetryGroup& group_;
  std::span<const Effect* const> states_;
  Sink& next_;
};

StateSearch::StateSearch(const MoveSet& moves, const Goal& goal, size_t memory,
                         const Guidance& guidance, std::optional<CaseFamily> family)
    : moves_(moves),
      goal_(goal),
      guidance_(guidance),
      family_(std::move(family)),
      is_exact_(is_exact(goal)),
      joins_(moves, goal, family_ ? family_->group.cases_of(goal) : most_cases_of(moves, goal),
             memory, family_),
      held_(guidance.store != nullptr && is_exact_ ? guidance.store->held(moves) : nullptr) {}

States StateSearch::held_states() {
  by_held_state_.clear();
  for (const Effect* state : states_)
    by_held_state_[without_net_rotation(moves_.puzzle(), *state)].push_back(state);
  States states;
  for (const auto& entry : by_held_state_) states.push_back(&entry.first);
  return states;
}

bool StateSearch::is_solution(const Effect& effect) const {
  return family_ ? family_->is_solution(effect) : goal_.met_by(states_.front()->then(effect));
}

void StateSearch::keep_one_of_each_class(States& states) {
  wanted_.clear();
  most_changed_ = 0;
  std::set<Effect> classes;
  std::erase_if(states, [&](const Effect* state) {
    const auto [known, is_new] = class_of_.try_emplace(state);
    if (is_new) known->second = joins_.symmetries().classify(*state);
    if (is_new) heed_budget("planning the search");
    wanted_.insert(known->second.key());
    most_changed_ = std::max(most_changed_, state->stickers_changed());
    return !classes.insert(known->second.least).second;
  });
}

double StateSearch::plan(int length, States states, Progress& progress, const Stop& stop,
                         double rival) {
  if (shares_images()) keep_one_of_each_class(states);
  length_ = length;
  states_ = std::move(states);
  joins_.plan(length, states_, stop);
  guided_ = guidance_.store == nullptr || states_.empty()
                ? std::nullopt
                : guidance_.store->choose(guided_moves(), guided_goal(), guidance_.memory,
                                          held_ != nullptr ? held_states() : states_, length,
                                          std::min(rival, joins_.work()), progress, stop);
  return guided_ ? guided_->making + guided_->searching : joins_.work();
}

bool StateSearch::run(const Visit& visit, Progress& progress, const Stop& stop,
                      const Shortcuts* shortcuts) {
  if (guided_)
    return run_guided(*guided_, visit, progress, stop, guided_->is_long ? shortcuts : nullptr);
  progress.begin_level(looking_for(length_, ""), joins_.work(), 0);
  return joins_.for_each([&](Enumerator& join, double work) {
    if (stop.requested() || length_ > join.deepest()) return false;
    ImageSink sink(*this, join.group(), work / static_cast<double>(join.units(length_)), visit,
                   progress);
    return join.run_whole(length_, sink, stop);
  });
}

bool StateSearch::run_guided(const GuideStore::Choice& choice, const Visit& visit,
                             Progress& progress, const Stop& stop, const Shortcuts* shortcuts) {
  const auto guide =
      guidance_.store->guide(guided_moves(), guided_goal(), choice.bytes, progress, stop);
  if (!guide) return false;
  progress.begin_level(looking_for(length_, ""), choice.searching, 0);
  const SymmetryGroup alone(moves_.puzzle(), false,
                            [](const Symmetry& symmetry) { return symmetry.number == 0; });
  const size_t searches = held_ != nullptr ? by_held_state_.size() : states_.size();
  const auto search_for = [&](const Effect& state, std::span<const Effect* const> served) {
    const auto is_answered = [&] {
      return std::ranges::all_of(served,
                                 [&](const Effect* one) { return shortcuts->is_answered(*one); });
    };
    GuidedSearch search(guide, state,
                        shortcuts != nullptr ? std::function<bool()>(is_answered) : nullptr);
    ImageSink images(*this, held_ != nullptr ? alone : search.group(),
                     choice.searching / static_cast<double>(searches * search.units(length_)),
                     visit, progress);
    std::optional<TurningSink> turning;
    Sink& sink = held_ != nullptr
                     ? static_cast<Sink&>(turning.emplace(*held_, search.group(), served, images))
                     : images;
    if (shortcuts == nullptr) return search.run_whole(length_, sink, stop);
    if (!shortcuts->units_done) return search.run_whole(length_, sink, stop) || is_answered();
    uint64_t name = goal_.hash(mix(guide->name() + static_cast<uint64_t>(length_)) + kUnitScheme);
    for (const Effect* one : served) name = one->hash(name);
    int& done = shortcuts->units_done(to_key(name), to_key(state.hash(~name)));
    sink.advance(done);
    images.on_finish = [&] { done += is_answered() ? 0 : 1; };
    return search.run_whole(length_, sink, stop, static_cast<uint64_t>(done)) || is_answered();
  };
  if (held_ == nullptr)
    return std::ranges::all_of(states_, [&](const Effect* const& state) {
      return search_for(*state, {&state, 1});
    });
  return std::ranges::all_of(
      by_held_state_, [&](const auto& entry) { return search_for(entry.first, entry.second); });
}

bool StateSearch::list(const Effect& state, int length, const Visit& visit, Progress& progress,
                       const Stop& stop, const Shortcuts* shortcuts) {
  if (length > kMaxDepth) return false;
  plan(length, {&state}, progress, stop);
  return run(visit, progress, stop, shortcuts);
}

std::optional<Word> StateSearch::shortest(const Effect& state, int most, Progress& progress,
                                          const Stop& stop) {
  std::mutex mutex;
  std::optional<Word> first;
  const Visit keep = [&](const Word& word) {
    const std::lock_guard lock(mutex);
    first = std::min(word, first.value_or(word));
  };
  const Shortcuts shortcuts{[&](const Effect&) { return first.has_value(); }};
  for (int length = 0; length <= most && !first; ++length) {
    if (!list(state, length, keep, progress, stop, &shortcuts)) return std::nullopt;
  }
  return first;
}

}  // namespace twistbook
