// The program: the command line, with the web server as one more of its commands.

#include <csignal>

#include "base/platform.h"
#include "cli/command.h"
#include "web/serve.h"

namespace twistbook {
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

class ServeCommand : public cli::Command {
 public:
  ServeCommand() : Command("serve", "Open a simulator, solver and tutor in the browser") {
    service::declare_all(form(), request_);
  }

  cli::ExitCode run(cli::Console& console) override {
    service::Call call(console.workspace(), console.door(), request_);
    web::serve(request_, call, [&](const std::string& url, int port) {
      console.print({{"url", url}, {"port", port}},
                    fmt::format("Open {} in your browser. Ctrl-C stops the server.", url));
    });
    return cli::kInterrupted;
  }

 private:
  web::ServeRequest request_;
};

cli::Commands all_commands(const std::string& started_as) {
  cli::Commands commands = cli::job_commands();
  commands.push_back(std::make_unique<ServeCommand>());
  commands.push_back(cli::play_command());
  commands.push_back(cli::cluster_command(started_as));
  return commands;
}

}  // namespace
}  // namespace twistbook

int main(int argc, char** argv) {
  using namespace twistbook;
  platform::give_back_large_blocks_when_freed();
  skip_sqlite_statistics();
  handle_signals();
  try {
    return cli::run_command_line(all_commands(argv[0]), {argv, static_cast<size_t>(argc)},
                                 Stop(interrupted));
  } catch (...) {
    return cli::kFault;
  }
}
