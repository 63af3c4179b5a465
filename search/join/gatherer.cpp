#include "search/join/gatherer.h"

#include <map>
#include <numeric>
#include <utility>

#include "base/parallel.h"

namespace twistbook {
namespace {

/// Places are hashed so many at a time.
constexpr size_t kPlacesAtOnce = 16;
constexpr size_t kBytesMovedAtOnce = 4096;
constexpr size_t kStemsInTask = 1024;
constexpr size_t kSuffixesAhead = 6;
constexpr size_t kEntriesAtOnce = 2048;
/// A bit past the layers, which every stem has.
constexpr uint16_t kAnyStem = 1 << 15;

/// The first is repeated to fill the last sixteen.
std::vector<size_t> witnesses_of(const Meeting& meeting) {
  const Layout& layout = meeting.puzzle().layout();
  std::vector<size_t> witnesses;
  for (const size_t member : layout.members(meeting.moves().touched())) {
    const Piece& piece = layout.pieces()[member];
    if (meeting.start()[piece.first_sticker] == 0) continue;
    witnesses.push_back(piece.first_sticker);
    if (piece.kind == PieceKind::paired) witnesses.push_back(piece.first_sticker + 1);
  }
  while (witnesses.size() % kPlacesAtOnce != 0) witnesses.push_back(witnesses.front());
  return witnesses;
}

/// Its top bits are well mixed.
uint64_t hash_of_places(const uint8_t* places, size_t count) {
  uint64_t hash = 0;
  for (size_t at = 0; at < count; at += sizeof hash) {
    uint64_t word = 0;
    std::memcpy(&word, places + at, sizeof word);
    hash = (hash ^ word) * (mix(1) | 1);
    hash ^= hash >> 32;
  }
  return hash * (mix(2) | 1);
}

}  // namespace

Gatherer::Gatherer(const Meeting& meeting, const Half& half, const LeadView& lead,
                   const EntryFormat& format)
    : meeting_(meeting),
      half_(half),
      lead_(lead),
      format_(format),
      witnesses_(witnesses_of(meeting)) {
  sort_stems();
  find_originals();
}

size_t Gatherer::bytes_for(const Meeting& meeting, const Half& half) {
  const size_t members = meeting.group().members().size();
  return half.stems().size() * members *
             (sizeof(Image) + sizeof(uint32_t) + witnesses_of(meeting).size()) +
         half.suffixes().size() * (members * sizeof(Entry) + meeting.puzzle().width());
}

void Gatherer::sort_stems() {
  const Puzzle& puzzle = meeting_.puzzle();
  const std::vector<const Symmetry*>& members = meeting_.group().members();
  const std::vector<Half::Segment>& stems = half_.stems();
  // First each image's pattern, and then its place in the order.
  std::vector<uint32_t> order;
  order.reserve(stems.size() * members.size());
  starts_.resize(lead_.patterns() + 1);
  for (const Half::Segment& stem : stems) {
    const uint32_t pattern = lead_.pattern_of(stem.word);
    for (size_t member = 0; member < members.size(); ++member)
      ++starts_[order.emplace_back(lead_.image_of(pattern, member)) + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<uint32_t> next = starts_;
  for (uint32_t& pattern : order) pattern = next[pattern]++;

  images_.resize(order.size());
  places_.resize(order.size() * witnesses_.size() + meeting_.puzzle().width());
  for_each_in_parallel((stems.size() + kStemsInTask - 1) / kStemsInTask, [&](size_t task, size_t) {
    for (size_t stem = task * kStemsInTask;
         stem < std::min(stems.size(), (task + 1) * kStemsInTask); ++stem) {
      const Effect effect = meeting_.puzzle().effect_of(stems[stem].word);
      for (size_t member = 0; member < members.size(); ++member) {
        const size_t at = order[stem * members.size() + member];
        LayerSet barred = kAnyStem;
        for (const MoveId move : meeting_.moves().moves()) {
          if ((stems[stem].barred & puzzle.layer_of(move)) != 0)
            barred |= puzzle.layer_of(members[member]->turn_image[move]);
        }
        images_[at] = {static_cast<uint32_t>(stem), static_cast<uint16_t>(member),
                       static_cast<uint16_t>(barred)};
        const Effect image = members[member]->image(effect);
        std::ranges::transform(witnesses_, &places_[at * witnesses_.size()],
                               [to = image.data()](size_t sticker) { return to[sticker]; });
      }
    }
  });
}

void Gatherer::find_originals() {
  const Puzzle& puzzle = meeting_.puzzle();
  const std::vector<const Symmetry*>& members = meeting_.group().members();
  const std::vector<Half::Segment>& suffixes = half_.suffixes();
  std::map<Word, size_t> numbers;
  for (const Half::Segment& suffix : suffixes) numbers.emplace(suffix.word, numbers.size());
  originals_.resize(suffixes.size() * members.size());
  for (uint32_t number = 0; number < suffixes.size(); ++number) {
    const Half::Segment& suffix = suffixes[number];
    for (size_t member = 0; member < members.size(); ++member) {
      const size_t image =
          numbers.at(canonical_image(puzzle, suffix.word, *members[member], false));
      originals_[image * members.size() + member] =
          format_.entry(0, puzzle.moves()[suffixes[image].word.back()].layer, number);
    }
    const Effect effect = puzzle.effect_of(suffix.word);
    suffix_effects_.insert(suffix_effects_.end(), effect.data(), effect.data() + puzzle.width());
  }
}

size_t Gatherer::most_showing(uint32_t pattern) const {
  size_t count = 0;
  for (const Half::Segment& suffix : half_.suffixes()) {
    const uint32_t before = lead_.before(suffix.word, pattern);
    count += starts_[before + 1] - starts_[before];
  }
  return count;
}

std::vector<bool> Gatherer::members_barred(const Batch& batch) const {
  const Puzzle& puzzle = meeting_.puzzle();
  const std::vector<const Symmetry*>& members = meeting_.group().members();
  std::vector<bool> barred(members.size());
  std::vector<uint32_t> sources;
  for (size_t member = 0; member < members.size() && batch.is_one_image; ++member) {
    const auto undoing = std::ranges::find(members, &puzzle.symmetries()[members[member]->inverse]);
    const uint32_t source =
        lead_.image_of(batch.pattern, static_cast<size_t>(undoing - members.begin()));
    barred[member] = std::ranges::count(sources, source) > 0;
    sources.push_back(source);
  }
  return barred;
}

/// Apart from its caller, so that all it needs stays in registers.
[[gnu::noinline]] Entry* Gatherer::write_entries(std::span<const Image> images,
                                                 const uint8_t* places, size_t stride,
                                                 const Ending& given, Entry* out) {
  const Ending ending = given;  // a copy, which the stores cannot alias
  const auto write = [&](size_t bytes, bool has_parts) {
    for (const Image& image : images) {
      const uint64_t key = hash_of_places(places, bytes);
      places += bytes;
      *out =
          (key & ending.tag_mask) | image.stem * ending.stem_place | ending.entries[image.member];
      const uint64_t other_part = has_parts ? (key & ending.part_mask) ^ ending.part : 0;
      out += ((ending.barring[image.member] & image.barred) | other_part) == 0 ? 1 : 0;
    }
  };
  // The usual case, with its sizes known to the compiler.
  stride == kPlacesAtOnce&& ending.part_mask == 0 ? write(kPlacesAtOnce, false)
                                                  : write(stride, true);
  return out;
}

void Gatherer::gather(const Batch& batch,
                      const std::function<void(std::span<const Entry>)>& take) const {
  constexpr int kPartShift = 16;
  const Puzzle& puzzle = meeting_.puzzle();
  const std::vector<Half::Segment>& suffixes = half_.suffixes();
  const std::vector<bool> is_barred = members_barred(batch);
  const size_t width = puzzle.width();
  const size_t stride = witnesses_.size();
  std::vector<uint16_t> barring(is_barred.size());
  Ending ending{nullptr,
                barring.data(),
                format_.entry(~uint64_t{0}, 0, 0),
                format_.entry(0, 0, uint64_t{1} << half_.suffix_bits()),
                (batch.parts - 1) << kPartShift,
                batch.part << kPartShift};

  std::vector<std::pair<uint32_t, uint32_t>> ranges(suffixes.size() + kSuffixesAhead);
  for (size_t suffix = 0; suffix < suffixes.size(); ++suffix) {
    const uint32_t before = lead_.before(suffixes[suffix].word, batch.pattern);
    ranges[suffix] = {starts_[before], starts_[before + 1]};
  }
  alignas(64) std::array<uint8_t, kBytesMovedAtOnce + kWidestInBytes> moved;
  std::array<Entry, kEntriesAtOnce + kBytesMovedAtOnce / kPlacesAtOnce> entries;
  Entry* next = entries.data();
  for (size_t suffix = 0; suffix < suffixes.size(); ++suffix) {
    const auto [soon, soon_end] = ranges[suffix + kSuffixesAhead];
    for (size_t at = soon; at < std::min<size_t>(soon_end, soon + 64); at += 8) {
      __builtin_prefetch(places_.data() + at * stride);
      __builtin_prefetch(places_.data() + at * stride + 64);
      __builtin_prefetch(images_.data() + at);
    }
    if (suffix == 0 || suffixes[suffix].leading != suffixes[suffix - 1].leading) {
      for (size_t member = 0; member < barring.size(); ++member)
        barring[member] =
            is_barred[member] ? kAnyStem : static_cast<uint16_t>(suffixes[suffix].leading);
    }
    ending.entries = &originals_[suffix * barring.size()];
    for (auto [first, end] = ranges[suffix]; first < end;) {
      const size_t some = std::min<size_t>(end - first, kBytesMovedAtOnce / stride);
      for (size_t at = 0; at < some * stride; at += width)
        puzzle.kernels().gather(&suffix_effects_[suffix * width], &places_[first * stride + at],
                                &moved[at]);
      next = write_entries({&images_[first], some}, moved.data(), stride, ending, next);
      first += static_cast<uint32_t>(some);
      if (next >= &entries[kEntriesAtOnce])
        take({entries.data(), std::exchange(next, entries.data())});
    }
  }
  take({entries.data(), next});
}

}  // namespace twistbook
