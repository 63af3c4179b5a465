#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/method_choice.h"
#include "cli/summaries.h"

namespace twistbook::cli {

ExitCode stats_command(Context& context) {
  const Options& options = context.options();
  Json json = Json::object();
  std::string text;
  std::optional<std::vector<StageCoverage>> coverage;
  if (options.method) coverage = coverage_of(context, choose_method(context).method);
  describe_library(context.library(), options.puzzle ? &context.puzzle() : nullptr, json, text);
  if (coverage) describe_coverage(*coverage, json, text);
  context.print(json, text);
  return kDone;
}

}  // namespace twistbook::cli
