// Answers for every case of a set.
#pragma once

#include "search/guide/guide_store.h"
#include "solver/grow/stored_search.h"
#include "solver/hands/shortlist.h"
#include "solver/lookup/claims.h"

namespace twistbook {

/// A look at a set's shortest stored strings, which proves nothing.
struct SetListing {
  size_t enough = SIZE_MAX;  ///< for all the cases together
  int longest = INT32_MAX;
  std::function<bool(const Effect&)> admits = [](const Effect&) { return true; };
};

struct SetSettings {
  enum class Sources {
    stored,
    stored_or_easy,  ///< a case that the search by cost misses is left without a string
    easy_alone,      ///< that search to a fixed size, with the library neither read nor written
    all,
  };
  /// How long it goes on looking for more strings, or for easier ones.
  enum class Patience { moment, usual, seconds };
  /// Where the search by length gives up.
  struct Reach {
    int depth = kMaxDepth;
    double work = HUGE_VAL;  ///< in probes, for one length
  };

  Ranking ranking = {};
  Sources sources = Sources::all;
  /// The most probes that one length may take to better an answer that is not proven shortest.
  double work_to_improve = 0;
  /// Whether to try longer strings while a case has fewer than the ranking's limit.
  bool fill = false;
  /// Also consider all strings up to so many moves over the shortest.
  std::optional<int> extra = {};
  Patience patience = Patience::usual;
  Reach reach = {kMaxDepth, HUGE_VAL};
  size_t memory = size_t{1} << 30;
  Guidance guidance = {};
  std::optional<SetListing> listing = {};  ///< only with stored sources

  bool is_stored_only() const { return sources == Sources::stored; }
  bool is_patient() const { return patience == Patience::seconds; }
  bool wants_more() const { return fill || extra; }
};

/// Finds strings for every case of a set: in the library, by cost if they are ranked so, and then
/// by searching one length after another. It stores what it finds, and how far it got. Each answer
/// has been replayed on its case.
std::vector<CaseAnswers> answer_cases(ProcessTable& processes, const MoveSet& moves,
                                      const CaseSet& set, const SetSettings& settings,
                                      Progress& progress, const Stop& stop);

/// The first few strings for each case, by the speller's hands.
std::vector<std::vector<Moves>> easiest_strings(const Speller& speller, const CaseSet& set,
                                                SetSettings::Sources sources, size_t limit,
                                                size_t memory, const Stop& stop);

}  // namespace twistbook
