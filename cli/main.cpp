#include <malloc.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "base/allowance.h"
#include "cli/commands.h"

namespace twistbook::cli {
namespace {

std::atomic<bool> interrupted = false;

void handle_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  // A second signal ends the program at once, which the library survives too.
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A file-size limit then shows as a failed write, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

ExitCode run(const Options& options) {
  active_simd();
  const int threads = options.threads.value_or(static_cast<int>(default_threads()));
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<size_t>(threads));
  return tbb::task_arena(threads).execute([&] {
    Context context(options, Stop(interrupted));
    return run_command(context);
  });
}

ExitCode report(ErrorKind kind, const std::string& message, bool as_json) {
  std::fputs(fmt::format("twistbook: {}\n", interrupted ? "interrupted" : message).c_str(), stderr);
  if (as_json && std::ferror(stdout) == 0)
    print_json(error_json(kind, interrupted ? "interrupted" : message));
  return interrupted ? kInterrupted : exit_code_for(kind);
}

ExitCode run_program(int argc, const char* const* argv) {
  const bool as_json =
      std::any_of(argv + 1, argv + argc, [](std::string_view word) { return word == "--json"; });
  try {
    const std::optional<Options> options = parse_command_line(argc, argv);
    return options ? run(*options) : kDone;
  } catch (const std::exception&) {
    const Error error = current_error();
    return report(error.kind(), error.what(), as_json);
  }
}

}  // namespace
}  // namespace twistbook::cli

int main(int argc, char** argv) {
#ifdef M_MMAP_THRESHOLD
  // Fixed, so that large freed blocks go back to the system and --memory holds.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
  twistbook::skip_sqlite_statistics();
  twistbook::cli::handle_signals();
  try {
    return twistbook::cli::run_program(argc, argv);
  } catch (...) {
    return twistbook::cli::kFault;
  }
}
