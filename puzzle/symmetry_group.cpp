#include "puzzle/symmetry_group.h"

#include <algorithm>
#include <utility>

#include "puzzle/canonical.h"

namespace twistbook {
namespace {

/// Compares a word's image with `rival`, spelling no more of it than needed.
int compare_image(ImageSpeller speller, const Word& rival) {
  for (const MoveId move : rival) {
    const MoveId own = speller.next();
    if (own != move) return own < move ? -1 : 1;
  }
  return 0;
}

}  // namespace

SymmetryGroup::SymmetryGroup(const Puzzle& puzzle, bool with_inverses,
                             const std::function<bool(const Symmetry&)>& keeps)
    : puzzle_(&puzzle), with_inverses_(with_inverses), least_moves_(puzzle.turn_count()) {
  for (const Symmetry& symmetry : puzzle.symmetries()) {
    if (!keeps(symmetry)) continue;
    members_.push_back(&symmetry);
    maps_.insert(maps_.end(), symmetry.forward.data(), symmetry.forward.data() + puzzle.width());
    maps_.insert(maps_.end(), symmetry.backward.data(), symmetry.backward.data() + puzzle.width());
    for (size_t turn = 0; turn < least_moves_.size(); ++turn) {
      LeastMove& least = least_moves_[turn];
      if (least.by.empty() || symmetry.turn_image[turn] < least.move)
        least = {symmetry.turn_image[turn], {}};
      if (symmetry.turn_image[turn] == least.move) least.by.push_back(&symmetry);
    }
  }
}

SymmetryGroup SymmetryGroup::whole(const Puzzle& puzzle) {
  // A library spells its rows through this group, and knows only the usual notation.
  return {puzzle.usual(), true, [](const Symmetry&) { return true; }};
}

SymmetryGroup SymmetryGroup::without_inverses() const {
  SymmetryGroup result = *this;
  result.with_inverses_ = false;
  return result;
}

template <class Visit>
void SymmetryGroup::for_each_opening(const Word& word, Visit visit) const {
  for_each_free_move(*puzzle_, word, false, 0,
                     [&](size_t at, MoveId move) { visit(least_moves_[move], false, at); });
  if (!with_inverses_) return;
  for_each_free_move(*puzzle_, word, true, 0, [&](size_t at, MoveId move) {
    visit(least_moves_[puzzle_->inverse(move)], true, at);
  });
}

Word SymmetryGroup::least(const Word& word) const {
  MoveId first = 255;
  for_each_opening(
      word, [&](const LeastMove& opening, bool, size_t) { first = std::min(first, opening.move); });
  // The images that begin so are spelt side by side, until one is left.
  struct Rival {
    const Symmetry* symmetry;
    bool inverted;
    uint64_t taken;
  };
  std::array<Rival, 2 * kMaxSymmetries> rivals;
  size_t count = 0;
  for_each_opening(word, [&](const LeastMove& opening, bool inverted, size_t at) {
    if (opening.move != first) return;
    for (const Symmetry* symmetry : opening.by)
      rivals[count++] = {symmetry, inverted, uint64_t{1} << at};
  });
  for (size_t spelt = 1; spelt < word.size() && count > 1; ++spelt) {
    MoveId least = 255;
    for (Rival rival : std::span(rivals).first(std::exchange(count, 0))) {
      ImageSpeller speller(*puzzle_, word, *rival.symmetry, rival.inverted, rival.taken);
      const MoveId move = speller.next();
      rival.taken = speller.taken();
      count &= 0 - size_t{move >= least};
      least = std::min(least, move);
      rivals[count] = rival;
      count += size_t{move == least};
    }
  }
  return count > 0 ? canonical_image(*puzzle_, word, *rivals[0].symmetry, rivals[0].inverted)
                   : word;
}

unsigned SymmetryGroup::class_size_if_least(const Word& word) const {
  if (word.empty()) return 1;
  bool beaten = false;
  unsigned fixing = 1;
  for_each_opening(word, [&](const LeastMove& opening, bool inverted, size_t at) {
    beaten = beaten || opening.move < word[0];
    if (beaten || opening.move != word[0]) return;
    // Most images are settled by their second move, which is the image of one of these.
    Word seconds;
    for_each_free_move(*puzzle_, word, inverted, uint64_t{1} << at, [&](size_t, MoveId move) {
      seconds.push_back(inverted ? puzzle_->inverse(move) : move);
    });
    for (const Symmetry* symmetry : opening.by) {
      if (beaten) return;
      const auto comes_later = [&](MoveId move) { return symmetry->turn_image[move] > word[1]; };
      if ((!seconds.empty() && std::ranges::all_of(seconds, comes_later)) ||
          (symmetry == members_.front() && !inverted))
        continue;
      const int order = compare_image({*puzzle_, word, *symmetry, inverted}, word);
      beaten = order < 0;
      fixing += order == 0 ? 1 : 0;
    }
  });
  return beaten ? 0 : order() / fixing;
}

EffectClass SymmetryGroup::classify(const Effect& effect) const {
  EffectClass result{puzzle_->identity(), {}};
  const auto least_image = puzzle_->kernels().least_image;
  result.ties = with_inverses_ ? least_image(effect.data(), effect.inverse().data(), maps(),
                                             result.least.data())
                               : least_image(effect.data(), nullptr, maps(), result.least.data());
  return result;
}

bool SymmetryGroup::for_each_carrying(
    const Effect& source, const Effect& target,
    const std::function<void(const Symmetry&, bool)>& visit) const {
  std::vector<uint16_t> matches(members_.size());
  bool any = false;
  for (const bool inverted : {false, true}) {
    if (inverted && !with_inverses_) break;
    const Effect side = inverted ? source.inverse() : source;
    const size_t count =
        puzzle_->kernels().matching_images(side.data(), target.data(), maps(), matches.data());
    for (size_t i = 0; i < count; ++i) visit(*members_[matches[i]], inverted);
    any = any || count > 0;
  }
  return any;
}

}  // namespace twistbook
