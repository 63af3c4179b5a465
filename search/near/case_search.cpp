#include "search/near/case_search.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "base/parallel.h"
#include "notation/move_text.h"
#include "search/listing/enumerator.h"
#include "search/near/descent.h"

namespace twistbook {
namespace {

// Work is counted in heads and matches, never in seconds, so that every machine stores the same
// strings.
constexpr double kMostWork = 2e8;
constexpr double kMostWorkInHaste = 1e7;
/// A block is what is saved and sampled, so it takes well under a second.
constexpr double kWorkInBlock = 5e5;
/// A sample ends when this much work, and as much as came before it, has found nothing.
constexpr double kFruitlessWork = 1e7;
constexpr size_t kMostBallNodes = 4000000;
/// A node of the distance table, with its slot and its place among the second halves.
constexpr size_t kBytesForNode = 120;
/// A few give a beam a choice of cancellations; more would only fill the library.
constexpr size_t kStringsForCase = 3;

Word canonical_word(const Puzzle& puzzle, const Word& word) {
  Moves moves;
  append_cancelling(puzzle, moves, word);
  return canonical_image(puzzle, Word::of(moves), puzzle.symmetries().front(), false);
}

}  // namespace

CaseSearch::CaseSearch(const MoveSet& moves, CaseTable& table, double patterns, bool may_sample,
                       size_t memory)
    : moves_(moves),
      table_(table),
      patterns_(patterns),
      may_sample_(may_sample),
      most_nodes_(
          std::min(may_sample ? kMostBallNodes : kMostBallNodes / 2, memory / kBytesForNode)),
      group_(symmetries_keeping(moves, {&table.step().before, &table.step().after})),
      counts_(moves),
      start_classes_(table.step().before, group_),
      ball_(moves, table.step().after, group_) {
  for (const auto& entry : table.entries()) filled_.insert(entry.first);
}

double CaseSearch::matches_per_head(int distance) const {
  return static_cast<double>(ball_.end_of(distance) - ball_.begin_of(distance)) * group_.order() /
         patterns_;
}

double CaseSearch::join_cost(int length) const {
  const int distance = std::min(length, ball_.radius());
  return counts_.about(length - distance) / group_.order() * (1 + matches_per_head(distance));
}

const CaseSearch::Tails& CaseSearch::tails_at(int distance) {
  std::erase_if(tails_,
                [&](const auto& entry) { return entry.first + moves_.longest_move() <= distance; });
  const auto [entry, added] = tails_.try_emplace(distance);
  Tails& tails = entry->second;
  if (!added) return tails;
  constexpr size_t kInTask = 1024;
  tails.length = distance;
  tails.by_key.resize(ball_.end_of(distance) - ball_.begin_of(distance));
  for_each_in_parallel((tails.by_key.size() + kInTask - 1) / kInTask, [&](size_t task, size_t) {
    for (size_t i = task * kInTask; i < std::min((task + 1) * kInTask, tails.by_key.size()); ++i) {
      const Word word = ball_.word_of(static_cast<Ball::Node>(ball_.begin_of(distance) + i));
      const PatternClasses::Class found = start_classes_.classify(moves_.puzzle().effect_of(word));
      Tail& tail = tails.by_key[i] = {found.key, static_cast<uint8_t>(word.size()), {}};
      start_classes_.for_each_carrier(found, [&](const Symmetry& symmetry) {
        std::ranges::transform(word, tail.moves.begin(),
                               [&](MoveId move) { return symmetry.turn_image[move]; });
      });
    }
  });
  std::ranges::sort(tails.by_key, [](const Tail& a, const Tail& b) {
    return std::tie(a.key, a.moves) < std::tie(b.key, b.moves);
  });
  tails.shift = 64 - static_cast<int>(std::bit_width(tails.by_key.size() | 1));
  tails.starts.resize((size_t{1} << (64 - tails.shift)) + 1);
  for (const Tail& tail : tails.by_key) ++tails.starts[(tail.key >> tails.shift) + 1];
  std::partial_sum(tails.starts.begin(), tails.starts.end(), tails.starts.begin());
  return tails;
}

void CaseSearch::match(const Word& head, const Effect& undone, const Tails& tails,
                       std::vector<Found>& found) const {
  const PatternClasses::Class start = start_classes_.classify(undone);
  const size_t bucket = start.key >> tails.shift;
  const auto partners = std::ranges::equal_range(tails.by_key.begin() + tails.starts[bucket],
                                                 tails.by_key.begin() + tails.starts[bucket + 1],
                                                 start.key, {}, &Tail::key);
  if (partners.empty()) return;
  const Puzzle& puzzle = moves_.puzzle();
  const StepClass& step = table_.step();
  start_classes_.for_each_carrier(start, [&](const Symmetry& symmetry) {
    Word image;
    for (const MoveId move : head) image.push_back(symmetry.turn_image[move]);
    const LayerSet merging = head.empty() ? 0 : puzzle.layer_of(image.back());
    for (const Tail& tail : partners) {
      if (tail.size > 0 && (merging & puzzle.layer_of(tail.moves[0])) != 0) continue;
      Word word = image;
      word.append(Word::of({tail.moves.data(), tail.size}));
      const Effect effect = puzzle.effect_of(word);
      const Key which_case = step.after.case_solved_by(effect);
      if (!filled_.contains(which_case) && step.before.met_by(effect))
        found.push_back({which_case, word});
    }
  });
}

void CaseSearch::run_block(std::span<const Word> stems, int head_length, const Tails& tails,
                           const Watch& watch) {
  const Puzzle& puzzle = moves_.puzzle();
  std::vector<std::vector<Found>> found(stems.size());
  for_each_in_parallel(stems.size(), [&](size_t task, size_t) {
    // A stem is reduced by symmetry, so what follows need not be in canonical order with it.
    const Word& stem = stems[task];
    descend(moves_, {stem, puzzle.effect_of(stem).inverse()},
            stem.empty() ? 0 : puzzle.layer_of(stem.back()), head_length - moves_.length_of(stem),
            [&](std::span<const Head> heads) {
              for (const Head& head : heads) match(head.word, head.undone, tails, found[task]);
              return true;
            });
  });
  ++watch.position.blocks;
  if (take(found) > 0) watch.position.fruitful = watch.position.blocks;
  // Either may have cut the block short.
  if (!table_.has_every_case() && !watch.stop.requested()) watch.on_pause();
}

/// Returns how many cases it filled.
size_t CaseSearch::take(std::span<const std::vector<Found>> found) {
  const Puzzle& puzzle = moves_.puzzle();
  const size_t before = table_.entries().size();
  const std::array tables = {&table_};
  std::unordered_map<Key, size_t> offers;
  for (const std::vector<Found>& some : found) {
    for (const Found& one : some) {
      if (offers[one.which_case] >= kStringsForCase) continue;
      const Word word = canonical_word(puzzle, one.word);
      const Effect effect = puzzle.effect_of(word);
      for (const Symmetry* symmetry : group_.members()) {
        const Effect image = symmetry->image(effect);
        const Key which_case = table_.step().after.case_solved_by(image);
        ++offers[which_case];
        filled_.insert({which_case, table_.step().after.case_solved_by(image.inverse())});
        offer_image(puzzle, word, *symmetry, image, tables);
      }
    }
  }
  return table_.entries().size() - before;
}

/// Puts each move that keeps the first goal before each string found so far. A sample might miss a
/// rare case that is only one such move from a known one.
void CaseSearch::lengthen_known(int length) {
  const Puzzle& puzzle = moves_.puzzle();
  const StepClass& step = table_.step();
  const Moves keeping = moves_keeping(moves_, step.before);
  std::vector<Word> known;
  for (const auto& entry : table_.entries()) {
    const Word& word = entry.second.strings.front();
    if (entry.second.length + moves_.longest_move() >= length && entry.second.length < length)
      known.push_back(word);
  }
  std::sort(known.begin(), known.end());
  std::vector<std::vector<Found>> found(known.size());
  for_each_in_parallel(known.size(), [&](size_t task, size_t) {
    for (const MoveId move : keeping) {
      Word word = Word::of({&move, 1});
      word.append(known[task]);
      const Key which_case = step.after.case_solved_by(puzzle.effect_of(word));
      if (moves_.length_of(word) == length && !filled_.contains(which_case))
        found[task].push_back({which_case, word});
    }
  });
  take(found);
}

void CaseSearch::search_all(int head_length, const Tails& tails, const Watch& watch) {
  const double each = 1 + matches_per_head(tails.length);
  const int stem_length =
      std::max(std::min(head_length, 2),
               head_length - counts_.longest_within(kWorkInBlock / 16 / each, Ball::kMostRadius));
  const double work = counts_.about(head_length - stem_length) * each;
  std::vector<Word> stems;
  uint64_t blocks = 0;
  const auto end_block = [&] {
    if (++blocks > watch.position.blocks) run_block(stems, head_length, tails, watch);
    watch.progress.advance(work * static_cast<double>(stems.size()));
    stems.clear();
  };
  walk_canonical_strings(moves_, head_length, [&](const Word& word, int length) {
    if (table_.has_every_case() || watch.stop.requested()) return false;
    if (length < stem_length) return true;
    // With moves of two lengths, one image of a string may reach the stem's length sooner than
    // another.
    if (moves_.longest_move() > 1 || group_.class_size_if_least(word) != 0) stems.push_back(word);
    if (work * static_cast<double>(stems.size()) >= kWorkInBlock) end_block();
    return false;
  });
  end_block();
}

void CaseSearch::sample(int head_length, const Tails& tails, const Watch& watch) {
  const double each = 1 + matches_per_head(tails.length);
  const int free_length = std::min(head_length - moves_.longest_move(),
                                   counts_.longest_within(200 / each, Ball::kMostRadius));
  std::vector<Word> stems(
      static_cast<size_t>(kWorkInBlock / each / counts_.about(std::max(0, free_length))) + 1);
  std::mt19937_64 random(static_cast<uint64_t>(head_length));
  for (uint64_t blocks = 1; !table_.has_every_case() && !watch.stop.requested(); ++blocks) {
    for (Word& stem : stems) stem = random_string(moves_, head_length - free_length, random);
    if (blocks > watch.position.blocks) run_block(stems, head_length, tails, watch);
    watch.progress.advance(kWorkInBlock);
    const double work = static_cast<double>(blocks) * kWorkInBlock;
    const double last_fruit = static_cast<double>(watch.position.fruitful) * kWorkInBlock;
    if (work >= kMostWork || work - last_fruit >= std::max(kFruitlessWork, last_fruit)) return;
  }
}

bool CaseSearch::search(int length, const std::string& title, const Watch& watch) {
  while (ball_.radius() < length && ball_.can_grow(most_nodes_) &&
         ball_.growth_cost() < std::min(join_cost(length) + 1e4, most_work_))
    ball_.grow(watch.stop);
  was_cut_short_ = join_cost(length) > most_work_;
  if (was_cut_short_) return false;
  const bool whole = join_cost(length) <= (may_sample_ ? kMostWork : kMostWorkInHaste);
  if (!whole && !may_sample_) return false;
  watch.progress.begin_level(
      looking_for(length, fmt::format(" for {}{}", title, whole ? "" : " (a sample)")),
      std::min(join_cost(length), kMostWork), 0);
  // Another --memory may give another ball, and then the length starts again.
  if (watch.position.radius != ball_.radius()) watch.position = {ball_.radius()};
  if (!whole && watch.position.blocks == 0) lengthen_known(length);
  // A long move may carry a string past the ball's edge, so each distance near the edge is a part.
  const int edge = std::min(length, ball_.radius());
  const int nearest = std::max(0, edge + 1 - moves_.longest_move());
  for (; nearest + watch.position.part <= edge;
       watch.position = {ball_.radius(), watch.position.part + 1}) {
    const Tails& tails = tails_at(nearest + watch.position.part);
    whole ? search_all(length - tails.length, tails, watch)
          : sample(length - tails.length, tails, watch);
  }
  table_.recount();
  return whole || table_.summary().longest >= length;
}

}  // namespace twistbook
