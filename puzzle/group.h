// Counts, tests and samples a group of effects without listing it.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "puzzle/goal.h"

namespace twistbook {

/// The effects that some generators can make, as a Schreier-Sims chain of stabilisers.
class Group {
 public:
  Group(size_t stickers, const std::vector<Effect>& generators);

  bool contains(const Effect& effect) const { return sifts(effect, 0); }
  /// Exact up to 2^53, and rounded beyond. It is infinite for the largest puzzles.
  double order() const { return static_cast<double>(vast_order()); }
  /// The same with room for those, as a quotient of orders needs.
  long double vast_order() const;
  /// How many times as many elements it has as its stabiliser of `goal`.
  double cases_of(const Goal& goal) const {
    return static_cast<double>(vast_order() / stabiliser(goal).vast_order());
  }
  /// Stickers whose places tell every element apart, each with how many it has once the earlier
  /// ones are fixed.
  std::vector<std::pair<size_t, size_t>> base() const;
  /// Uniform, and the same on every platform for one seed.
  Effect random_element(std::mt19937_64& random) const;
  /// The least of the effects that are an element and then `effect`.
  Effect least_before(Effect effect) const;
  /// The elements that meet `goal`.
  Group stabiliser(const Goal& goal) const { return stabiliser(goal, {}); }
  /// For each state, an element that takes it to `goal`, if any does.
  std::vector<std::optional<Effect>> solutions(const Goal& goal,
                                               const std::vector<Effect>& states) const;
  const std::vector<Effect>& generators() const { return levels_.front().generators; }

 private:
  /// The elements that fix every earlier level's sticker.
  struct Level {
    size_t sticker = 0;
    std::vector<Effect> generators;
    std::vector<Effect> routes;   ///< one carrying the sticker to each place that it can reach
    std::vector<Effect> returns;  ///< their inverses
    std::vector<int> route_to;    ///< by place; -1 where there is none
  };

  /// Knowing the order saves proving that the chain is complete, which is most of the work.
  Group(const std::vector<size_t>& base, const std::vector<Effect>& generators,
        long double known_order);
  /// Chains are remembered, since many parts of one job ask for the same, and a large puzzle's
  /// takes seconds.
  static Group remembered(const std::vector<size_t>& base, const std::vector<Effect>& generators,
                          long double known_order);
  bool sifts(Effect effect, size_t first_level) const;
  void add_generator(const Effect& effect, size_t level);
  void add_route(const Effect& effect, size_t level);
  template <class Look>
  Group stabiliser_of(Look look, std::span<Effect> states) const;
  /// On the way it brings each of `states` as near to the goal as elements can.
  Group stabiliser(const Goal& goal, std::span<Effect> states) const;

  std::vector<uint16_t> base_;  ///< each level's sticker
  std::vector<Level> levels_;
  long double known_order_;
  bool is_complete_ = false;
};

}  // namespace twistbook
