#include "search/guide/guided_search.h"

#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "base/parallel.h"

namespace twistbook {
namespace {

/// So a unit is a small part of a length, and still long enough to fill a walk's batches.
constexpr double kRootForHeads = 5;
constexpr double kMostHeads = 50000;
/// Fitted to the cube's tables: the work for each string that one probe would let through.
constexpr double kWorkForStringPassed = 110;
/// A trial is of a length so much shorter, and takes under a hundredth of the time on the cube.
constexpr int kShorterBy = 2;
constexpr size_t kMostStatesTried = 3;
constexpr double kProbesForWalkWork = 0.6;

}  // namespace

double work_when_guided(const GuidePlan& plan, const StringCounts& counts, int length, int bound) {
  if (plan.tables.empty()) return HUGE_VAL;
  const TablePlan& table = plan.tables.front();
  const auto probes = std::min(kMostUsefulSides, static_cast<double>(table.sides.size())) *
                      (plan.is_two_ended ? 2 : 1);
  // From near the goal, nothing is ruled out until a string has gone half way.
  const double unguided = counts.about(std::clamp((length - bound) / 2 + 1, 0, length));
  return kWorkForStringPassed * counts.about(length) / table.strength / (probes * probes) +
         unguided;
}

double work_by_trial(const Guide& guide, std::span<const Effect* const> states, int length,
                     double most) {
  const StringCounts counts(guide.moves());
  const int shorter = std::max(0, length - kShorterBy);
  const size_t tried = std::min(states.size(), kMostStatesTried);
  const double scale = kProbesForWalkWork * counts.about(length) /
                       std::max(1.0, counts.about(shorter)) * static_cast<double>(states.size()) /
                       static_cast<double>(tried);
  GuidedWalk walk(guide);
  for (size_t i = 0; i < tried; ++i) walk.start(*states[i * states.size() / tried], {}, 0, shorter);
  const bool is_within = walk.run([](const Word&) {}, Stop(), most / scale);
  return is_within ? scale * static_cast<double>(walk.work()) : HUGE_VAL;
}

GuidedSearch::GuidedSearch(std::shared_ptr<const Guide> guide, const Effect& state,
                           std::function<bool()> has_enough)
    : guide_(std::move(guide)),
      state_(state),
      has_enough_(std::move(has_enough)),
      counts_(guide_->moves()),
      group_(guide_->moves().puzzle(), false, [&](const Symmetry& symmetry) {
        return symmetry.number == 0 || (guide_->is_two_ended() && symmetry.image(state) == state &&
                                        guide_->moves().preserved_by(symmetry));
      }) {}

std::vector<Word> GuidedSearch::heads_for(int length) const {
  const int least = counts_.longest_within(
      std::min(kMostHeads, std::pow(counts_.about(length), 1 / kRootForHeads)), length / 2);
  std::vector<Word> heads;
  walk_canonical_strings(guide_->moves(), length, [&](const Word& word, int reached) {
    if (group_.class_size_if_least(word) == 0) return false;
    if (reached >= least) heads.push_back(word);
    return reached < least;
  });
  return heads;
}

std::optional<std::vector<Find>> GuidedSearch::search(GuidedWalk& walk, const Word& head,
                                                      int length, const Stop& stop) const {
  const MoveSet& moves = guide_->moves();
  const Puzzle& puzzle = moves.puzzle();
  std::set<Word> words;
  walk.start(state_.then(puzzle.effect_of(head)), head, barred_after(puzzle, head),
             length - moves.length_of(head));
  if (!walk.run([&](const Word& word) { words.insert(word); }, stop)) return std::nullopt;
  std::vector<Find> finds;
  for (const Word& word : words) {
    const unsigned images = group_.class_size_if_least(word);
    // A move from the back may sort into the head, and the string is then another unit's.
    if (images > 0 && std::equal(head.begin(), head.end(), word.begin()))
      finds.push_back({word, images});
  }
  return finds;
}

/// A head that keeps the guide busy at a shorter length is nearer the goal. On the cube this finds
/// a string a quarter of the way through its length, and not half way.
void GuidedSearch::put_likeliest_first(std::vector<Word>& heads, int length,
                                       std::deque<GuidedWalk>& walks, const Stop& stop) const {
  std::vector<std::pair<uint64_t, Word>> weighed(heads.size());
  for_each_in_parallel(heads.size(), [&](size_t number, size_t worker) {
    const Word& head = heads[number];
    const uint64_t before = walks[worker].work();
    if (guide_->moves().length_of(head) + kShorterBy < length && !stop.requested())
      search(walks[worker], head, length - kShorterBy, stop);
    weighed[number] = {walks[worker].work() - before, head};
  });
  std::ranges::stable_sort(weighed, std::greater(), &std::pair<uint64_t, Word>::first);
  for (size_t number = 0; number < heads.size(); ++number) heads[number] = weighed[number].second;
}

void GuidedSearch::run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) {
  std::vector<Word> heads = heads_for(length);
  std::deque<GuidedWalk> walks(worker_count(), GuidedWalk(*guide_));
  std::atomic<bool> is_over = has_enough_ && has_enough_();
  const Stop own_stop = has_enough_ ? stop.or_when(is_over) : stop;
  if (has_enough_) put_likeliest_first(heads, length, walks, own_stop);
  std::mutex mutex;
  std::map<size_t, std::vector<Find>> waiting;  // for the units before them
  size_t next = 0;
  for_each_in_parallel(units.size(), [&](size_t task, size_t worker) {
    if (own_stop.requested()) return;
    auto finds = search(walks[worker], heads[units[task]], length, own_stop);
    if (!finds) return;
    sink.advance(1);
    const std::lock_guard lock(mutex);
    waiting[task] = std::move(*finds);
    for (; waiting.contains(next) && !is_over; waiting.erase(next++)) {
      UnitResult result{units[next]};
      for (const Find& find : waiting[next]) result.strings += find.images;
      sink.take(waiting[next]);
      sink.finish(result);
      is_over = has_enough_ && has_enough_();
    }
  });
}

}  // namespace twistbook
