#include "cli/export.h"

#include <filesystem>

#include "cli/case_options.h"
#include "cli/commands.h"
#include "puzzle/text_file.h"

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
  std::string text = format_sheet(context.puzzle(), algorithms, format, context.metric(), read_goal(context));
  if (options.output) {
    write_text_file(*options.output, text);
    context.print({{"exported", algorithms.size()}, {"output", *options.output}},
                  fmt::format("wrote {} algorithms to {}", algorithms.size(), *options.output));
  } else {
    text.pop_back();
    context.print_text(options.json ? json_text(Json::parse(text)) : text);
  }
  return kDone;
}

}  // namespace twistbook::cli
