#include "base/budget.h"
#include "cli/command.h"
#include "cli/text/text.h"
#include "service/jobs/jobs.h"

namespace twistbook::cli {
namespace {

template <class Request>
class JobCommand : public Command {
 public:
  using Result = typename Request::Result;

  JobCommand() : Command(Request::kName, Request::kHelp) { service::declare_all(form(), request_); }

  ExitCode run(Console& console) override {
    const bool as_json = console.options().json;
    service::Door door = console.door();
    door.prepare_line = [&](service::Line& line) { line.text = format_line(line, as_json); };
    door.take_lines = [&](std::span<service::Line> lines) { console.print_lines(lines); };
    if (request_.memory) limit_process_memory(*request_.memory);
    const Result result = service::perform(request_, console.workspace(), door);
    if (!result.was_streamed) console.print_text(as_json ? json_of(result) : text_of(result));
    Console::flush();
    return exit_code_for(result.outcome);
  }

 private:
  static std::string json_of(const Result& result) {
    return service::json_text(service::Record::of(result));
  }

  static std::string format_line(service::Line& line, bool as_json) {
    if (line.error) {
      const Error& error = *line.error;
      return as_json ? service::json_text(service::error_json(error.kind(), error.what()))
                     : std::string("error: ") + error.what();
    }
    // Freed by the thread that made it.
    const std::any held = std::move(line.result);
    const auto& result = std::any_cast<const Result&>(held);
    return as_json ? json_of(result) : line_of(result);
  }

  Request request_;
};

}  // namespace

Commands job_commands() {
  Commands commands;
  service::Jobs::for_each([&]<class Request>(const Request&) {
    commands.push_back(std::make_unique<JobCommand<Request>>());
  });
  return commands;
}

}  // namespace twistbook::cli
