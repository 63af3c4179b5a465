#include "cli/batch.h"

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/text.h"
#include "base/text_file.h"

namespace twistbook::cli {
namespace {

constexpr size_t kMaxInputBytes = size_t{256} << 20;
constexpr size_t kLinesAtOnce = 512;

}  // namespace

std::string read_input(const std::string& path) { return read_text_file(path, kMaxInputBytes); }

ExitCode answer_lines(Context& context, const std::vector<InputLine>& lines,
                      const ParallelHandler& side_by_side, const LineHandler& in_turn) {
  std::atomic<bool> all_good = true;
  const auto answer = [&](const InputLine& line, const auto& handle) -> std::optional<std::string> {
    try {
      if (!line.problem.empty()) reject("{}", line.problem);
      return handle(line);
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::storage) throw;
      all_good = false;
      const std::string message = fmt::format("{} {}: {}", line.unit, line.number, error.what());
      return context.options().json ? json_text(error_json(error.kind(), message)) : "error: " + message;
    }
  };
  std::vector<std::string> ready;
  const auto print_ready = [&] {
    if (!ready.empty()) context.print_text(join(std::exchange(ready, {}), "\n"));
  };
  for (size_t first = 0; first < lines.size(); first += kLinesAtOnce) {
    std::vector<std::optional<std::string>> answers(std::min(kLinesAtOnce, lines.size() - first));
    for_each_in_parallel(side_by_side ? answers.size() : 0, [&](size_t i, size_t worker) {
      answers[i] =
          answer(lines[first + i], [&](const InputLine& line) { return side_by_side(line, worker); });
    });
    for (size_t i = 0; i < answers.size() && !context.stop().interrupted(); ++i) {
      if (!answers[i]) print_ready();
      std::optional<std::string> text =
          answers[i] ? std::move(answers[i]) : answer(lines[first + i], in_turn);
      if (!context.stop().interrupted()) ready.push_back(std::move(text).value_or(""));
    }
    print_ready();
    if (context.stop().interrupted()) return kInterrupted;
  }
  return all_good ? kDone : kNothingFound;
}

}  // namespace twistbook::cli
