#include "cli/export.h"

#include <filesystem>

#include "base/text_file.h"
#include "cli/case_options.h"
#include "cli/commands.h"

namespace twistbook::cli {

SheetFormat read_sheet_format(const Context& context) {
  const Options& options = context.options();
  if (options.output == "") reject("--output needs a file name");
  const std::filesystem::path path = options.output.value_or("");
  std::error_code ignored;
  if (options.output &&
      std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored) ==
          std::filesystem::weakly_canonical(std::filesystem::absolute(context.library_path()), ignored))
    reject("--output {} is the library itself", path.string());
  if (options.format) return parse_sheet_format(*options.format);
  if (path.has_extension()) return parse_sheet_format(path.extension().string().substr(1));
  return options.json && !options.output ? SheetFormat::json : SheetFormat::csv;
}

ExitCode export_command(Context& context) {
  const Options& options = context.options();
  const SheetFormat format = read_sheet_format(context);
  if (options.json && !options.output && format != SheetFormat::json)
    reject("with --json, another --format needs --output");
  const std::vector<Algorithm> algorithms = read_sheets(context, options.words);
  if (algorithms.empty())
    fail(ErrorKind::not_found, "the library has no sheets for the {}: use import, or generate with --sheet",
         context.puzzle().name());
  const Goal goal = read_goal(context);
  const auto write = [&](std::ostream& out) {
    write_sheet(context.puzzle(), algorithms,
                options.json && !options.output ? SheetFormat::json_line : format, context.metric(), goal,
                out);
  };
  if (options.output) {
    write_text_file(*options.output, write);
    context.print({{"exported", algorithms.size()}, {"output", *options.output}},
                  fmt::format("wrote {} algorithms to {}", algorithms.size(), *options.output));
  } else {
    context.print_stream(write);
  }
  return kDone;
}

}  // namespace twistbook::cli
