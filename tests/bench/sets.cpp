#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.h"
#include "notation/cycles.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "puzzle/symmetry_group.h"
#include "search/listing/strings.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

/// A scramble for one effect of each class that the set needs, so that twsearch has the use of
/// symmetry too.
std::string scrambles_for(const std::string& generated, const Words& alignments) {
  const auto cube = load_puzzle("3x3x3");
  const SymmetryGroup group = SymmetryGroup::whole(*cube);
  std::set<Key> classes;
  std::string text;
  const nlohmann::json json = nlohmann::json::parse(generated);
  for (const auto& one : json["cases"]) {
    for (const std::string& turn : alignments) {
      const Moves moves = parse_moves(*cube, one["results"][0]["moves"].get<std::string>() + turn);
      if (classes.insert(group.classify(cube->effect_of(moves)).key()).second)
        text += format_moves(*cube, invert(*cube, moves)) + "\n";
    }
  }
  return text;
}

double median_from_empty(const Words& arguments, int rounds, std::string& output) {
  std::vector<double> seconds;
  for (int round = 0; round < rounds; ++round) {
    const Scratch scratch;
    const Outcome outcome = must_run(twistbook(scratch / "empty.db", arguments));
    seconds.push_back(outcome.seconds);
    output = outcome.out;
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

/// Random strings, or with `as_cycles` their effects, one on each line.
std::string random_lines(size_t count, int length, bool as_cycles) {
  const auto cube = load_puzzle("3x3x3");
  const MoveSet moves = MoveSet::usual(*cube);
  std::mt19937_64 random(count);
  std::string text;
  for (size_t line = 0; line < count; ++line) {
    const Word word = random_string(moves, length, random);
    text += as_cycles ? format_cycles(cube->layout(), cube->effect_of(word)) + "\n"
                      : fmt::format("case {},{}\n", line, format_moves(*cube, word));
  }
  return text;
}

void time_lookups(const std::string& what, const std::string& db, const std::string& lines) {
  const Scratch scratch;
  write_file(scratch / "cycles.txt", lines);
  const double seconds = race({twistbook(db, {"lookup", "--input", scratch / "cycles.txt"})}, 5)[0];
  report_at_least(what + ", lookups a second",
                  static_cast<double>(std::ranges::count(lines, '\n')) / seconds, 50000);
}

}  // namespace

void bench_sets(const Peers& peers) {
  const Scratch scratch;
  write_file(scratch / "cube.tws",
             twsearch_definition("3x3x3", "edges,corners", {"U", "D", "R", "L", "F", "B"}));
  must_run(twistbook(scratch / "grown.db", {"search", "--keep", "f2l", "--depth", "14"}));
  must_run(twistbook(scratch / "grown.db", {"search", "--max-pieces", "3", "--depth", "12"}));
  for (const auto& [set, alignments] :
       {std::pair{"pll", Words{"", " U", " U2", " U'"}}, {"3-cycles", {""}}}) {
    std::string output;
    const double seconds = median_from_empty({"generate", set}, 7, output);
    report(fmt::format("generate {}", set), fmt::format("{:.2f} s", seconds));
    report_at_most("  from a grown library, seconds",
                   race({twistbook(scratch / "grown.db", {"generate", set})}, 7)[0], 1);
    if (peers.twsearch.empty()) continue;
    const std::string scrambles = scrambles_for(output, alignments);
    double theirs = HUGE_VAL;
    for (const char* megabytes : {"64", "512"}) {
      theirs = std::min(theirs, must_run({peers.twsearch, "-t", "2", "--nowrite", "-M", megabytes,
                                          "--microthreads", "16", "-s", scratch / "cube.tws"},
                                         {.input = scrambles})
                                    .seconds);
    }
    report(fmt::format("  twsearch, {} classes", std::ranges::count(scrambles, '\n')),
           fmt::format("{:.1f} s", theirs));
    report_at_most("  share of twsearch's time", seconds / theirs, 1.0 / 3);
  }
  for (const char* moves : {"R,U,F", "R,U,L"}) {
    std::string output;
    report_at_most(fmt::format("generate zbll --moves {}, seconds", moves),
                   median_from_empty({"generate", "zbll", "--moves", moves}, 3, output), 300);
  }
}

void bench_easy_sets(const Peers& /*peers*/) {
  const std::array<std::pair<Words, double>, 4> jobs = {{{{"3-cycles", "--buffer", "UFR"}, 30},
                                                         {{"3-cycles", "--buffer", "UF"}, 30},
                                                         {{"pll"}, 300},
                                                         {{"zbll"}, 300}}};
  const Words ranked = {"--rank", "ergonomic", "--limit", "5"};
  for (const auto& [set, most_seconds] : jobs) {
    const Scratch scratch;
    const Words command = twistbook(scratch / "easy.db", Words{"generate"} + set + ranked);
    report_at_most(fmt::format("generate {}, seconds", join(set, " ")), must_run(command).seconds,
                   most_seconds);
    report_at_most("  again", race({command}, 3).front(), 2);
  }
  for (const Words& effect :
       {Words{"UFR-RDF-UBL"}, Words{"UF-DB-LF"}, Words{"(UF UB)(UR UL)", "--free", "U"},
        Words{"(URF ULB)(UR UL)", "--free", "U"}}) {
    const Scratch scratch;
    report_at_most(
        fmt::format("lookup {}, seconds", join(effect, " ")),
        must_run(twistbook(scratch / "easy.db", Words{"lookup"} + effect + ranked)).seconds, 1);
  }
}

void bench_sheets(const Peers& /*peers*/) {
  constexpr size_t kLines = 100000;
  const Scratch scratch;
  const std::string db = scratch / "library.db";
  const nlohmann::json cycles =
      nlohmann::json::parse(must_run(twistbook(db, {"generate", "3-cycles"})).out)["cases"];
  std::string lines;
  for (size_t line = 0; line < kLines; ++line)
    lines += cycles[line % cycles.size()]["name"].get<std::string>() + "\n";
  must_run(twistbook(db, {"search", "--method", "fast"}));
  time_lookups("3-cycles", db, lines);
  must_run(twistbook(db, {"search", "--depth", "7"}));
  time_lookups("random effects of 7 moves", db, random_lines(kLines, 7, true));

  std::vector<double> seconds;
  for (const size_t rows : {kLines / 10, kLines}) {
    write_file(scratch / "sheet.csv", random_lines(rows, 14, false));
    std::string output;
    seconds.push_back(median_from_empty({"import", scratch / "sheet.csv"}, 3, output));
    report(fmt::format("import {} lines", rows), fmt::format("{:.2f} s", seconds.back()));
  }
  report_at_most("  ten times the lines, times as long", seconds[1] / seconds[0], 13);
}

}  // namespace twistbook::testing
