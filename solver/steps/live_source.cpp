#include "solver/steps/live_source.h"

#include "base/budget.h"
#include "base/error.h"

namespace twistbook {
namespace {

/// A table of this size takes about a second to build.
constexpr size_t kMostNodesInTable = 3000000;
/// So that a method of many small steps starts about as fast as one of four large ones.
constexpr size_t kMostNodesInAll = 4 * kMostNodesInTable;
/// Measured at the peak, while a table grows.
constexpr size_t kBytesForTableNode = 80;
/// At most, for a table that reaches one move further.
constexpr size_t kBytesOfLargeTable = size_t{400} << 20;
/// Naming a case under every symmetry takes about as long as this many lookups in a stored table.
constexpr double kLookupsForKey = 8;
/// Even the furthest case then has many ways on.
constexpr int kMostOverGreatestDistance = 2;
constexpr size_t kBranchesBetweenClocks = 256;

/// Answers one question.
class StepWalk {
 public:
  StepWalk(const DistanceTable& table, const Question& question, std::vector<Offer>& offers)
      : table_(table),
        puzzle_(table.moves.puzzle()),
        question_(question),
        offers_(offers),
        enough_(offers.size() + question.wanted) {}

  void run() {
    const Word& tail = question_.tail;
    const bool is_done = table_.goal.met_by(question_.undone);
    if (is_done && question_.most == 0) add_offer();
    if (is_done) return;
    LayerSet last_layers = 0;
    for_each_free_move(puzzle_, tail, true, 0,
                       [&](size_t, MoveId move) { last_layers |= puzzle_.layer_of(move); });
    if (!branch(question_.undone, last_layers, question_.most) || !question_.is_worth_merging)
      return;
    // A first move that merges with one of the line's last is free.
    for (const MoveId move : table_.moves.moves()) {
      if ((puzzle_.layer_of(move) & last_layers) != 0 &&
          !take(move, question_.undone, last_layers, question_.most))
        return;
    }
  }

 private:
  Effect undone_after(MoveId move, const Effect& undone) const {
    return puzzle_.moves()[puzzle_.inverse(move)].effect.then(undone);
  }

  void add_offer() { offers_.push_back({question_.cost.added(question_.tail, word_), word_}); }

  /// Each of these returns whether more offers are wanted.
  bool take(MoveId move, const Effect& undone, LayerSet barred, int left) {
    const Effect next = undone_after(move, undone);
    word_.push_back(move);
    if (left == 0 && table_.goal.met_by(next) && !ends_needlessly(puzzle_, word_, table_.goal))
      add_offer();
    const bool goes_on = left == 0 || branch(next, barred_after(puzzle_, barred, move), left);
    word_.pop_back();
    return goes_on && offers_.size() < enough_;
  }

  bool branch(const Effect& undone, LayerSet barred, int length) {
    if (++branches_ % kBranchesBetweenClocks == 0 && question_.stop.requested()) return false;
    const MoveSet& moves = table_.moves;
    const auto left_after = [&](MoveId move) {
      return (barred & puzzle_.layer_of(move)) != 0 ? -1 : length - moves.length_of(move);
    };
    const int radius = table_.map->is_whole() ? kNoLimit : table_.map->radius();
    const auto is_in_table = [&](int left) { return left > 0 && left <= radius; };
    // All the keys come first, so that their cache misses overlap.
    std::array<uint64_t, kMaxMoves> keys;
    for (const MoveId move : moves.moves()) {
      if (is_in_table(left_after(move)))
        table_.map->prefetch(keys[move] = table_.map->key_of(undone_after(move, undone)));
    }
    return std::ranges::all_of(moves.moves(), [&](MoveId move) {
      const int left = left_after(move);
      if (left < 0) return true;
      const int distance = is_in_table(left) ? table_.map->distance_of(keys[move]) : left;
      const bool leads_nowhere = distance > left || (distance == 0 && left > 0);
      return leads_nowhere || take(move, undone, barred, left);
    });
  }

  const DistanceTable& table_;
  const Puzzle& puzzle_;
  const Question& question_;
  std::vector<Offer>& offers_;
  size_t enough_;
  Word word_;
  size_t branches_ = 0;
};

/// Infinite if there are too many to count.
double count_cases(CaseCounter& counter, const Step& step) {
  // A subgroup's cosets would have to be listed.
  if (!step.before.is_colouring()) return HUGE_VAL;
  try {
    return counter.cases(step.before, step.after);
  } catch (const Error&) {
    return HUGE_VAL;
  }
}

}  // namespace

const DistanceTable& DistanceTables::table_for(const Step& step) {
  // Counts past 2^53 are rounded.
  constexpr double kAlmostAll = 1 - 1e-9;
  const double cases = count_cases(counter_, step);
  for (const Moves& turns : {moves_keeping(*step.moves, step.before), step.moves->moves()}) {
    if (turns.empty()) continue;
    const MoveSet moves(method_.puzzle(), turns, step.moves->metric());
    CaseCounter own(moves);
    // Where there are too many cases to count, the method is taken at its word.
    if (turns == method_.moves.moves() || std::isinf(cases) ||
        count_cases(own, step) >= kAlmostAll * cases)
      return tables_
          .try_emplace({step.after, turns}, DistanceTable{moves, step.after.among(moves.effects()),
                                                          cases, StringCounts(moves)})
          .first->second;
  }
  reject("method {}, step '{}': it cannot be reached: the moves {} solve only some of its cases",
         method_.name, step.name, step.moves->text());
}

void DistanceTables::grow(size_t memory, const SearchMeans& means, const Stop& stop) {
  if (tables_.empty()) return;
  // The other half of the memory is for the beam.
  const size_t in_all = std::min(kMostNodesInAll, memory / 2 / kBytesForTableNode);
  const size_t most_nodes = std::min(kMostNodesInTable, in_all / tables_.size());
  const bool has_room = memory / 2 / tables_.size() >= kBytesOfLargeTable;
  Progress quiet;
  for (auto& [subject, table] : tables_) {
    std::optional<DistanceMap> map = DistanceMap::make(
        table.moves, table.goal,
        {most_nodes, has_room ? kBytesOfLargeTable : 0, !means.builds_large_tables, table.cases},
        means.guidance.store, means.progress != nullptr ? *means.progress : quiet, stop);
    if (!map) give_up("building the distance tables", stop);
    table.map = std::make_unique<const DistanceMap>(std::move(*map));
  }
}

void LiveSource::offer(const Question& question, std::vector<Offer>& offers) const {
  // One more move may merge with the line's last.
  if (question.most >= 0 && question.most < static_cast<int>(Word::kCapacity))
    StepWalk(table_, question, offers).run();
}

int LiveSource::least_length(const Question& question) const {
  const bool may_merge = question.is_worth_merging && !question.tail.empty();
  return table_.map->distance_of(table_.map->key_of(question.undone)) -
         (may_merge ? table_.moves.longest_move() : 0);
}

double LiveSource::work(int most) const {
  if (most < 0 || most >= static_cast<int>(Word::kCapacity)) return 0;
  if (table_.map->is_whole())
    return most > table_.map->radius() + kMostOverGreatestDistance ? 0 : kLookupsForKey;
  return kLookupsForKey * table_.counts.about(std::max(0, most - table_.map->radius()));
}

std::string LiveSource::lack(const Effect& /*state*/) const {
  return fmt::format("no solution was found: stage '{}' is too long to search for", stage_.name());
}

}  // namespace twistbook
