#include "solver/steps/easy_tables.h"

#include <algorithm>
#include <cstring>

#include "base/budget.h"
#include "base/error.h"
#include "base/parallel.h"
#include "puzzle/canonical.h"
#include "search/pattern_classes.h"
#include "solver/ease/easy_strings.h"

namespace twistbook {
namespace {

/// Part of a saved table's name. Any change to what one holds must raise it.
constexpr uint64_t kEasyFormat = 1;
/// For all of a method's goals together, which then take about ten seconds.
constexpr size_t kHalvesInAll = 16000000;
constexpr size_t kMostHalves = 1000000;
constexpr double kMatchesForHalf = 4;
constexpr size_t kEasyStringsForCase = 8;
/// One head in so many is tried, to find the cost that gives the right number of matches.
constexpr size_t kHeadStride = 16;
constexpr size_t kHeadsInTask = 1024;
/// So few moves that keep a goal are tried before each string anyway.
constexpr size_t kMostSetupMoves = 4;

/// Finds the cheapest strings that keep a goal, as pairs of halves.
class RoundTrips {
 public:
  struct Trip {
    Key which_case;
    int cost;
    uint32_t head;
    uint32_t tail;

    auto operator<=>(const Trip&) const = default;
  };

  RoundTrips(const EasyStrings& easy, const MoveSet& moves, const Goal& kept)
      : easy_(easy),
        halves_(easy.up_to(easy.reach())),
        puzzle_(moves.puzzle()),
        kept_(kept),
        heads_(halves_.size()),
        tails_(halves_.size()) {
    const Moves keeping = moves_keeping(moves, kept);
    if (keeping.size() <= kMostSetupMoves) setup_layers_ = layers_of(puzzle_, keeping);
    for_each_task([&](size_t half, size_t) {
      const Effect effect = puzzle_.effect_of(halves_[half].view());
      heads_[half] = pattern_under(effect.inverse());
      tails_[half] = {pattern_under(effect), static_cast<uint32_t>(half)};
    });
    std::ranges::sort(tails_);
    // The highest cost that does not give too many.
    for (int step = 1 << 12; step > 0; step /= 2) {
      if (matches_within(most_ + step) <= kMatchesForHalf * static_cast<double>(halves_.size()))
        most_ += step;
    }
  }

  Word word_of(const Trip& trip) const {
    Word word = Word::of(halves_[trip.head].view());
    word.append(Word::of(halves_[trip.tail].view()));
    return word;
  }

  /// For each step that starts from the goal, its best few for each case, in order.
  std::vector<std::vector<Trip>> for_steps(const std::deque<EasyTable>& tables, const Cost& cost,
                                           const Stop& stop) const {
    std::vector<std::vector<std::vector<Trip>>> found(
        tables.size(), std::vector<std::vector<Trip>>(worker_count()));
    for_each_task([&](size_t head, size_t worker) {
      for (const Tail& tail :
           stop.interrupted() ? std::span<const Tail>() : tails_for(head, most_)) {
        if (!is_last_cut(halves_[head], halves_[tail.second])) continue;
        Trip trip{0, 0, static_cast<uint32_t>(head), tail.second};
        const Word word = word_of(trip);
        const Effect effect = puzzle_.effect_of(word);
        if (!kept_.met_by(effect)) continue;
        trip.cost = cost.of(word);
        for (size_t table = 0; table < tables.size(); ++table) {
          const Goal& goal = tables[table].step().after;
          if (goal.met_by(effect) || ends_needlessly(puzzle_, word, goal)) continue;
          trip.which_case = goal.case_solved_by(effect);
          found[table][worker].push_back(trip);
        }
      }
    });
    std::vector<std::vector<Trip>> best(tables.size());
    for_each_in_parallel(tables.size(), [&](size_t table, size_t) {
      std::vector<Trip> all;
      for (const std::vector<Trip>& some : std::exchange(found[table], {}))
        all.insert(all.end(), some.begin(), some.end());
      std::sort(all.begin(), all.end());
      for (size_t at = 0; at < all.size(); ++at) {
        if (at < kEasyStringsForCase ||
            all[at - kEasyStringsForCase].which_case != all[at].which_case)
          best[table].push_back(all[at]);
      }
    });
    return best;
  }

 private:
  /// A pattern's hash, and a half's number, which rises with its cost.
  using Tail = std::pair<uint64_t, uint32_t>;

  void for_each_task(const std::function<void(size_t, size_t)>& visit) const {
    for_each_in_parallel((halves_.size() + kHeadsInTask - 1) / kHeadsInTask,
                         [&](size_t task, size_t worker) {
                           for (size_t half = task * kHeadsInTask;
                                half < std::min(halves_.size(), (task + 1) * kHeadsInTask); ++half)
                             visit(half, worker);
                         });
  }

  uint64_t pattern_under(const Effect& effect) const {
    return kept_.colours().gathered(effect).hash();
  }

  std::span<const Tail> tails_for(size_t head, int most) const {
    const EasyString& first = halves_[head];
    if (first.size == 0 || (setup_layers_ & puzzle_.layer_of(first.moves[0])) != 0) return {};
    const auto affordable = static_cast<uint32_t>(easy_.up_to(most - first.cost).size());
    const auto begin = std::ranges::lower_bound(tails_, Tail{heads_[head], 0});
    return {begin, std::lower_bound(begin, tails_.end(), Tail{heads_[head], affordable})};
  }

  double matches_within(int most) const {
    size_t matches = 0;
    for (size_t head = 0; head < halves_.size(); head += kHeadStride)
      matches += tails_for(head, most).size();
    return static_cast<double>(matches * kHeadStride);
  }

  /// Of the places where a string could be cut, only the last counts.
  bool is_last_cut(const EasyString& head, const EasyString& tail) const {
    if (tail.size == 0) return true;
    if (!easy_.may_follow(head.view(), tail.moves[0]) ||
        easy_.has_longer(head, tail.moves[0], easy_.reach()))
      return false;
    const std::array seam = {head.moves[head.size - 1U], tail.moves[0]};
    return tail.size == 1 || easy_.may_follow(seam, tail.moves[1]);
  }

  const EasyStrings& easy_;
  std::span<const EasyString> halves_;
  const Puzzle& puzzle_;
  const Goal& kept_;
  LayerSet setup_layers_ = 0;
  std::vector<uint64_t> heads_;  ///< the pattern that each half leaves
  std::vector<Tail> tails_;      ///< by the pattern that each solves
  int most_ = 0;
};

std::shared_ptr<std::vector<std::byte>> packed(const RoundTrips& trips,
                                               std::span<const RoundTrips::Trip> best) {
  const uint64_t count = best.size();
  auto bytes =
      std::make_shared<std::vector<std::byte>>(sizeof count + count * sizeof(EasyTable::Entry));
  std::memcpy(bytes->data(), &count, sizeof count);
  for (size_t at = 0; at < count; ++at) {
    const EasyTable::Entry entry{best[at].which_case, trips.word_of(best[at])};
    std::memcpy(&(*bytes)[sizeof count + at * sizeof entry], &entry, sizeof entry);
  }
  return bytes;
}

}  // namespace

std::span<const EasyTable::Entry> EasyTable::strings_for(const Effect& undone) const {
  return std::ranges::equal_range(entries_, step_.after.case_solved_by(undone), {},
                                  &Entry::which_case);
}

void EasyTable::hold(std::shared_ptr<const std::byte> block) {
  block_ = std::move(block);
  const auto* count = reinterpret_cast<const uint64_t*>(block_.get());
  entries_ = {reinterpret_cast<const Entry*>(count + 1), *count};
}

const EasyTable& EasyTables::table_for(const Step& step) {
  return by_start_[{step.moves->moves(), step.before}].emplace_back(step);
}

void EasyTables::fill(const Cost& cost, const SearchMeans& means, const Stop& stop) {
  if (by_start_.empty()) return;
  const GuideStore unsaved("");
  const GuideStore& store = means.guidance.store != nullptr ? *means.guidance.store : unsaved;
  Progress quiet;
  Progress& progress = means.progress != nullptr ? *means.progress : quiet;
  const size_t halves = std::min(kMostHalves, kHalvesInAll / by_start_.size());
  const auto name_of = [&](const Step& step) {
    const uint64_t seed = mix(cost.hands()->hash() + halves + kEasyFormat) +
                          static_cast<uint64_t>(cost.puzzle().fingerprint());
    return step.after.hash(step.before.hash(hash_text(step.moves->text(), seed)));
  };
  std::map<Moves, EasyStrings> easy;
  for (auto& [start, tables] : by_start_) {
    const bool is_saved = std::ranges::all_of(tables, [&](EasyTable& table) {
      const auto block = store.read(name_of(table.step()), progress);
      if (block) table.hold(block);
      return block != nullptr;
    });
    if (is_saved) continue;
    if (easy.empty())
      progress.note("listing the easiest strings for each step, in about 10 s and 200 MB" +
                    store.where_kept());
    const auto [listed, is_new] = easy.try_emplace(start.first, *cost.hands(), start.first);
    if (is_new) listed->second.list(halves);
    const RoundTrips trips(listed->second, *tables.front().step().moves, start.second);
    const auto best = trips.for_steps(tables, cost, stop);
    if (stop.requested()) give_up("listing easy strings", stop);
    for (size_t table = 0; table < tables.size(); ++table) {
      const auto bytes = packed(trips, best[table]);
      store.keep(name_of(tables[table].step()), *bytes, progress);
      tables[table].hold({bytes, bytes->data()});
    }
  }
}

}  // namespace twistbook
