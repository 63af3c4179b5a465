#include "search/join/led_join.h"

#include <bit>

#include "base/parallel.h"
#include "search/join/collisions.h"
#include "search/join/gatherer.h"
#include "search/join/matcher.h"
#include "search/join/unit_finds.h"

namespace twistbook {
namespace {

/// A pattern with more strings is gathered in parts. Past this, too many tags are equal by chance.
constexpr size_t kMostEntriesAtOnce = size_t{1} << 22;
constexpr size_t kFewestEntriesAtOnce = size_t{1} << 16;
/// With those that are kept, twice over, and the counts that sort them.
constexpr size_t kBytesForEntry = 56;

struct Gatherers {
  const Gatherer& heads;
  const Gatherer& tails;
};

class alignas(64) PatternJoiner {
 public:
  PatternJoiner(const Meeting& meeting, const Join::Section& section, const LeadView& lead,
                const Half& heads, const Half& tails, const EntryFormat& format)
      : lead_(lead),
        members_(meeting.group().members().size()),
        is_one_sided_(section.one_sided()),
        within_(meeting, heads, tails, section.cut_length, true, format),
        between_(meeting, heads, tails, section.cut_length, false, format),
        finder_(format) {}

  /// Returns false if it is stopped.
  bool join(const Gatherers& sides, uint32_t pattern, size_t most_entries,
            const Matcher::Report& report, const Stop& stop) {
    bool is_symmetric = false;
    for (size_t member = 1; member < members_; ++member)
      is_symmetric = is_symmetric || lead_.image_of(pattern, member) == pattern;
    // Only the tails are held. So are any heads that they let through.
    const uint64_t parts = std::bit_ceil(
        sides.tails.most_showing(pattern) * (is_one_sided_ ? 1 : 4) / most_entries + 1);
    for (uint64_t part = 0; part < parts; ++part) {
      if (stop.requested()) return false;
      tails_.clear();
      sides.tails.gather({pattern, false, part, parts}, [&](std::span<const Entry> some) {
        tails_.insert(tails_.end(), some.begin(), some.end());
      });
      if (is_one_sided_ && !is_symmetric) {
        if (!within_.match_within(finder_.within({tails_}), report, stop)) return false;
        continue;
      }
      // One image of a head may meet any image of a tail.
      const CollisionFinder::Source heads = [&](const CollisionFinder::Take& take) {
        sides.heads.gather({pattern, true, part, parts}, take);
      };
      const CollisionFinder::Halves likely = finder_.between(heads, {tails_});
      if (!between_.match_between(likely.heads, likely.tails, report, stop, is_symmetric))
        return false;
    }
    return true;
  }

 private:
  const LeadView& lead_;
  size_t members_;
  bool is_one_sided_;
  Matcher within_;
  Matcher between_;
  CollisionFinder finder_;
  std::vector<Entry> tails_;
};

}  // namespace

void join_by_lead(const Meeting& meeting, const Join::Section& section, const LeadView& lead,
                  const Half& heads, const Half& tails, std::span<const size_t> slices,
                  size_t memory, const Join::Output& output, const Stop& stop) {
  const size_t workers = worker_count();
  const auto bytes_for = [&](const Half& half) {
    return half.bytes() + Gatherer::bytes_for(meeting, half);
  };
  const size_t spoken_for = bytes_for(heads) + (&heads == &tails ? 0 : bytes_for(tails));
  const size_t least = spoken_for + workers * kFewestEntriesAtOnce * kBytesForEntry;
  if (memory < least) refuse_memory(least - memory, heads.shape().length + tails.shape().length);
  const size_t most_entries =
      std::min(kMostEntriesAtOnce, (memory - spoken_for) / workers / kBytesForEntry);

  const EntryFormat format(meeting.moves(), std::max(heads.index_bits(), tails.index_bits()));
  const Gatherer of_heads(meeting, heads, lead, format);
  std::optional<Gatherer> of_tails;
  const Gatherers sides{
      of_heads, &heads == &tails ? of_heads : of_tails.emplace(meeting, tails, lead, format)};
  std::vector<PatternJoiner> joiners(workers, {meeting, section, lead, heads, tails, format});
  for_each_in_parallel(slices.size(), [&](size_t task, size_t worker) {
    if (stop.requested()) return;
    UnitFinds finds(output, slices[task]);
    const Matcher::Report report = [&](const Find& find) { finds.take(find); };
    bool is_whole = true;
    for (size_t at = slices[task]; at < lead.classes().size() && is_whole; at += section.slices())
      is_whole = joiners[worker].join(sides, lead.classes()[at], most_entries, report, stop);
    output.sink.advance(1);
    finds.end(is_whole);
  });
}

}  // namespace twistbook
