#include "search/guide/pattern_list.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string_view>

namespace twistbook {
namespace {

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
  const size_t width = puzzle_.width();
  const auto most = static_cast<size_t>(view_.patterns);
  const std::vector<size_t> stickers = view_.stickers(puzzle_.layout());
  const size_t entry = width / view_.colours.capacity();
  const auto name_of = [&](size_t number) {
    const std::string_view whole(reinterpret_cast<const char*>(pattern(number)), width);
    return whole.substr(entry * stickers.front(), entry * (stickers.back() + 1 - stickers.front()));
  };
  patterns_.resize((most + 1) * width);
  std::copy_n(view_.colours.data(), width, patterns_.begin());
  tsl::robin_set<std::string_view> known = {name_of(0)};
  known.reserve(most);
  const Moves generators = generators_of(moves);
  for (size_t number = 0; number < known.size(); ++number) {
    for (const MoveId move : generators) {
      puzzle_.kernels().gather(pattern(number), puzzle_.moves()[move].effect.data(),
                               &patterns_[known.size() * width]);
      known.insert(name_of(known.size()));
      if (known.size() > most) throw std::logic_error("a view has too many patterns");
    }
  }
  codes_.resize(known.size());
}

/// The first base spells each pattern in digits, which is enough if they fit in 32 bits.
void PatternList::choose_codes() {
  constexpr uint64_t kMostTries = 1000;
  for (uint64_t tries = 0; tries < kMostTries; ++tries) {
    base_ = static_cast<uint32_t>(tries == 0 ? view_.colours.largest() + 1 : mix(tries) | 1);
    weights_ = code_weights(view_, base_);
    tsl::robin_set<uint64_t> taken(2 * size());
    for (size_t number = 0; number < size() && taken.size() == number; ++number) {
      codes_[number] = 0;
      for (size_t i = 0; i < places_.size(); ++i)
        codes_[number] +=
            static_cast<uint32_t>(entry_of(pattern(number), puzzle_.width(), places_[i])) *
            weights_[i];
      taken.insert(mix(codes_[number]));
    }
    pilots_.assign(PerfectHash::pilots_for(size()), 0);
    if (taken.size() == size() && PerfectHash::choose_pilots(codes_, pilots_.data())) return;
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
  const uint8_t* before = pattern(number);
  const size_t width = puzzle_.width();
  uint32_t code = 0;
  for (size_t i = 0; i < places_.size(); ++i)
    code += action.renamed[entry_of(before, width, action.sources[i])] * weights_[i];
  return number_in_slot_[PerfectHash(size(), pilots_.data()).slot_of(code)];
}

}  // namespace twistbook
