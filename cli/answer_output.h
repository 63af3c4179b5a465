#pragma once

#include "cli/context.h"
#include "solver/sets/set_search.h"

namespace twistbook::cli {

/// Describes answers, and remembers the commutators that it has worked out. For one thread.
class AnswerWriter {
 public:
  explicit AnswerWriter(const Context& context) : puzzle_(context.puzzle()), metric_(context.metric()) {}

  /// Works out the commutators of many answers on all threads. Once it is stopped, only the best answer of
  /// each case gets one. Returns whether all did.
  bool prepare(const std::vector<CaseAnswers>& cases, const Stop& stop);
  Json json(const std::vector<Answer>& answers);
  /// With any free turns in brackets.
  std::string spelling(const Answer& answer) const;
  /// What follows the moves on a line: length, proof, cost and commutator. `lower_bound` is given for the
  /// best.
  std::string remark(const Answer& answer, std::optional<int> lower_bound);

 private:
  const std::string& commutator(const Moves& moves);

  const Puzzle& puzzle_;
  Metric metric_;
  std::map<Moves, std::string> commutators_;
  bool is_prepared_ = false;  ///< so that an answer with no entry has no commutator
};

/// A picture of the state for a terminal; empty if standard output is not one.
std::string picture_for_terminal(const Puzzle& puzzle, const Effect& state, const Goal& goal);

/// Whether the user has not asked for plain output by NO_COLOR.
bool wants_colour();

}  // namespace twistbook::cli
