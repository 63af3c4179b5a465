// Files processes by their shapes as they are added, so that a library of any size can be browsed.
#pragma once

#include <map>

#include "macrodb/library.h"
#include "macrodb/process.h"

namespace twistbook {

class ProcessTable;

/// How many layers these moves turn other than by halves. Nearly every long string has three, so
/// it counts no further.
size_t quartered_layers(const Puzzle& puzzle, std::span<const MoveId> moves);

/// Gathers new processes of one length.
class ListingWriter {
 public:
  explicit ListingWriter(const Puzzle& puzzle) : puzzle_(puzzle) {}

  void add(const Process& process, const ProcessColumns& columns);
  /// Inside `Library::write`. `run` is 0 for none.
  void save(Database& database, int64_t puzzle, int length, int64_t run);

 private:
  struct Batch {
    Word example;
    std::vector<std::pair<int64_t, Key>> rows;  ///< ids and effects
  };

  const Puzzle& puzzle_;
  std::map<uint64_t, Batch> batches_;
};

/// For the migration to the first format that has listings.
void list_all_processes(Library& library);

/// What some processes have in common.
struct ListedShape {
  int64_t id;
  int length;
  size_t pieces;
  std::string kinds;
  std::string cycles;
  size_t layers;
  size_t quarters;  ///< as `quartered_layers` counts them
};

/// Reads one puzzle's listings, in a file of a format that has them.
class Listings {
 public:
  explicit Listings(ProcessTable& processes) : processes_(processes) {}

  /// Shortest first, and then those that change fewest pieces. `visit` returns whether to go on.
  void for_each_shape(const std::function<bool(const ListedShape&)>& visit);
  /// The processes of a shape that came after a batch, or with `id` only that one. Returns false if
  /// `visit` did.
  bool for_each_process(const ListedShape& shape, int64_t after_batch, std::optional<int64_t> id,
                        const std::function<bool(const Word&)>& visit);
  /// Reports damage unless each process is listed once.
  void check();

 private:
  ProcessTable& processes_;
};

}  // namespace twistbook
