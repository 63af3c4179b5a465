#include "macrodb/proof.h"

#include <algorithm>

#include "macrodb/ledger.h"
#include "puzzle/error.h"

namespace twistbook {
namespace {

/// A finished search stored a shortest string for each effect that it passes and can reach. That bounds
/// every image of the effect, for any moves whose image lies among its own.
int bound_from_search(ProcessTable& processes, const Filter& filter, int finished_to, const MoveSet& moves,
                      const Effect& effect) {
  for (const Symmetry& symmetry : processes.puzzle().symmetries()) {
    const auto is_searched = [&](MoveId move) { return filter.moves().contains(symmetry.turn_image[move]); };
    if (!std::ranges::all_of(moves.moves(), is_searched)) continue;
    Effect image = symmetry.image(effect);
    if (!filter.passes(image)) image = image.inverse();
    if (!filter.passes(image)) continue;
    const std::vector<Word> shortest =
        processes.strings_performing(image, filter.moves(), 1, finished_to + 1);
    return shortest.empty() ? finished_to + 1 : moves.length_of(shortest.front());
  }
  return 0;
}

}  // namespace

Key bound_key(const MoveSet& moves, const Effect& effect) {
  return Filter::none(moves).symmetries().classify(effect).key();
}

int proven_lower_bound(ProcessTable& processes, const MoveSet& moves, const Effect& effect, int enough) {
  Ledger ledger(processes.library(), processes.puzzle());
  int bound = std::max(effect.is_identity() ? 0 : 1, ledger.bound(moves, bound_key(moves, effect)));
  for (const SearchRecord& search : ledger.searches()) {
    if (bound >= enough) break;
    if (search.key.per_effect == SearchKey::kCounted || search.key.metric != metric_name(moves.metric()) ||
        search.finished_to < bound)
      continue;
    std::optional<Filter> filter;
    try {
      filter = search.key.request(processes.puzzle()).filter;
    } catch (const Error& error) {
      processes.library().database().report_damage(
          fmt::format("the ledger cannot be read: {}", error.what()));
    }
    bound = std::max(bound, bound_from_search(processes, *filter, search.finished_to, moves, effect));
  }
  // These proofs rest on shorter rows being absent.
  processes.check_around(effect, std::min(bound, enough));
  return bound;
}

}  // namespace twistbook
