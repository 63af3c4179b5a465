#include "solver/hands/models.h"

#include "solver/hands/weights_file.h"

namespace twistbook {

Models::Models(const Puzzle& puzzle, const std::optional<std::string>& named)
    : puzzle_(puzzle), named_(named), builtin_(builtin_hands(puzzle)) {
  if (named) loaded(Solving::sighted);
}

Models::Solving Models::likely_for(const Effect& effect) const {
  constexpr size_t kPiecesInCycle = 3;
  const size_t changed = puzzle_.layout().moved_by(effect).count();
  return changed > 0 && changed <= kPiecesInCycle ? Solving::blindfold : Solving::sighted;
}

Models::Model& Models::loaded(Solving solving) const {
  std::string name = solving == Solving::blindfold ? "blindfold" : "speed";
  // Another program's definition may share a name with one of ours, and not its moves.
  const bool is_foreign = puzzle_.spec().loose_rotations;
  if (is_foreign || std::ranges::count(builtin_, name) == 0) name = kPlainHands;
  name = named_.value_or(name);
  Model& model = models_[name];
  if (!model.hands) model.hands = std::make_unique<Hands>(puzzle_, load_weights(puzzle_, name));
  return model;
}

const Hands& Models::hands(Solving solving) const {
  const std::lock_guard lock(mutex_);
  return *loaded(solving).hands;
}

const Speller& Models::speller(Solving solving) const {
  const std::lock_guard lock(mutex_);
  Model& model = loaded(solving);
  if (!model.speller) model.speller = std::make_unique<Speller>(*model.hands);
  return *model.speller;
}

}  // namespace twistbook
