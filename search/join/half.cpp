#include "search/join/half.h"

#include <algorithm>
#include <tuple>

namespace twistbook {
namespace {

/// So that the table of suffixes stays in cache.
constexpr double kMostSuffixes = 65536;
/// Listing a stem takes about as long as filling this many entries of a hash table's lane.
constexpr double kStemCost = 400;

Half::Segment describe(const Puzzle& puzzle, const Word& word, int length) {
  Half::Segment segment{
      barred_after(puzzle, word), 0, ~LayerSet{0}, leading_layers(puzzle, word), length, 0, word};
  for_each_free_move(puzzle, word, true, 0,
                     [&](size_t, MoveId move) { segment.trailing |= puzzle.layer_of(move); });
  for (const MoveId move : word) segment.passing &= puzzle.commuting_with(move);
  return segment;
}

unsigned settled_moves(const MoveSet& moves, const Word& word) {
  LayerSet passing = 0;
  for (const MoveId move : moves.moves()) passing |= moves.puzzle().layer_of(move);
  auto settled = static_cast<unsigned>(word.size());
  while (settled > 0 && (passing &= moves.puzzle().commuting_with(word[settled - 1])) != 0)
    --settled;
  return settled;
}

/// Whether a word that is the least of its class stays strictly so, whatever follows it.
bool stays_least(const Meeting& meeting, const Word& word) {
  const unsigned settled = settled_moves(meeting.moves(), word);
  return std::ranges::all_of(
      std::span(meeting.half_group().members()).subspan(1), [&](const Symmetry* symmetry) {
        const Word image = canonical_image(meeting.puzzle(), word, *symmetry, false);
        const auto agree = std::ranges::mismatch(word, image).in1 - word.begin();
        return agree < settled && agree < settled_moves(meeting.moves(), image);
      });
}

}  // namespace

int Half::suffix_length(const StringCounts& counts, const PatternHash& hash, int length) {
  const auto setup_cost = [&](int suffix) {
    const double stems = counts.about(length - suffix) / static_cast<double>(hash.images());
    return stems * kStemCost +
           counts.about(suffix) * static_cast<double>(hash.table_size()) / kLanes;
  };
  int best = 0;
  for (int suffix = 1; suffix <= length && counts.about(suffix) <= kMostSuffixes; ++suffix) {
    if (counts.about(suffix) > 0 && setup_cost(suffix) < setup_cost(best)) best = suffix;
  }
  return best;
}

Half::Half(const Meeting& meeting, const StringCounts& counts, const PatternHash& hash,
           const StickerMap& origin, const HalfShape& shape)
    : shape_(shape),
      hash_(&hash),
      width_(meeting.puzzle().width()),
      gather_(meeting.puzzle().kernels().gather) {
  const int in_suffix = suffix_length(counts, hash, shape.length);
  list_stems(meeting, origin, shape.length - in_suffix);
  list_suffixes(meeting, in_suffix);
  for (const StemRange& run : runs_) {
    for (size_t block = 0; block < blocks(); ++block) {
      strings_ += static_cast<double>(run.count) * std::popcount(lanes_for(run, block));
    }
  }
}

/// A stem is the shortest prefix that reaches `length`, so a long move may carry it past.
void Half::list_stems(const Meeting& meeting, const StickerMap& origin, int length) {
  const Puzzle& puzzle = meeting.puzzle();
  size_t listed = 0;
  std::array<bool, Word::kCapacity + 1> decided{};  // by size, along the present path
  walk_canonical_strings(meeting.moves(), shape_.length, [&](const Word& word, int reached) {
    if (meeting.idle().begins_needlessly(word)) return false;
    const bool inherited = !word.empty() && decided[word.size() - 1];
    if (!inherited && meeting.half_group().class_size_if_least(word) == 0) return false;
    decided[word.size()] = inherited || stays_least(meeting, word);
    if (reached < length) return true;
    if (listed++ % shape_.parts == shape_.part) {
      stems_.push_back(describe(puzzle, word, reached));
      if (decided[word.size()]) stems_.back().settled = settled_moves(meeting.moves(), word);
    }
    return false;
  });
  const auto kind = [](const Segment& stem) { return std::pair(stem.length, stem.barred); };
  std::ranges::stable_sort(stems_, {}, kind);
  stems_.shrink_to_fit();
  stem_patterns_.resize(stems_.size() * width_);
  rows_.reserve(stems_.size() * hash_->pieces());
  for (size_t stem = 0; stem < stems_.size(); ++stem) {
    if (stem == 0 || kind(stems_[stem]) != kind(stems_[stem - 1])) runs_.push_back({stem, 0});
    ++runs_.back().count;
    hash_->append_rows(stems_[stem].word, rows_);
    gather_(origin.data(), puzzle.effect_of(stems_[stem].word).inverse().data(),
            &stem_patterns_[stem * width_]);
  }
}

void Half::list_suffixes(const Meeting& meeting, int length) {
  const MoveSet& moves = meeting.moves();
  walk_canonical_strings(moves, length, [&](const Word& word, int reached) {
    if (reached > length - moves.longest_move() &&
        (word.empty() || moves.length_of(word.back()) > shape_.last_move_over)) {
      suffixes_.push_back(describe(moves.puzzle(), word, reached));
      suffixes_.back().settled = settled_moves(moves, word);
    }
    return true;
  });
  // Alike suffixes share a block, so that a stem takes nearly all of its lanes or none.
  std::ranges::stable_sort(suffixes_, {}, [](const Segment& suffix) {
    return std::pair(suffix.length, suffix.leading);
  });
  suffix_bits_ = static_cast<int>(std::bit_width(suffixes_.size()));
  suffix_inverses_.reserve(suffixes_.size() * width_);
  for (const Segment& suffix : suffixes_) {
    const Effect inverse = moves.puzzle().effect_of(suffix.word).inverse();
    suffix_inverses_.insert(suffix_inverses_.end(), inverse.data(), inverse.data() + width_);
  }
}

uint32_t Half::lanes_for(const StemRange& run, size_t block) const {
  const Segment& stem = stems_[run.first];
  uint32_t lanes = 0;
  for (size_t lane = 0; lane < kLanes && block * kLanes + lane < suffixes_.size(); ++lane) {
    const Segment& suffix = suffixes_[block * kLanes + lane];
    if (stem.length + suffix.length == shape_.length && (stem.barred & suffix.leading) == 0)
      lanes |= 1U << lane;
  }
  return lanes;
}

size_t Half::bytes() const {
  return (stems_.capacity() + suffixes_.capacity()) * sizeof(Segment) +
         rows_.size() * sizeof(uint32_t) + stem_patterns_.size() + suffix_inverses_.size();
}

}  // namespace twistbook
