// Reads and adds processes.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "macrodb/library.h"
#include "macrodb/process.h"
#include "macrodb/shelf_seals.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// The rows of one length, in htm, whose effect keys lie in a range.
struct RowRange {
  int length = 0;
  Key first = 0;
  Key last = INT64_MAX;
};

/// What writing has changed.
struct Gains {
  /// An effect that the library had, and now has a shorter string for.
  struct Shortened {
    Word word;
    int was;
    int now;
  };
  static constexpr size_t kExamples = 10;

  std::map<int, uint64_t> added_by_length;
  uint64_t shortened = 0;
  std::vector<Shortened> examples;

  uint64_t added() const;
};

/// One puzzle's processes in a library. They are only ever added.
class ProcessTable {
 public:
  struct Snapshot {
    /// One length's rows, by effect.
    struct Shelf {
      std::vector<Key> effects;
      std::vector<Word> words;
    };
    int64_t puzzle = 0;
    std::map<int, uint64_t> sizes;
    std::map<int, Shelf> held;
  };

  /// Tells which lengths hold an effect, for ascending keys, seeking only when a key passes the
  /// last row seen.
  class Cursor {
   public:
    Cursor(ProcessTable& table, int shortest, int longest);
    /// The least of the lengths that hold `effect`.
    std::optional<int> find(Key effect);

   private:
    ProcessTable& table_;
    int64_t puzzle_;
    std::vector<std::pair<int, Key>> next_by_length_;
  };

  ProcessTable(Library& library, const Puzzle& puzzle) : library_(library), codec_(puzzle) {}

  Library& library() const { return library_; }
  const ProcessCodec& codec() const { return codec_; }
  const Puzzle& puzzle() const { return codec_.puzzle(); }
  /// The puzzle's row number, or 0.
  int64_t puzzle_id() { return snapshot_ ? snapshot_->puzzle : library_.find_puzzle(puzzle()); }

  /// Reads and replays the lengths that have up to so many rows, for the sake of many lookups.
  std::shared_ptr<const Snapshot> take_snapshot(uint64_t most_rows);
  /// From now on this table only reads, and takes those lengths from memory.
  void read_from(std::shared_ptr<const Snapshot> snapshot) { snapshot_ = std::move(snapshot); }
  /// Rows by length.
  std::map<int, uint64_t> shelves();

  /// Sorts `processes` and adds those that are new, in as many transactions as keep the log short.
  void add(std::span<Process> processes);
  /// The same for canonical strings, which may be any members of their classes.
  void add_words(std::span<const Word> words);
  const Gains& gains() const { return gains_; }

  /// The best `limit` strings of `moves` that perform exactly `effect` and are shorter than
  /// `below`.
  std::vector<Word> strings_performing(const Effect& effect, const MoveSet& moves, size_t limit,
                                       int below = INT32_MAX);
  /// Appends the images of `stored` that perform `effect` with `moves`. `stored` must have its key.
  void add_images(const Word& stored, const Effect& effect, const MoveSet& moves,
                  std::vector<Word>& images);
  /// Reports damage if a string of `moves` that performs `effect` and is shorter than `below` may
  /// have been lost. Call it inside a transaction.
  void check_none_lost(const Effect& effect, const MoveSet& moves, int below);

  /// Visits the rows that leave at least `fewest_unmoved` pieces alone. `visit` returns whether it
  /// wants the other rows of the same length and effect. Returns false if it was stopped.
  bool scan(RowRange range, size_t fewest_unmoved, const std::function<bool(const Word&)>& visit,
            const Stop& stop = {});
  /// The number of the latest addition, of any puzzle.
  int64_t latest_addition();
  /// Disjoint ranges, shortest first, that hold every row added since then.
  std::vector<RowRange> added_since(int64_t addition);

  /// Reads a stored string, or reports the damage.
  Word read(std::string_view moves);
  /// Strings separated by commas. The empty string comes back only from a list that has no other.
  std::vector<Word> read_list(std::string_view text);
  std::string format_list(std::span<const Word> words) const;

 private:
  const Snapshot::Shelf* held(int length) const;
  void note_shortened(std::span<const Process> shelf);
  void insert(std::span<const Process> shelf);

  Library& library_;
  ProcessCodec codec_;
  Gains gains_;
  ShelfChecker checker_;
  std::shared_ptr<const Snapshot> snapshot_;
};

/// Sorts by length and then by string, drops repeats, and keeps the first `limit`.
void keep_best(std::vector<Word>& words, const MoveSet& moves, size_t limit);

}  // namespace twistbook
