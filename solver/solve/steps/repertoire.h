// A user's own algorithms, sorted by the stages of a method.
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

/// Each algorithm belongs to the last stage whose start it keeps, and a stage that has any uses no
/// others. The remaining stages, which people do by eye, stay as they were.
class Repertoire {
 public:
  /// An algorithm from one side of the puzzle, ending as it was held.
  struct Use {
    const Algorithm* algorithm;
    Moves moves;
    Effect effect;
    int surcharge;
  };

  /// Throws `not_found` if no algorithm does a step of the method.
  Repertoire(Method method, std::vector<Algorithm> algorithms);
  Repertoire(const Repertoire&) = delete;
  Repertoire& operator=(const Repertoire&) = delete;

  /// The method, with the user's stages marked as such.
  const Method& method() const { return method_; }
  /// Those that keep what a step of that method's stage keeps.
  std::vector<const Use*> uses_for(const Stage& stage, const Step& step) const;
  /// How many of the algorithms do no step of the method.
  size_t unused() const { return unused_; }
  /// For each of the user's stages that has few enough cases to list. Of several steps, the last is
  /// taken.
  std::vector<Lack> lacks() const;

 private:
  void add_uses(const Stage& stage, const Algorithm& algorithm, const Moves& upright);

  Method method_;
  std::vector<Algorithm> algorithms_;
  std::map<const Stage*, std::vector<Use>> uses_;
  size_t unused_ = 0;
};

}  // namespace twistbook
