#include <fmt/format.h>

#include "notation/definition.h"
#include "puzzle/move_set.h"
#include "tests/bench/bench.h"

namespace twistbook::testing {
namespace {

/// For each orbit that has a kept piece, its name, a line of pieces and a line of twists.
template <class Cell>
std::string block(const Layout& layout, const PieceSet& kept, Cell cell) {
  std::string text;
  for (const std::string& orbit : layout.orbits()) {
    const PieceSet set = layout.parse_pieces(orbit);
    if ((set & kept).none()) continue;
    const std::vector<size_t> members = layout.members(set);
    std::string pieces;
    std::string twists;
    for (const size_t member : members) {
      const auto [piece, twist] = cell(member, members.front());
      pieces += fmt::format("{} ", piece);
      twists += fmt::format("{} ", twist);
    }
    text += fmt::format("{}\n{}\n{}\n", orbit, pieces, twists);
  }
  return text + "End\n";
}

}  // namespace

std::string twsearch_definition(const std::string& puzzle, const std::string& pieces,
                                const Words& moves) {
  const auto cube = load_puzzle(puzzle);
  const Layout& layout = cube->layout();
  const PieceSet kept = layout.parse_pieces(pieces);
  std::string text = "Name cube\n";
  for (const std::string& orbit : layout.orbits()) {
    const PieceSet set = layout.parse_pieces(orbit);
    if ((set & kept).any())
      text += fmt::format("Set {} {} {}\n", orbit, set.count(),
                          layout.pieces()[layout.members(set)[0]].stickers());
  }
  // Pieces that may change share one number, and the numbers must leave no gaps.
  text +=
      "StartState\n" +
      block(layout, kept, [&, next = size_t{0}](size_t member, size_t first) mutable {
        if (member == first)
          next = contains(kept, layout.parse_pieces(layout.orbits()[layout.pieces()[member].orbit]))
                     ? 0
                     : 1;
        return std::pair(kept[member] ? next++ : 0, kept[member] ? "0" : "?");
      });
  for (const std::string& face : moves) {
    const Effect origin = cube->moves()[cube->find_move(face).value_or(0)].effect.inverse();
    text += fmt::format("MoveTransformation {}\n", face) +
            block(layout, kept, [&](size_t member, size_t first) {
              const size_t source = origin[layout.pieces()[member].first_sticker];
              return std::pair(layout.piece_of(source) - first, layout.twist_of(source));
            });
  }
  return text;
}

void bench_twsearch(const Peers& peers) {
  if (peers.twsearch.empty()) return report("left out", "give --twsearch");
  const Scratch scratch;
  for (const auto& [kept, depth] :
       {std::pair{"f2l", "13"}, {"edges", "13"}, {"cross,DFR,DRB,DBL,FR,BR,BL", "12"}}) {
    write_file(scratch / "kept.tws",
               twsearch_definition("3x3x3", kept, {"U", "D", "R", "L", "F", "B"}));
    const Words ours = twistbook(scratch / "unused.db",
                                 {"search", "--keep", kept, "--depth", depth, "--count-only"});
    const double theirs =
        must_run({peers.twsearch, "-t", "2", "--nowrite", "-M", "512", "--startprunedepth", "7",
                  "--microthreads", "16", "-c", "1000000000", "--maxdepth", depth, "--scramblealg",
                  "", scratch / "kept.tws"})
            .seconds;
    const double seconds = race({ours}, 7)[0];
    report(fmt::format("keep {} to {}", kept, depth),
           fmt::format("{:.3f} s, twsearch {:.1f} s: {:.0f} times", seconds, theirs,
                       theirs / seconds));
    if (std::string_view(kept) == "f2l") report_at_least("  times twsearch", theirs / seconds, 300);
  }
}

}  // namespace twistbook::testing
