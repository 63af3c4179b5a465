#include "service/parts/searches.h"

#include "base/budget.h"
#include "base/text.h"

namespace twistbook::service {
namespace {

constexpr uint64_t kMostShards = 1000000;
constexpr double kLeastSecondsToImprove = 2;

}  // namespace

Shard read_shard(const Text& text) {
  if (!text) return {};
  const size_t slash = std::min(text->find('/'), text->size());
  const Shard shard{
      parse_number<uint64_t>(text->substr(0, slash)).value_or(kMostShards),
      parse_number<uint64_t>(text->substr(std::min(slash + 1, text->size()))).value_or(0)};
  if (shard.index >= shard.count || shard.count > kMostShards)
    reject("‹shard› must be I/N with I from 0 to N - 1, not '{}'", *text);
  return shard;
}

void declare_disk(Form& form, DiskFields& fields) {
  form.add("disk", &fields.disk, "20G",
           "The size that the library may reach, within a third of the room on its disk");
  form.flag("force", fields.force, "Let the library take more than that third").local();
}

void limit_disk(const Call& call, const DiskFields& fields, const Shard& shard) {
  call.library().limit_disk({fields.disk.value_or(SIZE_MAX), shard.count, fields.force});
}

void index_new_rows(Call& call, ProcessTable& processes, const Stop& stop, double spare_time) {
  const double seconds = kLeastSecondsToImprove + spare_time * call.seconds_so_far();
  if (!stop.interrupted() &&
      !finishes_within(stop, [&] { update_known_indexes(processes, stop, seconds); }))
    call.note("there was no time to index all the new processes, so the next solve will go on");
}

}  // namespace twistbook::service
