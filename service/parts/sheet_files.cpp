#include "service/parts/sheet_files.h"

#include "service/form.h"
#include "service/parts/cases.h"

namespace twistbook::service {

void declare_reading(Form& form, LetterFields& letters, bool& rows_first, Text& labels) {
  declare_letters(form, letters);
  form.flag("rows_first", rows_first, "In a blindfold table, the row is the first target");
  form.add("labels", &labels, "names|setups",
           "What the F of \"F: R U\" is, where the sheet does not tell");
}

SheetSettings read_sheet_settings(const Call& call, const LetterFields& letters, bool rows_first,
                                  const Text& labels) {
  SheetSettings settings{{}, read_scheme(call, letters), rows_first};
  if (const std::optional<LetterScheme> scheme = read_letters(call, letters))
    settings.buffer = scheme->buffer();
  if (!labels) return settings;
  if (labels != "names" && labels != "setups")
    reject("‹labels› is names or setups, not '{}'", *labels);
  settings.labels = labels == "names" ? Labels::names : Labels::setups;
  return settings;
}

void check_notation(Call& call, const std::string& file,
                    const std::optional<OtherNotation>& other) {
  if (!other) return;
  const std::string finding =
      fmt::format("{} fits ‹notation› {}, as in {}", file, other->name, other->example);
  if (!call.common().notation)
    reject("{}. Give that{}, or else ‹notation› {}", finding,
           call.common().puzzle ? "" : " and ‹puzzle›", kUsualNotation);
  call.note("warning: " + finding);
}

SheetFile read_sheet_file(const Puzzle& puzzle, const std::string& path, const std::string& bytes,
                          const SheetSettings& settings) {
  SheetFile file = read_sheet(puzzle, path, bytes, settings);
  if (!file.cells.empty()) return file;
  std::string left_out;
  for (const PassedOver& kind : file.passed_over)
    left_out += fmt::format("; passed over, {}: {}", kind.what, kind.count);
  reject("{} has no algorithms for the {}{}", path, puzzle.name(), left_out);
}

std::vector<Example> examples_of(const ReplayedSheet& replayed) {
  std::vector<Example> examples;
  for (size_t i = 0; i < replayed.good.size(); ++i) {
    const Algorithm& algorithm = replayed.good[i];
    examples.push_back(
        {algorithm.sheet, algorithm.name, algorithm.moves, replayed.good_cells[i]->users});
  }
  return examples;
}

Models::Solving solving_of(const Models& models, const Topic& topic) {
  const auto blindfold = std::ranges::count_if(topic.set.cases, [&](const Case& one) {
    return models.likely_for(one.state) == Models::Solving::blindfold;
  });
  return topic.set.free.moves().empty() && 2 * blindfold > std::ssize(topic.set.cases)
             ? Models::Solving::blindfold
             : Models::Solving::sighted;
}

}  // namespace twistbook::service
