#include <mutex>

#include "base/allowance.h"
#include "base/parallel.h"
#include "search/chooser.h"
#include "search/join/join.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

class Collector : public Sink {
 public:
  void take(std::span<const Find> finds) override {
    const std::lock_guard lock(mutex_);
    for (const Find& find : finds) words_.push_back(find.word);
  }
  void finish(const UnitResult& result) override {
    const std::lock_guard lock(mutex_);
    units_[result.unit] = {result.strings, result.effects};
  }
  auto result() {
    std::sort(words_.begin(), words_.end());
    return std::pair(words_, units_);
  }

 private:
  std::mutex mutex_;
  std::vector<Word> words_;
  std::map<uint64_t, std::pair<uint64_t, uint64_t>> units_;
};

/// Keeps every part, and hands on those that it is given.
class PartKeeper : public Collector {
 public:
  bool wants_parts() const override { return true; }
  void keep(const PassPart& part) override {
    const std::lock_guard lock(parts_mutex_);
    kept.push_back(part);
  }
  void recall(Key pass, const std::function<void(const PassPart&)>& visit) override {
    for (const PassPart& part : given) {
      if (part.pass == pass) visit(part);
    }
  }

  std::vector<PassPart> given;
  std::vector<PassPart> kept;

 private:
  std::mutex parts_mutex_;
};

auto run_level(Request request, size_t memory) {
  request.memory = memory;
  Collector collector;
  make_enumerator(request)->run_whole(request.depth, collector, Stop());
  return collector.result();
}

}  // namespace

TEST_CASE("Finds and unit counts are the same in little memory as in plenty", "[long]") {
  const Request joined{keep(MoveSet::usual(cube()), "f2l"), 12};
  CHECK((run_level(joined, size_t{7} << 20) == run_level(joined, size_t{1} << 30)));
  // Too little for the later frontiers, so the last lengths are reached from an earlier one.
  const Request unfiltered{Filter::none(MoveSet::usual(builtin("tetraminx"))), 9, 2};
  CHECK((run_level(unfiltered, size_t{2} << 20) == run_level(unfiltered, size_t{1} << 30)));
  check_error(ErrorKind::bad_input, "‹memory›", [&] { run_level(joined, 1000); });
}

TEST_CASE("A half turn that stands in for its idle layer loses no string, and counts for all") {
  // With the middle edges alone, both U and D are idle, and they commute.
  for (const auto& [kept, length] : {std::pair{"f2l", 11}, {"middle-edges", 5}, {"cross", 6}}) {
    INFO(kept);
    Request request{keep(MoveSet::usual(cube()), kept), length};
    const auto with_stand_ins = run_level(request, size_t{1} << 28).first;
    const Filter& filter = request.filter;
    const StringCounts counts(filter.moves());
    const StickerMap colours = filter.goal().value_or(Goal(cube().layout())).colours();
    Join plain(Meeting(filter.moves(), colours, colours, filter.symmetries()));
    Collector collector;
    HugeBuffer buffer;
    for (const Join::Section& section : plain.plan(counts, length)) {
      std::vector<size_t> slices(section.slices());
      std::iota(slices.begin(), slices.end(), 0);
      plain.run(
          counts, section, slices, size_t{1} << 28, buffer,
          {collector, 0, [](const Find& find, std::vector<Find>& finds) { finds.push_back(find); }},
          Stop());
    }
    CHECK((collector.result().first == with_stand_ins));
    const Counts stored = strings_of(search(request));
    request.count_only = true;
    CHECK(strings_of(search(request)) == stored);
  }
}

TEST_CASE("A pass with no filter does only the tasks that were not saved") {
  Request request{Filter::none(MoveSet::usual(builtin("tetraminx"))), 8, 2};
  request.memory = size_t{1} << 20;
  PartKeeper first;
  make_enumerator(request)->run_whole(request.depth, first, Stop());
  REQUIRE_FALSE(first.kept.empty());
  REQUIRE(first.kept.front().last_unit < first.kept.back().first_unit);

  PartKeeper second;
  for (size_t i = 0; i < first.kept.size(); i += 2) second.given.push_back(first.kept[i]);
  make_enumerator(request)->run_whole(request.depth, second, Stop());
  CHECK(second.kept.size() == first.kept.size() - second.given.size());
  CHECK((second.result() == first.result()));
}

TEST_CASE("Halves cut into parts, as at great depth, find what whole halves find") {
  const Filter filter = keep(MoveSet::usual(cube()), "f2l");
  const StringCounts counts(filter.moves());
  const StickerMap colours = filter.goal().value_or(Goal(cube().layout())).colours();
  for (const int length : {10, 11}) {
    Join join(Meeting(filter.moves(), colours, colours, filter.symmetries()));
    Join::Section section = join.plan(counts, length).front();
    section.slice_bits = 0;
    section.heads.parts = section.tails.parts = 3;
    Collector collector;
    HugeBuffer buffer;
    for (section.heads.part = 0; section.heads.part < 3; ++section.heads.part) {
      for (section.tails.part = section.interchangeable ? section.heads.part : 0;
           section.tails.part < 3; ++section.tails.part) {
        join.run(counts, section, std::array<size_t, 1>{0}, size_t{1} << 28, buffer,
                 {collector, 0,
                  [](const Find& find, std::vector<Find>& finds) { finds.push_back(find); }},
                 Stop());
      }
    }
    CHECK((collector.result().first == run_level({filter, length}, size_t{1} << 28).first));
  }
}

TEST_CASE("The default memory fits the tightest cgroup", "[linux]") {
  const Scratch root;
  write_file(root / "proc/self/cgroup", "0::/jobs/one\n");
  write_file(root / "sys/fs/cgroup/jobs/one/memory.max", "max\n");
  write_file(root / "sys/fs/cgroup/jobs/memory.max", "400000000\n");
  CHECK(default_memory(root.path()) == 200000000);
  write_file(root / "proc/self/cgroup", "5:cpu:/\n4:memory:/slurm\n");
  write_file(root / "sys/fs/cgroup/memory/slurm/memory.limit_in_bytes", "300000000\n");
  CHECK(default_memory(root.path()) == 150000000);
}

TEST_CASE("The default number of threads fits the tightest CPU quota", "[linux]") {
  const Scratch root;
  write_file(root / "proc/self/cgroup", "0::/jobs/one\n");
  write_file(root / "sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n");
  CHECK(default_threads(root.path()) == worker_count());
  write_file(root / "sys/fs/cgroup/jobs/cpu.max", "150000 100000\n");
  CHECK(default_threads(root.path()) == std::min<size_t>(2, worker_count()));
  write_file(root / "sys/fs/cgroup/jobs/cpu.max", "100000 100000\n");
  CHECK(default_threads(root.path()) == 1);
  write_file(root / "proc/self/cgroup", "5:cpu,cpuacct:/slurm\n");
  write_file(root / "sys/fs/cgroup/cpu/slurm/cpu.cfs_quota_us", "50000\n");
  write_file(root / "sys/fs/cgroup/cpu/slurm/cpu.cfs_period_us", "100000\n");
  CHECK(default_threads(root.path()) == 1);
}

}  // namespace twistbook::testing
