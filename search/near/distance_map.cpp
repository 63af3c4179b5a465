#include "search/near/distance_map.h"

#include <atomic>
#include <numeric>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/units.h"

namespace twistbook {
namespace {

/// Part of a saved map's name. Any change to its bytes must raise it.
constexpr uint64_t kMapFormat = 1;
constexpr int kDistanceBits = 6;
constexpr uint32_t kDistanceMask = (1 << kDistanceBits) - 1;
constexpr double kSlotsForKey = 1.7;
/// A fuller map would take long to say that it lacks a key.
constexpr double kFullestShare = 0.85;
/// A map that holds more of a goal's cases is met after a move or two, and gains little by growing.
constexpr double kShareOfCasesEnough = 1e-3;
/// A smaller one is built about as soon as it could be read.
constexpr size_t kLeastMapSaved = size_t{1} << 17;
constexpr double kKeysPerSecond = 6e6;
constexpr size_t kKeysInRound = size_t{1} << 20;
constexpr size_t kKeysInTask = 4096;
constexpr size_t kSlotsAhead = 16;

uint32_t mark_of(uint64_t key) { return static_cast<uint32_t>(key) << kDistanceBits; }

/// Returns the greatest distance, if the ball then has every case.
std::optional<int> grow_ball(Ball& ball, int longest_move, size_t most_nodes, const Stop& stop) {
  int greatest = 0;
  while (ball.can_grow(most_nodes, Word::kCapacity)) {
    ball.grow(stop);
    if (ball.begin_of(ball.radius()) < ball.end_of(ball.radius())) greatest = ball.radius();
    if (greatest + longest_move <= ball.radius()) return greatest;
  }
  return std::nullopt;
}

}  // namespace

class DistanceMap::Builder {
 public:
  static size_t bytes_for(double keys) {
    return sizeof(Header) + sizeof(uint32_t) * (static_cast<size_t>(kSlotsForKey * keys) + 2);
  }

  Builder(const Ball& ball, size_t bytes, std::optional<int> greatest)
      : ball_(ball), bytes_(bytes) {
    buffer_->resize(bytes);
    header() = {(bytes - sizeof(Header)) / sizeof(uint32_t), greatest.value_or(ball.radius()),
                greatest ? 1 : 0};
    for (int distance = 0; distance <= ball.radius(); ++distance) {
      std::vector<uint64_t> keys;
      for (Ball::Node node = ball.begin_of(distance); node < ball.end_of(distance); ++node)
        keys.push_back(ball.key_of(node));
      add(keys, distance);
    }
  }

  /// Returns false if it is stopped, or there is no room.
  bool add_next_distance(size_t moves, Progress& progress, const Stop& stop) {
    const Ball::Node end = ball_.end_of(ball_.radius());
    const auto most = static_cast<size_t>(kFullestShare * static_cast<double>(header().slots));
    for (Ball::Node first = ball_.first_growing(); first < end;) {
      const size_t room = std::min(kKeysInRound, most - std::min<size_t>(most, filled_)) / moves;
      if (room == 0 || stop.requested()) return false;
      const auto last = static_cast<Ball::Node>(std::min<size_t>(end, first + room));
      add(ball_.keys_beyond(first, last), ball_.radius() + 1);
      progress.advance(static_cast<double>((last - first) * moves));
      first = last;
    }
    ++header().radius;
    return true;
  }

  std::span<const std::byte> bytes() const {
    return {static_cast<const std::byte*>(buffer_->data()), bytes_};
  }
  std::shared_ptr<const std::byte> block() const { return {buffer_, bytes().data()}; }

 private:
  Header& header() const { return *static_cast<Header*>(buffer_->data()); }

  void add(std::span<const uint64_t> keys, int distance) {
    const uint64_t count = header().slots;
    auto* slots = reinterpret_cast<uint32_t*>(&header() + 1);
    for_each_in_parallel((keys.size() + kKeysInTask - 1) / kKeysInTask, [&](size_t task, size_t) {
      const size_t end = std::min(keys.size(), (task + 1) * kKeysInTask);
      size_t added = 0;
      for (size_t at = task * kKeysInTask; at < end; ++at) {
        __builtin_prefetch(slots + slot_of(keys[std::min(at + kSlotsAhead, end - 1)], count));
        const uint32_t entry = mark_of(keys[at]) | static_cast<uint32_t>(distance + 1);
        for (size_t slot = slot_of(keys[at], count);; slot = slot + 1 < count ? slot + 1 : 0) {
          const std::atomic_ref place(slots[slot]);
          uint32_t held = place.load(std::memory_order_relaxed);
          const bool is_new = held == 0 && place.compare_exchange_strong(held, entry);
          added += is_new ? 1 : 0;
          if (is_new || ((held ^ entry) & ~kDistanceMask) == 0) break;
        }
      }
      filled_ += added;
    });
  }

  const Ball& ball_;
  size_t bytes_;
  std::shared_ptr<HugeBuffer> buffer_ = std::make_shared<HugeBuffer>();
  std::atomic<size_t> filled_ = 0;
};

int DistanceMap::distance_of(uint64_t key) const {
  const uint64_t count = header().slots;
  for (size_t slot = slot_of(key, count); slots()[slot] != 0;
       slot = slot + 1 < count ? slot + 1 : 0) {
    if ((slots()[slot] & ~kDistanceMask) == mark_of(key))
      return static_cast<int>(slots()[slot] & kDistanceMask) - 1;
  }
  return radius() + 1;
}

std::optional<DistanceMap> DistanceMap::make(const MoveSet& moves, const Goal& goal,
                                             const Size& size, const GuideStore* store,
                                             Progress& progress, const Stop& stop) {
  const SymmetryGroup group = symmetries_keeping(moves, {&goal});
  const PatternClasses classes(goal, group);
  const auto name_with = [&](size_t most_bytes) {
    const uint64_t seed = static_cast<uint64_t>(moves.puzzle().fingerprint()) + kMapFormat;
    const uint64_t subject = goal.hash(hash_text(moves.text() + metric_name(moves.metric()), seed));
    return mix(mix(subject + size.most_nodes) + most_bytes);
  };
  const size_t room = size.is_only_read ? 0 : size.most_bytes;
  for (const size_t most_bytes : {size.most_bytes, room}) {
    if (auto block = store != nullptr ? store->read(name_with(most_bytes), progress) : nullptr)
      return DistanceMap(classes, std::move(block));
  }

  Ball ball(moves, goal, group);
  const std::optional<int> greatest = grow_ball(ball, moves.longest_move(), size.most_nodes, stop);
  const double nodes = ball.end_of(ball.radius());
  const size_t larger = Builder::bytes_for(ball.next_size());
  std::optional<Builder> builder;
  if (!greatest && !stop.requested() && larger <= room &&
      ball.radius() < static_cast<int>(Word::kCapacity) &&
      nodes * group.order() < kShareOfCasesEnough * size.cases) {
    const double seconds =
        ball.growth_cost() / kKeysPerSecond / static_cast<double>(worker_count());
    progress.note(fmt::format("building a distance table of {} in about {}{}",
                              format_bytes(static_cast<double>(larger)), format_seconds(seconds),
                              store != nullptr ? store->where_kept() : ""));
    progress.begin_level("the table", ball.growth_cost(), 0);
    builder.emplace(ball, larger, greatest);
    if (!builder->add_next_distance(moves.moves().size(), progress, stop)) builder.reset();
    if (builder) progress.end_level("the table", "ready");
  }
  if (stop.requested()) return std::nullopt;
  if (!builder) builder.emplace(ball, Builder::bytes_for(nodes), greatest);
  if (store != nullptr && builder->bytes().size() >= kLeastMapSaved)
    store->keep(name_with(room), builder->bytes(), progress);
  return DistanceMap(classes, builder->block());
}

}  // namespace twistbook
