// The half of puzzle.h that gives a puzzle other names.

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "puzzle/puzzle.h"

namespace twistbook {

std::vector<const Puzzle*> Puzzle::other_notations() const {
  std::vector<const Puzzle*> others = {usual_};
  for (const std::shared_ptr<const Puzzle>& other : usual_->notations_)
    others.push_back(other.get());
  std::erase(others, this);
  return others;
}

const Puzzle& Puzzle::in_notation(std::string_view name) const {
  if (in_capitals(name) == in_capitals(kUsualNotation)) return *usual_;
  std::vector<std::string> known = {usual_->notation_};
  for (const std::shared_ptr<const Puzzle>& other : usual_->notations_) {
    if (in_capitals(other->notation_) == in_capitals(name)) return *other;
    known.push_back(other->notation_);
  }
  reject("the {} has no notation '{}': ‹notation› is {} {}", spec_.name, on_one_line(name),
         known.size() > 1 ? "one of" : "only", join(known, ", "));
}

Puzzle& Puzzle::add_notation(const NotationSpec& notation) {
  if (in_capitals(notation.name) == in_capitals(kUsualNotation))
    reject("'{}' is what the definition's own notation is called", kUsualNotation);
  const std::shared_ptr<Puzzle> other(new Puzzle(*this));
  other->notations_.clear();
  other->notation_ = notation.name;
  other->rename(notation);
  notations_.push_back(other);
  return *other;
}

void Puzzle::rename(const NotationSpec& notation) {
  if (!notation.faces.empty()) spec_.layout.rename_faces(notation.faces);
  for (Facet& facet : spec_.facets) {
    if (notation.faces.contains(facet.face)) facet.face = notation.faces.at(facet.face);
  }
  for (const auto& face : notation.faces) typed_.erase(face.first);
  for (const auto& move : notation.moves) {
    if (std::ranges::count(spec_.layers, move.first, &LayerSpec::name) == 0)
      reject("there is no move {}", move.first);
  }
  Renaming layers = notation.moves;
  layers.insert(notation.faces.begin(), notation.faces.end());
  move_names_.clear();
  for (size_t number = 0; number < moves_.size(); ++number) {
    Move& move = moves_[number];
    const auto id = static_cast<MoveId>(number);
    const std::string& old = spec_.layers[move.layer].name;
    if (layers.contains(old) && move.name.starts_with(old)) {
      if (move.name == old) typed_[layers.at(old)] = {id};
      move.name.replace(0, old.size(), layers.at(old));
    }
    if (!move_names_.emplace(move.name, id).second) reject("two moves are called {}", move.name);
  }
}

}  // namespace twistbook
