#pragma once

#include "cli/context.h"

namespace twistbook::cli {

/// The one that the options name.
ExitCode run_command(Context& context);

ExitCode apply_command(Context& context);
ExitCode cluster_command(Context& context);
ExitCode export_command(Context& context);
ExitCode generate_command(Context& context);
ExitCode import_command(Context& context);
ExitCode insert_command(Context& context);
ExitCode ways_command(Context& context);
ExitCode lookup_command(Context& context);
ExitCode merge_command(Context& context);
ExitCode play_command(Context& context);
ExitCode serve_command(Context& context);
ExitCode scramble_command(Context& context);
ExitCode search_command(Context& context);
ExitCode solve_command(Context& context);
ExitCode stats_command(Context& context);
ExitCode verify_command(Context& context);

}  // namespace twistbook::cli
