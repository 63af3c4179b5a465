// A method's plan with a source of steps on each choice. This is where each kind of stage gets its
// sources.
#pragma once

#include <deque>

#include "solver/solve/method/plan.h"
#include "solver/solve/steps/eye_source.h"
#include "solver/solve/steps/live_source.h"
#include "solver/solve/steps/repertoire.h"
#include "solver/solve/steps/shortest_source.h"
#include "solver/solve/steps/stored_source.h"

namespace twistbook {

/// The first moves of a step, made on the other side of the scramble from the rest.
struct Lead {
  Word word;
  Effect effect;
};

/// One way on from a point.
struct Exit {
  const Plan::Point* point;
  const Plan::Choice* choice;
  std::unique_ptr<const StepSource> source;
  size_t sides;  ///< 2 if it may also be taken on the inverse scramble
  const Plan::Span* span = nullptr;
  std::vector<Lead> leads = {};  ///< shortest first

  /// About how many lookups it takes to ask for a step of this length.
  double work(int length) const {
    // A lead leaves less to search for, so that each takes little.
    return static_cast<double>(sides) *
           (source->work(length) +
            static_cast<double>(leads.size()) * (source->deepens() ? source->work(0) : 2));
  }
  bool ends_solve() const { return choice->to == Plan::kEnd; }
  /// Whether it stops short of solved, for an insertion to finish.
  bool ends_skeleton() const { return choice->pieces.none(); }
};

/// Exits that are equally welcome.
using Rank = std::vector<Exit>;

class Course {
 public:
  /// What the sources draw on.
  struct Supplies {
    MethodIndex* index;            ///< null if the method uses no library
    const Repertoire* repertoire;  ///< null if no stage is the user's
    size_t memory;
    bool spans;
    SearchMeans means;
    const Person* person = nullptr;  ///< in human style
  };

  /// Builds the distance tables of any live stages, and any tables of easy strings.
  Course(const Method& method, const Cost& cost, const Supplies& supplies, const Stop& stop);

  const Method& method() const { return plan_.method(); }
  const Plan& plan() const { return plan_; }
  const Cost& cost() const { return costs_.front(); }
  /// For the moves of one hold, as the user will turn them.
  const Cost& cost_in(const Symmetry& hold, bool on_inverse = false) const {
    return costs_[costs_.size() > 1 ? 2 * hold.number + (on_inverse ? 1 : 0) : 0];
  }
  /// A stage by eye has a model of its own.
  const Cost& cost_for(const Stage& stage) const {
    return eyes_ && stage.supply == Supply::eye ? eyes_->costs.at(&stage) : cost();
  }
  /// The usual exits first. Each later rank makes do where those before it have nothing.
  const std::vector<Rank>& ranks_at(size_t point) const { return ranks_[point]; }
  const Rank& spans_at(size_t point) const { return spans_[point]; }
  const EasyTables& easy_tables() const { return easy_; }
  /// Null if the method makes no insertions.
  const InsertionTable* insertions() const { return insertions_ ? &*insertions_ : nullptr; }

 private:
  std::vector<Rank> ranks_for(size_t number);
  Rank span_exits(size_t number);
  Rank usual_exits(const Plan::Point& point);
  std::unique_ptr<const StepSource> source_for(const Stage& stage, const Step& step,
                                               const Setups& setups, bool ends_solve);
  std::unique_ptr<const StepSource> fallback_for(const Stage& stage,
                                                 const std::vector<Step>& steps);
  /// Null unless easy strings are wanted, and would be turned as the stage names them.
  std::unique_ptr<const StepSource> easy_source_for(const Stage& stage, const Step& step);
  Exit exit_by(const Plan::Point& point, const Plan::Choice& choice,
               std::unique_ptr<const StepSource> source) const;

  Plan plan_;
  std::vector<Cost> costs_;  ///< by hold and side, unless that makes no difference
  Supplies supplies_;
  DistanceTables distances_;
  EasyTables easy_;
  std::optional<EyeSource::Shared> eyes_;
  std::deque<Plan::Choice> extra_choices_;  ///< over whole stages, and to line a skeleton up
  std::deque<Plan::Span> span_choices_;
  std::vector<std::vector<Rank>> ranks_;
  std::vector<Rank> spans_;
  std::optional<InsertionTable> insertions_;
};

}  // namespace twistbook
