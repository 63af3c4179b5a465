// Fits the built-in models of hands, and measures them on algorithms that they were not fitted to.

#include <fmt/format.h>

#include <set>

#include "base/text_file.h"
#include "notation/definition.h"
#include "puzzle/piece_cycles.h"
#include "service/parts/sheet_files.h"
#include "sheets/grid.h"
#include "solver/hands/learning.h"
#include "solver/hands/weights_file.h"
#include "solver/lookup/set_search.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

constexpr size_t kFolds = 5;
constexpr size_t kSearchMemory = size_t{4} << 30;
constexpr std::string_view kNoWeights = "base = 'none'\nother = 0\n";
constexpr std::string_view kTwoWrists = "[[wrist]]\nmoves = 'R Rw'\n[[wrist]]\nmoves = 'L Lw'\n";
constexpr std::string_view kUsageCredit =
    "# Data: the sheets that blindfold solvers published, as counted by Zixing Wang's blddb.\n";
constexpr std::string_view kSetsCredit = "# Data: the sets of Spencer Chubb's cubingapp.\n";

class EaseBench {
 public:
  EaseBench(const std::string& puzzle, const Peers& peers)
      : puzzle_(load_puzzle(puzzle)),
        peers_(peers),
        learner_(*puzzle_, search_of(SetSettings::Sources::easy_alone), quiet_, stop_) {}

  const Puzzle& puzzle() const { return *puzzle_; }

  std::vector<Topic> read(const std::string& folder, const Words& files) const {
    std::vector<Example> examples;
    for (const std::string& file : files) {
      const std::string path = fmt::format("{}/{}", folder, file);
      const SheetFile sheet =
          service::read_sheet_file(*puzzle_, path, read_bytes(path, kMaxSheetBytes), {});
      std::ranges::copy(service::examples_of(replay_cells(*puzzle_, sheet.cells, file)),
                        std::back_inserter(examples));
    }
    return topics_of(*puzzle_, examples);
  }

  Weights blank(const std::string& settings) const {
    return parse_weights(*puzzle_, {"no weights", std::string(kNoWeights) + settings});
  }
  Weights learn(const Weights& base, const std::vector<Topic>& topics) {
    return learner_.learn(base, topics);
  }

  /// As `generate` searches by cost, from an empty library.
  Agreement judge(const Weights& weights, const std::vector<Topic>& topics) {
    return Learner(*puzzle_, search_of(SetSettings::Sources::stored_or_easy), quiet_, stop_)
        .judge(weights, topics);
  }

  /// Without the strings that `tested` has, in any spelling and from any side.
  std::vector<Topic> without(std::vector<Topic> topics, const std::vector<Topic>& tested) const {
    const Respeller respeller(*puzzle_);
    const Likeness likeness(*puzzle_, FreeTurns(*puzzle_, "U"));
    std::set<Moves> barred;
    for (const Topic& topic : tested) {
      for (const std::vector<Taught>& one : topic.taught) {
        for (const Taught& taught : one)
          barred.insert(plain_form(respeller, likeness, taught.moves));
      }
    }
    for (Topic& topic : topics) {
      for (std::vector<Taught>& one : topic.taught) {
        std::erase_if(one, [&](const Taught& taught) {
          return barred.contains(plain_form(respeller, likeness, taught.moves));
        });
      }
    }
    return only_cases(std::move(topics),
                      [](const Case&, const std::vector<Taught>& one) { return !one.empty(); });
  }

  void write(const std::string& name, std::string_view credit, const Weights& weights) const {
    if (peers_.models.empty()) return;
    write_file(fmt::format("{}/{}/{}.toml", peers_.models, puzzle_->name(), name),
               fmt::format("# Fitted by the benchmark of ease: see docs/ease.md.\n{}{}", credit,
                           format_weights(*puzzle_, weights)));
  }

 private:
  static Learner::Search search_of(SetSettings::Sources sources) {
    return [sources](const Speller& speller, const CaseSet& set, size_t limit) {
      return easiest_strings(speller, set, sources, limit, kSearchMemory, Stop());
    };
  }

  std::shared_ptr<const Puzzle> puzzle_;
  const Peers& peers_;
  Progress quiet_;
  Stop stop_;
  Learner learner_;
};

double percent(size_t part, size_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

void report_agreement(const std::string& what, const Agreement& agreement) {
  const size_t cases = agreement.cases;
  report(what,
         fmt::format("{} cases: favourite {:.1f}% / {:.1f}%, any {:.1f}% / {:.1f}%", cases,
                     percent(agreement.favourite_first, cases),
                     percent(agreement.favourite_listed, cases),
                     percent(agreement.any_first, cases), percent(agreement.any_listed, cases)));
}

/// Of a model that is fitted to these topics on top of `base`, and of a rival.
void cross_validate(EaseBench& bench, const std::string& what, const Weights& base,
                    const Weights& rival, const std::vector<Topic>& topics) {
  Agreement total;
  for (size_t fold = 0; fold < kFolds; ++fold) {
    total.add(bench.judge(bench.learn(base, without_fold(topics, fold, kFolds)),
                          only_fold(topics, fold, kFolds)));
  }
  report_agreement(what, total);
  report_agreement(fmt::format("the same, by {}", rival.name), bench.judge(rival, topics));
}

}  // namespace

void bench_blindfold(const Peers& peers) {
  if (peers.usage.empty()) return report("blindfold", "needs --usage");
  EaseBench bench("3x3x3", peers);
  const Layout& layout = bench.puzzle().layout();
  const std::vector<Topic> all =
      bench.read(peers.usage, {"corner.tsv", "edge.tsv", "parity.tsv", "flips.tsv", "twists.tsv"});
  const Weights base =
      bench.blank("rotates = false\nreversible = true\n" + std::string(kTwoWrists));
  if (!peers.models.empty()) bench.write("blindfold", kUsageCredit, bench.learn(base, all));
  const auto cycles_of = [&](const char* kind, const char* buffer, bool has_buffer) {
    return [&layout, kind, buffer, has_buffer](const Case& one, const std::vector<Taught>&) {
      const PieceSet changed = layout.moved_by(one.state);
      return piece_cycles(layout, one.state).size() == 1 &&
             contains(layout.parse_pieces(kind), changed) &&
             contains(changed, layout.parse_pieces(buffer)) == has_buffer;
    };
  };
  const std::array<std::pair<const char*, CaseTest>, 5> groups = {
      {{"corners from UFR", cycles_of("corners", "UFR", true)},
       {"edges from UF", cycles_of("edges", "UF", true)},
       {"other corner 3-cycles", cycles_of("corners", "UFR", false)},
       {"other edge 3-cycles", cycles_of("edges", "UF", false)},
       {"parities, flips and twists", [&](const Case& one, const std::vector<Taught>&) {
          return piece_cycles(layout, one.state).size() > 1;
        }}}};
  std::array<Agreement, groups.size()> totals;
  for (size_t fold = 0; fold < kFolds; ++fold) {
    const Weights weights = bench.learn(base, without_fold(all, fold, kFolds));
    for (size_t group = 0; group < groups.size(); ++group) {
      totals.at(group).add(
          bench.judge(weights, only_cases(only_fold(all, fold, kFolds), groups.at(group).second)));
    }
  }
  for (size_t group = 0; group < groups.size(); ++group)
    report_agreement(groups.at(group).first, totals.at(group));
  report_at_least("corners, favourite first, %",
                  percent(totals[0].favourite_first, totals[0].cases), 70);
  report_at_least("corners, in five, %", percent(totals[0].favourite_listed, totals[0].cases), 88);
  report_at_least("edges, favourite first, %", percent(totals[1].favourite_first, totals[1].cases),
                  65);
  report_at_least("edges, in five, %", percent(totals[1].favourite_listed, totals[1].cases), 85);
}

void bench_speed(const Peers& peers) {
  if (peers.usage.empty() || peers.taught.empty())
    return report("speed", "needs --usage and --taught");
  EaseBench bench("3x3x3", peers);
  const std::vector<Topic> pll = bench.read(peers.taught, {"PLL.json"});
  const std::vector<Topic> zbll = bench.read(peers.taught, {"ZBLL.json"});
  std::vector<Topic> others = bench.read(
      peers.taught, {"OLL.json", "OLLCP.json", "COLL.json", "CMLL.json", "Winter-Variation.json"});
  // These sets have few slices and D turns, which the 3-cycles make up for.
  constexpr double kWeightOfCycles = 0.1;
  for (Topic& topic : bench.read(peers.usage, {"corner.tsv", "edge.tsv"})) {
    for (std::vector<Taught>& one : topic.taught) {
      for (Taught& taught : one) taught.weight *= kWeightOfCycles;
    }
    others.push_back(std::move(topic));
  }
  Weights speed = bench.learn(bench.blank(std::string(kTwoWrists)),
                              bench.without(bench.without(others, pll), zbll));
  speed.name = "speed";
  const std::string credit = std::string(kSetsCredit) + std::string(kUsageCredit);
  bench.write("speed", credit, speed);
  const Agreement on_pll = bench.judge(speed, pll);
  report_agreement("PLL", on_pll);
  report_at_least("PLL, any in five", static_cast<double>(on_pll.any_listed), 15);
  const Agreement on_zbll = bench.judge(speed, zbll);
  report_agreement("ZBLL", on_zbll);
  report_at_least("ZBLL, any in five, %", percent(on_zbll.any_listed, on_zbll.cases), 60);
  report_agreement("the half that no constant was tuned on",
                   bench.judge(speed, only_fold(zbll, 1, 2)));

  const std::vector<Topic> one_handed = bench.read(peers.taught, {"OH-CMLL.json"});
  cross_validate(bench, "one-handed CMLL", speed, speed, one_handed);
  bench.write("one-handed", credit, bench.learn(speed, one_handed));
}

void bench_pocket_speed(const Peers& peers) {
  if (peers.taught.empty()) return report("pocket", "needs --taught");
  EaseBench bench("2x2x2", peers);
  const std::vector<Topic> topics =
      bench.read(peers.taught, {"2x2-CLL.json", "2x2-EG1.json", "2x2-EG2.json", "2x2-PBL.json"});
  const Weights base = bench.blank("[[wrist]]\nmoves = 'R'\n");
  cross_validate(bench, "2x2x2 sets", base, load_weights(bench.puzzle(), kPlainHands), topics);
  bench.write("speed", kSetsCredit, bench.learn(base, topics));
}

}  // namespace twistbook::testing
