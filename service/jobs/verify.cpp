#include "service/jobs/verify.h"

#include <filesystem>

#include "base/budget.h"
#include "base/disk.h"
#include "macrodb/merge.h"
#include "macrodb/salvage.h"
#include "macrodb/verify.h"
#include "service/call.h"
#include "service/parts/output_file.h"
#include "service/record.h"

namespace twistbook::service {
namespace {

VerifyResult describe_verdict(const Call& call, const Verdict& verdict) {
  VerifyResult result;
  result.checked = verdict.checked;
  result.bad = verdict.bad;
  for (const std::string& fault : verdict.examples)
    result.faults.push_back(worded(fault, call.door().wording));
  return result;
}

VerifyResult repair_library(Call& call, const std::string& path, const std::string& output) {
  if (output.empty()) reject("‹output› needs a file name");
  if (std::filesystem::exists(output))
    reject("{} already exists: remove it, or give another ‹output›", output);
  check_output(call, output);
  Verdict verdict;
  std::optional<Error> unreadable;
  try {
    verdict = verify(call.library(), call.stop());
  } catch (const NewerFormat&) {
    throw;
  } catch (const Error& error) {
    verdict.add_fault(error.what());
    unreadable = error;
  }
  Library target(output, [&](const std::string& remark) { call.note(remark); });
  // This is what the room was kept for.
  target.limit_disk({.most = free_disk(output) / 10 * 9, .is_forced = true});
  const uint64_t saved = verdict.bad == 0
                             ? merge(target, call.library(), call.stop())
                             : salvage(path, call.shared_puzzle(), target, call.stop());
  if (call.stop().interrupted()) give_up("repairing", call.stop());
  if (saved == 0 && unreadable)
    fail(ErrorKind::storage, "no process could be recovered: {}", unreadable->what());
  VerifyResult result = describe_verdict(call, verdict);
  result.repaired = output;
  result.recovered = saved;
  return result;
}

}  // namespace

void declare(Form& form, VerifyRequest& request) {
  form.flag("repair", request.repair, "Write what is sound to a new file");
  form.add("output", &request.output, "FILE",
           "The new file (default: the library's name and .repaired)")
      .needs("repair");
}

VerifyResult run(const VerifyRequest& request, Call& call) {
  const std::string path = call.workspace().library_path();
  if (!path.empty() && !std::filesystem::exists(path))
    fail(ErrorKind::storage, "there is no library at {}", path);
  if (request.repair)
    return repair_library(call, path,
                          request.output.value_or(path.empty() ? "" : path + ".repaired"));
  const Verdict verdict = verify(call.library(), call.stop());
  if (call.stop().interrupted()) give_up("verifying", call.stop());
  VerifyResult result = describe_verdict(call, verdict);
  if (verdict.bad == 0) return result;
  result.outcome = Outcome::damaged;
  result.advice =
      worded(damage_message(call.library().path(), verdict.examples.front()), call.door().wording);
  call.note("twistbook: " + result.advice);
  return result;
}

void write(const VerifyResult& result, Record& record) {
  record.add("checked", result.checked)
      .add("bad", result.bad)
      .add("faults", result.faults)
      .add_some("repaired", result.repaired)
      .add_if(result.repaired.has_value(), "recovered", result.recovered)
      .add_if(!result.advice.empty(), "error", Failure{ErrorKind::storage, result.advice});
}

}  // namespace twistbook::service
