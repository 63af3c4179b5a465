#include "solver/composer.h"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_set>

#include "puzzle/notation.h"
#include "search/strings.h"
#include "solver/case_counter.h"
#include "solver/index_update.h"

namespace twistbook {
namespace {

constexpr int kMostRounds = 4;
constexpr double kMostShortStrings = 60000;
constexpr size_t kStoredSeedsOfStep = 200;
constexpr size_t kShapesInRound = 12;
constexpr size_t kSeedsOfShape = 50;
constexpr size_t kConjugatesOfShape = 40000;
constexpr size_t kFactors = 80;

/// A string and what it does.
struct Element {
  Moves moves;
  Effect effect;
};

/// How many pieces an effect changes in all; then for each orbit, how many it moves and how many it only
/// twists.
using Shape = std::vector<size_t>;

Shape shape_of(const Layout& layout, const Effect& effect) {
  Shape shape(1 + 2 * layout.orbits().size());
  for (const size_t member : layout.members(layout.moved_by(effect))) {
    const Piece& piece = layout.pieces()[member];
    ++shape[0];
    ++shape[1 + 2 * piece.orbit + (layout.piece_of(effect[piece.first_sticker]) == member ? 1 : 0)];
  }
  return shape;
}

/// Works on a chain of steps, each starting where the last ends, as Minkwitz's algorithm does on a chain of
/// stabilisers. Strings that change few pieces belong deep in the chain, where searches do not reach.
class Composer {
 public:
  Composer(const MoveSet& moves, std::deque<CaseTable>& chain, const Stop& stop)
      : moves_(moves), puzzle_(moves.puzzle()), chain_(chain), stop_(stop) {}

  bool is_full(size_t from_step = 0) const {
    return std::all_of(chain_.begin() + static_cast<ptrdiff_t>(from_step), chain_.end(),
                       [](const CaseTable& table) { return table.has_every_case(); });
  }

  void run_round() {
    std::vector<size_t> open;
    for (size_t step = 0; step < chain_.size(); ++step) {
      if (!chain_[step].has_every_case()) open.push_back(step);
    }
    find_seeds();
    size_t shapes = 0;
    for (const auto& [shape, seeds] : seeds_) {
      if (!spread_.contains(shape) && shapes++ < kShapesInRound && spread_.insert(shape).second)
        spread(seeds);
    }
    for (const size_t step : open) {
      while (multiply(step) && !stop_.requested()) {
      }
    }
  }

 private:
  Element element(std::span<const MoveId> moves) const {
    return {{moves.begin(), moves.end()}, puzzle_.effect_of(moves)};
  }
  Element inverse(const Element& a) const { return {invert(puzzle_, a.moves), a.effect.inverse()}; }
  Element product(Element a, const Element& b) const {
    append_cancelling(puzzle_, a.moves, b.moves);
    a.effect = a.effect.then(b.effect);
    return a;
  }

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

  /// Returns whether it was the first or the shortest string for its case.
  bool file(const Element& found, size_t step) {
    if (step == chain_.size() || found.moves.size() > Word::kCapacity) return false;
    CaseTable& table = chain_[step];
    const Key which_case = table.step().after.case_solved_by(found.effect);
    const int length = moves_.length_of(found.moves);
    if (!table.wants(which_case, length + 1)) return false;
    table.offer(which_case,
                canonical_image(puzzle_, Word::of(found.moves), puzzle_.symmetries().front(), false), length);
    return true;
  }

  /// Solves a string's own case with the table's, and files what is left further down the chain.
  void sift(Element found, size_t step) {
    while (step < chain_.size() && !is_full(step + 1) && found.moves.size() <= Word::kCapacity) {
      const auto entry = chain_[step].entries().find(chain_[step].step().after.case_of(found.effect));
      if (entry == chain_[step].entries().end()) return;
      found = product(found, element(entry->second.strings.front()));
      step = step_of(found.effect, step);
      file(found, step);
    }
  }

  void note_seed(const Element& found) {
    if (found.effect.is_identity() || found.moves.size() > Word::kCapacity) return;
    std::vector<Word>& seeds = seeds_[shape_of(puzzle_.layout(), found.effect)];
    const Word word = Word::of(found.moves);
    if (std::ranges::count(seeds, word) > 0) return;
    seeds.insert(std::ranges::upper_bound(seeds, word, std::less<>()), word);
    seeds.resize(std::min(seeds.size(), kSeedsOfShape));
  }

  /// Notes a string, its powers, and its commutator with each move.
  void try_string(const Word& word) {
    const Element base = element(word);
    for (Element power = base; power.moves.size() <= Word::kCapacity && !power.effect.is_identity();
         power = product(power, base))
      note_seed(power);
    const Element undone = inverse(base);
    for (const MoveId move : moves_.moves()) {
      const Element turn = element({&move, 1});
      note_seed(product(product(product(base, turn), undone), inverse(turn)));
    }
  }

  void find_seeds() {
    std::vector<Word> sources;
    for (const auto& shape : spread_)
      sources.insert(sources.end(), seeds_[shape].begin(), seeds_[shape].end());
    for (const CaseTable& table : chain_) {
      const std::vector<Word> stored = strings_of(table);
      std::copy_n(stored.begin(), std::min(stored.size(), kStoredSeedsOfStep), std::back_inserter(sources));
    }
    if (spread_.empty()) {
      const int longest = StringCounts(moves_).longest_within(kMostShortStrings, kMaxDepth / 4);
      walk_canonical_strings(moves_, longest, [&](const Word& word, int) {
        sources.push_back(word);
        return true;
      });
    }
    for (const Word& word : sources) {
      if (!stop_.requested()) try_string(word);
    }
  }

  /// Files the conjugates of some strings, shortest first, and each of them after each move.
  void spread(const std::vector<Word>& seeds) {
    std::vector<std::vector<Word>> by_size(Word::kCapacity + 1);
    for (const Word& seed : seeds) by_size[seed.size()].push_back(seed);
    std::unordered_set<uint64_t> seen;
    for (size_t size = 0; size < by_size.size() && !stop_.requested(); ++size) {
      for (size_t i = 0; i < by_size[size].size() && seen.size() < kConjugatesOfShape; ++i) {
        const Element found = element(by_size[size][i]);
        if (!seen.insert(found.effect.hash()).second) continue;
        file(found, step_of(found.effect));
        file(inverse(found), step_of(found.effect));
        for (const MoveId move : moves_.moves()) {
          const Element turn = element({&move, 1});
          // A move may have a parity that no commutator has.
          const Element after_move = product(turn, found);
          file(after_move, step_of(after_move.effect));
          const Element conjugate = product(after_move, inverse(turn));
          if (conjugate.moves.size() > Word::kCapacity || seen.contains(conjugate.effect.hash())) continue;
          by_size[std::max(size, conjugate.moves.size())].push_back(Word::of(conjugate.moves));
        }
      }
    }
  }

  /// A step's shortest strings, a spread of its others, and a few of each later step's.
  std::vector<Element> factors_for(size_t step) const {
    std::vector<Element> factors;
    for (size_t source = step; source < chain_.size() && factors.size() < 3 * kFactors; ++source) {
      const std::vector<Word> words = strings_of(chain_[source]);
      const size_t wanted = source == step ? kFactors : kFactors / 8;
      for (size_t i = 0; i < words.size(); i += i < wanted ? 1 : 1 + words.size() / wanted)
        factors.push_back(element(words[i]));
    }
    return factors;
  }

  /// Files products of two of a step's strings. Returns whether any was new or shorter.
  bool multiply(size_t step) {
    const std::vector<Element> factors = factors_for(step);
    bool gained = false;
    for (const Word& word : strings_of(chain_[step])) {
      if (stop_.requested()) break;
      const Element second = element(word);
      for (const Element& first : factors) {
        const Element both = product(first, second);
        const size_t home = step_of(both.effect, step);
        const bool filed = file(both, home);
        gained = gained || filed;
        if (!filed) sift(both, home);
      }
    }
    return gained;
  }

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  std::deque<CaseTable>& chain_;
  const Stop& stop_;
  std::map<Shape, std::vector<Word>> seeds_;  ///< fewest pieces first
  std::set<Shape> spread_;
};

std::deque<CaseTable> load_chain(ProcessTable& processes, const Method& method, const Stop& stop) {
  const Puzzle& puzzle = method.puzzle();
  CaseCounter counter(method.moves);
  std::deque<CaseTable> chain;
  std::vector<CaseTable*> tables;
  for (const Stage& stage : method.stages) {
    for (const Step& step : stage.main_steps(puzzle.layout())) {
      tables.push_back(
          &chain.emplace_back(StepClass{step.before, step.after, &puzzle.symmetries().front(), 0},
                              StepSummary{counter.cases(step.before, step.after)}));
      tables.back()->offer(step.after.case_of(puzzle.identity()), Word(), 0);
    }
  }
  take_in_new_rows(
      processes, method.moves, tables, [](CaseTable&) {}, stop);
  for (CaseTable& table : chain) {
    for (auto& entry : table.entries()) entry.second.changed = false;
  }
  return chain;
}

}  // namespace

bool compose_missing(ProcessTable& processes, const Method& method, SearchObserver& observer,
                     const Stop& stop) {
  std::deque<CaseTable> chain = load_chain(processes, method, stop);
  Composer composer(method.moves, chain, stop);
  for (int round = 0; round < kMostRounds && !composer.is_full(); ++round) composer.run_round();
  if (stop.requested()) return false;
  std::vector<Word> words;
  for (const CaseTable& table : chain) {
    for (const auto& entry : table.entries()) {
      if (entry.second.changed) words.push_back(entry.second.strings.front());
    }
  }
  processes.add_words(words);
  observer.end_level("commutators, conjugates and products", fmt::format("{} cases", words.size()));
  return composer.is_full();
}

}  // namespace twistbook
