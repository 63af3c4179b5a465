#include "search/join/matcher.h"

#include <algorithm>
#include <utility>

namespace twistbook {
namespace {

/// How many queued pairs are fetched before the one that is tried.
constexpr size_t kPrefetchAhead = 10;

int compare_first(const Word& a, const Word& b, size_t moves) {
  for (size_t at = 0; at < moves; ++at) {
    if (a[at] != b[at]) return a[at] - b[at];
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

Matcher::Entries Matcher::distinct_partners(Entry head, Entries tails) {
  distinct_.clear();
  std::ranges::copy_if(tails, std::back_inserter(distinct_),
                       [&](Entry tail) { return !format_.end_alike(head, tail); });
  const auto index_of = [&](Entry entry) { return format_.index(entry); };
  std::ranges::sort(distinct_, {}, index_of);
  return {distinct_.begin(), std::ranges::unique(distinct_, {}, index_of).begin()};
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

bool Matcher::match_between(Entries heads, Entries tails, const Report& report, const Stop& stop,
                            bool tails_repeat) {
  size_t next_tail = 0;
  for (const Entry head : heads) {
    while (next_tail < tails.size() && format_.tag(tails[next_tail]) < format_.tag(head))
      ++next_tail;
    if (next_tail == tails.size() || format_.tag(tails[next_tail]) != format_.tag(head)) continue;
    const Entries partners = run_at(tails, next_tail);
    if (!pair_up(head,
                 tails_repeat && partners.size() > 1 ? distinct_partners(head, partners) : partners,
                 report, stop))
      return false;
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

/// Compares two halves where nothing that follows them can change it: negative, positive, or 0 if
/// that cannot tell.
int Matcher::compare_settled(const HalfString& a, const HalfString& b) {
  const Half::Segment& a_stem = a.half.stem_of(a.index);
  const Half::Segment& b_stem = b.half.stem_of(b.index);
  const size_t in_stems = std::min(a_stem.settled, b_stem.settled);
  const int order = compare_first(a_stem.word, b_stem.word, in_stems);
  if (order != 0 || in_stems == 0) return order;
  // So it is for every conjugate, and most strings are.
  const auto settled = [](const HalfString& one) {
    const Half::Segment& stem = one.half.stem_of(one.index);
    const size_t in_suffix = one.half.suffix_of(one.index).settled;
    return in_suffix > 0 ? stem.word.size() + in_suffix : stem.settled;
  };
  return compare_first(a.half.word_of(a.index), b.half.word_of(b.index),
                       std::min(settled(a), settled(b)));
}

void Matcher::try_pair(const Pair& pair, const Report& report) {
  const HalfString first{heads_, pair.head};
  const HalfString second{tails_, pair.tail};
  // A string and its inverse are one class, whose least member starts with the lesser half.
  const int order = meeting_.group().with_inverses() ? compare_settled(first, second) : 0;
  const bool may_swap = interchangeable_ && (&heads_ != &tails_ || pair.head != pair.tail);
  if (order > 0 && !may_swap) return;

  alignas(64) std::array<uint8_t, kernel_width(kMaxStickers)> head_pattern;
  alignas(64) std::array<uint8_t, kernel_width(kMaxStickers)> tail_pattern;
  heads_.pattern_of(pair.head, head_pattern.data());
  tails_.pattern_of(pair.tail, tail_pattern.data());
  const auto members = std::span(matches_).first(puzzle_.kernels().matching_images(
      tail_pattern.data(), head_pattern.data(), meeting_.pattern_maps(), matches_.data()));
  if (order <= 0) try_order(first, second, members, false, order < 0, report);
  if (order >= 0 && may_swap) try_order(second, first, members, true, order > 0, report);
}

void Matcher::try_order(const HalfString& head, const HalfString& tail,
                        std::span<const uint16_t> members, bool swapped, bool is_lesser,
                        const Report& report) {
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

    // Most often the two halves alone show that no image is less.
    const bool surely_least =
        head_stem.settled > 0 && tail_stem.settled > 0 && (!group.with_inverses() || is_lesser);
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
