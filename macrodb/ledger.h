// The library's account of its searches, on which proofs rest.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "macrodb/library.h"
#include "search/listing/enumerator.h"

namespace twistbook {

/// What makes two searches the same one, whatever their depths.
struct SearchKey {
  static constexpr int64_t kCounted = -1;
  static constexpr int64_t kOnlyNew = -2;

  std::string filter;
  std::string moves;
  std::string metric;
  int64_t per_effect = 0;    ///< as in `Request`, or one of those two
  int scheme = kUnitScheme;  ///< of its units; in another, only its finished lengths are of use

  /// Whether a finished length shows which effects have no string so short.
  bool proves() const { return per_effect >= 0; }
  static SearchKey of(const Request& request);
  Request request(const Puzzle& puzzle) const;
  bool operator==(const SearchKey&) const = default;
};

struct SearchRecord {
  int64_t id = 0;
  SearchKey key;
  int depth = 0;
  int finished_to = -1;  ///< every length up to this is finished
};

struct LevelRecord {
  int length = 0;
  uint64_t units = 0;
  uint64_t units_done = 0;
  bool finished = false;
  uint64_t strings = 0;  ///< so far
  uint64_t effects = 0;
};

/// How far a method's stage has been searched.
struct GrowthRecord {
  Key stage = 0;
  std::string name;
  int depth = -1;
  bool complete = false;
};

/// Names what a bound is for. With two hashes, a clash of one cannot lend a bound to another case.
struct BoundKey {
  Key key = 0;
  Key witness = 0;

  auto operator<=>(const BoundKey&) const = default;
};

struct BoundRecord {
  std::string moves;
  std::string metric;
  Key key = 0;
  std::optional<Key> witness;  ///< a migrated row has none
  int length = 0;
};

/// One puzzle's record of what has been searched. It makes a resume exact, and "shortest" true.
/// Each row has a seal, and one whose seal is broken is reported as damage when it is read.
/// The methods that change it belong inside `Library::write`.
class Ledger {
 public:
  Ledger(Library& library, const Puzzle& puzzle) : library_(library), puzzle_(puzzle) {}

  std::vector<SearchRecord> searches();
  std::optional<SearchRecord> find(const SearchKey& key);
  /// The same search, as earlier releases cut it into units. It takes over what they finished.
  std::vector<SearchRecord> forerunners_of(const SearchKey& key);
  /// Returns the search's id.
  int64_t open(const SearchKey& key, int depth);

  std::vector<LevelRecord> levels(int64_t search);
  void for_each_unit(int64_t search, int length,
                     const std::function<void(const UnitResult&)>& visit);
  /// Throws if the length is already cut into another number of units.
  void open_level(int64_t search, int length, uint64_t units);
  void add_unit(int64_t search, int length, const UnitResult& result);
  void finish_level(int64_t search, const LevelRecord& level);

  /// What a lookup's own search has shown: no string for this class of effects is shorter.
  /// A bound with a broken seal costs only time, so it is remarked on and counts as none.
  int bound(const MoveSet& moves, const BoundKey& key);
  void raise_bound(const BoundRecord& bound);
  void for_each_bound(const std::function<void(const BoundRecord&)>& visit);

  std::vector<GrowthRecord> growths();
  void record_growth(const GrowthRecord& growth);

 private:
  Database& database() { return library_.database(); }
  /// Without the counts of a level that is not finished.
  std::vector<LevelRecord> sealed_levels(int64_t search);
  void require_sound(const Query& row, int column);

  Library& library_;
  const Puzzle& puzzle_;
};

}  // namespace twistbook
