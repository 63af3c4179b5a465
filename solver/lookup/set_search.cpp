#include "solver/lookup/set_search.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/budget.h"
#include "base/parallel.h"
#include "notation/move_text.h"
#include "solver/lookup/easy_search.h"

namespace twistbook {
namespace {

using Sources = SetSettings::Sources;

/// In probes: about a third of a second.
constexpr double kMostWorkUnasked = 1.5e7;
constexpr double kSecondsBetweenSaves = 5;
constexpr double kLongestWait = 1e9;
constexpr double kWorkWorthComposing = 5e5;
/// A longer string is several of them, which a search in few moves may well beat.
constexpr int kLongestCommutator = 16;
/// Each may take a second.
constexpr size_t kMostCasesInSmallSets = 8;
/// For a join, besides a megabyte for each thread.
constexpr size_t kLeastSearchMemory = size_t{40} << 20;

/// The variants of a set, each with its index.
struct IndexedVariants {
  IndexedVariants(const MoveSet& moves, const CaseSet& set) : variants(variants_of(moves, set)) {
    for (const SetVariant& variant : variants)
      indexes.emplace_back(moves.puzzle(), variant.set, variant.endings);
  }

  std::vector<SetVariant> variants;
  std::deque<CaseIndex> indexes;
};

/// Searches all the variants of a set, which go through the lengths side by side.
class SetSearch {
 public:
  SetSearch(ProcessTable& processes, const MoveSet& moves, const IndexedVariants& variants,
            const SetSettings& settings, std::vector<Shortlist>& lists)
      : processes_(processes),
        work_{moves,
              settings,
              lists,
              Group(moves.puzzle().layout().stickers(), moves.effects()),
              StoredAnswers(processes, moves),
              std::vector<int>(lists.size(), INT32_MAX / 2)} {
    for (size_t i = 0; i < variants.variants.size(); ++i)
      searches_.emplace_back(processes, work_, variants.variants[i].set, variants.indexes[i]);
    if (settings.ranking.speller != nullptr) by_cost_.emplace(work_, searches_);
  }

  void run(Progress& progress, const Stop& stop) {
    if (by_cost_ && work_.settings.sources == Sources::easy_alone) {
      while (by_cost_->advance(progress, stop)) {
      }
      return;
    }
    // What is stored is worth more than any search, so it has all the time that the job has.
    read_library(stop);
    if (work_.settings.is_stored_only()) return;
    finishes_within(stop, [&] { search(progress, stop); });
    save();
    if (!by_cost_ || !has_saved_) return;
    // So that the next run, which reads them, gives the same answers.
    finishes_within(stop, [&] {
      for (VariantSearch& variant : searches_) variant.reread_library(stop);
    });
  }

  /// All but the strings. A case is impossible if group theory rules out every variant of it.
  CaseAnswers claims_about(size_t which) const {
    CaseAnswers result{{}, 0, false};
    for (const VariantSearch& variant : searches_) variant.report(which, result);
    return result;
  }

 private:
  using Need = VariantSearch::Need;

  void read_library(const Stop& stop) {
    for (VariantSearch& variant : searches_) variant.read_library(stop);
    if (!by_cost_) return;
    Ledger ledger(processes_.library(), work_.moves.puzzle());
    processes_.library().database().transaction([&] { by_cost_->read_ledger(ledger); });
  }

  bool lacks_any() const {
    return std::ranges::any_of(work_.lists, [](Shortlist& list) { return list.best().empty(); });
  }

  bool is_time_to_save() const { return seconds_since(last_save_) >= kSecondsBetweenSaves; }

  void search(Progress& progress, const Stop& stop) {
    // A case may have no easy string, and then the search by length needs its share of the time.
    const Stop half_way = stop.sooner_by(std::min(stop.seconds_left(), kLongestWait) / 2);
    while (by_cost_ && by_cost_->advance(progress, lacks_any() ? half_way : stop)) {
      if (is_time_to_save()) save();
    }
    if (work_.settings.sources == Sources::all) search_by_length(progress, stop);
  }

  void search_by_length(Progress& progress, const Stop& stop) {
    for (int length = 0;
         length <= work_.settings.reach.depth && length < kMaxDepth && !stop.requested();
         ++length) {
      double work = plan(length, progress, stop);
      if (work > kWorkWorthComposing && compose(progress, stop))
        work = plan(length, progress, stop);
      if (work > work_.settings.reach.work ||
          !std::ranges::all_of(searches_,
                               [&](VariantSearch& variant) { return variant.run(progress, stop); }))
        break;
      if (!is_time_to_save()) continue;
      size_t to_go = 0;
      for (const VariantSearch& variant : searches_)
        to_go = std::max(to_go, variant.count_needing(length + 1, Need::must));
      progress.end_level(fmt::format("length {}", length),
                         work_.lists.size() > 1            ? fmt::format("{} to go", to_go)
                         : work_.shortest.front() > length ? "no string is so short"
                                                           : "found");
      save();
    }
  }

  /// Once, and only on a large puzzle. Returns whether any case gained.
  bool compose(Progress& progress, const Stop& stop) {
    if (std::exchange(has_composed_, true) ||
        work_.group.order() < Commutators::kEffectsOfLargePuzzle)
      return false;
    const std::vector<int> before = work_.shortest;
    if (lacks_any()) {
      Commutators commutators(work_.moves, stored_seeds(processes_, stop), stop);
      for (VariantSearch& variant : searches_) variant.offer_commutators(commutators);
    }
    try_small_sets(stop);
    if (work_.shortest == before) return false;
    save();
    if (work_.lists.size() == 1) {
      const Candidacy best = work_.lists.front().best().front();
      progress.note(fmt::format(
          "so far: {1}  // {0} {2}", best.length,
          format_moves(work_.moves.puzzle(), with_slices(work_.moves.puzzle(), best.word.moves())),
          metric_name(work_.moves.metric())));
    }
    return true;
  }

  void try_small_sets(const Stop& stop) {
    std::vector<size_t> open;
    for (size_t which = 0; which < work_.shortest.size(); ++which) {
      if (work_.shortest[which] > kLongestCommutator) open.push_back(which);
    }
    if (open.empty() || open.size() > kMostCasesInSmallSets) return;
    const SmallSets sets(work_.moves);
    for (VariantSearch& variant : searches_) variant.offer_from(sets, open, stop);
  }

  /// Takes on the lesser needs only where they cost little. Returns the work.
  double plan(int length, Progress& progress, const Stop& stop) {
    const SetSettings& settings = work_.settings;
    double work = 0;
    for (const auto& [least, most_work] :
         {std::pair{Need::would_like, settings.is_patient() ? HUGE_VAL : kMostWorkUnasked},
          {Need::would_improve, std::max(kMostWorkUnasked, settings.work_to_improve)},
          {Need::must, HUGE_VAL}}) {
      work = 0;
      for (VariantSearch& variant : searches_) work += variant.plan(length, least, progress, stop);
      if (work <= most_work) break;
    }
    return work;
  }

  void save() {
    const UnderBudget saving(nullptr);
    last_save_ = Clock::now();
    bool has_news = by_cost_ && by_cost_->take_news(unsaved_);
    for (VariantSearch& variant : searches_) has_news = variant.take_news(unsaved_) || has_news;
    if (!has_news) return;
    const auto unstored = [&] {
      std::vector<Word> words;
      for (Shortlist& list : work_.lists) {
        for (const Word& word : list.unstored()) words.push_back(word);
      }
      return words;
    };
    if (!save_answers(processes_, work_.moves, unstored, unsaved_)) return;
    unsaved_.clear();
    has_saved_ = true;
  }

  ProcessTable& processes_;
  SetWork work_;
  std::deque<VariantSearch> searches_;
  std::optional<EasySearch> by_cost_;
  VariantSearch::Bounds unsaved_;
  Clock::time_point last_save_ = Clock::now();
  bool has_saved_ = false;
  bool has_composed_ = false;
};

Answer answer_from(const MoveSet& moves, const Ranking& ranking, const Candidacy& chosen,
                   int lower_bound) {
  const Moves spelt = ranking.spelling_of(chosen.word);
  // Wide turns that the search did not use may be shorter still, in a metric that counts slices as
  // one. In any metric, an easier spelling may be longer.
  const bool is_as_searched = moves.metric() == Metric::stm
                                  ? std::ranges::is_permutation(spelt, chosen.word)
                                  : moves.length_of(spelt) == chosen.length;
  Answer answer{spelt,
                moves.length_of(spelt),
                is_as_searched && is_proven_shortest(moves, chosen.word, lower_bound),
                chosen.stored ? Answer::Source::library : Answer::Source::search,
                ranking.speller != nullptr ? std::optional(chosen.cost) : std::nullopt,
                chosen.alignment->first};
  const Puzzle& puzzle = moves.puzzle();
  answer.end_with(puzzle, chosen.alignment->last);
  if (ranking.speller == nullptr) return answer;
  // The spelling's closing rotation and the case's are one.
  Moves closing;
  for (; !answer.moves.empty() && answer.moves.back() >= puzzle.turn_count();
       answer.moves.pop_back())
    closing.insert(closing.begin(), answer.moves.back());
  const Effect rotation = puzzle.effect_of(closing);
  if (!rotation.is_identity())
    std::ranges::copy(puzzle.spell(rotation).value_or(closing), std::back_inserter(answer.moves));
  answer.cost = ranking.hands()->cost_of(answer.moves);
  return answer;
}

/// Appends to `results`.
void answer_together(ProcessTable& processes, const MoveSet& moves, const CaseSet& set,
                     const SetSettings& settings, Progress& progress, const Stop& stop,
                     std::vector<CaseAnswers>& results) {
  const Puzzle& puzzle = moves.puzzle();
  const Ranking& ranking = settings.ranking;
  const IndexedVariants variants(moves, set);
  const Likeness likeness(puzzle, set.free);
  std::vector<Shortlist> lists(set.cases.size(), Shortlist(ranking, likeness));
  SetSearch search(processes, moves, variants, settings, lists);
  search.run(progress, stop);

  for (size_t which = 0; which < set.cases.size(); ++which) {
    CaseAnswers& result = results.emplace_back(search.claims_about(which));
    for (const Candidacy& chosen : lists[which].best()) {
      const Answer& answer =
          result.answers.emplace_back(answer_from(moves, ranking, chosen, result.lower_bound));
      if (!set.after.met_by(set.cases[which].state.then(puzzle.effect_of(answer.whole()))))
        throw std::logic_error("an answer does not replay");
      if (answer.length == 0) break;
    }
  }
}

/// While it is searched for.
size_t bytes_for_case(const CaseSet& set, const Ranking& ranking) {
  // With its entries in the index and in the plan of a join.
  const size_t alignment = 2 * sizeof(CaseIndex::Alignment) + 100;
  const size_t turns = set.free.choices().size();
  // Few cases of a large set have more.
  constexpr size_t kMostListed = 1000;
  const size_t listed = std::min(ranking.limit, kMostListed) * (ranking.each_turn ? turns : 1) +
                        Shortlist::kShortestKept;
  // A shortlist is pruned when it holds four times too many.
  return turns * turns * alignment + 4 * listed * sizeof(Candidacy);
}

}  // namespace

std::vector<CaseAnswers> answer_cases(ProcessTable& processes, const MoveSet& moves,
                                      const CaseSet& set, const SetSettings& settings,
                                      Progress& progress, const Stop& stop) {
  std::vector<CaseAnswers> results;
  results.reserve(set.cases.size());
  const size_t for_cases = settings.memory / 3;
  const size_t at_once = std::max<size_t>(1, for_cases / bytes_for_case(set, settings.ranking));
  // A search with a limit of its own must give the same answers in any memory.
  if (set.cases.size() <= at_once || settings.sources == Sources::easy_alone) {
    answer_together(processes, moves, set, settings, progress, stop, results);
    return results;
  }
  // Where the memory is short, the cases take turns, and share the time.
  SetSettings lesser = settings;
  lesser.memory =
      std::max(settings.memory - 2 * for_cases,
               std::min(settings.memory, kLeastSearchMemory + worker_count() * (size_t{1} << 20)));
  lesser.guidance.memory = std::min(settings.guidance.memory, lesser.memory / 2);
  CaseSet part = set;
  for (std::span<const Case> left = set.cases; !left.empty();
       left = left.subspan(part.cases.size())) {
    const std::span<const Case> some = left.first(std::min(at_once, left.size()));
    part.cases = {some.begin(), some.end()};
    const double share = static_cast<double>(some.size()) / static_cast<double>(left.size());
    const Stop own = stop.within(share * stop.seconds_left());
    const size_t first = results.size();
    finishes_within(
        stop, [&] { answer_together(processes, moves, part, lesser, progress, own, results); });
    results.resize(first + some.size());
  }
  return results;
}

std::vector<std::vector<Moves>> easiest_strings(const Speller& speller, const CaseSet& set,
                                                Sources sources, size_t limit, size_t memory,
                                                const Stop& stop) {
  const Puzzle& puzzle = speller.hands().puzzle();
  Library scratch("");
  ProcessTable processes(scratch, puzzle);
  SetSettings settings{.ranking = {&speller, true, limit}, .sources = sources, .memory = memory};
  if (sources == Sources::easy_alone) settings.patience = SetSettings::Patience::seconds;
  Progress quiet;
  std::vector<std::vector<Moves>> lists;
  for (const CaseAnswers& one :
       answer_cases(processes, MoveSet::usual(puzzle), set, settings, quiet, stop)) {
    std::vector<Moves>& list = lists.emplace_back();
    for (const Answer& answer : one.answers) list.push_back(answer.moves);
  }
  return lists;
}

}  // namespace twistbook
