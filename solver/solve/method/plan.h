// Every order in which a method's steps may be taken.
#pragma once

#include "solver/solve/method/holding.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// A method as a graph: each point is a goal reached, and each choice a step.
class Plan {
 public:
  static constexpr size_t kEnd = SIZE_MAX;

  struct Choice {
    Step step;
    size_t to;

    PieceSet pieces;  ///< that it works on; none if it ends a skeleton
  };
  struct Point {
    const Stage* stage;
    bool starts_stage;
    std::string name;  ///< of the next step: its own if the stage names its steps, else the stage's
    std::vector<Choice> choices;
    std::optional<Choice> shortcut;
  };

  /// A choice that does the work of several, up to the goal of a stage.
  struct Span {
    Choice choice;
    std::vector<std::string> covers;  ///< the names of the points that it passes, without repeats
    std::string title;                ///< what it does, in words
  };

  explicit Plan(const Method& method);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const Method& method() const { return method_; }
  const std::vector<Point>& points() const { return points_; }

  size_t start() const { return points_.empty() ? kEnd : 0; }
  /// The point that follows the whole stage of another.
  size_t after_stage(size_t point) const;

  /// Nearest first. Any that ends the solve is last.
  std::vector<Span> spans_from(size_t point) const;

  /// The ways in which the method holds the puzzle. Unless it is empty, `faces` lists those it may
  /// start on.
  /// `takes_any` overrules a method that has one.
  std::vector<const Symmetry*> holds(const Faces& faces, bool takes_any = false) const;
  /// With no centres a face is only a colour, so which of those holds start on it depends on the
  /// state.
  bool starts_on(const Faces& faces, const Symmetry& hold, const Effect& state) const;
  /// One for each different set of goals: turning the puzzle about its base changes nothing for
  /// some methods.
  std::vector<const Symmetry*> distinct_holds(const Faces& faces, bool takes_any = false) const;

 private:
  const Method& method_;
  std::vector<Point> points_;
  std::vector<const Choice*> choices_;
  std::shared_ptr<const MoveSet> all_moves_;
};

}  // namespace twistbook
