#include "search/join/matcher.h"

#include <algorithm>
#include <utility>

namespace twistbook {
namespace {

/// Trying so many pairs takes about as long as one miss.
constexpr size_t kPrefetchAhead = 4;

/// Compares two stems where nothing that follows them can change it: negative, positive, or 0 if
/// that cannot tell.
int compare_settled(const Half::Segment& a, const Half::Segment& b) {
  for (size_t at = 0; at < std::min(a.settled, b.settled); ++at) {
    if (a.word[at] != b.word[at]) return a.word[at] - b.word[at];
  }
  return 0;
}

}  // namespace

Matcher::Matcher(const Meeting& meeting, const Half& heads, const Half& tails, int cut_length,
                 bool interchangeable, const EntryFormat& format)
    : meeting_(meeting),
      puzzle_(meeting.puzzle()),
      heads_(heads),
      tails_(tails),
      cut_length_(cut_length),
      interchangeable_(interchangeable),
      format_(format),
      layer_images_(puzzle_.symmetries().size()),
      matches_(meeting.group().members().size()) {
  for (const Symmetry* symmetry : meeting.group().members()) {
    for (const MoveId move : meeting.moves().moves()) {
      layer_images_[symmetry->number][puzzle_.moves()[move].layer] =
          puzzle_.layer_of(symmetry->turn_image[move]);
    }
  }
}

Matcher::Entries Matcher::run_at(Entries entries, size_t first) const {
  size_t last = first + 1;
  while (last < entries.size() && format_.tag(entries[last]) == format_.tag(entries[first])) ++last;
  return entries.subspan(first, last - first);
}

bool Matcher::pair_up(Entry head, Entries tails, const Report& report, const Stop& stop) {
  for (const Entry tail : tails) {
    queue_[queued_] = {format_.index(head), format_.index(tail)};
    queued_ += format_.end_alike(head, tail) ? 0 : 1;
    if (queued_ < queue_.size()) continue;
    try_queued(report);
    if (stop.requested()) return false;
  }
  return true;
}

bool Matcher::match_within(Entries entries, const Report& report, const Stop& stop) {
  for (size_t at = 0, first = 0, first_alike = 0; at < entries.size(); ++at) {
    const Entry entry = entries[at];
    first = format_.tag(entry) == format_.tag(entries[first]) ? first : at;
    // Equal endings are neighbours, and most runs have only one.
    first_alike = format_.end_alike(entry, entries[first_alike]) ? first_alike : at;
    const size_t end = EntryFormat::flagged(entry) ? at + 1 : first_alike;
    if (end > first && !pair_up(entry, entries.subspan(first, end - first), report, stop))
      return false;
  }
  try_queued(report);
  return true;
}

bool Matcher::match_between(Entries heads, Entries tails, const Report& report, const Stop& stop) {
  size_t next_tail = 0;
  for (const Entry head : heads) {
    while (next_tail < tails.size() && format_.tag(tails[next_tail]) < format_.tag(head))
      ++next_tail;
    if (next_tail == tails.size() || format_.tag(tails[next_tail]) != format_.tag(head)) continue;
    if (!pair_up(head, run_at(tails, next_tail), report, stop)) return false;
  }
  try_queued(report);
  return true;
}

void Matcher::try_queued(const Report& report) {
  const size_t count = std::exchange(queued_, 0);
  for (size_t i = 0; i < count + kPrefetchAhead; ++i) {
    if (i < count) {
      heads_.prefetch(queue_[i].head);
      tails_.prefetch(queue_[i].tail);
    }
    if (i >= kPrefetchAhead) try_pair(queue_[i - kPrefetchAhead], report);
  }
}

void Matcher::try_pair(const Pair& pair, const Report& report) {
  const HalfString first{heads_, pair.head};
  const HalfString second{tails_, pair.tail};
  // A string and its inverse are one class, whose least member starts with the lesser half.
  const int order = meeting_.group().with_inverses()
                        ? compare_settled(heads_.stem_of(pair.head), tails_.stem_of(pair.tail))
                        : 0;
  const bool may_swap = interchangeable_ && (&heads_ != &tails_ || pair.head != pair.tail);
  if (order > 0 && !may_swap) return;

  alignas(64) std::array<uint8_t, kernel_width(kMaxStickers)> head_pattern;
  alignas(64) std::array<uint8_t, kernel_width(kMaxStickers)> tail_pattern;
  heads_.pattern_of(pair.head, head_pattern.data());
  tails_.pattern_of(pair.tail, tail_pattern.data());
  const auto members = std::span(matches_).first(puzzle_.kernels().matching_images(
      tail_pattern.data(), head_pattern.data(), meeting_.pattern_maps(), matches_.data()));
  if (order <= 0) try_order(first, second, members, false, report);
  if (order >= 0 && may_swap) try_order(second, first, members, true, report);
}

void Matcher::try_order(const HalfString& head, const HalfString& tail,
                        std::span<const uint16_t> members, bool swapped, const Report& report) {
  const SymmetryGroup& group = meeting_.group();
  const Half::Segment& head_stem = head.half.stem_of(head.index);
  const Half::Segment& tail_stem = tail.half.stem_of(tail.index);
  reported_.clear();
  for (const uint16_t member : members) {
    const Symmetry& symmetry =
        swapped ? puzzle_.symmetries()[group.members()[member]->inverse] : *group.members()[member];
    LayerSet leading = 0;
    for (LayerSet left = tail.half.trailing_of(tail.index); left != 0; left &= left - 1) {
      leading |= layer_images_[symmetry.number][static_cast<size_t>(std::countr_zero(left))];
    }
    if ((leading & head.half.barred_of(head.index)) != 0) continue;
    Word whole = head.half.word_of(head.index);
    if (!whole.empty() &&
        head.half.shape().length - meeting_.moves().length_of(whole.back()) >= cut_length_)
      return;
    const Word tail_word = tail.half.word_of(tail.index);
    whole.append(canonical_image(puzzle_, tail_word, symmetry, true));

    // Most often the two stems alone show that no image is less.
    const bool surely_least = head_stem.settled > 0 && tail_stem.settled > 0 &&
                              (!group.with_inverses() || compare_settled(head_stem, tail_stem) < 0);
    const unsigned images = surely_least ? group.order() : group.class_size_if_least(whole);
    // Each class of tails counts once, though the list may hold others beside its least member.
    if (images == 0 ||
        (tail_stem.settled == 0 && meeting_.half_group().class_size_if_least(tail_word) == 0))
      continue;
    if (members.size() > 1) {
      if (std::ranges::find(reported_, whole) != reported_.end()) continue;
      reported_.push_back(whole);
    }
    report({whole, images});
  }
}

}  // namespace twistbook
