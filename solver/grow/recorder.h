// Carries a search's finds to the library.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "macrodb/candidates.h"
#include "solver/grow/filer.h"

namespace twistbook {

/// Saves a search's results from one writer thread, while the workers gather the next batch.
/// Rows are committed before the units that found them, and adding a row twice is harmless. So a
/// crash at any moment loses only unsaved units. Between `begin_level` and `flush`, nothing else
/// may use the library.
class Recorder {
 public:
  struct Settings {
    size_t memory;              ///< for batches; workers wait when it is full
    double checkpoint_seconds;  ///< the longest that a result waits for its batch to be taken
    bool postponed;             ///< saves nothing for three such spells, or until `stop_postponing`
    Stop stop;  ///< batches shrink towards its deadline, so that the last is saved in time
  };

  Recorder(ProcessTable& processes, const Request& request, const Enumerator& enumerator,
           const Settings& settings);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  void begin_level(int length);
  // These three are for the workers. They throw if the writer has failed.
  void take(std::span<const Find> finds);
  void finish(const UnitResult& result);
  void keep(const PassPart& part);
  /// Says that every unit of the length has finished, so that no part is needed any more.
  void drop_parts();

  void stop_postponing();
  /// Returns once everything taken so far is saved.
  void flush();

 private:
  struct Batch {
    Filed filed;
    std::map<int, std::vector<UnitResult>> units;  ///< by length
    std::vector<PassPart> parts;
    bool drops_parts = false;
  };

  bool is_full() const;
  void write_until_closed();
  void save(int length, Batch batch);
  void save_rows(int length, Filed filed, CandidateTable& candidates);

  ProcessTable& processes_;
  const Request& request_;
  const Enumerator& enumerator_;
  Settings settings_;
  size_t most_rows_;
  Filer filer_;
  bool warned_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<double> rows_per_second_;  ///< as the last large batch was saved
  int length_ = 0;
  Batch batch_;
  bool flushing_ = false;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::thread writer_;
};

}  // namespace twistbook
