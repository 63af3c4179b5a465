#include "solver/solve/steps/live_source.h"

#include "base/budget.h"
#include "base/error.h"
#include "search/guide/step_plan.h"
#include "search/near/step_walk.h"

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
/// For each table of a guide. It takes some seconds to build.
constexpr double kMostBytesInGuideTable = 48 << 20;
/// Naming a case under every symmetry takes about as long as this many lookups in a stored table.
constexpr double kLookupsForKey = 8;
/// Even the furthest case then has many ways on.
constexpr int kMostOverGreatestDistance = 2;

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

/// With each turn that is one of them but for a rotation that meets the goal, as Lw2 is Rw2. Those
/// bring no case nearer, but give a table more symmetries.
MoveSet with_their_twins(const MoveSet& moves, const MoveSet& allowed, const Goal& goal) {
  const Puzzle& puzzle = moves.puzzle();
  Moves all = moves.moves();
  for (const Symmetry& rotation : puzzle.symmetries()) {
    if (rotation.mirror || !goal.met_by(rotation.forward)) continue;
    for (const MoveId move : moves.moves()) {
      const std::optional<Moves> twin =
          puzzle.spell(puzzle.moves()[move].effect.then(rotation.forward));
      if (twin && twin->size() == 1 && allowed.contains(twin->front()))
        all.push_back(twin->front());
    }
  }
  return {puzzle, all, moves.metric()};
}

}  // namespace

const DistanceTable& DistanceTables::table_for(const Step& step) {
  // Counts past 2^53 are rounded.
  constexpr double kAlmostAll = 1 - 1e-9;
  const Moves keeping = moves_keeping(*step.moves, step.before);
  // The tests check our own methods, and among like pieces counting takes seconds.
  const bool is_trusted = keeping == step.moves->moves() &&
                          is_built_in(method_.puzzle(), method_.definition) &&
                          method_.puzzle().layout().like_pieces().any();
  const double cases = is_trusted ? HUGE_VAL : count_cases(counter_, step);
  for (const Moves& turns : {keeping, step.moves->moves()}) {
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
  const bool has_room = means.large_tables != SearchMeans::LargeTables::never &&
                        memory / 2 / tables_.size() >= kBytesOfLargeTable;
  Progress quiet;
  Progress& told = means.progress != nullptr ? *means.progress : quiet;
  const GuideStore unsaved("");
  const GuideStore& store = means.guidance.store != nullptr ? *means.guidance.store : unsaved;
  const size_t for_each_table = memory / 2 / tables_.size() / GuidePlan::kMostTables;
  const double guide_bytes = std::min(kMostBytesInGuideTable, static_cast<double>(for_each_table));
  for (auto& [subject, table] : tables_) {
    const MoveSet wider = with_their_twins(table.moves, method_.moves, table.goal);
    if (const GuidePlan plan = plan_for_steps(wider, table.goal, guide_bytes);
        !plan.tables.empty()) {
      table.guide = store.guide_by(wider, table.goal, plan, told, stop);
      if (!table.guide) give_up("building the distance tables", stop);
      continue;
    }
    std::optional<DistanceMap> map =
        DistanceMap::make(table.moves, table.goal,
                          {most_nodes, has_room ? kBytesOfLargeTable : 0,
                           means.large_tables != SearchMeans::LargeTables::built, table.cases},
                          means.guidance.store, told, stop);
    if (!map) give_up("building the distance tables", stop);
    table.map = std::make_unique<const DistanceMap>(std::move(*map));
  }
}

void LiveSource::offer(const Question& question, std::vector<Offer>& offers) const {
  // One more move may merge with the line's last.
  if (question.most < 0 || question.most >= static_cast<int>(Word::kCapacity)) return;
  const size_t enough = offers.size() + question.wanted;
  const std::function<bool(const Word&)> add_offer = [&](const Word& word) {
    offers.push_back({question.cost.added(question.tail, word), word});
    return offers.size() < enough;
  };
  const auto walk = [&](auto bounds) {
    StepWalk(table_.moves, table_.goal, bounds, add_offer, question.stop)
        .run(question.undone, question.most, question.tail, question.is_worth_merging);
  };
  table_.guide ? walk(GuideBounds(*table_.guide))
               : walk(MapBounds(table_.moves.puzzle(), table_.goal, *table_.map));
}

int LiveSource::least_length(const Question& question) const {
  const bool may_merge = question.is_worth_merging && !question.tail.empty();
  const int distance = table_.guide
                           ? table_.guide->lower_bound(question.undone.inverse(), INT32_MAX)
                           : table_.map->distance_of(table_.map->key_of(question.undone));
  return distance - (may_merge ? table_.moves.longest_move() : 0);
}

double LiveSource::work(int most) const {
  if (most < 0 || most >= static_cast<int>(Word::kCapacity)) return 0;
  if (table_.guide) {
    const std::vector<Guide::Table>& tables = table_.guide->tables();
    const PruningTable::Header& first = tables.front().bounds.header();
    if (tables.size() == 1)
      return most > first.deepest + kMostOverGreatestDistance ? 0 : kLookupsForKey;
    return kLookupsForKey * table_.counts.about(std::max(0, most - static_cast<int>(first.usual)));
  }
  if (table_.map->is_whole())
    return most > table_.map->radius() + kMostOverGreatestDistance ? 0 : kLookupsForKey;
  return kLookupsForKey * table_.counts.about(std::max(0, most - table_.map->radius()));
}

std::string LiveSource::lack(const Effect& /*state*/) const {
  return fmt::format("no solution was found: stage '{}' is too long to search for", stage_.name());
}

}  // namespace twistbook
