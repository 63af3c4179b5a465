#include "solver/lookup.h"

#include <algorithm>

#include "macrodb/candidates.h"
#include "macrodb/proof.h"
#include "puzzle/error.h"
#include "solver/grow.h"
#include "solver/shortest.h"

namespace twistbook {
namespace {

constexpr size_t kStoredPerEffect = 8;

/// The puzzle's default method, with its own moves if they are allowed and otherwise with those that are.
Method method_within(const MoveSet& moves) {
  Method method = load_method(moves.puzzle(), "");
  if (moves.contains_all(method.moves.moves())) return method;
  return load_method(moves.puzzle(), "", moves.text());
}

}  // namespace

struct Lookup::Composer {
  Method method;
  std::optional<MethodIndex> index = std::nullopt;
  std::unique_ptr<LayeredSolver> solver = nullptr;
};

Lookup::Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
               SearchObserver& observer, const Stop& stop)
    : processes_(processes),
      moves_(moves),
      settings_(settings),
      observer_(observer),
      stop_(stop),
      legality_(moves) {}

Lookup::~Lookup() = default;

Lookup::Target Lookup::reachable_form(const Effect& effect) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Symmetry* const none = &puzzle.symmetries().front();
  if (legality_.can_make(effect)) return {effect, none, none};
  for (const Symmetry& grip : puzzle.symmetries()) {
    if (settings_.any_grip && !grip.mirror && legality_.can_make(grip.image(effect)))
      return {grip.image(effect), &grip, none};
  }
  const Symmetry* rotation = puzzle.net_rotation(effect);
  const Effect unrotated = rotation != nullptr ? effect.then(rotation->backward) : effect;
  // On a puzzle with no centres, a piece that the chosen moves never touch is a mistake and not a rotation.
  const bool may_rotate = puzzle.spec().frame_is_centres || settings_.any_grip;
  legality_.require(may_rotate ? unrotated : effect);
  return {unrotated, none, rotation};
}

LookupResult Lookup::find(const Effect& effect) {
  const Target target = reachable_form(effect);
  std::vector<Word> words;
  int bound = 0;
  processes_.library().database().transaction([&] {
    if (target.effect.is_identity()) return words.resize(1);
    words = processes_.strings_performing(target.effect, moves_, settings_.limit);
    add_candidates_performing(processes_, target.effect, moves_, words);
    keep_best(words, moves_, settings_.limit);
    bound = proven_lower_bound(processes_, moves_, target.effect,
                               words.empty() ? kMaxDepth : moves_.length_of(words.front()));
  });
  const std::vector<Word> stored = words;
  const bool wants_search = words.empty() || (settings_.improve && bound < moves_.length_of(words.front()));
  if (wants_search && !settings_.stored_only) search(target.effect, words, bound);

  LookupResult result{{}, bound};
  for (const Word& word : words) {
    const bool was_stored = std::ranges::find(stored, word) != stored.end();
    result.answers.push_back(present(effect, target, word.moves(), bound,
                                     was_stored ? Answer::Source::library : Answer::Source::search));
  }
  if (words.empty())
    result.answers.push_back(
        present(effect, target, compose(target.effect, bound), bound, Answer::Source::composed));
  return result;
}

void Lookup::search(const Effect& effect, std::vector<Word>& words, int& lower_bound) {
  const ShortestSearch search{lower_bound, words.empty() ? kMaxDepth : moves_.length_of(words.front()) - 1,
                              std::max(settings_.limit, kStoredPerEffect),
                              plan_memory(settings_.memory, false).engine};
  const Shortest shortest = find_shortest(moves_, effect, search, observer_, stop_.within(settings_.seconds));
  if (!shortest.words.empty() || shortest.lower_bound > lower_bound)
    remember(effect, shortest.words, shortest.lower_bound);
  lower_bound = shortest.lower_bound;
  for (const Word& word : shortest.words) processes_.add_images(word, effect, moves_, words);
  keep_best(words, moves_, settings_.limit);
}

void Lookup::remember(const Effect& effect, const std::vector<Word>& found, int lower_bound) {
  Library& library = processes_.library();
  std::string refusal;
  const auto writing = library.try_writing("lookup", refusal, 1);
  if (!writing) return library.notify("this search is not saved: " + refusal);
  library.write([&] {
    processes_.add_words(found);
    Ledger(library, moves_.puzzle())
        .raise_bound(moves_.text(), metric_name(moves_.metric()), bound_key(moves_, effect), lower_bound);
  });
}

Moves Lookup::compose(const Effect& effect, int lower_bound) {
  const std::string known = lower_bound > 1
                                ? fmt::format("it is possible, in no fewer than {} moves", lower_bound)
                                : "it is possible";
  if (settings_.stored_only)
    fail(ErrorKind::not_found, "the library has no string for this effect ({}): drop --stored-only to search",
         known);
  // Methods solve relative to the centres, so they cannot compose an effect that moves them.
  const Puzzle& puzzle = moves_.puzzle();
  const bool has_method =
      !puzzle.spec().frame_is_centres || (puzzle.layout().moved_by(effect) & puzzle.spec().frame).none();
  try {
    if (has_method && !composer_ && !stop_.interrupted()) {
      auto composer = std::unique_ptr<Composer>(new Composer{method_within(moves_)});
      grow_starter(processes_, composer->method, settings_.memory, observer_, stop_);
      composer->solver =
          std::make_unique<LayeredSolver>(composer->index.emplace(processes_, composer->method, stop_));
      composer_ = std::move(composer);
    }
    if (has_method && composer_) return composer_->solver->compose(effect);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) throw;
  }
  fail(ErrorKind::not_found, "no string was found in time ({}): give a longer --time to search on from there",
       known);
}

Answer Lookup::present(const Effect& effect, const Target& target, Moves moves, int lower_bound,
                       Answer::Source source) const {
  const Puzzle& puzzle = moves_.puzzle();
  const int length = moves_.length_of(moves);
  for (MoveId& move : moves) {
    if (move < puzzle.turn_count()) move = puzzle.symmetries()[target.grip->inverse].turn_image[move];
  }
  for (const MoveId move : target.rotation->notation.value_or(Moves{})) moves.push_back(move);
  if (puzzle.effect_of(moves) != effect) throw std::logic_error("an answer does not replay");
  return {std::move(moves), length, length <= lower_bound, source};
}

}  // namespace twistbook
