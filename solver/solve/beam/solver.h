// Solves by any method: it picks the holds, and the widths that the beam runs with.
#pragma once

#include "puzzle/legality.h"
#include "puzzle/respelling.h"
#include "solver/solve/beam/beam.h"
#include "solver/solve/steps/human_way.h"

namespace twistbook {

/// How hard to try for one puzzle. Whatever is left out is the method's to say.
struct Effort {
  std::optional<size_t> width = {};
  std::optional<double> seconds = {};
  std::string faces = {};    ///< that the method may start on; empty for any
  Visits* visits = nullptr;  ///< to be told where the beam goes
  Sides given = {};          ///< the user's own first moves
  std::map<std::string, size_t> longest =
      {};                             ///< the most moves for a step, by its name or its stage's
  std::span<const Word> listed = {};  ///< every shortest solution, if the caller has searched
};

/// Whether a solve keeps many ways open. If not it is cheapest-first.
bool runs_wide(const Method& method, const Effort& effort);

/// Whether one puzzle is work for all threads, so that puzzles are best solved in turn.
bool takes_all_threads(const Method& method, const Effort& effort);

/// Safe to share among threads.
class Solver {
 public:
  struct Settings {
    size_t memory = size_t{1} << 30;
    const Repertoire* repertoire = nullptr;  ///< whose method this is, if any
    Metric metric = Metric::htm;             ///< that the cost is in
    const Legality* legality = nullptr;      ///< of the method's moves, if that is at hand
    bool spans = false;                      ///< has no effect on a method that uses no library
    SearchMeans means = {};
    const Hands* hands = nullptr;        ///< whose cost counts in place of length
    double seconds_to_index = HUGE_VAL;  ///< see `MethodIndex`
    const Person* person = nullptr;      ///< needed in human style, as is a repertoire
  };

  /// Uses the library as it is. `processes` may be null for a method that needs none.
  Solver(const Method& method, ProcessTable* processes, const Settings& settings, const Stop& stop);

  const Method& method() const { return course_.method(); }
  const Plan& plan() const { return course_.plan(); }
  const Cost& cost() const { return course_.cost(); }
  /// Null if the method needs no library.
  MethodIndex* index() const { return index_.get(); }
  const Cost& cost_for(const Stage& stage) const { return course_.cost_for(stage); }
  /// That fits its memory.
  size_t widest_beam() const { return widest_beam_; }
  /// Reads whichever tables are worth having whole, for so many puzzles. No solve may be running.
  void prepare_for(size_t puzzles, const Effort& effort);

  /// In human style: the strings that its steps are made of, as processes.
  std::vector<Word> own_strings() const;
  /// Tells it that the library holds those, so that steps may name them.
  void name_own_strings() { codec_.emplace(method().puzzle()); }

  /// Undoes `state`, however the puzzle is held. Throws `not_found` if its sources lack the steps.
  Solution solve(const Effect& state, const Effort& effort = {}, const Stop& given = {}) const;
  /// Each hold that the method's moves can solve from, and how far the user's moves have got in it.
  /// `with_own_hold` puts the one that they end in first, if the method shows its hold.
  std::vector<Start> starts_after(const Effect& state, const Effort& effort,
                                  bool with_own_hold) const;
  /// In human style: the ways to take the next step, easiest first, and only one to each state.
  /// With `searches`, a step by eye also has its shortest ones, which may take a second.
  std::vector<HumanWay> ways_on(const HumanQuestion& asked, bool searches, const Stop& stop) const;
  /// A string that performs `effect`: the shortest of the solutions to its symmetric and inverse
  /// images. It ends with a rotation if the method leaves the puzzle held otherwise. Once it is
  /// stopped, it tries no more images.
  Moves compose(const Effect& effect, const Stop& stop = {}) const;

 private:
  /// What some beams have found, and why they found nothing.
  struct Finds {
    std::vector<Path> paths;
    bool was_full = false;
    std::string lack;
  };

  std::vector<Start> starts_in(std::span<const Symmetry* const> holds, const Effect& state,
                               const Faces& faces) const;
  std::vector<Start> starts(const Effect& state, const Effort& effort, bool are_distinct) const;
  Solution solve_as_a_person(const Effect& state, const Effort& effort, const Stop& stop) const;
  std::optional<Word> as_process(const Moves& moves) const;
  std::vector<size_t> longest_steps(const Effort& effort, bool with_usual) const;
  Finds run_beams(std::span<const Start> starts, const Effort& effort,
                  std::span<const size_t> longest, const Stop& stop) const;
  void finish(Beam beam, bool may_branch, Finds& finds) const;
  void widen(std::span<const Start> starts, const Effort& effort, size_t sharing_time,
             std::span<const size_t> longest, const Stop& stop, Finds& finds) const;

  std::unique_ptr<MethodIndex> index_;
  Course course_;
  Legality legality_;
  size_t widest_beam_;
  std::vector<const Symmetry*> holds_;
  std::vector<const Symmetry*> distinct_holds_;
  std::optional<Respeller> respeller_;  ///< for the user's algorithms, which may rotate the puzzle
  std::optional<ProcessCodec> codec_;
};

}  // namespace twistbook
