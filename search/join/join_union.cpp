#include "search/join/join_union.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "search/join/cover.h"

namespace twistbook {

JoinUnion::JoinUnion(const Request& request)
    : filter_(request.filter),
      group_(filter_.symmetries()),
      counts_(filter_.moves()),
      memory_(request.memory),
      only_counts_(request.count_only) {
  const MoveSet& moves = filter_.moves();
  const auto add_round_trip = [&](const Goal& goal, const IdleTurns& idle) {
    joins_.emplace_back(Meeting(moves, goal.colours(), goal.colours(), group_, idle));
  };
  if (const std::optional<Goal>& goal = filter_.goal(); goal) {
    filter_.follows_centres() ? add_rotated_joins(*goal)
                              : add_round_trip(*goal, IdleTurns(moves, *goal));
    is_plain_ = !filter_.follows_centres() && goal->is_colouring() &&
                joins_.front().meeting().group().order() == group_.order();
    return;
  }
  for (const PieceSet& kept :
       covering_kept_sets(moves, group_, filter_.most_pieces().value_or(0))) {
    add_round_trip(Goal(moves.puzzle().layout()).with_home(kept), {});
  }
}

JoinUnion::JoinUnion(const MoveSet& moves, const Effect& effect, size_t memory)
    : filter_(Filter::none(moves)), group_(filter_.symmetries()), counts_(moves), memory_(memory) {
  const Layout& layout = moves.puzzle().layout();
  const Goal solved = Goal(layout).with_home(layout.all_pieces());
  group_ = joins_.emplace_back(Meeting(moves, solved.colours(), solved.pattern_of(effect), group_))
               .meeting()
               .group();
}

JoinUnion::JoinUnion(const MoveSet& moves, const Goal& goal, const Effect& state, size_t memory)
    : filter_(Filter::none(moves)),
      group_(moves.puzzle(), false, [](const Symmetry& symmetry) { return symmetry.number == 0; }),
      counts_(moves),
      memory_(memory) {
  joins_.emplace_back(Meeting(moves, goal.pattern_of(state), goal.colours(), group_));
}

/// One join for each class of rotation that the centres may end in.
void JoinUnion::add_rotated_joins(const Goal& goal) {
  const MoveSet& moves = filter_.moves();
  const Layout& layout = moves.puzzle().layout();
  const PieceSet fixed = goal.home_pieces() & ~moves.touched();
  std::set<Effect> classes;
  for (const Symmetry& rotation : moves.puzzle().symmetries()) {
    // A join ignores pieces that never move, so a rotation that needs one of them elsewhere is
    // ruled out here.
    const PieceSet moved = layout.moved_by(rotation.forward);
    const bool strands =
        (layout.carry(goal.home_pieces(), rotation.forward) & moved & ~moves.touched()).any();
    if (!rotation.notation || (moved & fixed).any() || strands) continue;
    if (!classes.insert(group_.classify(rotation.forward).least).second) continue;
    joins_.emplace_back(Meeting(moves, goal.colours(), goal.pattern_of(rotation.forward), group_));
  }
}

void JoinUnion::for_each_section(
    int length, const std::function<void(size_t, const Join::Section&)>& visit) const {
  for (size_t join = 0; join < joins_.size(); ++join) {
    for (const Join::Section& section : joins_[join].plan(counts_, length)) visit(join, section);
  }
}

int JoinUnion::deepest() const {
  int length = 0;
  const auto in_reach = [&](const Join& join) { return join.can_reach(counts_, length + 1); };
  while (length < kMaxDepth && std::ranges::all_of(joins_, in_reach)) ++length;
  return length;
}

uint64_t JoinUnion::units(int length) const {
  uint64_t total = 0;
  for_each_section(length,
                   [&](size_t, const Join::Section& section) { total += section.slices(); });
  return total;
}

double JoinUnion::probes(int length) const {
  double total = 0;
  for_each_section(length, [&](size_t, const Join::Section& section) { total += section.probes; });
  return total;
}

double JoinUnion::appetite(int length) const {
  double most = 0;
  for_each_section(length, [&](size_t, const Join::Section& section) {
    most = std::max(most, section.entries);
  });
  return 1.1 * most * sizeof(Entry);
}

void JoinUnion::run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) {
  uint64_t first_unit = 0;
  for_each_section(length, [&](size_t join, const Join::Section& section) {
    std::vector<size_t> slices;
    for (; !units.empty() && units.front() < first_unit + section.slices();
         units = units.subspan(1)) {
      slices.push_back(units.front() - first_unit);
    }
    if (!slices.empty() && !stop.requested()) {
      const Join::Output output{sink, first_unit, [&](const Find& find, std::vector<Find>& finds) {
                                  accept(join, find, finds);
                                }};
      joins_[join].run(counts_, section, slices, memory_, buffer_, output, stop);
      if (joins_.size() > 1) joins_[join].forget();
    }
    first_unit += section.slices();
  });
}

void JoinUnion::accept(size_t join, Find find, std::vector<Find>& finds) const {
  const Meeting& meeting = joins_[join].meeting();
  const unsigned stands_for = meeting.idle().count_for(find.word);
  if (stands_for == 0) return;
  // The halves' whole patterns have been compared, and a count shows no string.
  if (only_counts_ && is_plain_) return finds.push_back({find.word, find.images * stands_for});
  const Effect effect = filter_.moves().puzzle().effect_of(find.word);
  if (!meeting.satisfied_by(effect)) throw std::logic_error("a joined string does not replay");
  if (!filter_.passes(effect)) return;
  if (filter_.most_pieces() && !is_first_discovery(join, find.word, effect)) return;
  if (meeting.group().order() != group_.order()) {
    find.word = group_.least(find.word);
    find.images = group_.class_size_if_least(find.word);
  }
  if (stands_for > 1 && !only_counts_) return add_stood_for(find, finds);
  finds.push_back({find.word, find.images * stands_for});
}

void JoinUnion::add_stood_for(const Find& find, std::vector<Find>& finds) const {
  thread_local std::vector<Word> strings;
  joins_.front().meeting().idle().list_for(find.word, strings);
  // Only a symmetry that leaves the stand-in as it is can take one of these to another.
  const bool is_symmetric = find.images < group_.order();
  const auto first = std::ssize(finds);
  for (const Word& string : strings) {
    const Word least = group_.least(string);
    if (!filter_.passes(group_.puzzle().effect_of(least)))
      throw std::logic_error("a string with an idle turn does not replay");
    if (is_symmetric &&
        std::ranges::count(finds.begin() + first, finds.end(), least, &Find::word) > 0)
      continue;
    finds.push_back({least, is_symmetric ? group_.class_size_if_least(least) : find.images});
  }
}

/// Kept sets overlap, so a class may turn up in several joins, and in one join as several images.
/// It counts in the first join that any image satisfies, as the least such image.
bool JoinUnion::is_first_discovery(size_t join, const Word& word, const Effect& effect) const {
  bool first = true;
  group_.for_each([&](const Symmetry& symmetry, bool inverted) {
    if (!first) return;
    // An effect keeps the same pieces as its inverse.
    const Effect image = symmetry.image(effect);
    for (size_t earlier = 0; earlier < join && first && !inverted; ++earlier) {
      first = !joins_[earlier].meeting().satisfied_by(image);
    }
    if (first && joins_[join].meeting().satisfied_by(image)) {
      first = !(canonical_image(group_.puzzle(), word, symmetry, inverted) < word);
    }
  });
  return first;
}

}  // namespace twistbook
