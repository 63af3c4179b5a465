#include "solver/night/yield.h"

#include <atomic>
#include <cmath>

#include "macrodb/ledger.h"

namespace twistbook {
namespace {

/// The first lengths are counted until one would take about a twentieth of a second.
constexpr double kMostProbesCounted = 3e6;
constexpr double kMostClassesCounted = 2e4;
/// About so many strings do the same, going by the counts for the cube's last layer.
constexpr double kStringsForEffect = 8;
/// Rough figures for two cores. Only their ratios matter to the choice.
constexpr double kSecondsForProbe = 2e-8;
constexpr double kSecondsForFind = 1.5e-6;
constexpr double kSecondsForNewRow = 8e-6;

class StringCounter : public Sink {
 public:
  void take(std::span<const Find> /*finds*/) override {}
  void finish(const UnitResult& result) override { strings += result.strings; }

  std::atomic<uint64_t> strings = 0;
};

}  // namespace

Yield::Yield(const Request& request, double effects, const Stop& stop)
    : request_(request), effects_(effects) {
  const auto enumerator = make_enumerator(request);
  images_ = enumerator->group().order();
  deepest_ = std::min(enumerator->deepest(), kMaxDepth - 1);
  for (int length = 0; length <= deepest_; ++length) probes_.push_back(enumerator->probes(length));
  for (int length = 0;
       length <= deepest_ && probes_[static_cast<size_t>(length)] < kMostProbesCounted; ++length) {
    StringCounter counter;
    if (!enumerator->run_whole(length, counter, stop)) break;
    if (counted_.emplace_back(counter.strings) > kMostClassesCounted * images_) break;
  }
}

void Yield::read(Library& library, const Shard& shard) {
  Ledger ledger(library, request_.filter.moves().puzzle());
  const std::optional<SearchRecord> record =
      ledger.find(SearchKey::of(as_begun(library, request_)));
  if (!record) return;
  for (const LevelRecord& level : ledger.levels(record->id)) {
    const uint64_t first = shard.first_unit(level.units);
    uint64_t left = shard.end_unit(level.units) - first;
    ledger.for_each_unit(record->id, level.length, [&](const UnitResult& unit) {
      left -= unit.unit >= first && unit.unit < shard.end_unit(level.units) ? 1U : 0U;
    });
    if (left > 0) return;
    done_ = level.length;
    if (level.length == std::ssize(counted_) && level.units_done > 0)
      counted_.push_back(static_cast<double>(level.strings) * static_cast<double>(level.units) /
                         static_cast<double>(level.units_done));
  }
}

double Yield::strings(int length) const {
  const auto last = static_cast<int>(counted_.size()) - 1;
  if (length <= last) return counted_[static_cast<size_t>(length)];
  if (last < 2) return 0;
  // Over two lengths, since odd and even ones differ.
  const double now = std::max({counted_.back(), counted_[counted_.size() - 2], 1.0});
  const double growth = std::sqrt(now / std::max(1.0, counted_[counted_.size() - 3]));
  return now * std::pow(std::clamp(growth, 2.0, 20.0), length - last);
}

double Yield::covered(int length, double cases) const {
  double total = 0;
  for (int shorter = 1; shorter <= length; ++shorter) total += strings(shorter);
  return total / (total + kStringsForEffect * cases);
}

double Yield::chance(int length, double cases) const {
  return (covered(length, cases) - covered(length - 1, cases)) /
         std::max(1e-12, 1 - covered(done_, cases));
}

double Yield::seconds_to(int length) const {
  double seconds = (covered(length, effects_) - covered(done_, effects_)) * effects_ / images_ *
                   kSecondsForNewRow;
  for (int each = done_ + 1; each <= length; ++each)
    seconds += probes_[static_cast<size_t>(each)] * kSecondsForProbe +
               strings(each) / images_ * kSecondsForFind;
  return seconds;
}

}  // namespace twistbook
