#include "search/guide/guided_walk.h"

#include <algorithm>
#include <numeric>

#include "puzzle/moves.h"

namespace twistbook {
namespace {

/// Enough that the last probes of them still come many at once.
constexpr size_t kChildrenAtOnce = 1024;
/// Reading the clock costs as much as a few strings.
constexpr size_t kBatchesBetweenStops = 16;

}  // namespace

GuidedWalk::GuidedWalk(const Guide& guide)
    : guide_(guide),
      puzzle_(guide.moves().puzzle()),
      width_(puzzle_.width()),
      parents_at_once_(std::min<size_t>(kChildrenAtOnce / guide.moves().moves().size(), UINT8_MAX)),
      moves_by_length_(static_cast<size_t>(guide.moves().longest_move()) + 1),
      pools_(Word::kCapacity + 1),
      children_(kChildrenAtOnce),
      spots_(kChildrenAtOnce),
      states_(kChildrenAtOnce * width_),
      living_(kChildrenAtOnce),
      lanes_(kChildrenAtOnce),
      bounds_(kChildrenAtOnce),
      entries_(kChildrenAtOnce) {
  for (const MoveId move : guide.moves().moves())
    moves_by_length_[static_cast<size_t>(guide.moves().length_of(move))].push_back(move);
  for (Guide::Probes tight = 0; tight < has_way_on_.size(); ++tight) {
    const auto has_move = [&](Guide::End end) {
      return std::ranges::any_of(guide.moves().moves(), [&](MoveId move) {
        return (tight & guide.unchanged_by(end, move)) == 0;
      });
    };
    has_way_on_[tight] = !guide.is_two_ended() || (has_move(Guide::front) && has_move(Guide::back));
  }
  for (std::vector<Codes>& codes : codes_) codes.resize(kChildrenAtOnce);
}

void GuidedWalk::start(const Effect& state, const Word& head, LayerSet barred, int left) {
  Node node{{}, {static_cast<uint8_t>(head.size()), 0}, Guide::front, {}, 0, {barred, 0}, {}};
  if (!guide_.tables().empty()) node.spots = guide_.locate(guide_.tables().front(), state);
  std::ranges::copy(head, node.moves.begin());
  std::iota(node.order.begin(), node.order.end(), uint8_t{0});
  add(node, state.data(), left);
}

void GuidedWalk::add(const Node& node, const uint8_t* state, int left) {
  Pool& pool = pools_[static_cast<size_t>(left)];
  pool.nodes.push_back(node);
  pool.states.insert(pool.states.end(), state, state + width_);
}

bool GuidedWalk::run(const Visit& visit, const Stop& stop, double most_work) {
  for (size_t at = 0; at < pools_[0].nodes.size(); ++at)
    finish(pools_[0].nodes[at], &pools_[0].states[at * width_], visit);
  pools_[0] = {};
  for (size_t batches = 1, longest = pools_.size() - 1;; ++batches) {
    while (longest > 0 && pools_[longest].nodes.empty()) --longest;
    if (longest == 0) return true;
    if (static_cast<double>(work_) > most_work ||
        (batches % kBatchesBetweenStops == 0 && stop.requested()))
      break;
    // The shortest gaps go first, which keeps the pools small, but only in full batches.
    size_t left = 1;
    while (left < longest && pools_[left].nodes.size() < parents_at_once_) ++left;
    expand(static_cast<int>(left), visit);
  }
  std::ranges::fill(pools_, Pool());
  return false;
}

void GuidedWalk::expand(int left, const Visit& visit) {
  Pool& pool = pools_[static_cast<size_t>(left)];
  const size_t first = pool.nodes.size() - std::min(pool.nodes.size(), parents_at_once_);
  const Node* parents = &pool.nodes[first];
  for (int length = 1; length <= std::min(left, guide_.moves().longest_move()); ++length) {
    list_children(pool, first, length);
    // Most children are ruled out by the probes that follow their moves, and never need a state.
    const size_t followers = guide_.tables().empty() ? 0 : guide_.tables().front().sides;
    for (size_t round = 0; round < followers; ++round) follow(round, parents, left - length);
    make_states(pool, first);
    for (size_t table = 0; table < guide_.tables().size(); ++table)
      consult(table, table == 0 ? followers : 0, parents, left - length);
    for (const size_t number : std::span(living_).first(living_count_)) {
      const Child& child = children_[number];
      Node node = grown(parents[child.parent], number);
      if (length == left) {
        finish(node, &states_[number * width_], visit);
      } else if (choose_end(node, child, left - length)) {
        add(node, &states_[number * width_], left - length);
      }
    }
  }
  pool.nodes.resize(first);
  pool.states.resize(first * width_);
}

void GuidedWalk::list_children(const Pool& pool, size_t first, int length) {
  const Moves& moves = moves_by_length_[static_cast<size_t>(length)];
  size_t count = 0;
  for (size_t at = first; at < pool.nodes.size(); ++at) {
    const Node& node = pool.nodes[at];
    for (size_t round = 0; !guide_.tables().empty() && round < guide_.tables().front().sides;
         ++round) {
      const uint32_t* neighbours =
          guide_.tables().front().bounds.reader().neighbours_of(node.spots[node.order[round]]);
      __builtin_prefetch(neighbours);
      __builtin_prefetch(neighbours + guide_.moves().moves().size() - 1);
    }
    for (const MoveId move : moves) {
      children_[count] = {static_cast<uint8_t>(at - first), move, 0, {}};
      count += allows(node, node.end, move) ? 1 : 0;
    }
  }
  living_count_ = count;
  std::iota(living_.begin(), living_.begin() + static_cast<ptrdiff_t>(count), uint16_t{0});
  work_ += count;
}

/// Further out a table hardly ever says no, and a lesser one must do so often to be worth asking.
bool GuidedWalk::is_worth_asking(size_t number, int left) const {
  return left <= guide_.tables()[number].bounds.header().usual + (number == 0 ? 1 : -1);
}

/// Takes each child's spot in the first table from its parent's.
void GuidedWalk::follow(size_t round, const Node* parents, int left) {
  const Guide::Table& first = guide_.tables().front();
  // Copies, which the stores cannot alias.
  const PruningTable::Reader table = first.bounds.reader();
  const uint16_t* const living = living_.data();
  const Child* const children = children_.data();
  Guide::Spots* const spots = spots_.data();
  uint8_t* const lanes = lanes_.data();
  uint64_t* const entries = entries_.data();
  for (size_t at = 0, count = living_count_; at < count; ++at) {
    const Child& child = children[living[at]];
    const Node& parent = parents[child.parent];
    const uint8_t lane = parent.order[round];
    const PruningTable::Spot spot = table.after(parent.spots[lane], first.turns[lane][child.move]);
    spots[living[at]][lane] = spot;
    entries[at] = table.entry_at(spot);
    lanes[at] = lane;
  }
  if (is_worth_asking(0, left)) rule_out(0, left);
}

void GuidedWalk::make_states(const Pool& pool, size_t first) {
  const auto gather = puzzle_.kernels().gather;
  for (const size_t number : std::span(living_).first(living_count_)) {
    const size_t parent = first + children_[number].parent;
    const uint8_t* state = &pool.states[parent * width_];
    const uint8_t* turn = puzzle_.moves()[children_[number].move].effect.data();
    const bool is_front = pool.nodes[parent].end == Guide::front;
    gather(is_front ? turn : state, is_front ? state : turn, &states_[number * width_]);
  }
}

void GuidedWalk::consult(size_t number, size_t first_round, const Node* parents, int left) {
  const Guide::Table& table = guide_.tables()[number];
  if (first_round == table.lanes || !is_worth_asking(number, left)) return;
  for (size_t view = 0; view < table.coders.size(); ++view) {
    const Guide::Coder& coder = table.coders[view];
    puzzle_.kernels().sum_shares(
        {coder.shares.data(), coder.witnesses.data(), coder.witnesses.size(), states_.data(),
         living_.data(), living_count_},
        codes_[view].data());
  }
  for (size_t round = first_round; round < table.lanes && living_count_ > 0; ++round) {
    locate(number, round, parents);
    rule_out(number, left);
  }
}

/// Finds each child's spot from its codes. Each read that may miss the cache has a loop of its own,
/// so short that dozens are under way at once.
void GuidedWalk::locate(size_t number, size_t round, const Node* parents) {
  // Copies, which the stores cannot alias.
  const PruningTable::Reader table = guide_.tables()[number].bounds.reader();
  const size_t columns = guide_.tables()[number].views.size() - 1;
  const size_t count = living_count_;
  const uint16_t* const living = living_.data();
  const Child* const children = children_.data();
  Guide::Spots* const spots = spots_.data();
  uint8_t* const lanes = lanes_.data();
  uint64_t* const entries = entries_.data();
  const std::array codes = {codes_[0].data(), codes_[1].data(), codes_[2].data()};

  for (size_t at = 0; at < count; ++at)
    lanes[at] = number == 0 ? parents[children[living[at]].parent].order[round]
                            : static_cast<uint8_t>(round);
  for (size_t at = 0; at < count; ++at)
    entries[at] = table.slot_of(codes[0][living[at]].lanes[lanes[at]]);
  for (size_t at = 0; at < count; ++at) entries[at] = table.leads[entries[at]];
  for (size_t at = 0; at < count; ++at) {
    PruningTable::Spot spot{static_cast<uint32_t>(entries[at]), {}};
    for (size_t column = 0; column < PruningTable::kColumns; ++column) {
      if (column < columns)
        spot.columns[column] =
            table.column_of(column, codes[column + 1][living[at]].lanes[lanes[at]], spot.lead);
    }
    entries[at] = table.entry_at(spot);
    if (number == 0) spots[living[at]][lanes[at]] = spot;
  }
}

/// Reads the entries that were last found. A prefetch in a longer loop would gain half as much.
void GuidedWalk::rule_out(size_t number, int left) {
  // Copies, which the stores cannot alias.
  const PruningTable::Reader table = guide_.tables()[number].bounds.reader();
  const size_t count = living_count_;
  uint16_t* const living = living_.data();
  Child* const children = children_.data();
  const uint8_t* const lanes = lanes_.data();
  uint8_t* const bounds = bounds_.data();
  const uint64_t* const entries = entries_.data();
  for (size_t at = 0; at < count; ++at) __builtin_prefetch(table.address_of(entries[at]), 0, 0);
  for (size_t at = 0; at < count; ++at) bounds[at] = table.bound_by_label(entries[at]);
  for (size_t at = 0; at < count && left < table.least_labelled; ++at) {
    if (bounds[at] == 0) bounds[at] = table.floor_of(entries[at]);
  }
  // With no move left, there is none to be tight for.
  const int tight_at = left > 0 ? left : -1;
  const uint8_t* const has_way_on = has_way_on_.data();
  size_t kept = 0;
  for (size_t at = 0; at < count; ++at) {
    Child& child = children[living[at]];
    child.tight |= Guide::Probes{bounds[at] == tight_at} << (number * kCodeLanes + lanes[at]);
    if (number == 0) child.bounds[lanes[at]] = bounds[at];
    living[kept] = living[at];
    kept += (bounds[at] <= left ? 1 : 0) & has_way_on[child.tight % (1 << kCodeLanes)];
  }
  work_ += count;
  living_count_ = kept;
}

GuidedWalk::Node GuidedWalk::grown(const Node& parent, size_t number) const {
  const Child& child = children_[number];
  Node node = parent;
  node.spots = spots_[number];
  const size_t size = node.sizes[parent.end]++;
  node.moves[parent.end == Guide::front ? size : node.moves.size() - 1 - size] = child.move;
  node.barred[parent.end] = barred_after(puzzle_, node.barred[parent.end], child.move);
  node.tight = child.tight;
  return node;
}

/// A move that leaves a tight probe as it is cannot be right, so one end may have fewer moves to
/// try than the other. Returns whether both have any.
bool GuidedWalk::choose_end(Node& node, const Child& child, int left) const {
  if (guide_.tables().empty()) return true;
  const Guide::Table& table = guide_.tables().front();
  // Unless the first table was asked, only the spots that follow this end are known.
  if (guide_.is_two_ended() && node.tight != 0 && is_worth_asking(0, left)) {
    std::array<size_t, 2> ways{};
    for (const MoveId move : guide_.moves().moves()) {
      for (const Guide::End end : {Guide::front, Guide::back})
        ways[end] += allows(node, end, move) ? 1 : 0;
    }
    if (ways[Guide::front] == 0 || ways[Guide::back] == 0) return false;
    node.end = ways[Guide::back] < ways[Guide::front] ? Guide::back : Guide::front;
  }
  // A probe that follows the growing end changes by a move at most, so the highest of them is the
  // likeliest to rule a child out.
  std::array<unsigned, kCodeLanes> ranks{};
  for (size_t lane = 0; lane < table.lanes; ++lane) {
    const bool follows = (lane < table.sides) == (node.end == Guide::front);
    const size_t promise = child.bounds[lane] + (follows ? Word::kCapacity + 2 : 0);
    ranks[lane] = static_cast<unsigned>((promise + 1) * kCodeLanes - lane);
  }
  for (size_t lane = 0; lane < table.lanes; ++lane) {
    const auto is_before = [&](unsigned rank) { return rank > ranks[lane]; };
    node.order[static_cast<size_t>(std::ranges::count_if(ranks, is_before))] =
        static_cast<uint8_t>(lane);
  }
  return true;
}

void GuidedWalk::finish(const Node& node, const uint8_t* state, const Visit& visit) const {
  Effect reached = puzzle_.identity();
  std::copy_n(state, width_, reached.data());
  if (!guide_.goal().met_by(reached)) return;
  const std::span<const MoveId> all = node.moves;
  Word word = Word::of(all.first(node.sizes[Guide::front]));
  if (node.sizes[Guide::back] == 0) return visit(word);
  // Where the two ends meet, their moves may merge or be out of order.
  Moves line = word.moves();
  append_cancelling(puzzle_, line, all.last(node.sizes[Guide::back]));
  if (line.size() == word.size() + node.sizes[Guide::back])
    visit(canonical_image(puzzle_, Word::of(line), puzzle_.symmetries().front(), false));
}

}  // namespace twistbook
