#include "macrodb/effect_probe.h"

#include <array>
#include <atomic>
#include <bit>

namespace twistbook {
namespace {

/// With three bits set for each, at most about one probe in 150 passes wrongly.
constexpr uint64_t kKeysInWord = 4;
/// A block's keys then lie on one page of the table, or two.
constexpr int kBlockBits = 4;
constexpr uint64_t kIsRead = 1;

uint64_t bits_of(Key key) {
  const auto bit = [&](int shift) { return uint64_t{1} << ((key >> shift) & 63); };
  return bit(0) | bit(6) | bit(12);
}

}  // namespace

EffectProbe::EffectProbe(ProcessTable& processes, std::shared_mutex& guard)
    : processes_(processes),
      guard_(guard),
      puzzle_(processes.puzzle_id()),
      by_pieces_(processes.puzzle().layout().pieces().size() + 1) {
  Library& library = processes.library();
  size_t words = 0;
  for (const auto& [length, rows] : processes.shelves()) {
    const int bits = std::max(kBlockBits, static_cast<int>(std::bit_width(rows / kKeysInWord)));
    shelves_[length] = {length, words, 63 - bits};
    words += size_t{1} << bits;
  }
  if (words > 0) words_.resize(words * sizeof(uint64_t));
  Query row(library.database(),
            "SELECT length, pieces, sum(processes) FROM shape WHERE puzzle = ? GROUP BY 1, 2",
            puzzle_);
  while (row.next()) {
    const auto shelf = shelves_.find(row.small(0));
    if (shelf != shelves_.end() && row.count(1) < by_pieces_.size())
      by_pieces_[row.count(1)].push_back({&shelf->second, row.count(2)});
  }
}

int EffectProbe::longest_with(size_t pieces, uint64_t processes) const {
  int longest = -1;
  for (const Stock& stock : by_pieces_[pieces]) {
    if (stock.processes >= processes) longest = stock.shelf->length;
  }
  return longest;
}

uint64_t& EffectProbe::word_of(const Shelf& shelf, Key key) const {
  return static_cast<uint64_t*>(
      words_.data())[shelf.first_word + static_cast<size_t>(key >> shelf.shift)];
}

void EffectProbe::read_block(const Shelf& shelf, Key key) {
  const Key within = INT64_MAX >> (63 - shelf.shift - kBlockBits);
  const Key first = key & ~within;
  std::array<uint64_t, size_t{1} << kBlockBits> block{};
  const std::unique_lock lock(guard_);
  Query row(processes_.library().database(),
            "SELECT effect FROM process WHERE puzzle = ? AND length = ? AND effect BETWEEN ? AND ?",
            puzzle_, shelf.length, first, first | within);
  while (row.next())
    block.at(static_cast<size_t>((row.integer(0) & within) >> shelf.shift)) |=
        bits_of(row.integer(0));
  uint64_t* words = &word_of(shelf, first);
  for (size_t i = 0; i < block.size(); ++i)
    std::atomic_ref(words[i]).store(block.at(i) | kIsRead, std::memory_order_relaxed);
}

bool EffectProbe::may_hold(const Shelf& shelf, Key key) {
  const std::atomic_ref word(word_of(shelf, key));
  if (word.load(std::memory_order_relaxed) == 0) read_block(shelf, key);
  return (word.load(std::memory_order_relaxed) & bits_of(key)) == bits_of(key);
}

void EffectProbe::find(const Effect& effect, size_t pieces, int shortest, int longest,
                       const MoveSet& moves, std::vector<Word>& found) {
  std::optional<Key> key;
  for (const Stock& stock : by_pieces_[pieces]) {
    const Shelf& shelf = *stock.shelf;
    if (shelf.length > longest) return;
    if (shelf.length < shortest) continue;
    if (!key) key = processes_.codec().group().classify(effect).key();
    if (!may_hold(shelf, *key)) continue;
    const std::unique_lock lock(guard_);
    Query row(processes_.library().database(),
              "SELECT moves FROM process WHERE puzzle = ? AND length = ? AND effect = ?", puzzle_,
              shelf.length, *key);
    while (row.next()) processes_.add_images(processes_.read(row.text(0)), effect, moves, found);
    // One move longer may cancel more, but no further.
    if (!found.empty()) longest = std::min(longest, shelf.length + 1);
  }
}

}  // namespace twistbook
