#include "search/easy/easy_join.h"

#include <cstring>
#include <numeric>

#include "base/parallel.h"

namespace twistbook {
namespace {

constexpr size_t kHalvesInTask = 2048;
/// One head in so many is tried for a sample.
constexpr size_t kSampleStride = 16;
/// Probes wait in a batch, so that their reads of memory overlap.
constexpr size_t kProbesInBatch = 32;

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

uint64_t filter_bits(uint64_t hash) {
  return uint64_t{1} << (hash & 63) | uint64_t{1} << (hash >> 6 & 63);
}

void for_each_range(size_t count, const std::function<void(size_t, size_t, size_t)>& task) {
  for_each_in_parallel(
      (count + kHalvesInTask - 1) / kHalvesInTask, [&](size_t number, size_t worker) {
        task(number * kHalvesInTask, std::min(count, (number + 1) * kHalvesInTask), worker);
      });
}

}  // namespace

EasyJoin::EasyJoin(const Halves& halves, const StickerMap& colours)
    : halves_(halves),
      puzzle_(halves.all.puzzle()),
      listed_(halves.all.up_to(halves.reach)),
      shift_(65 - std::max(2, static_cast<int>(std::bit_width(listed_.size())))),
      filter_((size_t{1} << (64 - shift_)) / 4 + 1),
      starts_((size_t{1} << (64 - shift_)) + 2),
      tails_(listed_.size()) {
  // A tail finishes the pattern that has on each place the colour of where the tail sends it.
  std::vector<uint64_t> hashes(listed_.size());
  for_each_range(hashes.size(), [&](size_t begin, size_t end, size_t) {
    for (size_t half = begin; half < end; ++half)
      hashes[half] = hash_pattern(colours.gathered(effect_of(listed_[half], false)));
  });
  for (const uint64_t hash : hashes) {
    ++starts_[(hash >> shift_) + 2];
    filter_[hash >> shift_ >> 2] |= filter_bits(hash);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (size_t half = 0; half < hashes.size(); ++half) {
    tails_[starts_[(hashes[half] >> shift_) + 1]++] = {static_cast<uint32_t>(hashes[half]),
                                                       static_cast<uint32_t>(half)};
  }
}

Effect EasyJoin::effect_of(const EasyString& half, bool inverted) const {
  std::array<MoveId, EasyString::kCapacity> turns{};
  for (size_t at = 0; at < half.size; ++at) {
    turns[at] = halves_.seen->turn_image[inverted ? puzzle_.inverse(half.moves[half.size - 1 - at])
                                                  : half.moves[at]];
  }
  return puzzle_.effect_of({turns.data(), half.size});
}

bool EasyJoin::match_head(const EasyString& head, uint64_t hash, int most, size_t worker,
                          const Visit& visit) const {
  for (size_t at = starts_[hash >> shift_]; at < starts_[(hash >> shift_) + 1]; ++at) {
    if (tails_[at].check != static_cast<uint32_t>(hash)) continue;
    const EasyString& tail = listed_[tails_[at].half];
    if (head.cost + tail.cost > most) break;
    if (!visit(head, tail, worker)) return false;
  }
  return true;
}

bool EasyJoin::match_some(std::span<const StickerMap> patterns, int most, size_t stride,
                          const Stop& stop, const Visit& visit) const {
  std::atomic<bool> is_cut = false;
  for_each_range(listed_.size(), [&](size_t begin, size_t end, size_t worker) {
    std::vector<std::pair<uint64_t, const EasyString*>> batch;
    const auto flush = [&] {
      for (const auto& [hash, head] : batch) {
        if ((~filter_[hash >> shift_ >> 2] & filter_bits(hash)) == 0 &&
            !match_head(*head, hash, most, worker, visit))
          is_cut = true;
      }
      batch.clear();
      if (stop.requested()) is_cut = true;
    };
    StickerMap moved(puzzle_.layout().stickers());
    for (size_t half = begin; half < end && !is_cut; half += stride) {
      const EasyString& head = listed_[half];
      if (head.size == 0 || head.cost > most ||
          (halves_.not_first & puzzle_.layer_of(halves_.seen->turn_image[head.moves[0]])) != 0)
        continue;
      const Effect undo = effect_of(head, true);
      for (const StickerMap& pattern : patterns) {
        puzzle_.kernels().gather(pattern.data(), undo.data(), moved.data());
        batch.emplace_back(hash_pattern(moved), &head);
        __builtin_prefetch(&filter_[batch.back().first >> shift_ >> 2]);
        if (batch.size() == kProbesInBatch) flush();
      }
    }
    flush();
  });
  return !is_cut;
}

bool EasyJoin::has_more_than(double pairs, const StickerMap& pattern, int most,
                             const Stop& stop) const {
  std::atomic<uint64_t> matches = 0;
  const auto is_over = [&](uint64_t count) {
    return static_cast<double>(count * kSampleStride) > pairs;
  };
  match_some({&pattern, 1}, most, kSampleStride, stop,
             [&](const EasyString&, const EasyString&, size_t) { return !is_over(++matches); });
  return is_over(matches);
}

std::optional<Word> EasyJoin::joined(const EasyString& head, const EasyString& tail) const {
  const EasyStrings& all = halves_.all;
  if (tail.size > 0 && (!all.may_follow(head.view(), tail.moves[0]) ||
                        all.has_longer(head, tail.moves[0], halves_.reach)))
    return std::nullopt;
  const std::array seam = {head.moves[head.size - 1U], tail.moves[0]};
  if (tail.size > 1 && !all.may_follow(seam, tail.moves[1])) return std::nullopt;
  Word turns;
  for (const EasyString* half : {&head, &tail}) {
    for (const MoveId move : half->view()) turns.push_back(halves_.seen->turn_image[move]);
  }
  return turns;
}

}  // namespace twistbook
