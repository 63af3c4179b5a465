#include "search/guide/guide.h"

#include <algorithm>

#include "search/guide/pattern_list.h"

namespace twistbook {

Guide::Guide(const MoveSet& moves, const Goal& goal, const GuidePlan& plan,
             std::vector<PruningTable> tables)
    : moves_(moves), goal_(goal), is_two_ended_(plan.is_two_ended) {
  const Puzzle& puzzle = moves.puzzle();
  for (const TablePlan& planned : plan.tables) {
    name_ = mix(name_ + planned.hash(moves));
    const size_t number = tables_.size();
    const size_t sides = planned.sides.size();
    // Views that follow every sticker of their pieces see a state and its inverse as equally far.
    const bool sees_inverse =
        is_two_ended_ && !std::ranges::all_of(planned.views, [&](const View& view) {
          return view.is_whole(puzzle.layout());
        });
    Table table{std::move(tables[number]), {}, sides, sees_inverse ? 2 * sides : sides};
    for (size_t view = 0; view < planned.views.size(); ++view) {
      const auto base = static_cast<uint32_t>(table.bounds.header().bases[view]);
      table.coders.push_back(coder_for(planned, view, base, table.lanes));
    }
    for (size_t lane = 0; lane < table.lanes; ++lane) {
      for (const MoveId move : moves.moves()) {
        const Effect seen = planned.sides[lane % sides]->image(puzzle.moves()[move].effect);
        // A move at the back goes before the state, where it only trades stickers of one colour.
        if (std::ranges::all_of(planned.views, [&](const View& view) {
              return view.is_kept_by(puzzle.layout(), seen);
            }))
          unchanged_[lane < sides ? back : front][move] |= Probes{1}
                                                           << (number * kCodeLanes + lane);
      }
    }
    tables_.push_back(std::move(table));
  }
}

/// The first sticker of a piece is its witness: where it goes tells where the others do.
Guide::Coder Guide::coder_for(const TablePlan& plan, size_t view_number, uint32_t base,
                              size_t lanes) const {
  const Puzzle& puzzle = moves_.puzzle();
  const Layout& layout = puzzle.layout();
  const View& view = plan.views[view_number];
  const std::vector<uint32_t> weights = code_weights(view, base);
  std::array<uint32_t, kMaxStickers> weight_at{};
  for (size_t i = 0; i < weights.size(); ++i)
    weight_at[layout.pieces()[view.pieces[i]].first_sticker] = weights[i];

  Coder coder;
  for (const Piece& piece : layout.pieces()) {
    // Only the places of its own orbit have shares, which keeps them all in the first cache.
    std::vector<size_t> places;
    for (size_t place = 0; place < layout.stickers(); ++place) {
      if (layout.pieces()[layout.piece_of(place)].orbit == piece.orbit) places.push_back(place);
    }
    std::vector<Codes> shares(places.size());
    bool matters = false;
    for (const size_t place : places) {
      for (size_t lane = 0; lane < lanes; ++lane) {
        const Effect& side = plan.sides[lane % plan.sides.size()]->forward;
        uint32_t& share = shares[place - places.front()].lanes[lane];
        for (size_t twist = 0; twist < piece.size; ++twist) {
          size_t from = side[piece.first_sticker + twist];
          size_t to = side[layout.beside(place, twist)];
          if (lane >= plan.sides.size()) std::swap(from, to);
          share += static_cast<uint32_t>(view.colours[from]) * weight_at[to];
        }
        matters = matters || share != 0;
      }
    }
    if (!matters) continue;
    coder.shares.resize(std::max(coder.shares.size(), places.front()));
    coder.witnesses.push_back({static_cast<uint32_t>(piece.first_sticker),
                               static_cast<uint32_t>(coder.shares.size() - places.front())});
    coder.shares.insert(coder.shares.end(), shares.begin(), shares.end());
  }
  return coder;
}

int Guide::lower_bound(const Effect& state, int enough) const {
  constexpr uint16_t kOnlyState = 0;
  int bound = 0;
  for (const Table& table : tables_) {
    std::array<Codes, TablePlan::kMostViews> codes;
    for (size_t view = 0; view < table.coders.size(); ++view) {
      const Coder& coder = table.coders[view];
      moves_.puzzle().kernels().sum_shares({coder.shares.data(), coder.witnesses.data(),
                                            coder.witnesses.size(), state.data(), &kOnlyState, 1},
                                           &codes[view]);
    }
    for (size_t lane = 0; lane < table.lanes; ++lane) {
      const PruningTable::Reader& bounds = table.bounds.reader();
      const uint32_t lead = bounds.leads[bounds.slot_of(codes[0].lanes[lane])];
      uint64_t entry = bounds.row_start(lead);
      for (size_t view = 1; view < table.coders.size(); ++view)
        entry += bounds.share_of(view, codes[view].lanes[lane], lead);
      bound = std::max<int>({bound, bounds.bound_by_label(entry), bounds.floor_of(entry)});
      if (bound > enough) return bound;
    }
  }
  return bound;
}

}  // namespace twistbook
