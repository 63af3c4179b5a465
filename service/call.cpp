#include "service/call.h"

#include "base/allowance.h"
#include "macrodb/older_reading.h"
#include "notation/definition.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "sheets/picture.h"

namespace twistbook::service {
namespace {

std::shared_ptr<const Puzzle> chosen_puzzle(Workspace& workspace, const Common& common) {
  std::shared_ptr<const Puzzle> usual =
      workspace.puzzle(common.puzzle ? *common.puzzle : default_puzzle());
  return {usual, common.notation ? &usual->in_notation(*common.notation) : usual.get()};
}

}  // namespace

Call::Call(Workspace& workspace, const Door& door, const Common& common)
    : workspace_(workspace),
      door_(door),
      puzzle_(chosen_puzzle(workspace, common)),
      metric_(parse_metric(common.metric.value_or("htm"))),
      common_(common) {
  for (const std::string& remark : puzzle_->spec().remarks)
    Call::note(puzzle_->name() + ": " + remark);
  workspace_.begin_job(*this);
}

size_t Call::memory() const { return common_.memory ? *common_.memory : default_memory(); }

Guidance Call::guidance() const {
  if (common_.tables == "") reject("‹tables› needs a folder");
  return {&workspace_.guides(common_.tables), memory()};
}

ProcessTable& Call::processes() {
  if (!processes_) adopt_older_reading(processes_.emplace(library(), puzzle_->usual()));
  return *processes_;
}

MoveSet Call::read_move_set(const Text& list) const {
  if (list == "") reject("the list of moves is empty");
  return parse_move_set(*puzzle_, list.value_or(""), metric_);
}

Moves Call::read_moves(std::string_view text) {
  Warnings warnings;
  Moves moves = parse_moves(*puzzle_, text, &warnings);
  for (const std::string& warning : warnings) note("warning: " + warning);
  for (const Puzzle* other : puzzle_->other_notations()) {
    if (puzzle_->effect_of(moves).is_identity() && count_moves(*other, text) &&
        !other->effect_of(parse_moves(*other, text)).is_identity())
      note(fmt::format("warning: these moves do nothing, but with ‹notation› {} they do",
                       other->notation()));
  }
  return moves;
}

PieceSet Call::read_pieces(const Text& list) const {
  return list ? puzzle_->layout().parse_pieces(*list) : PieceSet();
}

Effect Call::read_state(std::string_view text, const StateFields& fields) const {
  return parse_state(*puzzle_, text, fields.face_order.value_or(""));
}

std::string Call::picture(const Effect& state, const Goal& goal) const {
  if (door_.drawing == Drawing::none) return "";
  return terminal_picture(*puzzle_, state, goal, door_.drawing == Drawing::colour);
}

void Call::begin_level(const std::string& title, double probes, double later_probes) {
  door_.progress.begin_level(title, probes, later_probes);
}

void Call::advance(double probes) { door_.progress.advance(probes); }

void Call::end_level(const std::string& title, const std::string& outcome) {
  door_.progress.end_level(title, outcome);
}

void Call::note(const std::string& line) { door_.progress.note(worded(line, door_.wording)); }

void Call::measured(const std::string& method, double mean) {
  note(fmt::format("{}: a mean of {:.2f} so far", method, mean));
  door_.progress.measured(method, mean);
}

}  // namespace twistbook::service
