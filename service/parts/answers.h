// Turns what the solver found into the texts that results hold.
#pragma once

#include "service/jobs/common.h"
#include "solver/lookup/set_search.h"
#include "solver/solve/tables/insertion_table.h"

namespace twistbook::service {

/// It remembers the commutators that it has worked out. For one thread.
class AnswerWriter {
 public:
  /// Slices are written as such, unless the `fields` name the moves. With a `codec`, strings from
  /// the library are given their ids.
  explicit AnswerWriter(const Puzzle& puzzle, const AnswerFields& fields = {},
                        const ProcessCodec* codec = nullptr);

  /// Works out the commutators of many answers on all threads. Once it is stopped, only the best
  /// answer of each case gets one. Returns whether all did.
  bool prepare(std::span<const CaseAnswers> cases, const Stop& stop);
  std::vector<FoundString> describe(std::span<const Answer> answers);

 private:
  Moves as_shown(const Moves& moves) const;
  const std::string& commutator(const Moves& moves);
  std::string spelling(const Answer& answer) const;

  const Puzzle& puzzle_;
  const ProcessCodec* codec_;
  bool shows_slices_;
  std::map<Moves, std::string> commutators_;
  Stop late_;  ///< from then on, an answer with no entry has no commutator
};

/// To store, spell out and print so many.
double seconds_to_report(size_t strings);
/// The most strings for each case, up to `limit`, that the job's memory can hold and print.
size_t limit_in_memory(size_t limit, size_t cases, const Call& call);
/// Says so if such a limit has cut a case short of the `wanted` one.
void remark_on_memory(std::span<const CaseAnswers> found, size_t limit, size_t wanted, Call& call);
/// Leaves out the strings that there is no time to report, down to the best of each case, with a
/// remark. Then it prepares `writer` for the rest.
void fit_into_time(std::span<CaseAnswers> found, AnswerWriter& writer, Call& call,
                   const Stop& stop);

InsertionMade describe_insertion(const Puzzle& puzzle, const Insertion& insertion);
/// The cycles that pass through the top layer, as its holder sees them. Empty if the puzzle has no
/// last layer.
std::string describe_last_layer(const Puzzle& puzzle, const Effect& state);

}  // namespace twistbook::service
