// What `cluster` asks of Slurm, and what its shards make of their time.
#include <csignal>

#include "base/text.h"
#include "tests/support/program.h"

namespace twistbook::testing {
namespace {

/// Stands in for the commands of a site with several clusters, and keeps what each was asked.
class RecordedSlurm {
 public:
  RecordedSlurm() {
    for (const auto& [name, answer] : std::map<std::string, std::string>{
             {"sbatch", "echo '7;far'"},
             {"sinfo", "echo 64000"},
             {"squeue", R"(case "$*" in *--clusters=far*) echo CLUSTER: far; echo 7; esac)"}}) {
      write_file(folder_ / name, fmt::format("#!/bin/sh\necho \"$*\" >>\"$0.log\"\n{}\n", answer));
      std::filesystem::permissions(folder_ / name, std::filesystem::perms::owner_all);
    }
  }

  Launch launch() const { return {{"PATH=" + folder_.path() + ":" + std::getenv("PATH")}}; }
  Words asked(const std::string& name) const {
    return split(read_file(folder_ / name + ".log"), "\n");
  }

 private:
  Scratch folder_;
};

Words cluster_of(const Program& program) {
  return {"cluster", "--shards", "1", "--dir", program.scratch() / "job", "--method", "fast"};
}

}  // namespace

TEST_CASE("Slurm is told a shard's time, and a shard the memory that Slurm grants") {
  const auto queue = [](const Words& options) {
    const RecordedSlurm slurm;
    const Program program;
    program.ask(cluster_of(program) + Words{"--time", "1h"} + options, slurm.launch());
    return std::pair(slurm.asked("sbatch").at(0), read_file(program.scratch() / "job/shard.sh"));
  };
  CHECK(mentions(queue({}).first, "--time=68 "));
  CHECK_FALSE(mentions(queue({"--sbatch=-t4:00:00"}).first, "--time=68"));
  CHECK(mentions(queue({"--sbatch=--mem=4G"}).second, "--memory=3840M"));
  CHECK(mentions(queue({"--sbatch=--mem", "--sbatch=4096"}).second, "--memory=3840M"));
  CHECK(mentions(queue({"--sbatch=--mem-per-cpu=1G", "--threads", "4"}).second, "--memory=3840M"));
  CHECK(mentions(queue({"--sbatch=--mem-bind=local"}).first, "--mem=2304M"));
  const Program program;
  program.check_refusal(cluster_of(program) + Words{"--time", "1h", "--memory", "8G",
                                                    "--sbatch=--mem=4G", "--dry-run"},
                        2, "bad_input", "Slurm would kill");
}

TEST_CASE("Jobs on another cluster are looked for there") {
  const RecordedSlurm slurm;
  const Program program;
  const Words cluster = cluster_of(program) + Words{"--time", "1h", "--sbatch=--clusters=near,far"};
  CHECK(program.ask(cluster, slurm.launch())["array_job"] == "7");
  CHECK(mentions(slurm.asked("sinfo").at(0), "--clusters=near,far"));
  CHECK(mentions(slurm.asked("sbatch").at(1), "--clusters=far "));
  program.check_refusal(cluster, 2, "bad_input", "still at work", slurm.launch());
}

TEST_CASE("A shard that is ended early is unfinished, and then has only the rest of its time",
          "[long]") {
  const Program program;
  const std::string dir = program.scratch() / "job";
  const auto plan = [&](const std::string& time) {
    return program.ask(cluster_of(program) + Words{"--time", time, "--dry-run"})["unfinished"];
  };
  const Words shard = {"sh", dir + "/shard.sh"};
  const Launch task = {{"SLURM_ARRAY_TASK_ID=0"}};
  const auto runs = [&] {
    return Json::parse(
        run({TWISTBOOK_PROGRAM, "stats", "--json", "--db", dir + "/shard-0.db"}).out)["runs"];
  };
  plan("1h");
  {
    Child child(shard, task);
    REQUIRE(child.wait_for_message("every case of each stage"));
    // The file that keeps other searches out says who holds it.
    const std::string holder = read_file(dir + "/shard-0.db-job");
    REQUIRE(kill(std::stoi(holder.substr(holder.rfind(' '))), SIGTERM) == 0);
    CHECK(child.wait().status == 130);
  }
  CHECK(plan("1h") == Json{0});

  // Asked for no more than it has had, it has nothing left to do.
  const std::string had = fmt::format("{:.3f}", runs().at(0)["seconds"].get<double>() - 0.001);
  CHECK(plan(had) == Json{0});
  REQUIRE(run(shard, task).status == 0);
  CHECK(runs().back()["added"] == 0);
  CHECK(plan(had).empty());
  CHECK(plan("1h") == Json{0});
}

}  // namespace twistbook::testing
