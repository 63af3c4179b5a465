#include "search/guide/pattern_list.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>
#include <string_view>

#include "base/budget.h"

namespace twistbook {
namespace {

constexpr size_t kPatternsBetweenClocks = 1024;

/// So that a set need hold only the patterns' numbers.
struct PatternBytes {
  const uint8_t* all;
  size_t each;

  std::string_view of(uint32_t number) const {
    return {reinterpret_cast<const char*>(all + number * each), each};
  }
};
struct HashOfPattern {
  PatternBytes bytes;
  size_t operator()(uint32_t number) const {
    return std::hash<std::string_view>()(bytes.of(number));
  }
};
struct IsSamePattern {
  PatternBytes bytes;
  bool operator()(uint32_t a, uint32_t b) const { return bytes.of(a) == bytes.of(b); }
};

bool all_differ(std::span<const uint32_t> codes) {
  tsl::robin_set<uint32_t> taken(2 * codes.size());
  // Scattered, since the codes' low bits are much alike. An odd factor loses nothing.
  return std::ranges::all_of(codes, [&](uint32_t code) {
    return taken.insert(std::rotl(code * 0x9e3779b1U, 16) * 0x9e3779b1U).second;
  });
}

/// A move for each layer, or several if it turns about several axes.
Moves generators_of(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  Moves generators;
  std::bitset<256> is_power;
  for (const MoveId move : moves.moves()) {
    if (is_power[move]) continue;
    generators.push_back(move);
    for (std::optional power = move; power; power = puzzle.merge(*power, move))
      is_power.set(*power);
  }
  return generators;
}

}  // namespace

std::vector<uint32_t> code_weights(const View& view, uint32_t base) {
  std::vector<uint32_t> weights = {1};
  while (weights.size() < view.pieces.size()) weights.push_back(weights.back() * base);
  return weights;
}

PatternList::PatternList(const MoveSet& moves, const View& view)
    : puzzle_(moves.puzzle()), view_(view) {
  for (const size_t piece : view.pieces)
    places_.push_back(puzzle_.layout().pieces()[piece].first_sticker);
  list_patterns(moves);
  choose_codes();
  number_in_slot_.resize(PerfectHash::slots_for(size()));
  for (uint32_t number = 0; number < size(); ++number) number_in_slot_[slot_of(number)] = number;
}

void PatternList::list_patterns(const MoveSet& moves) {
  const auto most = static_cast<size_t>(view_.patterns);
  const std::vector<size_t> stickers = view_.stickers(puzzle_.layout());
  const size_t entry = puzzle_.width() / view_.colours.capacity();
  first_sticker_ = stickers.front();
  pattern_bytes_ = entry * (stickers.back() + 1 - first_sticker_);
  patterns_.resize((most + 1) * pattern_bytes_);
  const PatternBytes bytes{patterns_.data(), pattern_bytes_};
  // With each hash beside its number, only a likely match is read.
  tsl::robin_set<uint32_t, HashOfPattern, IsSamePattern, std::allocator<uint32_t>, true> known(
      0, {bytes}, {bytes});
  known.reserve(most);
  const auto add = [&](const StickerMap& colours) {
    std::copy_n(colours.data() + entry * first_sticker_, pattern_bytes_,
                &patterns_[known.size() * pattern_bytes_]);
    known.insert(static_cast<uint32_t>(known.size()));
    if (known.size() > most) throw std::logic_error("a view has too many patterns");
  };
  add(view_.colours);
  const Moves generators = generators_of(moves);
  StickerMap before = view_.colours;
  for (size_t number = 0; number < known.size(); ++number) {
    if (number % kPatternsBetweenClocks == 0) heed_budget("building a table");
    std::copy_n(pattern(number), pattern_bytes_, before.data() + entry * first_sticker_);
    for (const MoveId move : generators) add(before.gathered(puzzle_.moves()[move].effect));
  }
  codes_.resize(known.size());
}

uint32_t PatternList::colour_at(size_t number, size_t sticker) const {
  return static_cast<uint32_t>(
      entry_of(pattern(number), puzzle_.width(), sticker - first_sticker_));
}

/// The first base spells each pattern in digits, which is enough if they fit in 32 bits.
void PatternList::choose_codes() {
  constexpr uint64_t kMostTries = 1000;
  for (uint64_t tries = 0; tries < kMostTries; ++tries) {
    base_ = static_cast<uint32_t>(tries == 0 ? view_.colours.largest() + 1 : mix(tries) | 1);
    weights_ = code_weights(view_, base_);
    heed_budget("building a table");
    for (size_t number = 0; number < size(); ++number) {
      codes_[number] = 0;
      for (size_t i = 0; i < places_.size(); ++i)
        codes_[number] += colour_at(number, places_[i]) * weights_[i];
    }
    pilots_.assign(PerfectHash::pilots_for(size()), 0);
    if (all_differ(codes_) && PerfectHash::choose_pilots(codes_, pilots_.data())) return;
  }
  throw std::logic_error("no base tells a view's patterns apart");
}

PatternList::Action PatternList::bringing(const Effect& sources) const {
  Action action{{}, std::vector<uint32_t>(view_.colours.largest() + 1)};
  for (const size_t place : places_) action.sources.push_back(sources[place]);
  std::iota(action.renamed.begin(), action.renamed.end(), 0);
  return action;
}

PatternList::Action PatternList::action_of(MoveId move) const {
  return bringing(puzzle_.moves()[puzzle_.inverse(move)].effect);
}

PatternList::Action PatternList::action_of(const Symmetry& symmetry) const {
  Action action = bringing(symmetry.backward);
  for (const size_t sticker : view_.stickers(puzzle_.layout())) {
    action.renamed[view_.colours[sticker]] =
        static_cast<uint32_t>(view_.colours[symmetry.forward[sticker]]);
  }
  return action;
}

uint32_t PatternList::after(uint32_t number, const Action& action) const {
  uint32_t code = 0;
  for (size_t i = 0; i < places_.size(); ++i)
    code += action.renamed[colour_at(number, action.sources[i])] * weights_[i];
  return number_in_slot_[PerfectHash(size(), pilots_.data()).slot_of(code)];
}

}  // namespace twistbook
