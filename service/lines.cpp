#include "service/lines.h"

#include <algorithm>

#include "base/budget.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/text_file.h"
#include "notation/mc4d_log.h"
#include "service/parts/sheet_files.h"
#include "sheets/scramble_file.h"

namespace twistbook::service {
namespace {

/// Some four million scrambles.
constexpr size_t kMaxInputBytes = size_t{256} << 20;
/// Enough to keep every thread busy, and few enough that answers come steadily.
constexpr size_t kLinesAtOnce = 512;

/// Nothing if the handler declines.
std::optional<Line> answer_line(const Door& door, const InputLine& input, const LineHandler& handle,
                                size_t worker) {
  Line line;
  std::optional<Error> fault;
  try {
    if (!input.problem.empty()) reject("{}", input.problem);
    line.result = handle(input, worker);
    if (!line.result.has_value()) return std::nullopt;
  } catch (const OverBudget& over) {
    // Each line has a time of its own, but the memory and the door's stop are the whole job's.
    if (door.stop.interrupted()) return std::nullopt;
    if (over.is_of_memory() || door.stop.requested()) throw;
    fault = current_error();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) throw;
    fault = error;
  }
  if (fault)
    line.error.emplace(fault->kind(), fmt::format("{} {}: {}", input.unit, input.number,
                                                  worded(fault->what(), door.wording)));
  if (door.prepare_line) door.prepare_line(line);
  return line;
}

}  // namespace

std::string read_input(const std::string& path) {
  std::string text = read_text_file(path, kMaxInputBytes);
  const std::string name = path == "-" ? "standard input" : path;
  if (trim(text).empty()) reject("{} is empty", name);
  try {
    refuse_unread_log(text);
  } catch (const Error& error) {
    reject("{}: {}", name, error.what());
  }
  return text;
}

Reply answer_lines(Call& call, const std::vector<InputLine>& lines, const LineHandler& side_by_side,
                   const LineHandler& in_turn) {
  const Door& door = call.door();
  if (!door.take_lines) reject("‹input› has a result for each line, and this call takes only one");
  if (lines.empty()) reject("‹input› is empty but for comments");
  if (looks_like_log(lines.front().text))
    reject("‹input› is a log of Magic Cube 4D: give it to «solve ‹input›» or «apply ‹log›»");
  check_notation(call, "‹input›", find_other_notation(call.puzzle(), lines));
  Reply reply{.was_streamed = true};
  std::vector<Line> ready;
  const auto hand_over = [&] {
    if (!ready.empty()) door.take_lines(ready);
    ready.clear();
  };
  for (size_t first = 0; first < lines.size() && !door.stop.interrupted(); first += kLinesAtOnce) {
    std::vector<std::optional<Line>> answers(std::min(kLinesAtOnce, lines.size() - first));
    for_each_in_parallel(side_by_side ? answers.size() : 0, [&](size_t i, size_t worker) {
      if (!door.stop.interrupted())
        answers[i] = answer_line(door, lines[first + i], side_by_side, worker);
    });
    for (size_t i = 0; i < answers.size() && !door.stop.interrupted(); ++i) {
      std::optional<Line>& answer = answers[i];
      if (!answer) {
        hand_over();
        answer = answer_line(door, lines[first + i], in_turn, 0);
      }
      if (!answer || door.stop.interrupted()) break;
      if (answer->error) reply.outcome = Outcome::partial;
      ready.push_back(std::move(*answer));
    }
    hand_over();
  }
  return reply;
}

}  // namespace twistbook::service
