// Decides what a set still needs, and what has been proven of it.
#pragma once

#include <mutex>

#include "search/chooser.h"
#include "search/compose/commutators.h"
#include "solver/lookup/set_search.h"
#include "solver/lookup/small_sets.h"
#include "solver/lookup/stored_answers.h"

namespace twistbook {

/// What the forms of one set share while they are searched.
struct SetWork {
  const MoveSet& moves;
  const SetSettings& settings;
  std::vector<Shortlist>& lists;  ///< by case
  Group group;
  StoredAnswers stored;
  std::vector<int> shortest;  ///< by case
  std::mutex mutex = {};
};

/// Searches one form of a set, a length at a time.
class VariantSearch {
 public:
  /// How much a case wants a length searched.
  enum class Need { none, would_like, would_improve, must };
  using Bounds = std::map<BoundKey, int>;

  VariantSearch(ProcessTable& processes, SetWork& work, const CaseSet& set, const CaseIndex& index);

  /// Takes in what is stored, and how far earlier searches got.
  void read_library(const Stop& stop);
  /// Takes in the strings again: what was stored for one case may, in an image, solve another.
  void reread_library(const Stop& stop);
  /// Whether no stored string was passed over.
  bool has_read_all() const { return has_read_all_; }
  /// Puts each string on the shortlist of the case that it solves, if any.
  void offer_all(const std::vector<Word>& words, bool stored);

  /// Gives a string to each case on few pieces that has none.
  void offer_commutators(Commutators& commutators);
  /// The same from a few moves, for these cases.
  void offer_from(const SmallSets& sets, const std::vector<size_t>& cases, const Stop& stop);

  const CaseSet& set() const { return set_; }
  const CaseIndex& index() const { return index_; }
  /// Those that the moves can solve.
  const std::vector<const CaseIndex::Alignment*>& alignments_of(size_t which) const {
    return standings_[which].alignments;
  }
  std::vector<const Effect*> states_of(const std::vector<size_t>& cases) const;
  /// Under which the ledger says how far a case that the moves can solve has been explored.
  BoundKey explored_key(size_t which) const;

  /// Prepares a length for the cases that need it at least so much, and returns its work in probes.
  double plan(int length, Need least, Progress& progress, const Stop& stop);
  /// Does what was planned, and returns whether it finished.
  bool run(Progress& progress, const Stop& stop);
  size_t count_needing(int length, Need least) const { return cases_needing(length, least).size(); }

  /// Whether anything was searched since the last call. If so, it adds what that has shown to
  /// `bounds`.
  bool take_news(Bounds& bounds);
  /// Adds this form's bound and possibility for a case to those of the other forms.
  void report(size_t which, CaseAnswers& result) const;

 private:
  struct Standing {
    std::vector<const CaseIndex::Alignment*> alignments;  ///< those that the moves can solve
    std::optional<Completion> completion;
    int lower_bound = 0;
    int next_length = 0;  ///< every shorter string has been considered
    int saved_length = 0;
  };

  BoundKey bound_key(const Effect& state) const;
  void offer(const Word& found, bool stored);
  bool offer_conjugates(const std::vector<size_t>& open, int length);
  void offer_if_many(std::vector<Word>& stored);
  int read_exact(const Effect& effect, std::vector<Word>& words);
  void scan_library(const Stop& stop);
  Need need_of(size_t which, int length) const;
  std::vector<size_t> cases_needing(int length, Need least) const;

  ProcessTable& processes_;
  SetWork& work_;
  const Puzzle& puzzle_;
  const MoveSet& moves_;
  const SetSettings& settings_;
  const CaseSet& set_;
  const CaseIndex& index_;
  std::vector<Standing> standings_;
  std::optional<StateSearch> search_;
  std::vector<size_t> open_;  ///< the cases that were planned for
  Bounds units_done_;         ///< of the length in hand
  int length_ = 0;
  bool searched_ = false;
  bool has_read_all_ = true;
};

}  // namespace twistbook
