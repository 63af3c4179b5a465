#include "solver/set_search.h"

#include <algorithm>
#include <mutex>

#include "macrodb/ledger.h"
#include "macrodb/proof.h"
#include "puzzle/canonical.h"
#include "puzzle/notation.h"
#include "solver/set_join.h"

namespace twistbook {
namespace {

/// In probes: about a third of a second.
constexpr double kMostWorkUnasked = 1.5e7;
constexpr double kWorkWorthConjugating = 2e5;
constexpr int kExtraForHands = 2;
constexpr size_t kStoredReadForHands = 1000;
/// A larger shelf takes longer to read than its length takes to search.
constexpr uint64_t kMostRowsScanned = 300000;
constexpr double kSecondsBetweenSaves = 5;

/// One set of moves at work on a set of cases. Several may share the shortlists.
class SetSearch {
 public:
  /// With `is_aside` it looks only for easy strings, and nothing depends on its finding any.
  SetSearch(ProcessTable& processes, const MoveSet& moves, const CaseSet& set, const CaseIndex& index,
            const SetSettings& settings, std::vector<Shortlist>& lists, bool is_aside)
      : processes_(processes),
        puzzle_(moves.puzzle()),
        moves_(moves),
        set_(set),
        index_(index),
        settings_(settings),
        lists_(lists),
        is_aside_(is_aside),
        group_(puzzle_.layout().stickers(), moves.effects()),
        stored_(processes, moves),
        progress_(set.cases.size()) {
    std::vector<Effect> states;
    for (const CaseIndex::Alignment& alignment : index.alignments()) states.push_back(alignment.state);
    const auto solutions = group_.solutions(set.after, states);
    for (size_t i = 0; i < states.size(); ++i) {
      if (solutions[i]) progress_[index.alignments()[i].which].states.push_back(&index.alignments()[i].state);
    }
  }

  void read_library() {
    offer(Word(), true);
    processes_.library().database().transaction([&] {
      Ledger ledger(processes_.library(), puzzle_);
      for (Progress& one : progress_) {
        int bound = kMaxDepth;
        for (const Effect* state : one.states)
          bound = std::min(bound, is_exact(set_.after) ? read_exact(state->inverse())
                                                       : ledger.bound(moves_, bound_key(*state)));
        one.lower_bound = one.states.empty() ? 0 : bound;
        one.next_length = wants_longer() && !one.states.empty()
                              ? std::max(bound, ledger.bound(moves_, explored_key(one)))
                              : one.lower_bound;
        one.saved_length = one.next_length;
      }
      if (!is_exact(set_.after)) scan_library();
    });
  }

  void search(SearchObserver& observer, const Stop& stop) {
    std::optional<SetJoin> join;
    auto last_save = Clock::now();
    for (int length = 0; length <= settings_.depth && length < kMaxDepth && !stop.requested(); ++length) {
      std::vector<size_t> open = cases_needing(length, Need::would_like);
      if (open.empty()) continue;
      if (!join) join.emplace(moves_, group_, set_, index_, plan_memory(settings_.memory, false).engine);
      double work = join->plan(length, states_of(open));
      if (work > kWorkWorthConjugating && offer_conjugates(open, length)) {
        open = cases_needing(length, Need::would_like);
        work = join->plan(length, states_of(open));
      }
      if (work > kMostWorkUnasked && !settings_.patient) {
        open = cases_needing(length, Need::must);
        join->plan(length, states_of(open));
      }
      if (open.empty()) continue;
      searched_ = true;
      if (!join->run([&](const Word& word) { offer(word, false); }, observer, stop)) break;
      for (const size_t which : open) {
        Progress& one = progress_[which];
        one.next_length = length + 1;
        if (one.lower_bound == length && one.shortest > length) ++one.lower_bound;
      }
      if (seconds_since(last_save) < kSecondsBetweenSaves) continue;
      observer.end_level(fmt::format("length {}", length),
                         fmt::format("{} to go", cases_needing(length + 1, Need::must).size()));
      save();
      last_save = Clock::now();
    }
    save();
  }

  int lower_bound(size_t which) const { return progress_[which].lower_bound; }
  bool is_possible(size_t which) const { return !progress_[which].states.empty(); }

 private:
  enum class Need { none, would_like, must };
  struct Progress {
    std::vector<const Effect*> states;  ///< the alignments that the moves can solve
    int shortest = INT32_MAX / 2;       ///< of the strings in these moves
    int lower_bound = 0;
    int next_length = 0;  ///< every shorter string has been considered
    int saved_length = 0;
  };

  int extra() const {
    return settings_.extra.value_or(settings_.ranking.hands != nullptr ? kExtraForHands : 0);
  }
  bool wants_longer() const {
    return settings_.fill || settings_.ranking.hands != nullptr || settings_.extra;
  }

  Key bound_key(const Effect& state) const {
    return is_exact(set_.after) ? stored_.bound_key(state.inverse())
                                : to_key(set_.after.hash(static_cast<uint64_t>(set_.after.case_of(state))));
  }

  /// How far a case has been explored depends on what was being kept.
  Key explored_key(const Progress& one) const {
    const Ranking& ranking = settings_.ranking;
    const uint64_t keeping = mix(ranking.limit * 2 + (ranking.may_respell ? 1 : 0)) +
                             (ranking.hands != nullptr ? ranking.hands->hash() : 0);
    return to_key(set_.after.hash(one.states.front()->hash(hash_bytes(set_.free.moves(), keeping))));
  }

  void offer(const Word& found, bool stored) {
    const Word word = set_.free.stripped(puzzle_, found);
    const CaseIndex::Alignment* alignment = index_.solved_by(puzzle_.effect_of(word));
    if (alignment == nullptr || ends_needlessly(puzzle_, word, set_.after)) return;
    const int length = moves_.length_of(word);
    const Ranking& ranking = settings_.ranking;
    const int cost = ranking.hands == nullptr ? length : ranking.hands->cost_of(ranking.spelling_of(word));
    const std::lock_guard lock(mutex_);
    lists_[alignment->which].offer(
        {word, length, cost, static_cast<size_t>(alignment - index_.alignments().data()), stored});
    int& shortest = progress_[alignment->which].shortest;
    shortest = std::min(shortest, length);
  }

  /// Where one shortest string will do, a setup move round another case's string often gives it, and then the
  /// case needs no search at this length. Returns whether any was found.
  bool offer_conjugates(const std::vector<size_t>& open, int length) {
    if (!is_exact(set_.after) || settings_.ranking.limit > 1 || settings_.ranking.hands != nullptr ||
        settings_.extra)
      return false;
    bool any = false;
    for (const size_t which : open) {
      const Effect wanted = progress_[which].states.front()->inverse();
      for (const MoveId setup : moves_.moves()) {
        if (progress_[which].shortest <= length) break;
        const MoveId undo = puzzle_.inverse(setup);
        const CaseIndex::Alignment* other =
            index_.solved_by(puzzle_.moves()[undo].effect.then(wanted).then(puzzle_.moves()[setup].effect));
        if (other == nullptr || progress_[other->which].shortest >= length) continue;
        Moves moves = {setup};
        append_cancelling(puzzle_, moves, lists_[other->which].best().front().word);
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

  /// Returns the lower bound.
  int read_exact(const Effect& effect) {
    const size_t limit = settings_.ranking.limit * set_.free.choices().size() +
                         (settings_.ranking.hands != nullptr ? kStoredReadForHands : 0);
    const StoredAnswers::Known known = stored_.about(effect, limit);
    for (const Word& word : known.words) offer(word, true);
    return known.lower_bound;
  }

  void scan_library() {
    const Layout& layout = puzzle_.layout();
    const PieceSet kept = set_.before.home_pieces();
    std::vector<PieceSet> needs_unmoved;
    for (const Symmetry& symmetry : puzzle_.symmetries())
      needs_unmoved.push_back(layout.carry(kept, symmetry.backward));
    const auto offer_images = [&](const Word& word) {
      const Effect effect = puzzle_.effect_of(word);
      const PieceSet moved = layout.moved_by(effect);
      std::optional<Effect> inverse;
      bool matters = false;
      processes_.codec().group().for_each([&](const Symmetry& symmetry, bool inverted) {
        if ((needs_unmoved[symmetry.number] & moved).any()) return;
        if (!inverse) inverse = effect.inverse();
        if (index_.solved_by(symmetry.image(inverted ? *inverse : effect)) == nullptr) return;
        matters = true;
        if (const Word image = canonical_image(puzzle_, word, symmetry, inverted); moves_.contains_all(image))
          offer(image, true);
      });
      return matters;
    };
    for (const auto& [length, rows] : processes_.shelves()) {
      if (rows <= kMostRowsScanned || settings_.stored_only) {
        processes_.scan({length}, kept.count(), offer_images);
      } else {
        // What an earlier run explored may lie there.
        for (Progress& one : progress_)
          one.next_length = std::min(one.next_length, std::max(one.lower_bound, length / 2));
      }
      // A shelf's length is in htm, which may be twice the length in stm.
      const int least_to_come = moves_.metric() == Metric::stm ? length / 2 : length + 1;
      bool has_enough = settings_.ranking.hands == nullptr;
      for (size_t which = 0; which < lists_.size() && has_enough; ++which) {
        const std::vector<Candidacy> best = lists_[which].best();
        has_enough = !is_possible(which) ||
                     (best.size() == settings_.ranking.limit && best.back().length < least_to_come);
      }
      if (has_enough) return;
    }
  }

  Need need_of(size_t which, int length) const {
    const Progress& one = progress_[which];
    if (one.states.empty() || one.next_length != length || one.shortest == 0) return Need::none;
    const bool lacks_any = one.shortest >= kMaxDepth * moves_.longest_move();
    if (lacks_any || (settings_.improve && length < one.shortest) ||
        (settings_.extra && length <= one.shortest + extra()))
      return is_aside_ ? Need::would_like : Need::must;
    if (length < one.shortest || (settings_.ranking.hands != nullptr && length <= one.shortest + extra()))
      return Need::would_like;
    return settings_.fill && !is_aside_ && lists_[which].best().size() < settings_.ranking.limit
               ? Need::would_like
               : Need::none;
  }

  std::vector<size_t> cases_needing(int length, Need least) const {
    std::vector<size_t> open;
    for (size_t which = 0; which < progress_.size(); ++which) {
      if (need_of(which, length) >= least) open.push_back(which);
    }
    return open;
  }

  std::vector<const Effect*> states_of(const std::vector<size_t>& cases) const {
    std::vector<const Effect*> states;
    for (const size_t which : cases)
      states.insert(states.end(), progress_[which].states.begin(), progress_[which].states.end());
    return states;
  }

  void save() {
    if (!std::exchange(searched_, false)) return;
    Library& library = processes_.library();
    std::string refusal;
    const auto writing = library.try_writing("lookup", refusal, 1);
    if (!writing) return library.notify("this search is not saved: " + refusal);
    std::vector<Word> words;
    std::map<Key, int> bounds;
    for (size_t which = 0; which < progress_.size(); ++which) {
      for (const Word& word : lists_[which].unstored()) words.push_back(word);
      Progress& one = progress_[which];
      if (std::exchange(one.saved_length, one.next_length) == one.next_length) continue;
      for (const Effect* state : one.states) bounds[bound_key(*state)] = one.lower_bound;
      if (wants_longer()) bounds[explored_key(one)] = one.next_length;
    }
    library.write([&] {
      processes_.add_words(words);
      Ledger ledger(library, puzzle_);
      for (const auto& [key, length] : bounds)
        ledger.raise_bound(moves_.text(), metric_name(moves_.metric()), key, length);
    });
  }

  ProcessTable& processes_;
  const Puzzle& puzzle_;
  const MoveSet& moves_;
  const CaseSet& set_;
  const CaseIndex& index_;
  const SetSettings& settings_;
  std::vector<Shortlist>& lists_;
  bool is_aside_;
  Group group_;
  StoredAnswers stored_;
  std::vector<Progress> progress_;
  bool searched_ = false;
  std::mutex mutex_;
};

std::vector<const Symmetry*> twins_of(const Puzzle& puzzle, const FreeTurns& free) {
  std::vector<const Symmetry*> twins;
  for (const Symmetry& symmetry : puzzle.symmetries()) {
    if (!free.moves().empty() && !symmetry.mirror &&
        symmetry.turn_image[free.moves().front()] == free.moves().front())
      twins.push_back(&symmetry);
  }
  return twins;
}

}  // namespace

Moves Answer::whole() const {
  Moves all = first;
  all.insert(all.end(), moves.begin(), moves.end());
  all.insert(all.end(), last.begin(), last.end());
  return all;
}

std::vector<CaseAnswers> answer_cases(ProcessTable& processes, const MoveSet& moves, const CaseSet& set,
                                      const SetSettings& settings, SearchObserver& observer,
                                      const Stop& stop) {
  const Puzzle& puzzle = moves.puzzle();
  const Ranking& ranking = settings.ranking;
  const CaseIndex index(puzzle, set);
  const std::vector<const Symmetry*> twins = twins_of(puzzle, set.free);
  std::vector<Shortlist> lists(set.cases.size(), Shortlist(puzzle, ranking.limit, twins));
  SetSearch main(processes, moves, set, index, settings, lists, false);
  main.read_library();
  if (!settings.stored_only) main.search(observer, stop);
  for (size_t i = 0;
       ranking.hands != nullptr && !settings.stored_only && i < ranking.hands->also_try().size(); ++i) {
    const MoveSet fewer(puzzle, ranking.hands->also_try()[i], moves.metric());
    if (!moves.contains_all(fewer.moves()) || fewer.moves() == moves.moves()) continue;
    SetSettings unhurried = settings;
    unhurried.patient = false;
    SetSearch aside(processes, fewer, set, index, unhurried, lists, true);
    aside.read_library();
    aside.search(observer, stop);
  }

  std::vector<CaseAnswers> results;
  for (size_t which = 0; which < set.cases.size(); ++which) {
    CaseAnswers& result =
        results.emplace_back(CaseAnswers{{}, main.lower_bound(which), main.is_possible(which)});
    for (const Candidacy& chosen : lists[which].best()) {
      const CaseIndex::Alignment& alignment = index.alignments()[chosen.alignment];
      const Moves spelt = ranking.spelling_of(chosen.word);
      const int length = moves.length_of(spelt);
      // Slices that the search did not use may be shorter still, in a metric that counts them as one.
      const bool is_covered = moves.metric() != Metric::stm || spelt == chosen.word.moves();
      result.answers.push_back({spelt, length, is_covered && length <= result.lower_bound,
                                chosen.stored ? Answer::Source::library : Answer::Source::search,
                                ranking.hands != nullptr ? std::optional(chosen.cost) : std::nullopt,
                                alignment.first, alignment.last});
      if (!set.after.met_by(set.cases[which].state.then(puzzle.effect_of(result.answers.back().whole()))))
        throw std::logic_error("an answer does not replay");
      if (length == 0) break;
    }
  }
  return results;
}

}  // namespace twistbook
