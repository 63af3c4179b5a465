// Decides what a set still needs, and what has been proven of it.
#pragma once

#include <mutex>

#include "macrodb/proof.h"
#include "solver/sets/set_join.h"
#include "solver/sets/set_search.h"

namespace twistbook {

/// What the forms of one set share while one set of moves works on them.
struct SetWork {
  const MoveSet& moves;
  const SetSettings& settings;
  std::vector<Shortlist>& lists;  ///< by case
  /// Whether these moves are tried only for easy strings, so that nothing depends on their finding
  /// any.
  bool is_aside;
  Group group;
  StoredAnswers stored;
  std::vector<int> shortest;  ///< by case, of the strings in these moves
  std::mutex mutex = {};
};

/// One set of moves at work on one form of a set, a length at a time.
class FormSearch {
 public:
  /// How much a case wants a length searched.
  enum class Need { none, would_like, would_improve, must };
  using Bounds = std::map<BoundKey, int>;

  FormSearch(ProcessTable& processes, SetWork& work, const CaseSet& set, const CaseIndex& index);

  void read_library(const Stop& stop);
  /// Prepares a length for the cases that need it at least so much, and returns its work in probes.
  double plan(int length, Need least, const Stop& stop);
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
    std::vector<const Effect*> states;  ///< the alignments that the moves can solve
    std::optional<Completion> completion;
    int lower_bound = 0;
    int next_length = 0;  ///< every shorter string has been considered
    int saved_length = 0;
  };

  int extra() const;
  bool wants_longer() const;
  BoundKey bound_key(const Effect& state) const;
  BoundKey explored_key(const Standing& one) const;
  void offer(const Word& found, bool stored);
  bool offer_conjugates(const std::vector<size_t>& open, int length);
  int read_exact(const Effect& effect);
  void scan_library(const Stop& stop);
  Need need_of(size_t which, int length) const;
  std::vector<size_t> cases_needing(int length, Need least) const;
  std::vector<const Effect*> states_of(const std::vector<size_t>& cases) const;

  ProcessTable& processes_;
  SetWork& work_;
  const Puzzle& puzzle_;
  const MoveSet& moves_;
  const SetSettings& settings_;
  const CaseSet& set_;
  const CaseIndex& index_;
  std::vector<Standing> standings_;
  std::optional<SetJoin> join_;
  std::vector<size_t> open_;  ///< the cases that were planned for
  int length_ = 0;
  bool searched_ = false;
};

}  // namespace twistbook
