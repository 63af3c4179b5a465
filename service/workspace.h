// What is kept from one job to the next: the open library, puzzles, methods, guides and the
// last solver.
#pragma once

#include <filesystem>

#include "base/progress.h"
#include "puzzle/legality.h"
#include "solver/cases/case_names.h"
#include "solver/hands/models.h"
#include "solver/solve/beam/solver.h"

namespace twistbook::service {

/// A method, with what takes time to work out from it.
class KnownMethod {
 public:
  explicit KnownMethod(Method method) : method_(std::move(method)) {}

  const Method& method() const { return method_; }
  const Legality& legality();
  /// For its step to practise of this name, in any case. Null if it has none.
  KnownMethod* practising(const std::string& name);

 private:
  Method method_;
  std::optional<Legality> legality_;
  std::map<std::string, std::unique_ptr<KnownMethod>> practising_;
};

struct WarmSolver {
  const Method* method = nullptr;
  std::optional<ProcessTable> processes;
  std::unique_ptr<Models> models;          ///< if it ranks by ease
  std::unique_ptr<Person> person;          ///< in human style
  std::unique_ptr<Repertoire> repertoire;  ///< the same
  uint64_t habits = 0;                     ///< a hash of what those two were made from
  std::unique_ptr<Solver> solver;
  int64_t addition = 0;          ///< the library's latest, when the solver read it
  std::optional<size_t> memory;  ///< that was asked for
  bool spans = false;
  bool has_starter = false;
  bool has_large_tables = false;
  size_t puzzles = 0;  ///< that it has been asked to solve
};

/// For one job at a time.
class Workspace {
 public:
  /// No path means the user's own library, and an empty one a library in memory.
  explicit Workspace(std::optional<std::string> path) : path_(std::move(path)) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// Closes a library whose file has changed since it was opened. Its remarks then go to
  /// `progress`.
  void begin_job(Progress& progress);
  void end_job() { progress_ = nullptr; }

  std::string library_path() const;
  /// It is opened when it is first wanted.
  Library& library();
  /// A file is read once.
  std::shared_ptr<const Puzzle> puzzle(const std::string& name_or_file);
  KnownMethod& method(const Puzzle& puzzle, const DataFile& file, const std::string& moves,
                      Metric metric, Style style);
  const CaseNames& case_names(const Puzzle& puzzle) {
    return case_names_.try_emplace(&puzzle.usual(), puzzle).first->second;
  }
  /// No folder means the user's cache.
  GuideStore& guides(const std::optional<std::string>& folder);
  /// Null, or one that was made on the open library.
  std::unique_ptr<WarmSolver>& warm_solver() { return warm_solver_; }

 private:
  /// The file's number, size and time of change.
  using FileStamp = std::tuple<uint64_t, int64_t, std::filesystem::file_time_type>;

  FileStamp stamp() const;

  std::optional<std::string> path_;
  Progress* progress_ = nullptr;
  std::map<std::string, std::shared_ptr<const Puzzle>> puzzles_;
  std::map<std::tuple<const Puzzle*, std::string, std::string, std::string, Metric, Style>,
           KnownMethod>
      methods_;
  std::map<const Puzzle*, CaseNames> case_names_;
  std::map<std::string, GuideStore> guides_;  ///< by folder
  std::optional<Library> library_;
  FileStamp opened_as_{};
  std::unique_ptr<WarmSolver> warm_solver_;
};

}  // namespace twistbook::service
