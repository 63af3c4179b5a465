#include "solver/solve/steps/person.h"

#include "base/error.h"
#include "base/hash.h"
#include "solver/hands/weights_file.h"

namespace twistbook {

Person::Person(const Method& method, const std::string& hands)
    : is_one_handed_(hands == "one-handed"), hash_(hash_text(method.definition)) {
  const Puzzle& puzzle = method.puzzle();
  const std::vector<std::string> builtin = builtin_hands(puzzle);
  const auto has = [&](const std::string& name) { return std::ranges::count(builtin, name) > 0; };
  const auto knows_one_hand = [&](const Stage& stage) {
    return has(stage.habits.hands + "-one-handed") || !stage.habits.sheet.one_handed.empty();
  };
  if (is_one_handed_ && std::ranges::none_of(method.stages, knows_one_hand))
    reject("method {} has no steps for one hand", method.name);
  const bool uses_commutators =
      method.is_blindfold() && method.stages.front().habits.memo.front().swap.empty();
  // These two are fitted to algorithms, so for the steps by eye they only say how many hands.
  const bool is_own = !hands.empty() && hands != "speed" && !is_one_handed_;
  const std::string usual = uses_commutators && has("blindfold") ? "blindfold" : kPlainHands;
  hands_ = std::make_unique<Hands>(puzzle, load_weights(puzzle, is_own ? hands : usual));
  for (const Stage& stage : method.stages) {
    for (const Algorithm& algorithm : stage.habits.sheet.usual)
      hash_ = hash_text(algorithm.spelling, hash_);
    const std::string& name = stage.habits.hands;
    if (!stage.habits.turns || by_name_.contains(name)) continue;
    const std::string one_handed = name + "-one-handed";
    const std::string model = is_own                              ? hands
                              : is_one_handed_ && has(one_handed) ? one_handed
                                                                  : name;
    hash_ =
        mix(hash_ +
            by_name_.try_emplace(name, puzzle, load_weights(puzzle, model)).first->second.hash());
  }
}

}  // namespace twistbook
