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
  const std::vector<uint8_t>* all;
  size_t each;

  std::string_view of(uint32_t number) const {
    return {reinterpret_cast<const char*>(all->data() + number * each), each};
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

uint32_t code_of_case(const Layout& layout, const View& view, const Effect& state, uint32_t base) {
  return static_cast<uint32_t>(mix(view.key_of(layout, state) + base));
}

PatternList::PatternList(const MoveSet& moves, const View& view)
    : puzzle_(moves.puzzle()), view_(view) {
  for (const size_t piece : view.pieces)
    places_.push_back(puzzle_.layout().pieces()[piece].first_sticker);
  view.subgroup ? list_cases(moves) : list_patterns(moves);
  choose_codes();
  number_patterns();
}

void PatternList::list_patterns(const MoveSet& moves) {
  const auto expected = static_cast<size_t>(view_.patterns) * (view_.twin ? 2 : 1);
  const std::vector<size_t> stickers = view_.stickers(puzzle_.layout());
  const size_t entry = puzzle_.width() / view_.colours.capacity();
  first_sticker_ = stickers.front();
  pattern_bytes_ = entry * (stickers.back() + 1 - first_sticker_);
  patterns_.reserve((expected + 1) * pattern_bytes_);
  const PatternBytes bytes{&patterns_, pattern_bytes_};
  // With each hash beside its number, only a likely match is read.
  tsl::robin_set<uint32_t, HashOfPattern, IsSamePattern, std::allocator<uint32_t>, true> known(
      0, {bytes}, {bytes});
  known.reserve(expected);
  const auto add = [&](const StickerMap& colours) {
    patterns_.resize((known.size() + 1) * pattern_bytes_);
    std::copy_n(colours.data() + entry * first_sticker_, pattern_bytes_,
                &patterns_[known.size() * pattern_bytes_]);
    known.insert(static_cast<uint32_t>(known.size()));
  };
  add(view_.colours);
  const Moves generators = generators_of(moves);
  StickerMap before = view_.colours;
  for (size_t at = 0; at < known.size(); ++at) {
    if (at % kPatternsBetweenClocks == 0) heed_budget("building a table");
    std::copy_n(pattern(at), pattern_bytes_, before.data() + entry * first_sticker_);
    for (const MoveId move : generators) add(before.gathered(puzzle_.moves()[move].effect));
  }
  codes_.resize(known.size());
}

void PatternList::list_cases(const MoveSet& moves) {
  cases_ = {puzzle_.identity()};
  tsl::robin_set<uint64_t> known = {view_.key_of(puzzle_.layout(), cases_.front())};
  const Moves generators = generators_of(moves);
  for (size_t at = 0; at < cases_.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows
    if (at % kPatternsBetweenClocks == 0) heed_budget("building a table");
    for (const MoveId move : generators) {
      const Effect next = cases_[at].then(puzzle_.moves()[move].effect);
      if (known.insert(view_.key_of(puzzle_.layout(), next)).second) cases_.push_back(next);
    }
  }
  codes_.resize(cases_.size());
}

/// The first base spells each pattern in digits, which is enough if they fit in 32 bits.
void PatternList::choose_codes() {
  constexpr uint64_t kMostTries = 10000;
  const Action none = action_of(puzzle_.symmetries().front());
  for (uint64_t tries = 0; tries < kMostTries; ++tries) {
    base_ = static_cast<uint32_t>(tries == 0 ? view_.digits.largest() + 1 : mix(tries) | 1);
    weights_ = code_weights(view_, base_);
    heed_budget("building a table");
    for (size_t at = 0; at < codes(); ++at) codes_[at] = code_after(at, none);
    pilots_.assign(PerfectHash::pilots_for(codes()), 0);
    if (all_differ(codes_) && PerfectHash::choose_pilots(codes_, pilots_.data())) return;
  }
  throw std::logic_error("no base tells a view's patterns apart");
}

void PatternList::number_patterns() {
  number_in_slot_.resize(PerfectHash::slots_for(codes()));
  for (uint32_t at = 0; at < codes(); ++at) number_in_slot_[slot_of(codes_[at])] = at;
  Action swap = action_of(puzzle_.symmetries().front());
  for (size_t colour = 0; view_.twin && colour < swap.renamed.size(); ++colour)
    swap.renamed[colour] = static_cast<uint32_t>(view_.digits[(*view_.twin)[colour]]);
  std::vector<uint32_t> numbers(codes());
  for (uint32_t at = 0; at < codes(); ++at) {
    const uint32_t code = view_.twin ? code_after(at, swap) : codes_[at];
    const uint32_t twin = number_in_slot_[slot_of(code)];
    // The moves may be unable to make the twin.
    const bool has_number = twin < at && codes_[twin] == code;
    numbers[at] = has_number ? numbers[twin] : static_cast<uint32_t>(listed_.size());
    if (!has_number) listed_.push_back(at);
  }
  for (uint32_t& number : number_in_slot_) number = numbers[number];
}

std::vector<uint32_t> PatternList::goals() const {
  std::vector<uint32_t> numbers = {0};
  for (uint32_t number = 1; number < cases_.size(); ++number) {
    if (view_.is_met_by(puzzle_.layout(), cases_[number])) numbers.push_back(number);
  }
  return numbers;
}

PatternList::Action PatternList::action_between(const Effect& first, const Effect& last) const {
  Action action{{}, std::vector<uint32_t>(view_.colours.largest() + 1), first, last};
  const Effect sources = last.inverse();
  for (const size_t place : places_) action.sources.push_back(sources[place] - first_sticker_);
  for (const size_t sticker : view_.stickers(puzzle_.layout()))
    action.renamed[view_.colours[first[sticker]]] =
        static_cast<uint32_t>(view_.digits[view_.colours[sticker]]);
  return action;
}

PatternList::Action PatternList::action_of(MoveId move) const {
  return action_between(puzzle_.identity(), puzzle_.moves()[move].effect);
}

PatternList::Action PatternList::action_of(const Symmetry& symmetry) const {
  return action_between(symmetry.backward, symmetry.forward);
}

uint32_t PatternList::code_after(size_t at, const Action& action) const {
  if (view_.subgroup)
    return code_of_case(puzzle_.layout(), view_, action.first.then(cases_[at]).then(action.last),
                        base_);
  uint32_t code = 0;
  for (size_t i = 0; i < places_.size(); ++i)
    code += action.renamed[entry_of(pattern(at), puzzle_.width(), action.sources[i])] * weights_[i];
  return code;
}

}  // namespace twistbook
