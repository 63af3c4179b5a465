#include "search/listing/enumerator.h"

#include <numeric>

#include "base/error.h"

namespace twistbook {
namespace {

class UnitCounter : public Sink {
 public:
  explicit UnitCounter(Sink& sink) : sink_(sink) {}

  void take(std::span<const Find> finds) override { sink_.take(finds); }
  void advance(double units) override { sink_.advance(units); }
  void finish(const UnitResult& result) override {
    sink_.finish(result);
    ++finished_;
  }
  bool wants_parts() const override { return sink_.wants_parts(); }
  void keep(const PassPart& part) override { sink_.keep(part); }
  void recall(Key pass, const std::function<void(const PassPart&)>& visit) override {
    sink_.recall(pass, visit);
  }
  uint64_t finished() const { return finished_; }

 private:
  Sink& sink_;
  std::atomic<uint64_t> finished_ = 0;
};

}  // namespace

std::string looking_for(int length, std::string_view kind) {
  return fmt::format("looking for {}-move strings{}", length, kind);
}

int Enumerator::reachable(int depth) const {
  const int limit = deepest();
  if (depth > limit && depth < kMaxDepth) reject("this search can go to depth {} at most", limit);
  return std::min(depth, limit);
}

bool Enumerator::run_whole(int length, Sink& sink, const Stop& stop, uint64_t done_before) {
  constexpr uint64_t kAtOnce = 1 << 16;
  const uint64_t total = units(length);
  UnitCounter counter(sink);
  for (uint64_t first = done_before; first < total && !stop.requested(); first += kAtOnce) {
    std::vector<uint64_t> some(std::min(kAtOnce, total - first));
    std::iota(some.begin(), some.end(), first);
    run(length, some, counter, stop);
  }
  return done_before + counter.finished() == total;
}

}  // namespace twistbook
