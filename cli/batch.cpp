#include "cli/batch.h"

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "puzzle/text.h"
#include "puzzle/text_file.h"
#include "search/parallel.h"

namespace twistbook::cli {
namespace {

constexpr size_t kMaxInputBytes = size_t{256} << 20;
constexpr size_t kLinesAtOnce = 512;

}  // namespace

std::string read_input(const std::string& path) { return read_text_file(path, kMaxInputBytes); }

std::vector<InputLine> input_lines(const std::string& text) {
  std::vector<InputLine> lines;
  for (size_t start = 0, number = 1; start < text.size(); ++number) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line = std::string_view(text).substr(start, end - start);
    Scanner scanner(line);
    scanner.skip_blanks();
    if (!scanner.at_end() && !scanner.accept("#")) lines.push_back({number, std::string(line)});
    start = end + 1;
  }
  return lines;
}

ExitCode answer_lines(Context& context, const std::vector<InputLine>& lines, bool in_parallel,
                      const LineHandler& handle) {
  const size_t at_once = in_parallel ? kLinesAtOnce : 1;
  std::atomic<bool> all_good = true;
  for (size_t first = 0; first < lines.size(); first += at_once) {
    std::vector<std::pair<Json, std::string>> answers(std::min(at_once, lines.size() - first));
    for_each_in_parallel(answers.size(), [&](size_t i, size_t) {
      const InputLine& line = lines[first + i];
      try {
        handle(line.text, answers[i].first, answers[i].second);
      } catch (const Error& error) {
        if (error.kind() == ErrorKind::storage) throw;
        const std::string message = fmt::format("line {}: {}", line.number, error.what());
        answers[i] = {error_json(error.kind(), message), "error: " + message};
        all_good = false;
      }
    });
    if (context.stop().interrupted()) return kInterrupted;
    for (const auto& [json, text] : answers) context.print(json, text);
  }
  return all_good ? kDone : kNothingFound;
}

}  // namespace twistbook::cli
