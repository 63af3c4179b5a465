// A coarse view of the kept pieces, by which a large join is cut into small ones.
#pragma once

#include "search/guide/view.h"
#include "search/join/meeting.h"

namespace twistbook {

/// Two halves can meet only if they show one pattern in the view. So each class of its patterns is
/// a join by itself.
class LeadView {
 public:
  /// Those that all the meeting's symmetries keep, the largest first. There are none unless it is a
  /// round trip of whole pieces, by moves of one length, among a puzzle's first 15 layers.
  static std::vector<View> views_for(const Meeting& meeting);

  LeadView(const Meeting& meeting, const View& view);

  size_t patterns() const { return images_.size() / symmetries_; }
  /// The least pattern of each class.
  const std::vector<uint32_t>& classes() const { return classes_; }
  /// By a member of the meeting's group.
  uint32_t image_of(uint32_t pattern, size_t member) const {
    return images_[pattern * symmetries_ + member];
  }
  uint32_t pattern_of(const Word& word) const;
  /// The pattern from which a string leads to this one.
  uint32_t before(const Word& word, uint32_t pattern) const;

 private:
  const Puzzle& puzzle_;
  size_t symmetries_;
  std::vector<uint32_t> moved_;   ///< [pattern][turn]
  std::vector<uint32_t> images_;  ///< [pattern][member]
  std::vector<uint32_t> classes_;
};

}  // namespace twistbook
