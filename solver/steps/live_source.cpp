#include "solver/steps/live_source.h"

#include "base/error.h"
#include "base/parallel.h"
#include "search/descent.h"

namespace twistbook {
namespace {

/// A table of this size takes about a second to build, which every run of the program pays.
constexpr size_t kMostNodesInTable = 3000000;
/// So that a method of many small steps starts about as fast as one of four large ones.
constexpr size_t kMostNodesInAll = 4 * kMostNodesInTable;
/// Measured at the peak, while a table grows.
constexpr size_t kBytesForTableNode = 80;
/// Naming a case under every symmetry takes about as long as this many lookups in a stored table.
constexpr double kLookupsForHead = 8;

/// A few hundred lookups, which give a node several ways on.
constexpr int kLongestHeadForWholeTable = 2;

/// Where there are too many cases to count, the method is taken at its word.
bool solves_every_case(const MoveSet& moves, const Step& step, CaseCounter& of_method) {
  // Counts past 2^53 are rounded.
  constexpr double kAlmostAll = 1 - 1e-9;
  try {
    const double cases = of_method.cases(step.before, step.after);
    return CaseCounter(moves).cases(step.before, step.after) >= kAlmostAll * cases;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

DistanceTable::DistanceTable(const MoveSet& allowed, const Goal& goal)
    : moves(allowed), counts(allowed), ball(allowed, goal, symmetries_keeping(allowed, {&goal})) {}

std::optional<int> DistanceTable::greatest_distance() const {
  int greatest = ball.radius();
  while (ball.begin_of(greatest) == ball.end_of(greatest)) --greatest;
  return greatest + moves.longest_move() <= ball.radius() ? std::optional(greatest) : std::nullopt;
}

const DistanceTable& DistanceTables::table_for(const Step& step) {
  const Puzzle& puzzle = method_.puzzle();

  for (const Moves& turns : {moves_keeping(*step.moves, step.before), step.moves->moves()}) {
    if (turns.empty()) continue;
    const MoveSet moves(puzzle, turns, cost_.metric());
    if (turns == method_.moves.moves() || solves_every_case(moves, step, counter_))
      return tables_.try_emplace({step.after, turns}, moves, step.after).first->second;
  }
  reject("method {}, step '{}': it cannot be reached: the moves {} solve only some of its cases",
         method_.name, step.name, step.moves->text());
}

void DistanceTables::grow(size_t memory, const Stop& stop) {
  if (tables_.empty()) return;
  // The other half of the memory is for the beam.
  const size_t in_all = std::min(kMostNodesInAll, memory / 2 / kBytesForTableNode);
  const size_t most_nodes = std::min(kMostNodesInTable, in_all / tables_.size());
  std::vector<Ball*> balls;
  balls.reserve(tables_.size());
  for (auto& entry : tables_) balls.push_back(&entry.second.ball);
  for_each_in_parallel(balls.size(), [&](size_t which, size_t) {
    while (balls[which]->can_grow(most_nodes)) balls[which]->grow(stop);
  });
  if (stop.requested()) fail(ErrorKind::not_found, "stopped while building the distance tables");
}

void LiveSource::offer(const Question& question, std::vector<Offer>& offers) const {
  // One more move may merge with the line's last.
  if (question.most < 0 || question.most >= static_cast<int>(Word::kCapacity)) return;
  const Puzzle& puzzle = question.cost.puzzle();
  const Ball& ball = table_.ball;
  int distance = 0;  // that must be left when the table is consulted
  const size_t first_offer = offers.size();

  const auto finish = [&](const Head& head, uint64_t key) {
    const std::optional<Ball::Node> node = ball.find(key);
    if (!node || ball.distance_of(*node) != distance) return;
    const std::optional<Word> rest = ball.image_solving(*node, head.undone);
    if (!rest) return;
    const Word word = tail_after(puzzle, head.word, *rest);
    offers.push_back({question.cost.added(question.tail, word), word});
  };
  const Consult consult = [&](std::span<const Head> heads) {
    std::array<uint64_t, kHeadsAtOnce> keys;
    for (size_t i = 0; i < heads.size(); ++i)
      ball.prefetch(keys[i] = ball.classes().key_of(heads[i].undone));
    for (size_t i = 0; i < heads.size(); ++i) finish(heads[i], keys[i]);
    return offers.size() - first_offer < question.wanted &&
           (heads.size() < kHeadsAtOnce || !question.stop.requested());
  };

  const LayerSet last = question.tail.empty() ? 0 : puzzle.layer_of(question.tail.back());
  // A table has one string for each case, so a whole one would give a beam no choice without heads.
  const int longest_head =
      table_.greatest_distance() ? std::min(question.most, kLongestHeadForWholeTable) : 0;
  for (int head = 0; head <= longest_head; ++head) {
    distance = std::min(question.most - head, ball.radius());
    descend(table_.moves, {{}, question.undone}, last, question.most - distance, consult);
    // A first move that merges with the line's last is free.
    for (const MoveId move : table_.moves.moves()) {
      if (puzzle.layer_of(move) != last || puzzle.inverse(move) == question.tail.back()) continue;
      const Effect undone = puzzle.moves()[puzzle.inverse(move)].effect.then(question.undone);
      descend(table_.moves, {Word::of({&move, 1}), undone}, last, question.most - distance,
              consult);
    }
  }
}

double LiveSource::work(int most) const {
  if (most < 0 || most >= static_cast<int>(Word::kCapacity)) return 0;
  if (const std::optional<int> greatest = table_.greatest_distance()) {
    return most > *greatest + kLongestHeadForWholeTable
               ? 0
               : kLookupsForHead * table_.counts.about(kLongestHeadForWholeTable);
  }
  return kLookupsForHead * table_.counts.about(std::max(0, most - table_.ball.radius()));
}

std::string LiveSource::lack(const Effect& /*state*/) const {
  return fmt::format("no solution was found: stage '{}' is too long to search for", stage_.name());
}

}  // namespace twistbook
