#include "solver/solve/steps/memo_source.h"

#include "base/error.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "puzzle/respelling.h"
#include "search/listing/strings.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

std::vector<Moves> known_algorithms(const Habits& habits) {
  std::vector<Moves> known;
  std::ranges::transform(habits.sheet.usual, std::back_inserter(known), &Algorithm::moves);
  for (const MemoOrbit& orbit : habits.memo) {
    if (!orbit.swap.empty()) known.push_back(orbit.swap);
  }
  return known;
}

/// Only what `effect` does to these pieces, which it must not take elsewhere.
Effect part_of(const Layout& layout, const Effect& effect, const PieceSet& pieces) {
  Effect part(layout.stickers());
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (pieces[layout.piece_of(sticker)]) part.send(sticker, effect[sticker]);
  }
  return part;
}

PieceSet twisted_in_place(const Layout& layout, const Effect& effect) {
  PieceSet pieces;
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (effect[sticker] != sticker && layout.piece_of(effect[sticker]) == layout.piece_of(sticker))
      pieces.set(layout.piece_of(sticker));
  }
  return pieces;
}

}  // namespace

MemoSource::MemoSource(const Stage& stage, const Person& person, const Repertoire& repertoire)
    : puzzle_(stage.moves().puzzle()),
      hands_(person.hands()),
      uses_swaps_(!stage.habits.memo.front().swap.empty()),
      conjugates_(puzzle_, known_algorithms(stage.habits), !uses_swaps_) {
  for (const Algorithm& algorithm : repertoire.own_algorithms()) {
    // One that turns the centres, as M2 does, is not one that ends rotated.
    const Effect effect = puzzle_.effect_of(algorithm.moves);
    own_.emplace(effect, &algorithm);
    own_.emplace(without_net_rotation(puzzle_, effect), &algorithm);
  }
  for (const MemoOrbit& orbit : stage.habits.memo) {
    if (orbit.swap.empty() == uses_swaps_)
      reject("either every part of a memo has a 'swap', or none has");
    orbits_.push_back(orbit_for(orbit, person));
  }
}

MemoSource::Orbit MemoSource::orbit_for(const MemoOrbit& method, const Person& person) const {
  const Layout& layout = puzzle_.layout();
  size_t buffer = method.buffer;
  for (const size_t own : person.buffers) {
    if (layout.orbits()[layout.pieces()[layout.piece_of(own)].orbit] == method.name) buffer = own;
  }
  Effect side_effect = puzzle_.effect_of(method.swap);
  if (uses_swaps_) {
    if (layout.piece_of(buffer) != layout.piece_of(method.buffer))
      reject(
          "this method's swap is from {}, so the ‹buffer› of its {} must be a sticker of that "
          "piece",
          layout.sticker_name(method.buffer), method.name);
    side_effect =
        shoot_to(layout, buffer, std::array{size_t{side_effect[buffer]}}).then(side_effect);
  }
  std::vector<Setup> setups;
  walk_canonical_strings(*method.setups, method.longest_setup, [&](const Word& word, int) {
    setups.push_back({word, puzzle_.effect_of(word).inverse()});
    return true;
  });
  std::ranges::stable_sort(setups, {}, [](const Setup& setup) { return setup.word.size(); });
  return {&method, LetterScheme(puzzle_, buffer, person.scheme),
          std::make_shared<const std::vector<Setup>>(std::move(setups)), side_effect};
}

std::string MemoSource::letters_of(const Orbit& orbit, std::span<const size_t> targets) const {
  std::string text;
  for (size_t at = 0; at < targets.size(); ++at) {
    const std::string letter = orbit.letters.letter_of(targets[at]);
    if (at > 0 && at % 2 == 0) text += ' ';
    text += letter.empty() ? "(" + puzzle_.layout().sticker_name(targets[at]) + ")" : letter;
  }
  return text;
}

std::string MemoSource::shoot(const Orbit& orbit, std::span<const size_t> targets,
                              Attempt& attempt) const {
  const Layout& layout = puzzle_.layout();
  const size_t buffer = orbit.letters.buffer();
  std::string remark;
  for (const size_t target : targets) {
    const size_t piece = layout.piece_of(target);
    if (twisted_in_place(layout, attempt.left)[piece]) {
      remark = fmt::format(", to {} {}", layout.pieces()[piece].size == 2 ? "flip" : "twist",
                           layout.pieces()[piece].name);
    } else if (attempt.left[buffer] != target && remark.empty()) {
      remark = ", new cycle at " + letters_of(orbit, {&target, 1});
    }
    attempt.left = shoot_to(layout, buffer, {&target, 1}).then(attempt.left);
    attempt.targets.push_back(target);
  }
  return fmt::format("{} {}{}", orbit.method->name, letters_of(orbit, targets), remark);
}

void MemoSource::perform(const Orbit& orbit, const Effect& effect, const std::string& label,
                         const std::string& letters, Attempt& attempt) const {
  SolvedStep step{
      .name = label, .moves = {}, .process = {}, .which_case = letters, .grip = attempt.route.grip};
  if (const auto own = own_.find(effect); own != own_.end()) {
    step.spelling = own->second->spelling;
    step.moves = step.core = own->second->moves;
    append_cancelling(puzzle_, step.moves,
                      rotation_by(puzzle_, puzzle_.effect_of(step.moves).inverse().then(effect))
                          .notation.value_or(Moves{}));
  } else if (const auto found = conjugates_.easiest(effect, *orbit.setups, hands_)) {
    step.moves = found->moves;
    step.core = *found->algorithm;
    if (!uses_swaps_) step.spelling = commutator_form(puzzle_, step.moves);
  } else {
    fail(ErrorKind::not_found, "no algorithm is known for {}, which is {}: import one", label,
         format_cycles(puzzle_.layout(), effect));
  }
  attempt.route.moves.insert(attempt.route.moves.end(), step.moves.begin(), step.moves.end());
  attempt.route.parts.push_back(std::move(step));
}

Effect MemoSource::solve_by_swaps(const Orbit& orbit, Attempt& attempt) const {
  // After an odd number of swaps the side effect stands, so a target may lie elsewhere.
  Effect offset = puzzle_.identity();
  for (const size_t target : orbit.letters.targets(attempt.left)) {
    const Effect swap = shoot_to(puzzle_.layout(), orbit.letters.buffer(), {&target, 1});
    const Effect next = offset.then(orbit.side_effect);
    perform(orbit, offset.inverse().then(swap).then(next), shoot(orbit, {&target, 1}, attempt),
            letters_of(orbit, {&target, 1}), attempt);
    offset = next;
  }
  return offset.inverse();
}

Effect MemoSource::solve_by_cycles(const Orbit& orbit, Attempt& attempt) const {
  const Layout& layout = puzzle_.layout();
  const size_t buffer = orbit.letters.buffer();
  const auto solve_pairs = [&](const PieceSet& pieces) {
    const std::vector<size_t> targets =
        orbit.letters.targets(part_of(layout, attempt.left, pieces));
    for (size_t at = 0; at + 1 < targets.size(); at += 2) {
      const std::span pair = std::span(targets).subspan(at, 2);
      perform(orbit, shoot_to(layout, buffer, pair), shoot(orbit, pair, attempt),
              letters_of(orbit, pair), attempt);
    }
  };
  // A twisted buffer is no target: the first cycle takes it along.
  const PieceSet twisted = twisted_in_place(layout, attempt.left).reset(layout.piece_of(buffer));
  solve_pairs(~twisted);
  solve_pairs(twisted);
  std::vector<size_t> last = orbit.letters.targets(attempt.left);
  if (last.empty()) return puzzle_.identity();
  shoot(orbit, last, attempt);
  // So that there are few parity algorithms, an odd last piece is left swapped with the partner.
  std::optional<size_t> partner = orbit.method->partner;
  if (partner && layout.piece_of(*partner) == layout.piece_of(buffer))
    partner = orbit.method->buffer;
  if (partner && layout.piece_of(*partner) != layout.piece_of(last.front())) {
    last.push_back(*partner);
    const std::string letters = letters_of(orbit, last);
    perform(orbit, shoot_to(layout, buffer, last),
            fmt::format("{} {}, to prepare parity", orbit.method->name, letters), letters, attempt);
  }
  return shoot_to(layout, buffer, std::span(last).last(1));
}

void MemoSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Symmetry& upright = puzzle_.symmetries().front();
  Attempt attempt{question.undone, {.parts = {}, .grip = &upright}};
  attempt.route.parts.push_back(
      {kAlignment, rotation_between(puzzle_, *question.grip, upright), {}});
  Effect parity = puzzle_.identity();
  std::string last_letter;
  for (const Orbit& orbit : orbits_) {
    if (uses_swaps_ && !parity.is_identity()) {
      // It undoes one side effect, and does the next, which an odd number of swaps then undoes.
      perform(orbit, parity.then(orbit.side_effect), "parity", "", attempt);
      solve_by_swaps(orbit, attempt);
      parity = puzzle_.identity();
    } else {
      parity = parity.then(uses_swaps_ ? solve_by_swaps(orbit, attempt)
                                       : solve_by_cycles(orbit, attempt));
    }
    if (attempt.targets.size() % 2 == 1)
      last_letter = letters_of(orbit, std::span(attempt.targets).last(1));
    attempt.route.memo.push_back({orbit.method->name,
                                  puzzle_.layout().sticker_name(orbit.letters.buffer()),
                                  letters_of(orbit, std::exchange(attempt.targets, {}))});
  }
  if (!parity.is_identity())
    perform(orbits_.back(), parity, "parity " + last_letter, last_letter, attempt);
  int cost = 0;
  for (const SolvedStep& step : attempt.route.parts) cost += hands_.cost_of(step.moves);
  offers.push_back(offer_of(cost, std::move(attempt.route)));
}

}  // namespace twistbook
