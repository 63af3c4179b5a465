#include "cli/commands.h"

#include <map>

namespace twistbook::cli {

ExitCode run_command(Context& context) {
  static const std::map<std::string, ExitCode (*)(Context&)> commands = {
      {"apply", apply_command},       {"cluster", cluster_command}, {"export", export_command},
      {"generate", generate_command}, {"import", import_command},   {"insert", insert_command},
      {"lookup", lookup_command},     {"merge", merge_command},     {"play", play_command},
      {"scramble", scramble_command}, {"search", search_command},   {"serve", serve_command},
      {"solve", solve_command},       {"stats", stats_command},     {"verify", verify_command},
      {"ways", ways_command}};
  return commands.at(context.options().command)(context);
}

}  // namespace twistbook::cli
