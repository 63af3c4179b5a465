#include <fmt/format.h>

#include <future>

#include "base/text.h"
#include "tests/bench/bench.h"
#include "tests/support/served.h"

namespace twistbook::testing {
namespace {

using Ask = std::pair<std::string, nlohmann::json>;

double resident_megabytes(pid_t id) {
  const std::string status = read_file(fmt::format("/proc/{}/status", id));
  return std::stod(status.substr(status.find("VmRSS:") + 6)) / 1024;
}

void time_requests(const Served& server, const std::string& when, const std::vector<Ask>& asks) {
  std::vector<double> milliseconds;
  for (const auto& [route, fields] : asks) {
    const auto start = Clock::now();
    if (server.ask(route, fields).status != 200)
      throw std::runtime_error("a request failed: " + fields.dump());
    milliseconds.push_back(1000 * seconds_since(start));
  }
  std::ranges::sort(milliseconds);
  report_at_most(fmt::format("{} {}: median {:.1f} ms, slowest", asks.front().first, when,
                             milliseconds[milliseconds.size() / 2]),
                 milliseconds.back(), 50);
}

void put_under_load(Served& server, const std::vector<Ask>& asks) {
  constexpr size_t kClients = 50;
  constexpr int kSeconds = 60;
  const Stop stop = Stop().within(kSeconds);
  std::atomic<size_t> requests = 0;
  std::atomic<size_t> errors = 0;
  std::vector<std::future<void>> clients(kClients);
  for (auto& client : clients) {
    client = std::async(std::launch::async, [&] {
      while (!stop.requested()) {
        const Ask& ask = asks[requests++ * 101 % asks.size()];
        errors += server.ask(ask.first, ask.second).status == 200 ? 0 : 1;
      }
    });
  }
  Words sizes;
  for (int step = 0; step < kSeconds / 10; ++step) {
    sleep_seconds(9.9);
    sizes.push_back(fmt::format("{:.0f}", resident_megabytes(server.child().id())));
  }
  clients.clear();
  report_at_most(fmt::format("50 clients for a minute: {} requests, errors", requests.load()),
                 static_cast<double>(errors), 0);
  report("  MB resident, every 10 s", join(sizes, " "));
}

}  // namespace

void bench_server(const Peers& /*peers*/) {
  const Scratch scratch;
  const std::string db = scratch / "library.db";
  must_run(twistbook(db, {"search", "--method", "fast"}));
  const auto run = [&](const Words& arguments) {
    return nlohmann::json::parse(must_run(twistbook(db, arguments)).out);
  };
  const nlohmann::json cases = run({"generate", "3-cycles", "--buffer", "UF"})["cases"];
  const nlohmann::json scrambles = run({"scramble", "-n", "100", "--seed", "server"})["scrambles"];
  run({"solve", "R"});  // indexes the rows just added
  std::vector<Ask> lookups;
  std::vector<Ask> solves;
  for (size_t i = 0; i < scrambles.size(); ++i) {
    lookups.push_back({"lookup", {{"cycles", cases[4 * i]["cycles"]}}});
    solves.push_back({"solve", {{"scramble", scrambles[i]["moves"]}}});
  }
  Served server(db, {"--threads", "2"});
  for (const auto* asks : {&lookups, &solves}) time_requests(server, "alone", *asks);
  auto searching = std::async(std::launch::async, [&] {
    server.ask("lookup", {{"like", scrambles[0]["moves"]}, {"time", "8"}});
  });
  sleep_seconds(1);
  for (const auto* asks : {&lookups, &solves}) time_requests(server, "beside a search", *asks);
  searching.get();
  lookups.insert(lookups.end(), solves.begin(), solves.end());
  put_under_load(server, lookups);
}

}  // namespace twistbook::testing
