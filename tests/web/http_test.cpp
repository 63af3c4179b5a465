#include "tests/support/program.h"
#include "tests/support/served.h"

namespace twistbook::testing {

TEST_CASE("No range gets a byte past the reply, on any route or status") {
  const Program program;
  const Served server(program.db());
  httplib::Client client("127.0.0.1", server.port());
  const auto replies_to = [&](const httplib::Headers& range) {
    httplib::Headers foreign = range;
    foreign.emplace("Host", "elsewhere");
    std::vector<std::pair<int, std::string>> replies;
    const auto keep = [&](const httplib::Result& reply) {
      REQUIRE(reply);
      replies.emplace_back(reply->status, reply->body);
    };
    keep(client.Get("/nope", range));
    keep(client.Get("/api/stats", range));
    keep(client.Get("/", foreign));
    keep(client.Post("/api/apply", range, R"({"moves": "R"})", "application/json"));
    keep(client.Post("/api/apply", range, R"({"moves": "Q"})", "application/json"));
    return replies;
  };
  const auto whole = replies_to({});
  for (const char* range : {"0-3999", "50-", "-4000", "9000-9999", "0-10,20-3999"})
    CHECK(replies_to({{"Range", std::string("bytes=") + range}}) == whole);
  const httplib::Result backwards = client.Get("/nope", {{"Range", "bytes=0-3999,9-1"}});
  REQUIRE(backwards);
  CHECK(Json::parse(backwards->body)["error"]["kind"] == "bad_input");
}

TEST_CASE("HEAD gives the headers alone, and a query is decoded") {
  const Program program;
  const Served server(program.db());
  httplib::Client client("127.0.0.1", server.port());
  const httplib::Result head = client.Head("/nope");
  const httplib::Result whole = client.Get("/nope");
  REQUIRE((head && whole));
  CHECK(head->get_header_value("Content-Length") == std::to_string(whole->body.size()));
  CHECK(server.post("import?name=my%20%26%20mine.csv", "T,R U R'\n", {}, "application/octet-stream")
            .json["sheets"][0] == "my & mine");
}

TEST_CASE("A lookup over HTTP takes optimal and all") {
  const Program program;
  const Served server(program.db());
  for (const char* field : {"optimal", "all"}) {
    const Served::Reply reply = server.ask("lookup", {{"like", "R U R' F"}, {field, true}});
    REQUIRE(reply.status == 200);
    CHECK(reply.json["results"].at(0)["proven_shortest"] == true);
  }
}

}  // namespace twistbook::testing
