#include "search/near/descent.h"

#include <utility>
#include <vector>

#include "puzzle/canonical.h"

namespace twistbook {
namespace {

class Descent {
 public:
  Descent(const MoveSet& moves, const Word& start, std::span<Head> batch, const Consult& consult)
      : moves_(moves), puzzle_(moves.puzzle()), word_(start), batch_(batch), consult_(consult) {}

  /// Returns whether more are wanted.
  bool extend(const Effect& undone, LayerSet barred, int missing) {
    for (const MoveId move : moves_.moves()) {
      const int left = missing - moves_.length_of(move);
      if ((barred & puzzle_.layer_of(move)) != 0 || left < 0) continue;
      const Effect& back = puzzle_.moves()[puzzle_.inverse(move)].effect;
      word_.push_back(move);
      const bool goes_on =
          left == 0 ? add_head(back, undone)
                    : extend(back.then(undone), barred_after(puzzle_, barred, move), left);
      word_.pop_back();
      if (!goes_on) return false;
    }
    return true;
  }

  bool flush() { return consult_(batch_.first(std::exchange(count_, 0))); }

 private:
  bool add_head(const Effect& back, const Effect& undone) {
    Head& head = batch_[count_++];
    head.word = word_;
    puzzle_.kernels().gather(undone.data(), back.data(), head.undone.data());
    return count_ < batch_.size() || flush();
  }

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  Word word_;
  std::span<Head> batch_;
  size_t count_ = 0;
  const Consult& consult_;
};

}  // namespace

void descend(const MoveSet& moves, const Head& start, LayerSet barred, int length,
             const Consult& consult) {
  if (length == 0) {
    consult({&start, 1});
    return;
  }
  // Kept from call to call, since most descents are shorter than filling it would be.
  thread_local std::vector<Head> batch;
  if (batch.empty() || batch.front().undone.size() != start.undone.size())
    batch.assign(kHeadsAtOnce, start);
  Descent descent(moves, start.word, batch, consult);
  if (descent.extend(start.undone, barred, length)) descent.flush();
}

}  // namespace twistbook
