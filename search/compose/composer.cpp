#include "search/compose/composer.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/parallel.h"
#include "search/compose/seeds.h"
#include "search/listing/strings.h"

namespace twistbook {
namespace {

/// These bound the work, not the result: a case that they miss is chained when it comes up.
struct Extent {
  int rounds;
  double short_strings;
  size_t stored_seeds_of_step;
  size_t conjugates_of_shape;
  size_t factors;
  size_t products_with;  ///< of a step's strings
  int passes;
};
constexpr Extent kUsualExtent{4, 60000, 200, 40000, 80, SIZE_MAX, INT32_MAX};
constexpr Extent kBriefExtent{2, 3000, 30, 2000, 8, 100, 2};
constexpr size_t kShapesInRound = 12;
constexpr size_t kSeedsOfShape = 50;
/// Fixed, so that threads cannot change the strings.
constexpr size_t kStringsInBatch = 32;

/// A string that a step's table would take.
struct Gain {
  Factor found;
  size_t step;
  bool is_sifted;
};

/// For each orbit, how many pieces an effect moves and how many it only twists.
Seeds::Kind kind_by_orbits(const Layout& layout, const Effect& effect) {
  Seeds::Kind shape(1 + 2 * layout.orbits().size());
  for (const size_t member : layout.members(layout.moved_by(effect))) {
    const Piece& piece = layout.pieces()[member];
    ++shape[0];
    ++shape[1 + 2 * piece.orbit + (layout.piece_of(effect[piece.first_sticker]) == member ? 1 : 0)];
  }
  return shape;
}

/// Strings that change few pieces belong deep in the chain, where searches do not reach.
class Composer {
 public:
  Composer(const MoveSet& moves, std::deque<CaseTable>& chain, const Extent& extent,
           const Stop& stop)
      : moves_(moves),
        puzzle_(moves.puzzle()),
        chain_(chain),
        extent_(extent),
        stop_(stop),
        seeds_(each_move(moves), kind_by_orbits, kSeedsOfShape, SIZE_MAX) {}

  bool is_full() const { return std::ranges::all_of(chain_, &CaseTable::has_every_case); }

  void run_round() {
    std::vector<size_t> open;
    for (size_t step = 0; step < chain_.size(); ++step) {
      if (!chain_[step].has_every_case()) open.push_back(step);
    }
    find_seeds();
    size_t shapes = 0;
    for (const auto& [shape, seeds] : seeds_.by_kind()) {
      if (!spread_.contains(shape) && shapes++ < kShapesInRound && spread_.insert(shape).second)
        spread(seeds);
    }
    for (const size_t step : open) {
      for (int pass = 0; pass < extent_.passes && multiply(step) && !stop_.requested(); ++pass) {
      }
    }
  }

 private:
  /// Shortest first, and in the same order on every run.
  static std::vector<Word> strings_of(const CaseTable& table) {
    std::vector<Word> words;
    for (const auto& entry : table.entries()) {
      if (entry.second.length > 0) words.push_back(entry.second.strings.front());
    }
    std::ranges::sort(words, std::less<>());
    return words;
  }

  /// The first step that an effect disturbs, which is the one whose cases it solves.
  size_t step_of(const Effect& effect, size_t step = 0) const {
    if (!chain_[step].step().before.met_by(effect)) return chain_.size();
    while (step < chain_.size() && chain_[step].step().after.met_by(effect)) ++step;
    return step;
  }

  bool is_wanted(const Factor& found, size_t step) const {
    return step < chain_.size() && chain_[step].summary().cases > 0 &&
           found.moves.size() <= Word::kCapacity &&
           chain_[step].wants(chain_[step].step().after.case_solved_by(found.effect),
                              moves_.length_of(found.moves) + 1);
  }

  /// Returns whether it was the first or the shortest string for its case.
  bool file(const Factor& found, size_t step) {
    if (!is_wanted(found, step)) return false;
    chain_[step].offer(
        chain_[step].step().after.case_solved_by(found.effect),
        canonical_image(puzzle_, Word::of(found.moves), puzzle_.symmetries().front(), false),
        moves_.length_of(found.moves));
    return true;
  }

  /// Solves a string's own case with the table's, and notes what is left if a table further down
  /// wants it. `undone` is the inverse of its effect, which the caller can have more cheaply.
  void sift(Factor& found, Effect undone, size_t step, size_t end_of_open,
            std::vector<Gain>& gains) const {
    while (step + 1 < end_of_open) {
      const auto entry =
          chain_[step].entries().find(chain_[step].step().after.case_solved_by(undone));
      if (entry == chain_[step].entries().end()) return;
      const Word& solving = entry->second.strings.front();
      append_cancelling(puzzle_, found.moves, solving);
      if (found.moves.size() > Word::kCapacity) return;
      found.effect = found.effect.then(puzzle_.effect_of(solving));
      step = step_of(found.effect, step);
      if (is_wanted(found, step)) gains.push_back({found, step, true});
      if (step + 1 < end_of_open) undone = found.effect.inverse();
    }
  }

  void find_seeds() {
    std::vector<Word> sources;
    for (const auto& shape : spread_)
      std::ranges::copy(seeds_.by_kind().at(shape), std::back_inserter(sources));
    for (const CaseTable& table : chain_) {
      const std::vector<Word> stored = strings_of(table);
      std::copy_n(stored.begin(), std::min(stored.size(), extent_.stored_seeds_of_step),
                  std::back_inserter(sources));
    }
    if (spread_.empty()) {
      const int longest =
          StringCounts(moves_).longest_within(extent_.short_strings, Word::kCapacity / 4);
      walk_canonical_strings(moves_, longest, [&](const Word& word, int) {
        sources.push_back(word);
        return true;
      });
    }
    for (const Word& word : sources) {
      if (stop_.requested()) return;
      const Factor base(puzzle_, word);
      seeds_.note_powers(base);
      seeds_.note_commutators(base);
    }
  }

  /// Files the conjugates of some strings, shortest first, and each of them after each move.
  void spread(const std::vector<Word>& seeds) {
    std::vector<std::vector<Word>> by_size(Word::kCapacity + 1);
    for (const Word& seed : seeds) by_size[seed.size()].push_back(seed);
    std::unordered_set<uint64_t> seen;
    for (size_t size = 0; size < by_size.size() && !stop_.requested(); ++size) {
      for (size_t i = 0; i < by_size[size].size() && seen.size() < extent_.conjugates_of_shape;
           ++i) {
        const Factor found(puzzle_, by_size[size][i]);
        if (!seen.insert(found.effect.hash()).second) continue;
        file(found, step_of(found.effect));
        file(found.inverse(), step_of(found.effect));
        for (const Factor& turn : seeds_.atoms()) {
          // A move may have a parity that no commutator has.
          const Factor after_move = turn.then(found);
          file(after_move, step_of(after_move.effect));
          const Factor conjugate = after_move.then(turn.inverse());
          if (conjugate.moves.size() > Word::kCapacity || seen.contains(conjugate.effect.hash()))
            continue;
          by_size[std::max(size, conjugate.moves.size())].push_back(Word::of(conjugate.moves));
        }
      }
    }
  }

  /// A step's shortest strings, a spread of its others, and a few of each later step's.
  std::vector<Factor> factors_for(size_t step) const {
    std::vector<Factor> factors;
    for (size_t source = step; source < chain_.size() && factors.size() < 3 * extent_.factors;
         ++source) {
      const std::vector<Word> words = strings_of(chain_[source]);
      const size_t wanted = source == step ? extent_.factors : extent_.factors / 8;
      for (size_t i = 0; i < words.size(); i += i < wanted ? 1 : 1 + words.size() / wanted)
        factors.emplace_back(puzzle_, words[i]);
    }
    return factors;
  }

  /// What the tables want of the products of each factor and one string.
  std::vector<Gain> products_with(const Word& word, const std::vector<Factor>& factors,
                                  const std::vector<Effect>& undone_factors, size_t step) const {
    size_t end_of_open = chain_.size();
    while (end_of_open > 0 && chain_[end_of_open - 1].has_every_case()) --end_of_open;
    const Factor second(puzzle_, word);
    const Effect undone = second.effect.inverse();
    std::vector<Gain> gains;
    Factor both = second;
    for (size_t i = 0; i < factors.size(); ++i) {
      both.moves = factors[i].moves;
      append_cancelling(puzzle_, both.moves, second.moves);
      if (both.moves.size() > Word::kCapacity) continue;
      both.effect = factors[i].effect.then(second.effect);
      const size_t home = step_of(both.effect, step);
      if (is_wanted(both, home))
        gains.push_back({both, home, false});
      else
        sift(both, undone.then(undone_factors[i]), home, end_of_open, gains);
    }
    return gains;
  }

  /// Files products of two of a step's strings. Returns whether any was new or shorter.
  bool multiply(size_t step) {
    const std::vector<Factor> factors = factors_for(step);
    std::vector<Effect> undone_factors(factors.size());
    std::ranges::transform(factors, undone_factors.begin(),
                           [](const Factor& factor) { return factor.effect.inverse(); });
    std::vector<Word> words = strings_of(chain_[step]);
    words.resize(std::min(words.size(), extent_.products_with));
    bool gained = false;
    for (size_t first = 0; first < words.size() && !stop_.requested(); first += kStringsInBatch) {
      std::vector<std::vector<Gain>> batch(std::min(kStringsInBatch, words.size() - first));
      for_each_in_parallel(batch.size(), [&](size_t task, size_t) {
        batch[task] = products_with(words[first + task], factors, undone_factors, step);
      });
      for (const std::vector<Gain>& gains : batch) {
        for (const Gain& gain : gains)
          gained = (file(gain.found, gain.step) && !gain.is_sifted) || gained;
      }
    }
    return gained;
  }

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  std::deque<CaseTable>& chain_;
  Extent extent_;
  const Stop& stop_;
  Seeds seeds_;
  std::set<Seeds::Kind> spread_;
};

}  // namespace

void compose_chain(const MoveSet& moves, std::deque<CaseTable>& chain, bool briefly,
                   const Stop& stop) {
  const Extent& extent = briefly ? kBriefExtent : kUsualExtent;
  Composer composer(moves, chain, extent, stop);
  for (int round = 0; round < extent.rounds && !composer.is_full(); ++round) composer.run_round();
}

}  // namespace twistbook
