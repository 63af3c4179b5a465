// twistbook's C++ interface: see docs/cpp.md. Link with the CMake target twistbook::twistbook.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace twistbook {

/// What every call throws. The message names the cause and the place.
class Failure : public std::runtime_error {
 public:
  enum class Kind { not_found, bad_input, impossible, storage, internal };

  Failure(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// One puzzle's part of a library file. Use it from one thread at a time; it does its own work on all cores.
/// Texts are as on the command line, and an empty one means the default.
class Book {
 public:
  struct Search {
    int depth = 0;
    std::string keep = {};
    std::optional<int> max_pieces = {};
    std::string moves = {};
    std::optional<double> seconds = {};
  };
  struct Level {
    int length;
    std::uint64_t strings;
    std::uint64_t effects;
  };

  struct Query {
    std::string cycles = {};
    std::string moves = {};
    std::string ignore = {};
    std::size_t limit = 5;
    double seconds = 10;
  };
  struct Result {
    std::string moves;
    int length;
    bool proven_shortest;
  };

  struct Stage {
    std::string name;
    std::string moves;
    bool is_in_order;  ///< false on the inverse scramble, and for an insertion
  };
  struct Solve {
    std::string solution;
    int length;
    std::string hold;
    std::vector<Stage> stages;
  };

  /// The file is made by the first write. An empty `path` keeps the library in memory.
  explicit Book(const std::string& path, const std::string& puzzle = "");
  Book(Book&& other) noexcept;
  Book& operator=(Book&& other) noexcept;
  ~Book();

  /// Stores what passes, or goes on doing so. Gives the lengths that are finished.
  std::vector<Level> search(const Search& search);
  /// Strings that perform the cycles, best first. There is at least one.
  std::vector<Result> lookup(const Query& query);
  /// Undoes a scramble or a state, after growing the method's starter library if need be.
  Solve solve(const std::string& scramble, const std::string& method = "");

 private:
  struct [[gnu::visibility("hidden")]] Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace twistbook

#pragma GCC visibility pop
