#include <filesystem>

#include "base/units.h"
#include "cli/commands.h"
#include "macrodb/merge.h"
#include "macrodb/salvage.h"
#include "macrodb/verify.h"

namespace twistbook::cli {
namespace {

void describe(const Verdict& verdict, Json& json, std::string& text) {
  json = {{"checked", verdict.checked}, {"bad", verdict.bad}, {"faults", verdict.examples}};
  text = fmt::format("{} rows replayed, {} bad", format_count(verdict.checked), verdict.bad);
  for (const std::string& fault : verdict.examples) text += "\n  " + fault;
}

ExitCode repair(Context& context) {
  const std::string path = context.library_path();
  const std::string output = context.options().output.value_or(path + ".repaired");
  if (output.empty()) reject("--output needs a file name");
  if (std::filesystem::exists(output))
    reject("{} already exists: remove it, or give another --output", output);
  Verdict verdict;
  std::optional<Error> unreadable;
  try {
    verdict = verify(context.library(), context.stop());
  } catch (const NewerFormat&) {
    throw;
  } catch (const Error& error) {
    verdict.add_fault(error.what());
    unreadable = error;
  }
  Library target(output, [&](const std::string& remark) { context.progress().note(remark); });
  const uint64_t saved = verdict.bad == 0 ? merge(target, context.library(), context.stop())
                                          : salvage(path, context.shared_puzzle(), target, context.stop());
  if (context.stop().interrupted()) fail(ErrorKind::not_found, "stopped while repairing");
  if (saved == 0 && unreadable)
    fail(ErrorKind::storage, "no process could be recovered: {}", unreadable->what());
  Json json;
  std::string text;
  describe(verdict, json, text);
  json.update({{"repaired", output}, {"recovered", saved}});
  text += fmt::format(
      "\n{} sound processes are now in {}{}", format_count(saved), output,
      verdict.bad > 0 ? "; run your searches on it again to restore the rest, and the proofs" : "");
  context.print(json, text);
  return kDone;
}

}  // namespace

ExitCode verify_command(Context& context) {
  if (!std::filesystem::exists(context.library_path()))
    fail(ErrorKind::storage, "there is no library at {}", context.library_path());
  if (context.options().repair) return repair(context);
  const Verdict verdict = verify(context.library(), context.stop());
  if (context.stop().interrupted()) fail(ErrorKind::not_found, "stopped while verifying");
  Json json;
  std::string text;
  describe(verdict, json, text);
  if (verdict.bad > 0) {
    const std::string message = damage_message(context.library().path(), verdict.examples.front());
    json.update(error_json(ErrorKind::storage, message));
    context.progress().note("twistbook: " + message);
  }
  context.print(json, text);
  return verdict.bad > 0 ? kFault : kDone;
}

}  // namespace twistbook::cli
