#include "service/parts/searches.h"

#include <filesystem>

#include "base/budget.h"
#include "base/text.h"

namespace twistbook::service {
namespace {

constexpr uint64_t kMostShards = 1000000;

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

double free_disk(const Library& library) {
  if (library.path().empty()) return HUGE_VAL;
  std::filesystem::path folder = std::filesystem::path(library.path()).parent_path();
  while (!std::filesystem::exists(folder)) folder = folder.parent_path();
  return static_cast<double>(std::filesystem::space(folder).available);
}

void index_new_rows(Call& call, ProcessTable& processes, const Stop& stop) {
  if (!stop.interrupted() && !finishes_within(stop, [&] { update_known_indexes(processes, stop); }))
    call.note("there was no time to index all the new processes, so the next solve will go on");
}

}  // namespace twistbook::service
