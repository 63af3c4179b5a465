// Reads and adds processes.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "macrodb/blocks/scan.h"
#include "macrodb/library.h"

namespace twistbook {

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

/// One puzzle's processes in a library. They are only ever added. Whatever reads them reports
/// damage if any that it might have given is lost.
class ProcessTable {
 public:
  ProcessTable(Library& library, const Puzzle& puzzle);

  Library& library() const { return library_; }
  const ProcessCodec& codec() const { return reader_.codec(); }
  const Puzzle& puzzle() const { return codec().puzzle(); }
  /// The puzzle's row number, or 0.
  int64_t puzzle_id() { return library_.find_puzzle(puzzle()); }
  /// Its cursors belong inside a transaction, and are void after a write.
  BlockReader& reader() { return reader_; }

  /// How many there are of each length, in htm.
  std::map<int, uint64_t> by_length();
  bool has_large_piles() { return std::ranges::any_of(reader_.piles(), &Pile::is_large); }

  /// Adds those that are new, in as many transactions as keep the log short. It reorders and
  /// overwrites `processes`. With an owner they are its candidates.
  void add(std::span<Process> processes, const Owner& owner = {});
  /// The same for canonical strings, which may be any members of their classes.
  void add_words(std::span<const Word> words);
  /// Replays them, on every core.
  std::vector<Process> processes_of(std::span<const Word> words) const;
  const Gains& gains() const { return gains_; }
  /// In one write. Near its limit a library is written in small steps, so that the one that fails
  /// loses little.
  uint64_t rows_that_fit() const;

  /// Whether this string's class was added in that era or a later one.
  bool holds(const Word& word, int64_t first_era = 0);
  /// The best `limit` strings of `moves` that perform exactly `effect` and are shorter than
  /// `below`.
  std::vector<Word> strings_performing(const Effect& effect, const MoveSet& moves, size_t limit,
                                       int below = INT32_MAX);
  /// Appends the strings of `moves` in some piles that perform `effect`, whose place this is.
  void add_performing(const Effect& effect, const Place& place, const MoveSet& moves,
                      const std::function<bool(const Pile&)>& reads, std::vector<Word>& found);

  /// `visit` returns whether it wants the other strings of the same length and effect. If it is
  /// stopped, or has visited about `most_rows`, this returns the place to go on from.
  std::optional<Place> scan(const Selection& selection,
                            const std::function<bool(const Word&)>& visit, const Stop& stop = {},
                            size_t most_rows = SIZE_MAX);

  /// Reads a string that is stored as text, or reports the damage.
  Word read(std::string_view moves);
  /// Strings separated by commas. The empty string comes back only from a list that has no other.
  std::vector<Word> read_list(std::string_view text);
  std::string format_list(std::span<const Word> words) const;

 private:
  void add_images(const Word& stored, const Effect& effect, const MoveSet& moves,
                  std::vector<Word>& images);
  void add_sorted(std::span<Process> processes, const Owner& owner);
  std::span<Process> without_held(std::span<Process> shelf, const Owner& owner);
  void note_gains(std::span<const Process> shelf);

  Library& library_;
  BlockReader reader_;
  Gains gains_;
};

/// Sorts by length and then by string, drops repeats, and keeps the first `limit`.
void keep_best(std::vector<Word>& words, const MoveSet& moves, size_t limit);

}  // namespace twistbook
