#include "tests/support/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): only GNU headers declare it

namespace twistbook::testing {
namespace {

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Words environment_with(Words changes) {
  // The user's own tables are neither used nor added to.
  changes.push_back("XDG_CACHE_HOME=" TWISTBOOK_BUILD "/cache");
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::string name = text.substr(0, text.find('=') + 1);
    if (std::ranges::none_of(changes,
                             [&](const std::string& change) { return change.starts_with(name); }))
      changes.push_back(text);
  }
  return changes;
}

/// Runs between fork and exec, so it must not allocate.
[[noreturn]] void become(char* const* command, char** environment,
                         const std::array<int, 3>& streams, const Launch& launch) {
  for (size_t stream = 0; stream < streams.size(); ++stream)
    dup2(streams.at(stream), static_cast<int>(stream));
  if (launch.file_size_limit) {
    const rlimit limit{*launch.file_size_limit, *launch.file_size_limit};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
#ifdef __linux__
  if (launch.unprivileged && geteuid() == 0) {
    constexpr uid_t kNobody = 65534;
    // Opened first, because that user may not be able to reach the build folder.
    const int program = open(command[0], O_RDONLY);
    if (setgid(kNobody) == 0 && setuid(kNobody) == 0 && prctl(PR_SET_DUMPABLE, 1) == 0)
      fexecve(program, command, environment);
    _exit(127);
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  environ = environment;
  execvp(command[0], command);
  _exit(127);
}

}  // namespace

Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void write_file(const std::filesystem::path& path, const std::string& bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

void sleep_seconds(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "twistbook-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all, ignored);
  std::filesystem::remove_all(path_, ignored);
}

Child::Child(const Words& command, const Launch& launch) {
  write_file(files_ / "in", launch.input);
  const auto create = [&](const char* name) {
    return open((files_ / name).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  };
  if (launch.terminal || launch.interactive) {
    terminal_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    grantpt(terminal_);
    unlockpt(terminal_);
  }
  const auto attach = [&] { return open(ptsname(terminal_), O_RDWR | O_NOCTTY | O_CLOEXEC); };
  const std::array streams = {
      launch.interactive ? attach() : open((files_ / "in").c_str(), O_RDONLY | O_CLOEXEC),
      launch.interactive ? attach() : create("out"), terminal_ >= 0 ? attach() : create("err")};
  const Words environment = environment_with(launch.environment);
  const std::vector<char*> command_pointers = pointers_to(command);
  std::vector<char*> environment_pointers = pointers_to(environment);
  start_ = Clock::now();
  id_ = fork();
  if (id_ == 0) become(command_pointers.data(), environment_pointers.data(), streams, launch);
  for (const int stream : streams) close(stream);
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
}

Child::~Child() {
  signal(SIGKILL);
  if (id_ > 0) waitpid(id_, nullptr, 0);
  if (terminal_ >= 0) close(terminal_);
}

void Child::signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

bool Child::is_running() const {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0;
}

bool Child::wait_for_message(const std::string& text) const {
  for (bool running = true; read_file(files_ / "err").find(text) == std::string::npos;
       running = is_running()) {
    if (!running) return false;
    sleep_seconds(0.002);
  }
  return true;
}

void Child::type(const std::string& keys) const {
  if (write(terminal_, keys.data(), keys.size()) < 0)
    throw std::runtime_error("the terminal is closed");
}

std::string Child::read_until(const std::string& text, double patience_seconds) {
  std::array<char, 4096> block{};
  while (unread_.find(text) == std::string::npos) {
    pollfd waiting{terminal_, POLLIN, 0};
    const ssize_t count = poll(&waiting, 1, static_cast<int>(patience_seconds * 1000)) > 0
                              ? read(terminal_, block.data(), block.size())
                              : 0;
    if (count <= 0) return "";
    unread_.append(block.data(), static_cast<size_t>(count));
  }
  std::string seen = unread_.substr(0, unread_.find(text) + text.size());
  unread_.erase(0, seen.size());
  return seen;
}

bool Child::terminal_is_cooked() const {
  termios settings{};
  return tcgetattr(terminal_, &settings) == 0 && (settings.c_lflag & ICANON) != 0 &&
         (settings.c_lflag & ECHO) != 0;
}

Outcome Child::wait() {
  Outcome outcome;
  outcome.err = unread_;
  std::array<char, 4096> block{};
  for (ssize_t count = 0;
       terminal_ >= 0 && (count = read(terminal_, block.data(), block.size())) > 0;) {
    outcome.err.append(block.data(), static_cast<size_t>(count));
  }
  int status = 0;
  rusage usage{};
  wait4(id_, &status, 0, &usage);
  id_ = 0;
  outcome.seconds = seconds_since(start_);
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  outcome.out = read_file(files_ / "out");
  outcome.err += read_file(files_ / "err");
  outcome.peak_bytes = static_cast<uint64_t>(usage.ru_maxrss) * 1024;
  return outcome;
}

}  // namespace twistbook::testing
