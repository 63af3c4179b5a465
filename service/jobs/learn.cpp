#include "service/jobs/learn.h"

#include "base/text.h"
#include "base/text_file.h"
#include "notation/definition.h"
#include "service/parts/cases.h"
#include "service/parts/output_file.h"
#include "service/parts/sheet_files.h"
#include "service/record.h"
#include "sheets/grid.h"
#include "solver/hands/learning.h"
#include "solver/hands/weights_file.h"
#include "solver/lookup/set_search.h"

namespace twistbook::service {
namespace {

/// One part in so many is left out, to measure agreement.
constexpr size_t kFolds = 5;
/// The whole of the largest public table takes a few minutes.
constexpr size_t kMostExamples = 50000;

std::vector<Example> read_examples(const LearnRequest& request, Call& call, LearnResult& result) {
  const SheetSettings settings =
      read_sheet_settings(call, request, request.rows_first, request.labels);
  std::vector<Example> examples;
  for (const std::string& path : request.files) {
    const SheetFile file =
        read_sheet_file(call.puzzle(), path, read_bytes(path, kMaxSheetBytes), settings);
    const std::string stated = full_puzzle_name(file.puzzle);
    if (!request.puzzle && !stated.empty() && stated != call.puzzle().name())
      reject("{} is for the puzzle '{}': give ‹puzzle›", path, on_one_line(file.puzzle));
    if (examples.size() + file.cells.size() > kMostExamples)
      reject("{}: that makes more than the limit of {} algorithms", path, kMostExamples);
    const ReplayedSheet replayed = replay_cells(call.puzzle(), file.cells, "");
    if (!replayed.bad.empty()) {
      const BadCell& first = replayed.bad.front();
      call.note(fmt::format("{}: {} left out, the first at {}: {}", path,
                            counted(replayed.bad.size(), "bad cell"), place_of(*first.cell),
                            first.message));
    }
    result.bad += replayed.bad.size();
    for (Example& example : examples_of(replayed)) {
      example.sheet = path + "/" + example.sheet;
      examples.push_back(std::move(example));
    }
  }
  result.algorithms = examples.size();
  return examples;
}

LearnResult::Agreement counts_of(const Agreement& agreement) {
  return {agreement.favourite_first, agreement.favourite_listed, agreement.any_first,
          agreement.any_listed};
}

}  // namespace

void declare(Form& form, LearnRequest& request) {
  form.subject("files", &request.files, "FILE...: any sheets that import reads");
  form.add("output", &request.output, "FILE", "Write the model here, for ‹hands›").required();
  form.add("hands", &request.hands, "NAME|FILE",
           "The model to start from (default: the built-in one that suits the sheets)");
  declare_reading(form, request, request.rows_first, request.labels);
  declare_memory(form, request);
}

LearnResult run(const LearnRequest& request, Call& call) {
  if (request.files.empty()) reject("learn needs one or more sheets");
  if (call.metric() != Metric::htm) reject("ease does not depend on ‹metric›");
  const std::string output = request.output.value_or("");
  check_output(call, output, request.files);
  const Puzzle& puzzle = call.puzzle();
  check_hands(call, request.hands);
  const Models models(puzzle, request.hands);
  LearnResult result;
  const std::vector<Topic> topics = topics_of(puzzle, read_examples(request, call, result));
  if (topics.empty()) reject("the sheets have no good algorithm that changes anything");
  size_t blindfold = 0;
  for (const Topic& topic : topics) {
    result.sets[topic.set.name] = topic.taught.size();
    blindfold += solving_of(models, topic) == Models::Solving::blindfold ? topic.taught.size() : 0;
  }
  result.cases = count_cases(topics);
  const Weights& base =
      models
          .hands(request.buffer || 2 * blindfold > result.cases ? Models::Solving::blindfold
                                                                : Models::Solving::sighted)
          .weights();
  result.base = base.name;

  const auto search = [&](const Speller& speller, const CaseSet& set, size_t limit) {
    return easiest_strings(speller, set, SetSettings::Sources::easy_alone, limit, call.memory(),
                           call.stop());
  };
  Learner learner(puzzle, search, call, call.stop());
  const std::vector<Topic> left_out = only_fold(topics, 0, kFolds);
  result.left_out = count_cases(left_out);
  if (result.left_out > 0) {
    result.before = counts_of(learner.judge(base, left_out));
    result.after =
        counts_of(learner.judge(learner.learn(base, without_fold(topics, 0, kFolds)), left_out));
  }
  const std::string text = format_weights(puzzle, learner.learn(base, topics));
  write_output(call, output, [&](std::ostream& out) {
    out << fmt::format("# A model of hands, fitted to {} for {}.\n",
                       counted(result.algorithms, "algorithm"), counted(result.cases, "case"))
        << text;
  });
  result.output = output;
  result.outcome = result.bad > 0 ? Outcome::partial : Outcome::done;
  return result;
}

void write(const LearnResult::Agreement& agreement, Record& record) {
  record.add("favourite_first", agreement.favourite_first)
      .add("favourite_in_five", agreement.favourite_in_five)
      .add("any_first", agreement.any_first)
      .add("any_in_five", agreement.any_in_five);
}

void write(const LearnResult& result, Record& record) {
  record.add("algorithms", result.algorithms)
      .add("bad", result.bad)
      .add("cases", result.cases)
      .add("sets", result.sets)
      .add("base", result.base)
      .add("left_out", result.left_out)
      .add("before", result.before)
      .add("after", result.after)
      .add("output", result.output);
}

}  // namespace twistbook::service
