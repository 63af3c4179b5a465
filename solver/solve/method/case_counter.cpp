#include "solver/solve/method/case_counter.h"

#include <cmath>
#include <mutex>

namespace twistbook {
namespace {

/// A search, the composer and the index each count a method's steps, which on a large puzzle takes
/// seconds. So the counts are shared.
class KnownOrders {
 public:
  std::optional<long double> find(uint64_t key) {
    const std::lock_guard lock(mutex_);
    const auto found = orders_.find(key);
    return found != orders_.end() ? std::optional(found->second) : std::nullopt;
  }
  void note(uint64_t key, long double order) {
    const std::lock_guard lock(mutex_);
    if (orders_.size() >= kMostKnown) orders_.clear();
    orders_[key] = order;
  }

 private:
  static constexpr size_t kMostKnown = 100000;

  std::mutex mutex_;
  std::map<uint64_t, long double> orders_;
};

KnownOrders& known_orders() {
  static KnownOrders orders;
  return orders;
}

/// Whether stickers of one colour in the first have one colour in the second.
bool asks_as_much(const Goal& goal, const Goal& other) {
  std::map<size_t, size_t> others;
  for (size_t sticker = 0; sticker < goal.colours().size(); ++sticker) {
    const size_t colour = other.colours()[sticker];
    if (others.try_emplace(goal.colours()[sticker], colour).first->second != colour) return false;
  }
  return true;
}

/// The same for a goal and its images.
uint64_t key_of(const MoveSet& moves, const Goal& goal) {
  uint64_t least = goal.hash();
  for (const Symmetry& symmetry : moves.puzzle().symmetries()) {
    if (goal.is_colouring() && moves.preserved_by(symmetry))
      least = std::min(least, goal.image(symmetry).hash());
  }
  return hash_bytes(moves.moves(), least + static_cast<uint64_t>(moves.puzzle().fingerprint()));
}

}  // namespace

long double CaseCounter::preserving(const Goal& goal) {
  if (const auto found = known_.find(goal); found != known_.end()) return found->second;
  const uint64_t key = key_of(moves_, goal);
  if (const std::optional<long double> order = known_orders().find(key))
    return known_[goal] = *order;
  if (!group_) group_.emplace(moves_.puzzle().layout().stickers(), moves_.effects());
  // Each goal of a method asks for a little more than the last, whose group is then most of the
  // work.
  const bool follows_last = last_ && goal.is_colouring() && last_->first.is_colouring() &&
                            asks_as_much(goal, last_->first);
  Group keeping = (follows_last ? last_->second : *group_).stabiliser(goal);
  const long double order = keeping.vast_order();
  last_.emplace(goal, std::move(keeping));
  known_orders().note(key, order);
  return known_[goal] = order;
}

double CaseCounter::cases(const Goal& before, const Goal& after) {
  const long double effects = preserving(before);
  return std::round(static_cast<double>(effects / preserving(after)));
}

}  // namespace twistbook
