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
    Table table{std::move(tables[number]), planned.views, sides, is_two_ended_ ? 2 * sides : sides};
    for (size_t view = 0; view < planned.views.size(); ++view) {
      const auto base = static_cast<uint32_t>(table.bounds.header().bases[view]);
      table.coders.push_back(coder_for(planned, view, base, table.lanes));
    }
    for (size_t lane = 0; lane < table.lanes; ++lane) {
      for (const MoveId move : moves.moves()) {
        const MoveId turn = table.turns[lane][move] =
            planned.sides[lane % sides]->turn_image[lane < sides ? move : puzzle.inverse(move)];
        const Effect& seen = puzzle.moves()[turn].effect;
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
          share += static_cast<uint32_t>(view.digits[view.colours[from]]) * weight_at[to];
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

Guide::Spots Guide::locate(const Table& table, const Effect& state) const {
  constexpr uint16_t kOnlyState = 0;
  const PruningTable::Reader& bounds = table.bounds.reader();
  Spots spots{};
  for (size_t view = 0; view < table.views.size(); ++view) {
    Codes codes{};
    const Coder& coder = table.coders[view];
    if (table.views[view].subgroup) {
      codes.lanes[0] = code_of_case(goal_.layout(), table.views[view], state,
                                    static_cast<uint32_t>(table.bounds.header().bases[view]));
    } else {
      moves_.puzzle().kernels().sum_shares({coder.shares.data(), coder.witnesses.data(),
                                            coder.witnesses.size(), state.data(), &kOnlyState, 1},
                                           &codes);
    }
    for (size_t lane = 0; lane < table.lanes; ++lane) {
      PruningTable::Spot& spot = spots[lane];
      if (view == 0) spot.lead = bounds.leads[bounds.slot_of(codes.lanes[lane])];
      if (view > 0)
        spot.columns[view - 1] = bounds.column_of(view - 1, codes.lanes[lane], spot.lead);
    }
  }
  return spots;
}

int Guide::lower_bound(const Effect& state, int enough) const {
  int bound = 0;
  for (const Table& table : tables_) {
    const Spots spots = locate(table, state);
    for (size_t lane = 0; lane < table.lanes; ++lane) {
      bound = std::max<int>(bound, table.bounds.reader().bound_at(spots[lane]));
      if (bound > enough) return bound;
    }
  }
  return bound;
}

}  // namespace twistbook
