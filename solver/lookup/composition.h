// A lookup's last resort: a string that is put together, and seldom short.
#pragma once

#include "solver/solve/beam/solver.h"

namespace twistbook {

class Composition {
 public:
  /// Growing the library takes seconds. `in_haste`, a rough one in memory stands in for it.
  Composition(ProcessTable& processes, const MoveSet& moves, size_t memory, bool in_haste,
              Progress& progress)
      : processes_(processes),
        moves_(moves),
        memory_(memory),
        in_haste_(in_haste),
        progress_(progress) {}

  bool is_ready() const { return solver_ != nullptr; }
  /// From commutators, or else by a method. `group` is that of the moves. Nothing if both fail or
  /// there is no time.
  std::optional<Moves> perform(const Effect& effect, const Group& group, const Stop& stop);

 private:
  void prepare(const Stop& stop);

  ProcessTable& processes_;
  const MoveSet& moves_;
  size_t memory_;
  bool in_haste_;
  Progress& progress_;
  std::optional<Method> method_;
  std::optional<Library> rough_library_;
  std::optional<ProcessTable> rough_processes_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace twistbook
