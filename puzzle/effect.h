// The value that everything else computes with: what a string does.
#pragma once

#include "puzzle/sticker_map.h"

namespace twistbook {

/// A permutation of labelled stickers in a fixed frame: the sticker at place i goes to place
/// `effect[i]`. Places between the last sticker and the kernel width stay fixed.
class Effect : public StickerMap {
 public:
  /// The identity.
  explicit Effect(size_t stickers = 0) : StickerMap(stickers, Unset{}) { count_up(); }

  void send(size_t from, size_t to) { set(from, to); }

  /// This effect first, `next` second.
  Effect then(const Effect& next) const {
    Effect result(size(), Unset{});
    result.gather(next, *this);
    return result;
  }

  /// Does `next` too, to only these stickers.
  void follow(const Effect& next, std::span<const uint16_t> stickers) {
    with_entries([&]<class Entry>(std::span<Entry> to) {
      const Entry* further = next.entries<Entry>();
      for (const uint16_t sticker : stickers) to[sticker] = further[to[sticker]];
    });
  }

  Effect inverse() const {
    Effect result(size());
    result.with_entries([&]<class Entry>(std::span<Entry> from) {
      const Entry* to = entries<Entry>();
      for (size_t place = 0; place < from.size(); ++place)
        from[to[place]] = static_cast<Entry>(place);
    });
    return result;
  }

  bool is_identity() const { return counts_up(); }
  size_t stickers_changed() const {
    return with_entries([]<class Entry>(std::span<const Entry> to) {
      uint16_t count = 0;
      for (size_t place = 0; place < to.size(); ++place)
        count = static_cast<uint16_t>(count + (to[place] != static_cast<Entry>(place) ? 1 : 0));
      return size_t{count};
    });
  }

  /// How many repetitions bring every sticker home.
  uint64_t order() const;

 private:
  Effect(size_t stickers, Unset unset) : StickerMap(stickers, unset) {}
};

}  // namespace twistbook
