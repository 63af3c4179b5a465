// Turns a search's finds into what the library stores. It is most of the cost of storing, and is
// done by the workers.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "macrodb/candidates.h"

namespace twistbook {

struct Filed {
  std::vector<Process> processes;
  std::vector<Candidate> candidates;

  size_t size() const { return processes.size() + candidates.size(); }
};

/// Safe to share among threads, within a level.
class Filer {
 public:
  Filer(const ProcessCodec& codec, const Request& request, const Enumerator& enumerator,
        size_t memory);

  void begin_level(int length);
  Filed file(std::span<const Find> finds);

 private:
  /// An effect that a worker has met. Where few effects have many strings, most have been.
  struct Met {
    std::array<uint64_t, 2> hashes = {};
    Place place;
    uint64_t effect_class = 0;
  };

  const ProcessCodec& codec_;
  const Request& request_;
  const Enumerator& enumerator_;
  size_t most_slots_;
  size_t slots_ = 1;
  tbb::enumerable_thread_specific<std::vector<Met>> met_;
};

}  // namespace twistbook
