#include "solver/lookup/variant_search.h"

#include <algorithm>

#include "base/budget.h"
#include "base/parallel.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "solver/lookup/set_scan.h"

namespace twistbook {
namespace {

/// A smaller search is over before the setups have been tried.
constexpr double kWorkWorthConjugating = 2e5;
constexpr size_t kStoredReadForHands = 1000;
/// A larger shelf takes longer to read than its length takes to search.
constexpr uint64_t kMostRowsScanned = 300000;
/// Each is held three times over while the group is asked about it.
constexpr size_t kStatesAskedAtOnce = 8192;

}  // namespace

VariantSearch::VariantSearch(ProcessTable& processes, SetWork& work, const CaseSet& set,
                             const CaseIndex& index)
    : processes_(processes),
      work_(work),
      puzzle_(work.moves.puzzle()),
      moves_(work.moves),
      settings_(work.settings),
      set_(set),
      index_(index),
      standings_(set.cases.size()) {
  const std::span<const CaseIndex::Alignment> all = index.alignments();
  std::vector<std::optional<Effect>> solutions;
  for (size_t i = 0; i < all.size(); ++i) {
    if (i % kStatesAskedAtOnce == 0) {
      heed_budget("working out which states are possible");
      std::vector<Effect> states;
      for (const auto& one : all.subspan(i, std::min(kStatesAskedAtOnce, all.size() - i)))
        states.push_back(one.state);
      solutions = work.group.solutions(set.after, states);
    }
    const std::optional<Effect>& solution = solutions[i % kStatesAskedAtOnce];
    if (!solution) continue;
    const CaseIndex::Alignment& alignment = all[i];
    Standing& one = standings_[alignment.which];
    one.alignments.push_back(&alignment);
    // Methods solve relative to the centres, so they can compose only an effect that leaves those
    // alone.
    if (!one.completion && (puzzle_.layout().moved_by(*solution) & moves_.touched_centres()).none())
      one.completion = {alignment.first, *solution, alignment.last};
  }
}

void VariantSearch::read_library(const Stop& stop) {
  offer(Word(), true);
  processes_.library().database().transaction([&] {
    if (settings_.listing) return scan_library(stop);
    Ledger ledger(processes_.library(), puzzle_);
    std::vector<Word> words;
    for (size_t which = 0; which < standings_.size(); ++which) {
      Standing& one = standings_[which];
      if (one.alignments.empty()) continue;
      heed_budget("reading the library");
      int bound = kMaxDepth;
      for (const Effect* state : states_of({which}))
        bound = std::min(bound, is_exact(set_.after) ? read_exact(state->inverse(), words)
                                                     : ledger.bound(moves_, bound_key(*state)));
      one.lower_bound = bound;
      one.next_length = settings_.wants_more()
                            ? std::max(bound, ledger.bound(moves_, explored_key(which)))
                            : bound;
      one.saved_length = one.next_length;
      offer_if_many(words);
    }
    offer_all(words, true);
    if (!is_exact(set_.after)) scan_library(stop);
  });
}

void VariantSearch::reread_library(const Stop& stop) {
  processes_.library().database().transaction([&] {
    if (!is_exact(set_.after)) return scan_library(stop);
    std::vector<Word> words;
    for (size_t which = 0; which < standings_.size() && !stop.requested(); ++which) {
      for (const Effect* state : states_of({which})) read_exact(state->inverse(), words);
      offer_if_many(words);
    }
    offer_all(words, true);
  });
}

void VariantSearch::offer_all(const std::vector<Word>& words, bool stored) {
  // Only spelling a string takes long enough to share out.
  if (settings_.ranking.speller == nullptr) {
    for (const Word& word : words) {
      heed_budget("ranking the strings");
      offer(word, stored);
    }
  } else {
    for_each_in_parallel(words.size(), [&](size_t i, size_t) { offer(words[i], stored); });
  }
}

void VariantSearch::offer_commutators(Commutators& commutators) {
  for (size_t which = 0; which < standings_.size(); ++which) {
    for (const Effect* state : states_of({which})) {
      if (!work_.lists[which].best().empty() || !work_.group.contains(*state)) continue;
      heed_budget("composing commutators");
      const std::optional<Moves> moves = commutators.perform(state->inverse());
      if (!moves || moves->size() > Word::kCapacity) continue;
      offer(canonical_image(puzzle_, Word::of(*moves), puzzle_.symmetries().front(), false), false);
      searched_ = true;
    }
  }
}

void VariantSearch::offer_from(const SmallSets& sets, const std::vector<size_t>& cases,
                               const Stop& stop) {
  for (const size_t which : cases) {
    const std::vector<Word> words =
        sets.search(set_.after, states_of({which}), settings_.memory, stop);
    offer_all(words, false);
    searched_ = searched_ || !words.empty();
  }
}

/// Keeps a list of stored strings from filling the memory.
void VariantSearch::offer_if_many(std::vector<Word>& stored) {
  constexpr size_t kMany = 4096;
  if (stored.size() >= kMany) offer_all(std::exchange(stored, {}), true);
}

double VariantSearch::plan(int length, Need least, Progress& progress, const Stop& stop) {
  length_ = length;
  open_ = cases_needing(length, least);
  if (open_.empty()) return 0;
  if (!search_) {
    const auto is_solution = [this](const Effect& effect) {
      return index_.solved_by(effect) != nullptr;
    };
    search_.emplace(moves_, set_.after, plan_memory(settings_.memory, false).engine,
                    settings_.guidance, CaseFamily{work_.group, set_.before, is_solution});
  }
  StateSearch& search = *search_;
  const double work = search.plan(length, states_of(open_), progress, stop);
  if (work <= kWorkWorthConjugating || least != Need::would_like ||
      !offer_conjugates(open_, length))
    return work;
  open_ = cases_needing(length, least);
  return search.plan(length, states_of(open_), progress, stop);
}

bool VariantSearch::run(Progress& progress, const Stop& stop) {
  // Another form may have answered since this one was planned.
  const auto is_open = [&](size_t which) { return need_of(which, length_) != Need::none; };
  if (!search_ || std::ranges::none_of(open_, is_open)) return true;
  searched_ = true;
  const auto is_answered = [this](const Effect& state) {
    return work_.shortest[index_.solved_by(state.inverse())->which] <= length_;
  };
  const auto units_done = [this](Key key, Key witness) -> int& {
    int& done = units_done_[{key, witness}];
    processes_.library().database().transaction([&] {
      done = Ledger(processes_.library(), puzzle_).bound(moves_, {key, witness});
    });
    return done;
  };
  const StateSearch::Shortcuts shortcuts{is_answered, units_done};
  if (!search_->run([&](const Word& word) { offer(word, false); }, progress, stop,
                    settings_.wants_more() ? nullptr : &shortcuts))
    return false;
  units_done_.clear();
  for (const size_t which : open_) {
    Standing& one = standings_[which];
    one.next_length = length_ + 1;
    if (one.lower_bound == length_ && work_.shortest[which] > length_) ++one.lower_bound;
  }
  return true;
}

bool VariantSearch::take_news(Bounds& bounds) {
  if (!std::exchange(searched_, false)) return false;
  for (const auto& [key, units] : units_done_) {
    if (units > 0) bounds[key] = units;
  }
  for (size_t which = 0; which < standings_.size(); ++which) {
    Standing& one = standings_[which];
    if (std::exchange(one.saved_length, one.next_length) == one.next_length) continue;
    for (const Effect* state : states_of({which})) bounds[bound_key(*state)] = one.lower_bound;
    if (settings_.wants_more()) bounds[explored_key(which)] = one.next_length;
  }
  return true;
}

void VariantSearch::report(size_t which, CaseAnswers& result) const {
  const Standing& one = standings_[which];
  if (one.alignments.empty()) return;
  result.lower_bound =
      result.possible ? std::min(result.lower_bound, one.lower_bound) : one.lower_bound;
  result.possible = true;
  if (!result.completion) result.completion = one.completion;
}

BoundKey VariantSearch::bound_key(const Effect& state) const {
  if (is_exact(set_.after)) return work_.stored.bound_key(state.inverse());
  const StickerMap pattern = set_.after.pattern_of(state);
  return {to_key(set_.after.hash(static_cast<uint64_t>(set_.after.case_of(state)))),
          to_key(pattern.hash(set_.after.hash(1)))};
}

/// How far a case has been explored depends on what was being kept, and on how many ways it may
/// end.
BoundKey VariantSearch::explored_key(size_t which) const {
  const Standing& one = standings_[which];
  const Ranking& ranking = settings_.ranking;
  const uint64_t keeping = mix(ranking.limit * 2 + (ranking.may_respell ? 1 : 0)) +
                           (ranking.speller != nullptr ? ranking.hands()->hash() : 0) +
                           (ranking.each_turn ? 1 : 0);
  const Effect& state = one.alignments.front()->state;
  return {to_key(set_.after.hash(state.hash(hash_bytes(set_.free.moves(), keeping)))),
          to_key(state.hash(one.alignments.size()))};
}

void VariantSearch::offer(const Word& found, bool stored) {
  Word word = set_.free.stripped(puzzle_, found);
  const CaseIndex::Alignment* alignment = index_.solved_by(puzzle_.effect_of(word));
  // A turn at the end is not free if a rotation and another free turn follow it.
  if (alignment == nullptr && word != found)
    alignment = index_.solved_by(puzzle_.effect_of(word = found));
  if (alignment == nullptr || ends_needlessly(puzzle_, word, set_.after)) return;
  if (settings_.listing && !settings_.listing->admits(puzzle_.effect_of(word))) return;
  const int length = moves_.length_of(word);
  const Ranking& ranking = settings_.ranking;
  const int cost =
      ranking.speller == nullptr ? length : ranking.hands()->cost_of(ranking.spelling_of(word));
  const bool ends_rotated = std::ranges::any_of(
      alignment->last, [&](MoveId move) { return move >= puzzle_.turn_count(); });
  const std::lock_guard lock(work_.mutex);
  work_.lists[alignment->which].offer({word, length, cost, alignment, stored, ends_rotated});
  int& shortest = work_.shortest[alignment->which];
  shortest = std::min(shortest, length);
}

/// Where one shortest string will do, a setup move round another case's string often gives it, and
/// then the case needs no search at this length. Returns whether any was found.
bool VariantSearch::offer_conjugates(const std::vector<size_t>& open, int length) {
  if (!is_exact(set_.after) || settings_.ranking.limit > 1 ||
      settings_.ranking.speller != nullptr || settings_.extra || set_.cases.size() == 1)
    return false;
  bool any = false;
  for (const size_t which : open) {
    heed_budget("searching");
    const Effect wanted = standings_[which].alignments.front()->state.inverse();
    for (const MoveId setup : moves_.moves()) {
      if (work_.shortest[which] <= length) break;
      const MoveId undo = puzzle_.inverse(setup);
      const CaseIndex::Alignment* other = index_.solved_by(
          puzzle_.moves()[undo].effect.then(wanted).then(puzzle_.moves()[setup].effect));
      if (other == nullptr || work_.shortest[other->which] >= length) continue;
      Moves moves = {setup};
      append_cancelling(puzzle_, moves, work_.lists[other->which].best().front().word);
      append_cancelling(puzzle_, moves, Moves{undo});
      if (moves.size() > Word::kCapacity || !moves_.contains_all(moves) ||
          moves_.length_of(moves) != length)
        continue;
      // The library will hold every image, and the next run should give the same answers.
      processes_.codec().group().for_each([&](const Symmetry& symmetry, bool inverted) {
        const Word image = canonical_image(puzzle_, Word::of(moves), symmetry, inverted);
        if (moves_.contains_all(image)) offer(image, false);
      });
      any = true;
    }
  }
  searched_ = searched_ || any;
  return any;
}

/// Adds the effect's stored strings to `words`, and returns its lower bound.
int VariantSearch::read_exact(const Effect& effect, std::vector<Word>& words) {
  const size_t limit = settings_.ranking.limit * set_.free.choices().size() +
                       (settings_.ranking.speller != nullptr ? kStoredReadForHands : 0);
  const StoredAnswers::Known known = work_.stored.about(effect, limit);
  words.insert(words.end(), known.words.begin(), known.words.end());
  return known.lower_bound;
}

void VariantSearch::scan_library(const Stop& stop) {
  SetScan scan(processes_, moves_, set_, index_, settings_.listing.value_or(SetListing()).admits);
  std::vector<Word> images;
  const auto take = [&](const Word& image) {
    images.push_back(image);
    offer_if_many(images);
  };
  // A string is listed without its free turns, of which it may have some at each end.
  const auto free_turns = 2 * std::popcount(layers_of(puzzle_, set_.free.moves()));
  for (const auto& [length, rows] : processes_.by_length()) {
    if (settings_.listing && length - free_turns > settings_.listing->longest) return;
    const bool is_read = rows <= kMostRowsScanned || settings_.is_stored_only();
    if (!is_read || !scan.read(length, take, stop)) {
      // What an earlier run explored may lie there.
      has_read_all_ = false;
      for (Standing& one : standings_)
        one.next_length = std::min(one.next_length, std::max(one.lower_bound, length / 2));
    }
    offer_all(std::exchange(images, {}), true);
    // A shelf's length is in htm, which may be twice the length in stm.
    const int least_to_come = moves_.metric() == Metric::stm ? length / 2 : length + 1;
    if (settings_.ranking.speller != nullptr) continue;
    bool each_has_enough = true;
    size_t settled = 0;
    for (size_t which = 0; which < work_.lists.size(); ++which) {
      const auto count = static_cast<size_t>(
          std::ranges::count_if(work_.lists[which].best(),
                                [&](const Candidacy& one) { return one.length < least_to_come; }));
      const bool has_enough =
          standings_[which].alignments.empty() || count == settings_.ranking.limit;
      if (has_enough && settings_.listing) scan.leave_out(which);
      each_has_enough = each_has_enough && has_enough;
      settled += count;
    }
    if (each_has_enough || (settings_.listing && settled >= settings_.listing->enough)) return;
  }
}

VariantSearch::Need VariantSearch::need_of(size_t which, int length) const {
  const Standing& one = standings_[which];
  const int shortest = work_.shortest[which];
  if (one.alignments.empty() || one.next_length != length || shortest == 0) return Need::none;
  const bool lacks_any = shortest >= kMaxDepth * moves_.longest_move();
  if (lacks_any || (std::isinf(settings_.work_to_improve) && length < shortest) ||
      (settings_.extra && length <= shortest + *settings_.extra))
    return Need::must;
  if (length < shortest) return Need::would_improve;
  return settings_.fill && work_.lists[which].best().size() < settings_.ranking.limit
             ? Need::would_like
             : Need::none;
}

std::vector<size_t> VariantSearch::cases_needing(int length, Need least) const {
  std::vector<size_t> open;
  for (size_t which = 0; which < standings_.size(); ++which) {
    if (need_of(which, length) >= least) open.push_back(which);
  }
  return open;
}

std::vector<const Effect*> VariantSearch::states_of(const std::vector<size_t>& cases) const {
  std::vector<const Effect*> states;
  for (const size_t which : cases) {
    for (const CaseIndex::Alignment* alignment : alignments_of(which))
      states.push_back(&alignment->state);
  }
  return states;
}

}  // namespace twistbook
