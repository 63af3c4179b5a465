// What a library holds, as `stats` and `merge` report it.
#pragma once

#include "common.h"

namespace twistbook::service {

struct Holdings {
  struct OfPuzzle {
    std::string name;
    std::uint64_t processes = 0;
    std::map<int, std::uint64_t> by_length;
    std::map<std::string, std::uint64_t> sheets;  ///< with how many algorithms each has
  };
  struct Level {
    int length = 0;
    std::uint64_t units = 0;
    std::uint64_t units_done = 0;
    std::uint64_t strings = 0;
    std::optional<std::uint64_t> effects;
    bool is_finished = false;
  };
  struct Search {
    std::size_t puzzle_number = 0;  ///< in `puzzles`
    std::string puzzle;
    std::string filter;
    int depth = 0;
    int finished_to = -1;
    /// Set for a method's stage, which has none of the fields below: whether every case has a
    /// string.
    std::optional<bool> filled;
    std::string moves;
    std::string metric;
    std::optional<std::int64_t> per_effect;  ///< nothing for a count, and 0 for all
    std::vector<Level> levels;
  };

  std::string path;
  std::uint64_t processes = 0;
  std::uint64_t provisional = 0;
  std::uint64_t bytes = 0;
  std::vector<OfPuzzle> puzzles;
  std::vector<Search> searches;
};

enum class Scope { this_puzzle, all_puzzles };

Holdings read_holdings(Call& call, Scope scope);

void write(const Holdings::OfPuzzle& puzzle, Record& record);
void write(const Holdings::Level& level, Record& record);
void write(const Holdings::Search& search, Record& record);
void write(const Holdings& holdings, Record& record);

}  // namespace twistbook::service
