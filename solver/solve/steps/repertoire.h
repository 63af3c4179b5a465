// The algorithms that a person knows, sorted by the stages of a method.
#pragma once

#include <map>

#include "macrodb/sheet_table.h"
#include "solver/cases/case_set.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// What a user's algorithms leave out of one stage.
struct Lack {
  std::string stage;
  size_t cases = 0;
  std::vector<Case> missing;
  bool has_names = false;  ///< that people know, and not just numbers
};

/// Each of the user's algorithms belongs to the last stage whose start it keeps. In human style the
/// stages that are done from memory have standard ones too.
class Repertoire {
 public:
  /// What the user's algorithms are for.
  enum class Own {
    only,   ///< a stage that has any of them uses no others
    first,  ///< they take the place of the standard ones for their cases
  };

  /// An algorithm from one side of the puzzle.
  struct Use {
    const Algorithm* algorithm;
    Moves moves;  ///< ending as the puzzle was held
    Effect effect;
    int surcharge;

    // In human style:
    Moves made = {};  ///< by the hands
    const Symmetry* grip = nullptr;
    const Symmetry* last_grip = nullptr;
    int times = 1;
    std::string usual_name = {};  ///< of the case that it solves
  };

  /// With `only`, throws `not_found` if no algorithm does a step of the method.
  Repertoire(Method method, std::vector<Algorithm> algorithms, Own own = Own::only,
             bool is_one_handed = false);
  Repertoire(const Repertoire&) = delete;
  Repertoire& operator=(const Repertoire&) = delete;

  /// The method, with the user's stages marked as such.
  const Method& method() const { return method_; }
  std::span<const Algorithm> own_algorithms() const { return algorithms_; }
  /// Those that keep what a step of that method's stage keeps.
  std::vector<const Use*> uses_for(const Stage& stage, const Step& step) const;
  /// How many of the algorithms do no step of the method.
  size_t unused() const { return unused_; }
  /// For each of the user's stages that has few enough cases to list. Of several steps, the last is
  /// taken.
  std::vector<Lack> lacks() const;

 private:
  /// An algorithm, and its moves with any rotation that puts the puzzle back as it was.
  struct Upright {
    const Algorithm* algorithm;
    Moves moves;
  };

  std::optional<Moves> upright(const Algorithm& algorithm) const;
  std::map<const Stage*, std::vector<Upright>> sort_by_stage() const;
  void learn(const Stage& stage, std::vector<Upright> own, bool is_only, bool is_one_handed);
  void add_uses(const Stage& stage, const Upright& known);
  void add_human_uses(const Stage& stage, const std::vector<const Symmetry*>& sides,
                      const Upright& known, const std::string& usual_name);

  Method method_;
  std::vector<Algorithm> algorithms_;
  std::map<const Stage*, std::vector<Use>> uses_;
  std::map<const Stage*, std::vector<Case>> standard_missing_;  ///< of each of the user's stages
  size_t unused_ = 0;
};

}  // namespace twistbook
