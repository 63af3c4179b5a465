#include <arpa/inet.h>
#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <deque>

#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

int free_loopback_port() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  REQUIRE(bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0);
  getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  close(probe);
  return ntohs(address.sin_port);
}

void wait_until(const std::string& what, const std::function<bool()>& holds) {
  for (const auto start = Clock::now(); !holds(); sleep_seconds(0.1)) {
    if (seconds_since(start) > 180) FAIL("gave up waiting until " << what);
  }
}

/// A real Slurm with one node, listening on loopback alone.
class Slurm {
 public:
  explicit Slurm(const std::string& more_settings = "")
      : launch_{{"SLURM_CONF=" + dir_ / "slurm.conf",
                 fmt::format("PATH={}:/usr/sbin", std::getenv("PATH"))}} {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    const std::string host(name.data(), std::strcspn(name.data(), "."));
    write_file(
        dir_ / "slurm.conf",
        fmt::format(
            "ClusterName=test\nSlurmctldHost={0}(127.0.0.1)\nSlurmctldPort={2}\nSlurmdPort={3}\n"
            "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\nSlurmUser={4}\nSlurmdUser={4}\n"
            "AuthInfo=socket={1}/munge.sock\nStateSaveLocation={1}/state\nSlurmdSpoolDir={1}/"
            "spool\n"
            "SlurmctldPidFile={1}/c.pid\nSlurmdPidFile={1}/d.pid\nProctrackType=proctrack/"
            "linuxproc\n"
            "SelectType=select/cons_tres\nSlurmdParameters=config_overrides\nMpiDefault=none\n"
            "SchedulerParameters=batch_sched_delay=0,sched_interval=1\n"
            "NodeName={0} NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000\nPartitionName=p Nodes=ALL "
            "Default=YES\n",
            host, dir_.path(), free_loopback_port(), free_loopback_port(),
            getpwuid(geteuid())->pw_name) +
            more_settings);
    for (const char* folder : {"state", "spool"}) std::filesystem::create_directory(dir_ / folder);
    REQUIRE(ask({"env", "mungekey", "-c", "-k", dir_ / "munge.key"}).status == 0);
    std::filesystem::permissions(dir_.path(), static_cast<std::filesystem::perms>(0755));
    daemons_.emplace_back(Words{"env", "munged", "-F", "--key-file=" + dir_ / "munge.key",
                                "--socket=" + dir_ / "munge.sock", "--pid-file=" + dir_ / "m.pid",
                                "--seed-file=" + dir_ / "seed"},
                          launch_);
    wait_until("munged listens", [&] { return std::filesystem::exists(dir_ / "munge.sock"); });
    daemons_.emplace_back(Words{"env", "slurmctld", "-D"}, launch_);
    daemons_.emplace_back(Words{"env", "slurmd", "-D"}, launch_);
    wait_until("the node is idle", [&] {
      return ask({"sinfo", "--noheader", "--format=%t"}).out == "idle\n";
    });
  }
  Slurm(const Slurm&) = delete;
  Slurm& operator=(const Slurm&) = delete;
  ~Slurm() {
    for (; !daemons_.empty(); daemons_.pop_back()) {
      daemons_.back().signal(SIGTERM);
      daemons_.back().wait();
    }
  }

  const Launch& launch() const { return launch_; }
  Outcome ask(const Words& command) const { return run(command, launch_); }
  void wait_until_idle() const {
    wait_until("the queue is empty", [&] { return ask({"squeue", "--noheader"}).out.empty(); });
  }

 private:
  Scratch dir_;
  Launch launch_;
  std::deque<Child> daemons_;
};

const Words kSearch = {"--keep", "f2l", "--depth", "13", "--moves", "U, D, R', L, F, B"};

std::vector<std::string> unsharded_rows() {
  const Program program;
  program.ask(Words{"search"} + kSearch);
  return contents(program.db());
}

}  // namespace

TEST_CASE("On a real Slurm a cancelled shard stays cancelled, and the same command then finishes",
          "[.slurm]") {
  const Slurm slurm;
  const Program program;
  const std::string dir = program.scratch() / "it's $HOME";
  const Words cluster =
      Words{"cluster", "--shards", "3", "--dir", dir, "--threads", "1", "--sbatch=--array=%2"} +
      kSearch;
  // With the partition down nothing starts, so the shard is sure to be cancelled before it has run.
  REQUIRE(slurm.ask({"scontrol", "update", "PartitionName=p", "State=DOWN"}).status == 0);
  const Json queued = program.ask(cluster, slurm.launch());
  CHECK(queued["unfinished"] == Json{0, 1, 2});
  CHECK(mentions(slurm.ask({"scontrol", "show", "job", queued["array_job"]}).out,
                 "ArrayTaskThrottle=2"));
  const std::string merging = slurm.ask({"scontrol", "show", "job", queued["merge_job"]}).out;
  CHECK_FALSE(mentions(merging, "ArrayTask"));
  CHECK(mentions(merging, "MinMemoryNode=2256M"));
  program.check_refusal(cluster, 2, "bad_input", "still at work", slurm.launch());
  REQUIRE(slurm.ask({"scancel", queued["array_job"].get<std::string>() + "_1"}).status == 0);
  REQUIRE(slurm.ask({"scontrol", "update", "PartitionName=p", "State=UP"}).status == 0);
  slurm.wait_until_idle();
  CHECK(mentions(read_file(dir + "/merge.log"), "shards 1 were cancelled"));

  CHECK(program.ask(cluster, slurm.launch())["unfinished"] == Json{1});
  slurm.wait_until_idle();
  CHECK((contents(program.db()) == unsharded_rows()));
  CHECK(program.ask(cluster, slurm.launch())["complete"] == true);
}

TEST_CASE("On a real Slurm a shard out of time is queued again, and one cancelled at work is not",
          "[.slurm]") {
  const Slurm slurm;
  const Program program;
  const std::string dir = program.scratch() / "job";
  const Words endless = {"cluster", "--shards", "1",       "--dir", dir,
                         "--keep",  "f2l",      "--depth", "20"};
  program.ask(endless + Words{"--time", "0.2", "--rounds", "2"}, slurm.launch());
  slurm.wait_until_idle();
  CHECK(mentions(read_file(dir + "/merge.log"), "unfinished after 2 rounds"));

  const std::string array = program.ask(endless, slurm.launch())["array_job"];
  wait_until("the shard runs", [&] { return std::filesystem::exists(dir + "/shard-0.db-job"); });
  REQUIRE(slurm.ask({"scancel", array}).status == 0);
  slurm.wait_until_idle();
  CHECK(mentions(read_file(dir + "/merge.log"), "shards 0 were cancelled"));
}

TEST_CASE("On a real Slurm no shard runs if the merge step is refused", "[.slurm]") {
  const Slurm slurm("MaxJobCount=3\n");
  const Program program;
  REQUIRE(slurm.ask({"scontrol", "update", "PartitionName=p", "State=DOWN"}).status == 0);
  // sbatch itself would wait minutes for room in a full queue.
  write_file(program.scratch() / "bin/sbatch",
             "#!/bin/sh\nexec timeout 3 /usr/bin/sbatch \"$@\"\n");
  std::filesystem::permissions(program.scratch() / "bin/sbatch", std::filesystem::perms::owner_all);
  Launch launch = slurm.launch();
  launch.environment.back().insert(5, program.scratch() / "bin:");
  program.check_refusal(
      Words{"cluster", "--shards", "2", "--dir", program.scratch() / "job"} + kSearch, 3, "storage",
      "the merge step could not be queued", launch);
  CHECK(slurm.ask({"squeue", "--noheader"}).out.empty());
}

TEST_CASE("The cluster's scripts keep odd names as text, and do the job when run by hand",
          "[native]") {
  const Program program;
  const std::string dir = program.scratch() / "a 'b' \"$(touch c)\" `d`;";
  program.ask(Words{"cluster", "--shards", "2", "--dir", dir, "--dry-run"} + kSearch);
  for (const char* task : {"SLURM_ARRAY_TASK_ID=1", "SLURM_ARRAY_TASK_ID=0"})
    CHECK(run({"sh", dir + "/shard.sh"}, {{task}}).status == 0);
  CHECK(run({"sh", dir + "/merge.sh"}).status == 0);
  CHECK((contents(program.db()) == unsharded_rows()));
  program.check_refusal(
      Words{"cluster", "--shards", "2", "--dir", program.scratch() / "other"} + kSearch, 3,
      "storage", "sbatch is not on the PATH", {{"PATH=" + program.scratch().path()}});
}

}  // namespace twistbook::testing
