// One job being done: its door, its workspace, and what every request says.
#pragma once

#include "base/budget.h"
#include "macrodb/process_table.h"
#include "service/door.h"
#include "service/form.h"
#include "service/workspace.h"

namespace twistbook::service {

/// As a `Progress`, it passes everything on to the door, in the door's words.
class Call : public Progress {
 public:
  Call(Workspace& workspace, const Door& door, const Common& common);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() override { workspace_.end_job(); }

  Workspace& workspace() const { return workspace_; }
  const Door& door() const { return door_; }
  const Stop& stop() const { return door_.stop; }
  /// The same, and no later than any such time after the job began.
  Stop stop_within(const Seconds& time) const {
    return time ? stop().within(*time - seconds_since(began_)) : stop();
  }

  double seconds_so_far() const { return seconds_since(began_); }

  const Puzzle& puzzle() const { return *puzzle_; }
  const std::shared_ptr<const Puzzle>& shared_puzzle() const { return puzzle_; }
  Metric metric() const { return metric_; }
  const Common& common() const { return common_; }
  size_t memory() const;
  Guidance guidance() const;
  Library& library() const { return workspace_.library(); }
  ProcessTable& processes();
  const CaseNames& case_names() const { return workspace_.case_names(*puzzle_); }

  /// The puzzle's usual moves unless a list is given.
  MoveSet read_move_set(const Text& list) const;
  /// Passes on any warnings.
  Moves read_moves(std::string_view text);
  /// None unless a list is given.
  PieceSet read_pieces(const Text& list) const;
  Effect read_state(std::string_view text, const StateFields& fields) const;
  /// Empty unless the door can show it.
  std::string picture(const Effect& state, const Goal& goal) const;

  void begin_level(const std::string& title, double probes, double later_probes) override;
  void advance(double probes) override;
  void stops_in(double seconds) override { door_.progress.stops_in(seconds); }
  void end_level(const std::string& title, const std::string& outcome) override;
  void note(const std::string& line) override;
  void measured(const std::string& method, double mean) override;

 private:
  Clock::time_point began_ = Clock::now();
  Workspace& workspace_;
  const Door& door_;
  std::shared_ptr<const Puzzle> puzzle_;
  Metric metric_;
  Common common_;
  std::optional<ProcessTable> processes_;
};

/// Checks a request and does it. The errors that it throws are still to be worded.
template <class Request>
typename Request::Result perform(Request request, Workspace& workspace, const Door& door) {
  Form form;
  declare_all(form, request);
  form.check();
  try {
    const Budget budget(door.stop, door.progress);
    Call call(workspace, door, request);
    typename Request::Result result = run(request, call);
    result.metric = metric_name(call.metric());
    if (door.stop.interrupted()) result.outcome = Outcome::interrupted;
    return result;
  } catch (const OverBudget&) {
    throw current_error();
  }
}

}  // namespace twistbook::service
