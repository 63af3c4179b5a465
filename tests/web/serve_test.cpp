#include <csignal>
#include <deque>
#include <future>

#include "tests/support/program.h"
#include "tests/support/served.h"

namespace twistbook::testing {
namespace {

void check_refused(const Served::Reply& reply, int status, const std::string& part) {
  INFO(reply.json.dump());
  CHECK(reply.status == status);
  CHECK(mentions(reply.json.dump(), part));
}

const Json kFarAway = {{"like", "U R' U D' F' U2 B2 L' D B2 U2 B D2 L2 B2 D2 B' D2 B' R2"},
                       {"moves", "U,D,R,L,F,B,M"},
                       {"time", "2"}};

/// A connection to the server that has sent `bytes`, and is closed with this.
class Caller {
 public:
  Caller(const Served& server, const std::string& bytes)
      : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{
        AF_INET, htons(static_cast<uint16_t>(server.port())), {htonl(INADDR_LOOPBACK)}, {}};
    REQUIRE(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    REQUIRE(write(socket_, bytes.data(), bytes.size()) == std::ssize(bytes));
  }
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  ~Caller() { close(socket_); }

  bool is_cut_off() const {
    char next = 0;
    return recv(socket_, &next, 1, MSG_DONTWAIT) == 0;
  }

 private:
  int socket_;
};

/// A request is answered while so many callers wait, and none of them is cut off. Gives them.
std::deque<Caller> check_served_beside(const Served& server, int slow, int silent) {
  std::deque<Caller> callers;
  for (int i = 0; i < slow + silent; ++i)
    callers.emplace_back(server, i < slow ? "POST /api/apply HT" : "");
  CHECK(server.ask("apply", {{"moves", "R"}}).status == 200);
  CHECK(std::ranges::none_of(callers, &Caller::is_cut_off));
  return callers;
}

}  // namespace

TEST_CASE("The API gives what the commands give") {
  const Program program;
  Served server(program.db());
  CHECK(server.ask("apply", {{"moves", "[R, U]"}, {"metric", "qtm"}}).json ==
        program.ask({"apply", "[R, U]", "--metric", "qtm"}));
  CHECK(server.ask("lookup", {{"cycles", "UF-DF-UB"}}).json["results"][0]["source"] == "search");
  CHECK(server
            .ask("lookup",
                 {{"letters", "UA"}, {"buffer", "UF"}, {"inverse", true}, {"mirror", false}})
            .json == program.ask({"lookup", "--letters", "UA", "--buffer", "UF", "--inverse"}));
  const Json solution = server.ask("solve", {{"puzzle", "2x2x2"}, {"scramble", "R U F2"}}).json;
  CHECK(solution["stages"] == program.ask({"solve", "--puzzle", "2x2x2", "R U F2"})["stages"]);
  CHECK(mentions(server.ask("apply", {{"moves", "(R U) x3"}}).json["notes"][0], "3 repetitions"));
  CHECK(server.post("import?name=mine.csv", "T,R U R'\n", {}, "application/octet-stream")
            .json["imported"] == 1);
  CHECK(server.ask("export", {{"sheet", "mine"}}).json == program.ask({"export"}));
  CHECK(server.ask("generate", {{"set", "cll"}, {"puzzle", "2x2x2"}}).json["solved"] == 42);

  check_refused(server.ask("lookup", {{"cycles", "(UF UR)"}}), 422, "parity");
  check_refused(server.ask("lookup", {{"cycles", "(UF UR UB)"}, {"stored_only", true}}), 404,
                "not_found");
  check_refused(server.ask("apply", {{"moves", "--help"}}), 400, "unknown move");
  check_refused(server.post("apply", "{"), 400, "JSON object");
  check_refused(server.post("apply", std::string(10000, '[')), 400, "a field must be");
  check_refused(server.ask("merge"), 404, "no route");
  program.check_refusal({"serve", "--api-only", "--port", std::to_string(server.port())}, 3,
                        "storage", "cannot listen");
  server.child().signal(SIGINT);
  CHECK(server.child().wait().status == 130);
  CHECK(program.ask({"verify"})["bad"] == 0);
}

TEST_CASE("The server turns away other sites, large requests and long searches") {
  const Program program;
  const Served server(program.db(), {"--time", "1"});
  const std::string body = R"({"moves": "R"})";
  const std::string port = std::to_string(server.port());
  CHECK(server
            .post("apply", body,
                  {{"Host", "localhost:" + port}, {"Origin", "http://localhost:" + port}})
            .status == 200);
  check_refused(server.post("apply", body, {{"Host", "other.example:" + port}}), 403, "Host");
  for (const char* origin : {"http://other.example", "null", "http://127.0.0.1:1"})
    check_refused(server.post("apply", body, {{"Origin", origin}}), 403, "other sites");
  check_refused(server.post("apply", body, {}, "text/plain"), 415, "Content-Type");
  check_refused(server.post("apply", body, {{"Content-Encoding", "gzip"}}), 411, "unpacked");
  check_refused(server.post("apply", std::string(70000, ' ')), 413, "64 kB");
  check_refused(server.ask("lookup", kFarAway), 400, "time is at most 1");
  Json unbounded = kFarAway;
  unbounded.erase("time");
  unbounded["moves"] = "U,R,F,M";
  unbounded["like"] = "U R' U M' F' U2 R2 F M U R F2 M' U' R U2 F R' M2 U F' R2 U M F2 R";
  check_refused(server.ask("lookup", unbounded), 404, "in time");
}

TEST_CASE("The server reads no file that a request names") {
  const Program program;
  const Served server(program.db());
  const std::string definition = TWISTBOOK_SOURCE "/db/puzzles/2x2x2.toml";
  check_refused(server.ask("apply", {{"moves", "R"}, {"puzzle", definition}}), 400,
                "unknown puzzle");
  check_refused(server.ask("solve", {{"scramble", "R"},
                                     {"method", TWISTBOOK_SOURCE "/db/methods/3x3x3/fast.toml"}}),
                400, "unknown method");
  check_refused(server.ask("generate", {{"set", TWISTBOOK_SOURCE "/db/sets/3x3x3/pll.toml"}}), 400,
                "unknown set");
  for (const char* field : {"input", "db", "output", "log"})
    check_refused(server.ask("lookup", {{field, definition}}), 400, "takes no field");
  for (const auto& [route, field] : {std::pair{"lookup", "like"}, {"apply", "moves"}}) {
    check_refused(
        server.ask(route, {{field, "R"}, {"hands", TWISTBOOK_SOURCE "/db/hands/3x3x3/plain.toml"}}),
        400, "is one of blindfold");
  }
  check_refused(server.ask("generate", {{"set", TWISTBOOK_SOURCE "/db/sets/3x3x3/pll.toml/T"}}),
                400, "unknown set");
  CHECK(server.ask("generate", {{"set", "oll/27"}, {"hands", "one-handed"}}).status == 200);
  write_file(program.scratch() / "scheme", "ABCDEFGHIJKLMNOPQRSTUVWX");
  CHECK(server
            .ask("apply",
                 {{"moves", "R"}, {"buffer", "UF"}, {"scheme", program.scratch() / "scheme"}})
            .status == 400);
  write_file(program.scratch() / "list.txt", "R U\n");
  check_refused(server.post("import?name=" + program.scratch() / "list.txt", "",
                            {{"Content-Length", "0"}}, "application/octet-stream"),
                400, "no algorithms");
}

TEST_CASE("Stored answers come while searches run, and a search can be watched and stopped",
          "[long]") {
  const Program program;
  program.ask({"lookup", "(UF UR UB)"});
  const Served server(program.db());
  CHECK(server.ask("search", {{"keep", "f2l"}, {"time", "1h"}}).json["running"] == true);
  check_refused(server.ask("search", {{"depth", 3}}), 503, "stop it first");
  auto slow = std::async(std::launch::async, [&] { return server.ask("lookup", kFarAway).status; });
  std::vector<std::future<int>> clients(4);
  for (auto& client : clients) {
    client = std::async(std::launch::async, [&] {
      int good = 0;
      for (int i = 0; i < 25; ++i)
        good += server.ask("lookup", {{"cycles", "(UF UR UB)"}}).json["results"][0]["length"] == 9
                    ? 1
                    : 0;
      return good;
    });
  }
  for (auto& client : clients) CHECK(client.get() == 25);
  // Whether its time is enough to compose an answer depends on the machine.
  const int status = slow.get();
  CHECK((status == 200 || status == 404));
  Json watched;
  const auto says_what_and_how_long = [&] {
    watched = server.ask("progress").json;
    return watched.contains("seconds_left") &&
           mentions(watched["title"], "-move strings that keep F2L");
  };
  for (int look = 0; look < 1000 && !says_what_and_how_long(); ++look) sleep_seconds(0.02);
  CHECK(mentions(watched["title"], "-move strings that keep F2L"));
  CHECK(watched["seconds_left"] >= 0);
  CHECK((watched["stops_in"] > 3000 && watched["stops_in"] < 3600));
  server.ask("stop");
  while (server.ask("progress").json["running"] == true) sleep_seconds(0.02);
  CHECK(server.ask("progress").json["result"]["complete"] == false);
  CHECK(program.ask({"verify"})["bad"] == 0);
}

TEST_CASE("Silent connections beside slow ones hold up nobody") {
  const Program program;
  const Served server(program.db());
  check_served_beside(server, 32, 200);
}

TEST_CASE("Slow connections hold up nobody, and a refusal is heard") {
  const Program program;
  const Served server(program.db());
  const std::deque<Caller> still_waiting = check_served_beside(server, 32, 0);
  check_refused(server.post("import?name=a.csv", std::string(size_t{9} << 20, 'R'), {},
                            "application/octet-stream"),
                413, "8192 kB");
  httplib::Client client("127.0.0.1", server.port());
  const httplib::Result reply =
      client.Post("/api/puzzle", {{"Accept-Encoding", "br, gzip"}}, "{}", "application/json");
  REQUIRE(reply);
  CHECK_FALSE(reply->has_header("Content-Encoding"));
}

TEST_CASE("An abandoned request gives up its turn, and one out of time says so") {
  const Program program;
  const Served server(program.db(), {"--time", "1h"});
  Json endless = kFarAway;
  endless["time"] = "1h";
  {
    const std::string body = endless.dump();
    const Caller caller(
        server, fmt::format("POST /api/lookup HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nContent-Type: "
                            "application/json\r\nContent-Length: {}\r\n\r\n{}",
                            server.port(), body.size(), body));
    sleep_seconds(0.3);
  }
  CHECK(server.ask("lookup", {{"cycles", "(UF DF UB)"}}).status == 200);
  check_refused(Served(program.db(), {"--time", "0.05"}).ask("scramble", {{"count", 1000}}), 404,
                "no time to make 1000 scrambles");
}

}  // namespace twistbook::testing
