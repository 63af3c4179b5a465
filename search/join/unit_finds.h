// Hands what one unit of a join finds to the sink.
#pragma once

#include "search/join/join.h"

namespace twistbook {

/// One thread's.
class UnitFinds {
 public:
  UnitFinds(const Join::Output& output, size_t slice)
      : output_(output), result_{output.first_unit + slice} {}

  void take(const Find& find) {
    output_.accept(find, finds_);
    if (finds_.size() >= kFindsPerBatch) hand_over();
  }
  /// A unit that was stopped half way has no result.
  void end(bool is_whole) {
    hand_over();
    if (is_whole) output_.sink.finish(result_);
  }

 private:
  /// The sink takes a lock for each batch.
  static constexpr size_t kFindsPerBatch = 1024;

  void hand_over() {
    for (const Find& find : finds_) result_.strings += find.images;
    output_.sink.take(finds_);
    finds_.clear();
  }

  const Join::Output& output_;
  UnitResult result_;
  std::vector<Find> finds_;
};

}  // namespace twistbook
