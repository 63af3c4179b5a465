#include "solver/shortest.h"

#include <fmt/core.h>

#include <mutex>

namespace twistbook {
namespace {

class LeastWords : public Sink {
 public:
  LeastWords(const MoveSet& moves, size_t keep, SearchObserver& observer, double probes_per_unit)
      : moves_(moves), keep_(keep), observer_(observer), probes_per_unit_(probes_per_unit) {}

  void take(std::span<const Find> finds) override {
    const std::lock_guard lock(mutex_);
    for (const Find& find : finds) words_.push_back(find.word);
    keep_best(words_, moves_, keep_);
  }
  void finish(const UnitResult& /*result*/) override { ++finished_; }
  void advance(double units) override { observer_.advance(units * probes_per_unit_); }

  const std::vector<Word>& words() const { return words_; }
  uint64_t finished() const { return finished_; }

 private:
  const MoveSet& moves_;
  size_t keep_;
  SearchObserver& observer_;
  double probes_per_unit_;
  std::mutex mutex_;
  std::vector<Word> words_;
  std::atomic<uint64_t> finished_ = 0;
};

}  // namespace

Shortest find_shortest(const MoveSet& moves, const Effect& effect, const ShortestSearch& search,
                       SearchObserver& observer, const Stop& stop) {
  const auto enumerator = make_enumerator(moves, effect, search.memory);
  const int last = std::min(search.to_length, enumerator->deepest());
  int length = search.from_length;
  for (; length <= last && !stop.requested(); ++length) {
    const uint64_t units = enumerator->units(length);
    observer.begin_level(fmt::format("searching length {}", length), enumerator->probes(length), 0);
    LeastWords sink(moves, search.keep, observer, enumerator->probes(length) / static_cast<double>(units));
    enumerator->run_whole(length, sink, stop);
    if (!sink.words().empty()) return {sink.words(), length};
    if (sink.finished() < units) break;
  }
  return {{}, length};
}

}  // namespace twistbook
