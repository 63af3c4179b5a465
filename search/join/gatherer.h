// Lists just those half strings that show one pattern of a lead.
#pragma once

#include <functional>

#include "search/join/entry.h"
#include "search/join/half.h"
#include "search/join/lead.h"

namespace twistbook {

/// Holds every image of a half's stems, sorted by their patterns. For each suffix, the stems that
/// it takes to a given pattern are then side by side. Safe to share among threads.
class Gatherer {
 public:
  /// Which strings are wanted.
  struct Batch {
    uint32_t pattern;
    /// If symmetries keep the pattern, a string shows it in several images. This asks for one.
    bool is_one_image;
    uint64_t part;   ///< of the keys
    uint64_t parts;  ///< a power of two
  };

  Gatherer(const Meeting& meeting, const Half& half, const LeadView& lead,
           const EntryFormat& format);

  /// What one would take.
  static size_t bytes_for(const Meeting& meeting, const Half& half);
  /// There are no more strings than this.
  size_t most_showing(uint32_t pattern) const;
  /// Hands them over a few thousand at a time.
  void gather(const Batch& batch, const std::function<void(std::span<const Entry>)>& take) const;

 private:
  /// An image of a stem.
  struct Image {
    uint32_t stem;
    uint16_t member;  ///< of the meeting's group
    uint16_t barred;  ///< the images of the layers that may not follow the stem
  };
  /// What the strings with one suffix share.
  struct Ending {
    /// By member: the ending and the suffix of an entry.
    const Entry* entries;
    const uint16_t* barring;  ///< by member: the layers that rule a stem out
    uint64_t tag_mask;
    uint64_t stem_place;
    uint64_t part_mask;
    uint64_t part;
  };

  static Entry* write_entries(std::span<const Image> images, const uint8_t* places, size_t stride,
                              const Ending& given, Entry* out);
  void sort_stems();
  void find_originals();
  /// By member: whether its images are left out.
  std::vector<bool> members_barred(const Batch& batch) const;

  const Meeting& meeting_;
  const Half& half_;
  const LeadView& lead_;
  EntryFormat format_;
  std::vector<size_t> witnesses_;  ///< stickers whose places tell those of the kept pieces
  std::vector<uint32_t> starts_;   ///< by pattern
  std::vector<Image> images_;
  std::vector<uint8_t> places_;  ///< [image][witness]
  /// [suffix][member]: its last layer, and the suffix that has it as that image.
  std::vector<Entry> originals_;
  std::vector<uint8_t> suffix_effects_;
};

}  // namespace twistbook
