// Saves a long pass of a search with no filter half way.
#pragma once

#include "macrodb/library.h"
#include "search/listing/sink.h"

namespace twistbook {

/// The parts of one search's latest pass.
class PassTable {
 public:
  PassTable(Library& library, int64_t search) : library_(library), search_(search) {}

  /// A part with a broken seal is left out, and so its task is done again.
  void for_each_part(Key pass, const std::function<void(const PassPart&)>& visit);

  // These two belong inside `Library::write`.
  /// Drops the parts of any other pass.
  void add(const PassPart& part);
  void clear();

 private:
  Library& library_;
  int64_t search_;
};

}  // namespace twistbook
