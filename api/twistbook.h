// twistbook's C++ interface: see docs/cpp.md. Link with the CMake target twistbook::twistbook.

#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/progress.h"
#include "base/stop.h"
#include "service/jobs/jobs.h"

namespace twistbook {

/// What every call throws. The message names the cause and the place.
class [[gnu::visibility("default")]] Failure : public std::runtime_error {
 public:
  enum class Kind { not_found, bad_input, impossible, storage, internal };

  Failure(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// How to follow a job, and how to end it early.
struct Watch {
  Progress* progress = nullptr;
  Stop stop = {};
};

/// One puzzle's part of a library file. Use it from one thread at a time; it does its own work on
/// all cores. Texts are as on the command line, and an empty one means the default.
class [[gnu::visibility("default")]] Book {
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

  /// Does any of the jobs in service/jobs/jobs.h. The puzzle is the book's, unless the request
  /// names another.
  template <class Request>
  typename Request::Result run(Request request, const Watch& watch = {}) {
    return std::get<typename Request::Result>(run_any(std::move(request), watch, nullptr));
  }

  /// The same for a request with an `input`. For each line in order, `take` gets either a result or
  /// a failure, and null for the other.
  template <class Request, class Take>
  void run_each(Request request, Take take, const Watch& watch = {}) {
    run_any(std::move(request), watch, [&](const std::any& result, const Failure* failure) {
      take(static_cast<const typename Request::Result*>(held_by(result, Request())), failure);
    });
  }

 private:
  using LineTaker = std::function<void(const std::any&, const Failure*)>;

  service::Jobs::AnyResult run_any(service::Jobs::AnyRequest any, const Watch& watch,
                                   const LineTaker& take_line);
  /// The result of such a job, or null. With libc++, only the library that filled an `any` knows
  /// the type in it.
  static const void* held_by(const std::any& result, const service::Jobs::AnyRequest& job);

  struct [[gnu::visibility("hidden")]] Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace twistbook
