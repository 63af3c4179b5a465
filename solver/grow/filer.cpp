#include "solver/grow/filer.h"

#include <bit>

#include "base/parallel.h"

namespace twistbook {
namespace {

/// Several times the effects of a cube's top layer. More would only miss the cache.
constexpr size_t kMostSlots = size_t{1} << 18;
/// So that a short length does not spend its time on clearing them.
constexpr double kProbesForSlot = 64;

}  // namespace

Filer::Filer(const ProcessCodec& codec, const Request& request, const Enumerator& enumerator,
             size_t memory)
    : codec_(codec),
      request_(request),
      enumerator_(enumerator),
      most_slots_(std::min(kMostSlots, memory / worker_count() / sizeof(Met))) {}

void Filer::begin_level(int length) {
  const double worth = enumerator_.probes(length) / kProbesForSlot;
  slots_ =
      std::bit_floor(1 + static_cast<size_t>(std::min(worth, static_cast<double>(most_slots_))));
  met_.clear();
}

Filed Filer::file(std::span<const Find> finds) {
  const Puzzle& puzzle = codec_.puzzle();
  const SymmetryGroup& own_group = enumerator_.group();
  const bool has_whole_group = own_group.order() == codec_.group().order();
  const auto process_of = [&](const Word& word, const Place& place) {
    return codec_.pack(has_whole_group ? word : codec_.group().least(word), place, Image::least);
  };
  Filed filed;
  if (enumerator_.selects_best()) {
    filed.processes.reserve(finds.size());
    for (const Find& find : finds) {
      const Effect effect = puzzle.effect_of(find.word);
      filed.processes.push_back(process_of(find.word, has_whole_group
                                                          ? codec_.place_of(effect, find.class_hash)
                                                          : codec_.place_of(effect)));
    }
    return filed;
  }
  if (request_.only_new) {
    filed.candidates.reserve(finds.size());
    for (const Find& find : finds)
      filed.candidates.push_back({codec_.place_of(puzzle.effect_of(find.word)), 0, find.word});
    return filed;
  }

  std::vector<Met>& met = met_.local();
  met.resize(slots_);
  const bool keeps_all = request_.per_effect == Request::kAll;
  for (const Find& find : finds) {
    const Effect effect = puzzle.effect_of(find.word);
    const std::array hashes = {effect.hash(), effect.hash(1)};
    Met& slot = met[hashes[0] & (slots_ - 1)];
    const bool is_new = slot.hashes != hashes;
    if (is_new) slot = {hashes, codec_.place_of(effect), own_group.classify(effect).witness()};
    if (keeps_all) filed.processes.push_back(process_of(find.word, slot.place));
    // To count the effects by, one candidate for each is enough.
    if (is_new || !keeps_all)
      filed.candidates.push_back({slot.place, slot.effect_class, find.word});
  }
  return filed;
}

}  // namespace twistbook
