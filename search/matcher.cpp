#include "search/matcher.h"

#include <algorithm>

namespace twistbook {
namespace {

constexpr size_t kPrefetchAhead = 8;

}  // namespace

Matcher::Matcher(const Meeting& meeting, const Half& heads, const Half& tails, int cut_length,
                 bool interchangeable, int index_bits)
    : meeting_(meeting),
      puzzle_(meeting.puzzle()),
      cut_length_(cut_length),
      interchangeable_(interchangeable),
      tag_shift_(std::max(32, index_bits + 1)),
      index_mask_(~(~Entry{0} << (index_bits + 1))),
      heads_{&heads, {}, {}, {}},
      tails_{&tails, {}, {}, {}},
      matches_(meeting.group().members().size()) {
  for (const Symmetry* symmetry : meeting.group().members()) {
    std::array<LayerSet, 64>& images = layer_images_.emplace_back();
    for (const MoveId move : meeting.moves().moves()) {
      images[puzzle_.moves()[move].layer] = puzzle_.layer_of(symmetry->turn_image[move]);
    }
  }
}

size_t Matcher::gather_party(Party& party, std::span<const Entry> entries, size_t first) const {
  size_t last = first;
  do {
    party.half->prefetch(index_of(entries[std::min(last + kPrefetchAhead, entries.size() - 1)]));
  } while (++last < entries.size() && tag_of(entries[last]) == tag_of(entries[first]));
  party.entries = entries.subspan(first, last - first);
  return last;
}

void Matcher::describe(Party& party) const {
  const size_t width = puzzle_.width();
  if (party.trailing.size() < party.entries.size()) {
    party.trailing.resize(party.entries.size());
    party.patterns.resize(party.entries.size() * width);
  }
  for (size_t i = 0; i < party.entries.size(); ++i) {
    const uint64_t index = index_of(party.entries[i]);
    const Half::Segment& suffix = party.half->suffix_of(index);
    party.half->pattern_of(index, &party.patterns[i * width]);
    party.trailing[i] = suffix.trailing | (party.half->stem_of(index).trailing & suffix.passing);
  }
}

bool Matcher::match_within(std::span<const Entry> entries, const Report& report, const Stop& stop) {
  for (size_t next = 0; next < entries.size();) {
    next = gather_party(heads_, entries, next);
    if (heads_.entries.size() == 1 && (heads_.entries[0] & 1) == 0) continue;
    describe(heads_);
    for (size_t head = 0; head < heads_.entries.size(); ++head) {
      if (should_stop(stop)) return false;
      const size_t partners = head + (heads_.entries[head] & 1);
      for (size_t tail = 0; tail < partners; ++tail) try_pair(head, heads_, tail, report);
    }
  }
  return true;
}

bool Matcher::match_between(std::span<const Entry> heads, std::span<const Entry> tails, const Report& report,
                            const Stop& stop) {
  for (size_t next_head = 0, next_tail = 0; next_head < heads.size() && next_tail < tails.size();) {
    const uint64_t head_tag = tag_of(heads[next_head]);
    const uint64_t tail_tag = tag_of(tails[next_tail]);
    if (head_tag != tail_tag) {
      next_head += head_tag < tail_tag ? 1 : 0;
      next_tail += head_tag < tail_tag ? 0 : 1;
      continue;
    }
    next_head = gather_party(heads_, heads, next_head);
    next_tail = gather_party(tails_, tails, next_tail);
    describe(heads_);
    describe(tails_);
    for (size_t head = 0; head < heads_.entries.size(); ++head) {
      if (should_stop(stop)) return false;
      for (size_t tail = 0; tail < tails_.entries.size(); ++tail) try_pair(head, tails_, tail, report);
    }
  }
  return true;
}

void Matcher::try_pair(size_t head, const Party& others, size_t tail, const Report& report) {
  const size_t width = puzzle_.width();
  const size_t matches =
      puzzle_.kernels().matching_images(&others.patterns[tail * width], &heads_.patterns[head * width],
                                        meeting_.pattern_maps(), matches_.data());
  // Most matches are of two halves that end alike, and so would cancel where they meet.
  joining_.clear();
  for (const uint16_t member : std::span(matches_).first(matches)) {
    LayerSet trailing = 0;
    for (LayerSet left = others.trailing[tail]; left != 0; left &= left - 1) {
      trailing |= layer_images_[member][static_cast<size_t>(std::countr_zero(left))];
    }
    if ((trailing & heads_.trailing[head]) == 0) joining_.push_back(meeting_.group().members()[member]);
  }
  if (joining_.empty()) return;

  const Word first = heads_.half->word_of(index_of(heads_.entries[head]));
  const Word second = others.half->word_of(index_of(others.entries[tail]));
  if (!interchangeable_ || first == second) return try_order(first, second, false, report);
  // A string and its inverse are one class, whose least member starts with the lesser half.
  const bool both = !meeting_.group().with_inverses();
  const bool first_is_less = std::ranges::lexicographical_compare(first, second);
  if (both || first_is_less) try_order(first, second, false, report);
  if (both || !first_is_less) try_order(second, first, true, report);
}

void Matcher::try_order(const Word& head, const Word& tail, bool swapped, const Report& report) {
  if (!head.empty() && heads_.half->shape().length - meeting_.moves().length_of(head.back()) >= cut_length_)
    return;
  const LayerSet barred = barred_after(puzzle_, head);
  reported_.clear();
  for (const Symmetry* symmetry : joining_) {
    const Word ending =
        canonical_image(puzzle_, tail, swapped ? puzzle_.symmetries()[symmetry->inverse] : *symmetry, true);
    if ((leading_layers(puzzle_, ending) & barred) != 0) continue;
    Word whole = head;
    whole.append(ending);
    const unsigned images = meeting_.group().class_size_if_least(whole);
    // Each class of tails counts once, though the list may hold others beside its least member.
    if (images == 0 || meeting_.half_group().class_size_if_least(tail) == 0) continue;
    if (std::ranges::find(reported_, whole) != reported_.end()) continue;
    reported_.push_back(whole);
    report({whole, images});
  }
}

}  // namespace twistbook
