#include "solver/lookup/lookup.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/budget.h"
#include "base/error.h"
#include "base/parallel.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"
#include "solver/grow/grow.h"
#include "solver/method/proposal.h"
#include "solver/sets/commutators.h"
#include "solver/solve/solver.h"

namespace twistbook {
namespace {

/// The puzzle's default method, with its own moves if they are allowed and otherwise with those
/// that are.
Method method_within(const MoveSet& moves, const Stop& stop) {
  const Puzzle& puzzle = moves.puzzle();
  const std::string& name = puzzle.spec().default_method;
  const DataFile file = name.empty() ? DataFile{"the proposed method", propose_method(puzzle, stop)}
                                     : find_method(puzzle, name);
  Method method = parse_method(puzzle, file);
  if (moves.contains_all(method.moves.moves())) return method;
  return parse_method(puzzle, file, moves.text());
}

/// A search that ends within this is over before the two phases would be ready.
constexpr double kWorkBeforeTwoPhases = 1.5e7;
/// Composing from a library that is ready takes less, so this much is allowed after the search's
/// time.
constexpr double kSecondsToCompose = 0.8;
constexpr double kSecondsAfterComposing = 0.05;
/// The least at which the cube's strings can solve every last layer.
constexpr int kRoughDepth = 7;

bool can_make_a_rotation(const Puzzle& puzzle, const Legality& legality) {
  return std::ranges::any_of(puzzle.symmetries(), [&](const Symmetry& rotation) {
    return rotation.number != 0 && rotation.notation && legality.can_make(rotation.forward);
  });
}

/// Whether each move, done from any side, is one of the moves and perhaps a rotation, as L is on
/// the 2x2x2.
bool is_alike_from_every_side(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  std::set<Effect> rotations;
  std::set<MoveId> images;
  for (const Symmetry& rotation : puzzle.symmetries()) {
    if (!rotation.notation) continue;
    rotations.insert(rotation.forward);
    for (const MoveId move : moves.moves()) images.insert(rotation.turn_image[move]);
  }
  return std::ranges::all_of(images, [&](MoveId image) {
    return moves.contains(image) || std::ranges::any_of(moves.moves(), [&](MoveId move) {
             const Effect rest =
                 puzzle.moves()[puzzle.inverse(move)].effect.then(puzzle.moves()[image].effect);
             return moves.length_of(move) == moves.length_of(image) && rotations.contains(rest);
           });
  });
}

/// The moves that leave the held piece alone, if each of the others is one of them and a rotation.
/// They then give the same lengths, with only one closing rotation to try.
std::optional<MoveSet> moves_holding_frame(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  Moves holding = moves.moves();
  std::erase_if(holding, [&](MoveId move) {
    return (puzzle.layout().moved_by(puzzle.moves()[move].effect) & puzzle.spec().frame).any();
  });
  if (holding.empty() || puzzle.spec().frame.none() || puzzle.spec().frame_is_centres)
    return std::nullopt;
  const MoveSet fewer(puzzle, holding, moves.metric());
  const bool stands_for_all = std::ranges::all_of(moves.moves(), [&](MoveId move) {
    return std::ranges::any_of(puzzle.symmetries(), [&](const Symmetry& rotation) {
      return rotation.notation && fewer.contains(rotation.turn_image[move]);
    });
  });
  return stands_for_all && is_alike_from_every_side(fewer) ? std::optional(fewer) : std::nullopt;
}

}  // namespace

struct Lookup::Composer {
  Method method;
  std::optional<Library> rough_library = std::nullopt;
  std::optional<ProcessTable> rough_processes = std::nullopt;
  std::unique_ptr<Solver> solver = nullptr;
};

Lookup::Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
               Progress& progress, const Stop& stop)
    : processes_(processes),
      moves_(moves),
      settings_(settings),
      progress_(progress),
      stop_(stop),
      legality_(moves),
      can_rotate_(can_make_a_rotation(moves.puzzle(), legality_)),
      has_one_grip_(is_alike_from_every_side(moves)),
      goal_(moves.puzzle().layout()),
      stored_(processes, moves) {
  expect_state(nullptr);
  settings_.search.is_awaited = true;
  // A stored answer must not be worse than what an empty library would find in the same time.
  if (!settings.speller_for || settings.keeps_time)
    settings_.search.work_to_improve =
        kProbesPerSecond * static_cast<double>(worker_count()) * settings.seconds;
  if (settings.keeps_time) seconds_setting_up_ = seconds_since(began_);
}

Lookup::~Lookup() = default;

void Lookup::expect_state(const Effect* state) {
  const Layout& layout = moves_.puzzle().layout();
  has_like_pieces_ = settings_.alike || state != nullptr;
  if (state == nullptr) {
    goal_ = goal_with_exceptions(layout, settings_.ignored, settings_.oriented);
    if (settings_.alike) goal_ = goal_.with_like_pieces_alike();
    return;
  }
  // The places that may trade their pieces are those that show one colour in the state.
  goal_ = Goal(layout)
              .with_solved(layout.all_pieces())
              .carried_by(*state)
              .ignoring(settings_.ignored | settings_.oriented)
              .with_oriented(settings_.oriented & ~settings_.ignored);
}

std::vector<const Symmetry*> Lookup::closings_of(const Effect& effect) const {
  std::vector<const Symmetry*> closings;
  for (const Symmetry& rotation : moves_.puzzle().symmetries()) {
    if (rotation.notation && legality_.can_make(effect.then(rotation.backward)))
      closings.push_back(&rotation);
    if (!closings.empty() && !can_rotate_) break;
  }
  return closings;
}

const Symmetry& Lookup::grip_for(const Effect& effect) const {
  const std::vector<Symmetry>& symmetries = moves_.puzzle().symmetries();
  if (!settings_.any_grip || !is_plain() || (!has_one_grip_ && !closings_of(effect).empty()))
    return symmetries.front();
  const auto grip = std::ranges::find_if(symmetries, [&](const Symmetry& one) {
    return !one.mirror && legality_.can_make(one.image(effect));
  });
  return grip != symmetries.end() ? *grip : symmetries.front();
}

bool Lookup::bounds_image(const Effect& effect, const Symmetry* mirror) const {
  if (mirror != nullptr)
    return moves_.preserved_by(*mirror) || (settings_.any_grip && has_one_grip_);
  // Backwards, a closing rotation comes first, and so the string is done from another side.
  if (is_plain()) return has_one_grip_ || (!can_rotate_ && legality_.can_make(effect));
  return settings_.ignored.none() && settings_.oriented.none() && !has_like_pieces_ &&
         !can_rotate_ && legality_.can_make(effect) && moves_.contains_all(settings_.free.moves());
}

std::optional<CaseAnswers> Lookup::find_quickly(const Effect& effect) {
  const SetSettings& search = settings_.search;
  if (!is_plain() || settings_.speller_for || search.extra) return std::nullopt;
  const Symmetry& grip = grip_for(effect);
  const Effect seen = grip.image(effect);
  const std::vector<const Symmetry*> closings = closings_of(seen);
  if (closings.empty()) explain_impossible(effect);
  std::vector<StoredAnswers::Known> known;
  CaseAnswers result{{}, kMaxDepth};
  processes_.library().database().transaction([&] {
    for (const Symmetry* closing : closings) {
      known.push_back(stored_.about(seen.then(closing->backward), search.ranking.limit));
      result.lower_bound = std::min(result.lower_bound, known.back().lower_bound);
    }
  });
  for (size_t i = 0; i < closings.size(); ++i) {
    for (const Word& word : known[i].words) {
      result.answers.push_back({word.moves(), moves_.length_of(word),
                                is_proven_shortest(moves_, word, result.lower_bound)});
      result.answers.back().end_with(moves_.puzzle(), closings[i]->notation.value_or(Moves{}));
    }
  }
  if (result.answers.empty()) return std::nullopt;
  if (closings.size() > 1) std::ranges::stable_sort(result.answers, {}, &Answer::length);
  result.answers.resize(std::min(result.answers.size(),
                                 result.answers.front().length == 0 ? 1 : search.ranking.limit));
  const bool wants_more = !result.answers.front().proven_shortest ||
                          (search.fill && result.answers.size() < search.ranking.limit);
  if (wants_more && !search.stored_only) return std::nullopt;
  present(effect, grip, result);
  return result;
}

CaseAnswers Lookup::search_with(const MoveSet& moves, const Effect& effect, bool may_end_rotated,
                                const Stop& stop) {
  CaseSet set = single_case(moves_.puzzle(), effect, goal_, settings_.free);
  set.may_end_rotated = may_end_rotated;
  return answer_cases(processes_, moves, set, settings_.search, progress_, stop).front();
}

/// Where the moves can rotate the puzzle, each closing rotation is another search, so there are two
/// short cuts.
CaseAnswers Lookup::search(const Effect& effect, const Stop& stop) {
  const Puzzle& puzzle = moves_.puzzle();
  if (!can_rotate_ || !is_plain() || settings_.search.stored_only)
    return search_with(moves_, effect, true, stop);
  if (const std::optional<MoveSet> holding = moves_holding_frame(moves_)) {
    CaseAnswers result = search_with(*holding, effect, true, stop);
    if (!result.answers.empty()) return result;
    // The library may have a string in the other moves.
    CaseAnswers stored = search_with(moves_, effect, true, stop.within(0));
    stored.lower_bound = std::max(stored.lower_bound, result.lower_bound);
    return stored;
  }
  // The rotation that leaves most pieces alone is nearly always the best, and its string is then at
  // hand.
  const std::vector<const Symmetry*> closings = closings_of(effect);
  if (closings.empty()) return {{}, 0, false};
  const Symmetry& likeliest = *std::ranges::min(closings, {}, [&](const Symmetry* closing) {
    return puzzle.layout().moved_by(effect.then(closing->backward)).count();
  });
  const CaseAnswers first = search_with(moves_, effect.then(likeliest.backward), false,
                                        stop.within(stop.seconds_left() / 2));
  CaseAnswers result = search_with(moves_, effect, true, stop);
  if (!result.answers.empty()) return result;
  for (Answer answer : first.answers) {
    answer.proven_shortest = is_proven_shortest(moves_, answer.moves, result.lower_bound);
    answer.end_with(puzzle, likeliest.notation.value_or(Moves{}));
    result.answers.push_back(std::move(answer));
  }
  return result;
}

CaseAnswers Lookup::search_within(const Effect& effect, double most_work, int depth,
                                  const Stop& stop) {
  settings_.search.most_work = most_work;
  settings_.search.depth = depth;
  return search(effect, stop);
}

/// What the earlier search found keeps its source, though the library now has it.
CaseAnswers Lookup::search_again(const Effect& effect, const CaseAnswers& earlier, int depth,
                                 const Stop& stop) {
  CaseAnswers result;
  if (stop.requested() ||
      !finishes_within(stop, [&] { result = search_within(effect, HUGE_VAL, depth, stop); }))
    return earlier;
  result.lower_bound = std::max(result.lower_bound, earlier.lower_bound);
  // A library that could not be written has not kept them.
  if (result.answers.empty()) result.answers = earlier.answers;
  std::map<Moves, Answer::Source> sources;
  for (const Answer& answer : earlier.answers) sources.emplace(answer.moves, answer.source);
  for (Answer& answer : result.answers) {
    if (const auto same = sources.find(answer.moves); same != sources.end())
      answer.source = same->second;
  }
  return result;
}

Answer Lookup::answer_by(const Completion& completion, const Moves& moves, int lower_bound,
                         Answer::Source source) const {
  Answer answer{
      moves, moves_.length_of(moves), is_proven_shortest(moves_, moves, lower_bound), source,
      {},    completion.first};
  answer.end_with(moves_.puzzle(), completion.ending);
  return answer;
}

CaseAnswers Lookup::find(const Effect& effect) {
  const double seconds = std::max(0.0, settings_.seconds - std::exchange(seconds_setting_up_, 0));
  const Stop deadline = stop_.within(seconds);
  const Stop last_moment = settings_.keeps_time ? stop_.within(seconds + kSecondsToCompose) : stop_;
  // Composing has had most of the grace already.
  const Stop outside =
      last_moment.sooner_by(settings_.keeps_time ? kSecondsOfGrace - kSecondsAfterComposing : 0);
  const Budget budget(outside);
  if (std::optional<CaseAnswers> quick = find_quickly(effect)) return std::move(*quick);
  if (settings_.speller_for) settings_.search.ranking.speller = settings_.speller_for(effect);
  const Symmetry& grip = grip_for(effect);
  const Effect seen = grip.image(effect);
  const bool must_prepare =
      settings_.keeps_time && !composer_ && !moves_.puzzle().spec().default_method.empty();
  const Stop searching =
      deadline.sooner_by(must_prepare ? std::min(seconds / 2, kSecondsToCompose) : 0);
  // The search by cost has its own share of the time, and is not to be run twice.
  const bool is_ranked = settings_.speller_for != nullptr;
  CaseAnswers result =
      search_within(seen, is_ranked ? HUGE_VAL : kWorkBeforeTwoPhases, kMaxDepth, searching);
  if (!result.possible) explain_impossible(effect);
  const bool is_open =
      result.answers.empty() || (!is_ranked && !result.answers.front().proven_shortest);
  bool has_two_phases = false;
  if (is_open) finishes_within(outside, [&] { has_two_phases = may_use_two_phases(result); });
  if (has_two_phases) {
    result = search_beside_two_phases(seen, grip, std::move(result), deadline, last_moment);
  } else if (!is_ranked && !settings_.search.stored_only &&
             (is_open || settings_.search.fill || settings_.search.extra)) {
    result = search_again(seen, result, kMaxDepth, searching);
  }
  if (result.answers.empty()) result.answers.push_back(compose(result, last_moment));
  present(effect, grip, result);
  return result;
}

/// For an effect that group theory has ruled out, with every free turn and closing rotation.
void Lookup::explain_impossible(const Effect& given) const {
  const Puzzle& puzzle = moves_.puzzle();
  // With no centres, a piece that the chosen moves never touch is more likely a mistake than a
  // rotation.
  const Effect effect = puzzle.spec().frame_is_centres || settings_.any_grip
                            ? without_net_rotation(puzzle, given)
                            : given;
  if (is_plain()) legality_.refuse(effect);
  const Legality usual(MoveSet::usual(puzzle));
  // The whole effect would be an answer, so it is impossible too, and its cause is the best clue.
  if (!usual.can_make(effect) && !usual.group().solutions(goal_, {effect.inverse()}).front())
    usual.refuse(effect, "; and what is left free does not make up for it");
  const PieceSet stuck = puzzle.layout().moved_by(effect) & ~moves_.touched() & ~settings_.ignored;
  fail(ErrorKind::impossible, "impossible: the moves {} {}", moves_.text(),
       stuck.any() ? "never touch " + puzzle.layout().format_pieces(stuck)
                   : "cannot do this, even with what is left free");
}

/// Growing the library takes seconds. Where there are none to spare, a rough one in memory stands
/// in for it.
void Lookup::prepare_composer(const Stop& stop) {
  if (!settings_.keeps_time)
    processes_.library().notify("the search found no string in its time, so one is being composed");
  auto composer = std::unique_ptr<Composer>(new Composer{method_within(moves_, stop)});
  const Method& method = composer->method;
  ProcessTable* source = &processes_;
  if (settings_.keeps_time && !is_grown_to(processes_.library(), method, method.starter_depth)) {
    source =
        &composer->rough_processes.emplace(composer->rough_library.emplace(""), moves_.puzzle());
    SearchJob limits{{Filter::none(method.moves), std::min(method.starter_depth, kRoughDepth)}};
    limits.request.memory = settings_.search.memory;
    limits.in_haste = true;
    Progress quiet;
    if (!grow_method(*source, method, limits, quiet, stop).complete) return;
  } else {
    grow_starter(processes_, method, settings_.search.memory, progress_, stop);
  }
  composer->solver =
      std::make_unique<Solver>(method, source, Solver::Settings{settings_.search.memory}, stop);
  composer_ = std::move(composer);
}

Answer Lookup::compose(const CaseAnswers& found, const Stop& stop) {
  const std::string known =
      found.lower_bound > 1
          ? fmt::format("it is possible, in no fewer than {} moves", found.lower_bound)
          : "it is possible";
  if (settings_.search.stored_only)
    fail(ErrorKind::not_found,
         "the library has no string for this effect ({}): drop ‹stored_only› to search", known);
  try {
    if (const std::optional<Completion>& completion = found.completion;
        completion && legality_.group().order() >= Commutators::kEffectsOfLargePuzzle) {
      // One that is too long to store.
      if (const auto moves = Commutators(processes_, moves_, stop).perform(completion->effect))
        return answer_by(*completion, *moves, found.lower_bound, Answer::Source::composed);
    }
    if (found.completion && !composer_ && !stop.requested()) prepare_composer(stop);
    if (const std::optional<Completion>& completion = found.completion; completion && composer_) {
      return answer_by(*completion, composer_->solver->compose(completion->effect, stop),
                       found.lower_bound, Answer::Source::composed);
    }
  } catch (const OverBudget& over) {
    if (over.is_of_memory()) throw;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) throw;
  }
  fail(ErrorKind::not_found,
       "no string was found in time ({}): give a longer ‹time› to search on from there", known);
}

void Lookup::present(const Effect& effect, const Symmetry& grip, CaseAnswers& result) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Symmetry& back = puzzle.symmetries()[grip.inverse];
  const Effect state = effect.inverse();
  for (Answer& answer : result.answers) {
    if (back.number != 0) answer.moves = image_of(puzzle, back, answer.moves);
    if (hands() != nullptr) answer.cost = hands()->cost_of(answer.moves);
    if (!goal_.met_by(state.then(puzzle.effect_of(answer.whole()))))
      throw std::logic_error("an answer does not replay");
  }
  if (hands() != nullptr) std::ranges::stable_sort(result.answers, {}, &Answer::cost);
}

}  // namespace twistbook
