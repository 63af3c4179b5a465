#include "solver/solve/steps/easy_tables.h"

#include <algorithm>
#include <cstring>

#include "base/budget.h"
#include "base/error.h"
#include "base/parallel.h"
#include "puzzle/canonical.h"
#include "search/easy/easy_join.h"
#include "search/listing/pattern_classes.h"

namespace twistbook {
namespace {

/// Part of a saved table's name. Any change to what one holds must raise it.
constexpr uint64_t kEasyFormat = 1;
/// For all of a method's goals together, which then take about ten seconds.
constexpr size_t kHalvesInAll = 16000000;
constexpr size_t kMostHalves = 1000000;
constexpr double kMatchesForHalf = 4;
constexpr size_t kEasyStringsForCase = 8;
/// So few moves that keep a goal are tried before each string anyway.
constexpr size_t kMostSetupMoves = 4;

/// A string that keeps a goal, as two halves of a join.
struct Trip {
  Key which_case;
  int cost;
  uint32_t head;
  uint32_t tail;

  auto operator<=>(const Trip&) const = default;
};

/// The highest cost of a pair of halves that does not give too many.
int highest_cost(const EasyJoin& join, const Goal& kept, const Stop& stop) {
  const double pairs = kMatchesForHalf * static_cast<double>(join.halves().size());
  int most = 0;
  for (int step = 1 << 12; step > 0; step /= 2)
    most += join.has_more_than(pairs, kept.colours(), most + step, stop) ? 0 : step;
  return most;
}

/// The best few for each case, in order, as `EasyTable::hold` takes them.
std::shared_ptr<std::vector<std::byte>> packed(const EasyJoin& join,
                                               const std::vector<std::vector<Trip>>& found) {
  std::vector<Trip> all;
  for (const std::vector<Trip>& some : found) all.insert(all.end(), some.begin(), some.end());
  std::sort(all.begin(), all.end());
  uint64_t count = 0;
  auto bytes = std::make_shared<std::vector<std::byte>>(sizeof count);
  for (size_t at = 0; at < all.size(); ++at) {
    const Trip& trip = all[at];
    if (at >= kEasyStringsForCase && all[at - kEasyStringsForCase].which_case == trip.which_case)
      continue;
    const EasyTable::Entry entry{
        trip.which_case,
        join.joined(join.halves()[trip.head], join.halves()[trip.tail]).value_or(Word())};
    std::ranges::copy(std::as_bytes(std::span(&entry, 1)), std::back_inserter(*bytes));
    ++count;
  }
  std::memcpy(bytes->data(), &count, sizeof count);
  return bytes;
}

/// For each of some steps that start from one goal, the cheapest strings that keep it.
std::vector<std::shared_ptr<std::vector<std::byte>>> join_for_steps(
    const EasyStrings& easy, const std::deque<EasyTable>& tables, const Cost& cost,
    const Stop& stop) {
  const Puzzle& puzzle = easy.puzzle();
  const Goal& kept = tables.front().step().before;
  const Moves keeping = moves_keeping(*tables.front().step().moves, kept);
  const EasyJoin join({easy, easy.reach(), puzzle.symmetries().data(),
                       keeping.size() <= kMostSetupMoves ? layers_of(puzzle, keeping) : 0},
                      kept.colours());
  std::vector found(tables.size(), std::vector<std::vector<Trip>>(worker_count()));
  const auto file = [&](const EasyString& head, const EasyString& tail, size_t worker) {
    const std::optional<Word> word = join.joined(head, tail);
    if (!word) return true;
    const Effect effect = puzzle.effect_of(*word);
    if (!kept.met_by(effect)) return true;
    Trip trip{0, cost.of(*word), static_cast<uint32_t>(&head - join.halves().data()),
              static_cast<uint32_t>(&tail - join.halves().data())};
    for (size_t table = 0; table < tables.size(); ++table) {
      const Goal& goal = tables[table].step().after;
      if (goal.met_by(effect) || ends_needlessly(puzzle, *word, goal)) continue;
      trip.which_case = goal.case_solved_by(effect);
      found[table][worker].push_back(trip);
    }
    return true;
  };
  if (!join.match({&kept.colours(), 1}, highest_cost(join, kept, stop), stop, file))
    give_up("listing easy strings", stop);
  std::vector<std::shared_ptr<std::vector<std::byte>>> blocks(tables.size());
  for_each_in_parallel(tables.size(), [&](size_t table, size_t) {
    blocks[table] = packed(join, std::exchange(found[table], {}));
  });
  return blocks;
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

const EasyTable& EasyTables::table_for(const Step& step, const Hands& hands) {
  std::deque<EasyTable>& tables =
      by_start_.try_emplace({step.moves->moves(), step.before, hands.hash()}, Tables{&hands})
          .first->second.each;
  const auto same = std::ranges::find_if(
      tables, [&](const EasyTable& table) { return table.step().after == step.after; });
  return same != tables.end() ? *same : tables.emplace_back(step);
}

std::vector<Word> EasyTables::all_strings() const {
  std::vector<Word> words;
  for (const auto& start : by_start_) {
    for (const EasyTable& table : start.second.each)
      std::ranges::transform(table.entries(), std::back_inserter(words), &EasyTable::Entry::word);
  }
  return words;
}

void EasyTables::fill(std::optional<size_t> own_halves, const SearchMeans& means,
                      const Stop& stop) {
  if (by_start_.empty()) return;
  const GuideStore unsaved("");
  const GuideStore& store = means.guidance.store != nullptr ? *means.guidance.store : unsaved;
  Progress quiet;
  Progress& progress = means.progress != nullptr ? *means.progress : quiet;
  const size_t halves = own_halves.value_or(std::min(kMostHalves, kHalvesInAll / by_start_.size()));
  std::map<std::pair<Moves, uint64_t>, EasyStrings> easy;
  for (auto& start : by_start_) {
    const Hands& hands = *start.second.hands;
    std::deque<EasyTable>& tables = start.second.each;
    const MoveSet& moves = *tables.front().step().moves;
    const auto name_of = [&](const Step& step) {
      const uint64_t seed = mix(hands.hash() + halves + kEasyFormat) +
                            static_cast<uint64_t>(moves.puzzle().fingerprint());
      return step.after.hash(step.before.hash(hash_text(moves.text(), seed)));
    };
    const bool is_saved = std::ranges::all_of(tables, [&](EasyTable& table) {
      const auto block = store.read(name_of(table.step()), progress);
      if (block) table.hold(block);
      return block != nullptr;
    });
    if (is_saved) continue;
    if (easy.empty())
      progress.note(fmt::format("listing the easiest strings for each step{}{}",
                                own_halves ? "" : ", in about 10 s and 200 MB",
                                store.where_kept()));
    const auto [listed, is_new] =
        easy.try_emplace({moves.moves(), hands.hash()}, hands, moves.moves());
    if (is_new) listed->second.list(halves);
    const auto blocks =
        join_for_steps(listed->second, tables, Cost(moves, Metric::htm, &hands), stop);
    for (size_t table = 0; table < tables.size(); ++table) {
      const auto& bytes = blocks[table];
      store.keep(name_of(tables[table].step()), *bytes, progress);
      tables[table].hold({bytes, bytes->data()});
    }
  }
}

}  // namespace twistbook
