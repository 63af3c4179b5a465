// Every job, with a stop that is raised before it begins.
#include <ctime>

#include "api/twistbook.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {
namespace {

/// What the requests for one puzzle are about.
struct Errand {
  std::string puzzle;
  std::string method;
  std::string scramble;
  std::string folder = {};
};

// Each asks for as much work as it can. A new job does not compile until it has one of these.
void ask_much(service::GrowRequest& request, const Errand&) { request.time = 36000; }
void ask_much(service::SearchRequest& request, const Errand& errand) {
  request.method = errand.method;
}
void ask_much(service::ListRequest& request, const Errand&) { request.missing = true; }
void ask_much(service::LookupRequest& request, const Errand& errand) {
  request.like = errand.scramble;
  request.all = true;
  request.extra = 10;
}
void ask_much(service::SolveRequest& request, const Errand& errand) {
  request.scramble = errand.scramble;
  request.beam = 500000;
}
void ask_much(service::GenerateRequest& request, const Errand&) {
  request.set = "3-cycles";
  request.limit = 1000;
  request.extra = 10;
}
void ask_much(service::ImportRequest& request, const Errand& errand) {
  request.name = errand.folder + "/own.txt";
  request.easier = true;
}
void ask_much(service::ExportRequest& request, const Errand&) { request.sheets = {"own"}; }
void ask_much(service::InsertRequest& request, const Errand& errand) {
  request.scramble = errand.scramble;
  request.skeleton = "(R U F)60";
  request.moves = "R,U,F";
  request.time = 36000;
}
void ask_much(service::WaysRequest& request, const Errand& errand) {
  request.scramble = errand.scramble;
  request.extra = 6;
}
void ask_much(service::ApplyRequest& request, const Errand& errand) {
  request.moves = errand.scramble;
}
void ask_much(service::ScrambleRequest& request, const Errand&) { request.count = 1000000; }
void ask_much(service::StatsRequest& request, const Errand& errand) {
  request.method = {errand.method};
  request.sample = 10000000;
}
void ask_much(service::VerifyRequest& request, const Errand&) { request.repair = false; }
void ask_much(service::MergeRequest& request, const Errand& errand) {
  request.files = {errand.folder + "/other.db"};
}
void ask_much(service::LearnRequest& request, const Errand& errand) {
  request.files = {errand.folder + "/own.txt"};
  request.output = errand.folder + "/hands.toml";
}
void ask_much(service::ReviewRequest& request, const Errand& errand) {
  request.scramble = errand.scramble;
  request.attempt = "R U F";
  request.method = errand.method;
}
void ask_much(service::CoachRequest& request, const Errand&) { request.only = {"oll"}; }
void ask_much(service::ForgetRequest& request, const Errand&) { request.sheets = {"own"}; }

}  // namespace

TEST_CASE("Every job ends when it is stopped, on a small puzzle and a large one") {
  // Of the processor, so that a busy machine does not count. Unstopped, most would take hours.
  constexpr double kSecondsOfHang = 10;
  for (Errand errand : {Errand{"2x2x2", "layers", "R U2 F' R2 U F2 R' U' F"},
                        Errand{"5x5x5", "reduction", "Rw U2 F' Uw D Fw2 L Bw R2 Dw' F Lw2 U"}}) {
    const Scratch scratch;
    errand.folder = scratch.path();
    write_file(scratch / "own.txt", "R U R' U R U2 R'\n");
    Book(scratch / "other.db", errand.puzzle).search({.depth = 2});
    Book book(scratch / "library.db", errand.puzzle);
    service::ImportRequest sheet;
    sheet.name = scratch / "own.txt";
    book.run(sheet);

    const std::atomic<bool> is_raised = true;
    service::Jobs::for_each([&]<class Request>(Request request) {
      INFO(Request::kName << " on the " << errand.puzzle);
      ask_much(request, errand);
      const std::clock_t start = std::clock();
      try {
        const service::Outcome outcome = book.run(request, {nullptr, Stop(is_raised)}).outcome;
        CHECK(outcome == service::Outcome::interrupted);
      } catch (const Failure& failure) {
        INFO(failure.what());
        CHECK(failure.kind() == Failure::Kind::not_found);
      }
      CHECK(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC < kSecondsOfHang);
    });

    // Nothing is left half made.
    service::LookupRequest lookup;
    lookup.like = "R U";
    CHECK(book.run(lookup).results.at(0).length == 2);
    CHECK(book.run(service::VerifyRequest()).bad == 0);
  }
}

}  // namespace twistbook::testing
