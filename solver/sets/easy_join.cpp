#include "solver/sets/easy_join.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "puzzle/canonical.h"
#include "puzzle/moves.h"

namespace twistbook {
namespace {

constexpr size_t kHalvesInTask = 2048;
/// Replaying a pair of halves takes about as long as so many probes.
constexpr double kProbesForMatch = 12;
/// A round trip that is so much quicker than probing for every state may go over the limit on work.
constexpr double kSavingWorthOvertime = 20;
/// One head in so many is tried, to estimate the matches of a round trip.
constexpr size_t kSampleStride = 16;
/// With fewer states, probing for each is sooner done than a round trip's index is built.
constexpr size_t kStatesWorthRoundTrip = 8;
/// A whole string seldom costs so much less than its halves do apart.
constexpr int kLargestDiscount = 90;

/// Quick and weak: every match is replayed.
uint64_t hash_pattern(const StickerMap& pattern) {
  const std::span<const uint8_t> bytes = pattern.bytes();
  uint64_t sum = 0;
  uint64_t factor = 0x9e3779b97f4a7c15;
  for (size_t at = 0; at < bytes.size(); at += 8, factor += 0x6a09e667f3bcc908) {
    uint64_t word = 0;
    std::memcpy(&word, &bytes[at], 8);
    sum += (word ^ (word >> 29)) * factor;
  }
  return mix(sum);
}

void for_each_range(size_t count, const std::function<void(size_t, size_t)>& task) {
  for_each_in_parallel((count + kHalvesInTask - 1) / kHalvesInTask, [&](size_t number, size_t) {
    task(number * kHalvesInTask, std::min(count, (number + 1) * kHalvesInTask));
  });
}

}  // namespace

/// Finds the halves that would finish a pattern, by its hash.
class EasyJoin::Tails {
 public:
  explicit Tails(const std::vector<uint64_t>& hashes)
      : shift_(65 - std::max(2, static_cast<int>(std::bit_width(hashes.size())))),
        filter_((size_t{1} << (64 - shift_)) / 4 + 1),
        starts_((size_t{1} << (64 - shift_)) + 2),
        entries_(hashes.size()) {
    for (const uint64_t hash : hashes) {
      ++starts_[(hash >> shift_) + 2];
      filter_[hash >> shift_ >> 2] |= bits_of(hash);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (size_t half = 0; half < hashes.size(); ++half) {
      entries_[starts_[(hashes[half] >> shift_) + 1]++] = {static_cast<uint32_t>(hashes[half]),
                                                           static_cast<uint32_t>(half)};
    }
  }

  void prefetch(uint64_t hash) const { __builtin_prefetch(&filter_[hash >> shift_ >> 2]); }

  template <class Visit>
  void for_each(uint64_t hash, Visit visit) const {
    if ((~filter_[hash >> shift_ >> 2] & bits_of(hash)) != 0) return;
    for (size_t at = starts_[hash >> shift_]; at < starts_[(hash >> shift_) + 1]; ++at) {
      if (entries_[at].check == static_cast<uint32_t>(hash)) visit(entries_[at].half);
    }
  }

 private:
  struct Entry {
    uint32_t check;
    uint32_t half;
  };

  static uint64_t bits_of(uint64_t hash) {
    return uint64_t{1} << (hash & 63) | uint64_t{1} << (hash >> 6 & 63);
  }

  int shift_;
  std::vector<uint64_t> filter_;  ///< a Bloom filter, which turns most probes away in one read
  std::vector<uint32_t> starts_;
  std::vector<Entry> entries_;
};

EasyJoin::EasyJoin(const MoveSet& moves, const CaseSet& set, const CaseIndex& index,
                   const Ranking& ranking, const EasyStrings& halves)
    : moves_(moves),
      puzzle_(moves.puzzle()),
      set_(set),
      index_(index),
      ranking_(ranking),
      hands_(*ranking.hands()),
      halves_(halves),
      free_layer_(layers_of(puzzle_, set.free.moves())),
      // Many are only other spellings of each other.
      kept_(4 * ranking.limit + 20),
      quotas_(ranking.each_turn ? set.free.choices().size() : 1),
      best_(set.cases.size() * quotas_) {
  for (size_t turn = 0; turn < puzzle_.turn_count(); ++turn) {
    is_needless_[turn] = set.after.met_by(puzzle_.moves()[turn].effect) ||
                         (free_layer_ & puzzle_.layer_of(static_cast<MoveId>(turn))) != 0;
  }
}

std::vector<EasyJoin::Side> EasyJoin::sides() const {
  const std::vector<Symmetry>& holds = puzzle_.symmetries();
  std::vector<Side> sides = {
      {{}, {}, holds.data(), halves_.reach(), halves_.up_to(halves_.reach())}};
  if (!ranking_.may_respell || !hands_.weights().rotates) return sides;
  for (const Symmetry& hold : std::span(holds).subspan(1)) {
    if (!hold.notation) continue;
    Side side{*hold.notation, invert(puzzle_, *hold.notation), &holds[hold.inverse], 0, {}};
    int cost = 0;
    for (const MoveId move : side.opening) cost += hands_.step(hands_.edge(), hands_.edge(), move);
    // The closing rotation costs about as much, so each half gives up the cost of one.
    side.reach = halves_.reach() - std::max(cost, 0);
    side.halves = halves_.up_to(side.reach);
    if (!side.halves.empty()) sides.push_back(std::move(side));
  }
  return sides;
}

Effect EasyJoin::effect_of(const Side& side, const EasyString& half, bool inverted) const {
  std::array<MoveId, EasyString::kCapacity> turns{};
  for (size_t at = 0; at < half.size; ++at) {
    turns[at] = side.seen->turn_image[inverted ? puzzle_.inverse(half.moves[half.size - 1 - at])
                                               : half.moves[at]];
  }
  return puzzle_.effect_of({turns.data(), half.size});
}

/// A tail finishes the pattern that has on each place the colour of where the tail sends it.
EasyJoin::Tails EasyJoin::index_tails(const Side& side, const StickerMap& colours) const {
  std::vector<uint64_t> hashes(side.halves.size());
  for_each_range(hashes.size(), [&](size_t begin, size_t end) {
    for (size_t half = begin; half < end; ++half)
      hashes[half] = hash_pattern(colours.gathered(effect_of(side, side.halves[half], false)));
  });
  return Tails(hashes);
}

/// Visits each head and tail that seem to take one of the patterns to the tails' goal.
template <class Visit>
bool EasyJoin::match(const Side& side, const Tails& tails, const std::vector<StickerMap>& patterns,
                     size_t stride, const Stop& stop, Visit visit) const {
  // Probes wait in a batch, so that their reads of memory overlap.
  constexpr size_t kBatch = 32;
  std::atomic<bool> is_cut = false;
  for_each_range(side.halves.size(), [&](size_t begin, size_t end) {
    std::vector<std::pair<uint64_t, const EasyString*>> batch;
    const auto flush = [&] {
      for (const auto& probe : batch)
        tails.for_each(probe.first, [&](size_t tail) { visit(*probe.second, side.halves[tail]); });
      batch.clear();
      if (stop.requested()) is_cut = true;
    };
    StickerMap moved(puzzle_.layout().stickers());
    for (size_t half = begin; half < end && !is_cut; half += stride) {
      const EasyString& head = side.halves[half];
      if (head.size > 0 &&
          (free_layer_ & puzzle_.layer_of(side.seen->turn_image[head.moves[0]])) != 0)
        continue;
      const Effect undo = effect_of(side, head, true);
      for (const StickerMap& pattern : patterns) {
        puzzle_.kernels().gather(pattern.data(), undo.data(), moved.data());
        batch.emplace_back(hash_pattern(moved), &head);
        tails.prefetch(batch.back().first);
        if (batch.size() == kBatch) flush();
      }
    }
    flush();
  });
  return !is_cut;
}

/// Either probes for each state, or lists all the strings that keep what the set keeps.
bool EasyJoin::run_side(const Side& side, std::vector<StickerMap> patterns, double most_probes,
                        const Stop& stop) {
  const auto halves = static_cast<double>(side.halves.size());
  const double probes = halves * static_cast<double>(patterns.size());
  const auto take = [&](const EasyString& head, const EasyString& tail) {
    consider(side, head, tail);
  };
  if (patterns.size() >= kStatesWorthRoundTrip) {
    const std::vector<StickerMap> kept = {set_.before.colours()};
    const Tails tails = index_tails(side, kept.front());
    const double allowed = std::min(probes, std::max(most_probes, probes / kSavingWorthOvertime));
    const double most = allowed / kProbesForMatch / kSampleStride;
    std::atomic<uint64_t> matches = 0;
    std::atomic<bool> is_dearer = false;
    match(side, tails, kept, kSampleStride, stop.or_when(is_dearer), [&](const auto&, const auto&) {
      if (static_cast<double>(++matches) > most) is_dearer = true;
    });
    if (!is_dearer) return match(side, tails, kept, 1, stop, take);
  }
  if (probes > most_probes)
    patterns.resize(std::max<size_t>(1, static_cast<size_t>(most_probes / halves)));
  return match(side, index_tails(side, set_.after.colours()), patterns, 1, stop, take);
}

bool EasyJoin::run(const std::vector<const Effect*>& states, double most_probes, const Stop& stop) {
  std::vector<StickerMap> patterns;
  patterns.reserve(states.size());
  for (const Effect* state : states) patterns.push_back(set_.after.pattern_of(*state));
  return std::ranges::all_of(
      sides(), [&](const Side& side) { return run_side(side, patterns, most_probes, stop); });
}

void EasyJoin::consider(const Side& side, const EasyString& head, const EasyString& tail) {
  // Of the places where a string could be cut, only the last counts.
  if (tail.size > 0 && (!halves_.may_follow(head.view(), tail.moves[0]) ||
                        halves_.has_longer(head, tail.moves[0], side.reach)))
    return;
  Word turns;
  for (const EasyString* half : {&head, &tail}) {
    for (const MoveId move : half->view()) turns.push_back(side.seen->turn_image[move]);
  }
  if (turns.empty() || is_needless_[turns.back()]) return;
  if (tail.size > 1 && !halves_.may_follow({turns.data(), head.size + 1U}, turns[head.size + 1U]))
    return;
  const CaseIndex::Alignment* alignment = index_.solved_by(puzzle_.effect_of(turns));
  if (alignment == nullptr) return;
  Best& best = best_[alignment->which * quotas_ + ranking_.quota_of(set_.free, alignment->first)];
  Word typed = Word::of(side.opening);
  for (const std::span<const MoveId> part : {head.view(), tail.view(), std::span(side.closing)}) {
    for (const MoveId move : part) typed.push_back(move);
  }
  // The discount is applied to every string alike, so the bar's timing changes nothing.
  const int floor = head.cost + tail.cost - kLargestDiscount;
  if (floor > best.bar) return;
  const int cost = std::max(floor, hands_.cost_of(typed));
  if (cost > best.bar) return;
  const std::lock_guard lock(best.mutex);
  best.strings.emplace_back(cost, turns.moves());
  if (best.strings.size() >= 2 * kept_) trim(best);
}

void EasyJoin::trim(Best& best) const {
  std::ranges::sort(best.strings);
  best.strings.erase(std::ranges::unique(best.strings).begin(), best.strings.end());
  if (best.strings.size() < kept_) return;
  best.strings.resize(kept_);
  best.bar = best.strings.back().first;
}

std::vector<Word> EasyJoin::finds() {
  std::vector<Word> words;
  for (Best& best : best_) {
    trim(best);
    for (const auto& [cost, turns] : best.strings) {
      const std::optional<Respeller::Form> form =
          ranking_.may_respell ? ranking_.speller->respeller().in_default_moves(turns)
                               : ranking_.speller->respeller().without_rotations(turns);
      if (form && form->rotation->number == 0 && form->turns.size() <= Word::kCapacity &&
          moves_.contains_all(form->turns))
        words.push_back(
            canonical_image(puzzle_, Word::of(form->turns), puzzle_.symmetries().front(), false));
    }
  }
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

}  // namespace twistbook
