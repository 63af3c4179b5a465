// Stands alone, so that the shared library needs nothing else: iterative deepening over three
// coordinates, pruned by the distances of each pair of them. Those tables take about a millisecond
// to build.
#include "solver/tetraminx/tetraminx.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <optional>

namespace {

constexpr size_t kFaces = 4;
constexpr size_t kMoves = 2 * kFaces;
constexpr size_t kEdges = 6;
constexpr size_t kFacelets = 28;
constexpr size_t kLongest = 11;
constexpr uint8_t kUnreachable = 255;

using Cycle = std::array<size_t, 3>;
/// For each clockwise move, two cycles of edge facelets and then its corner's.
constexpr std::array<std::array<Cycle, 3>, kFaces> kCycles = {{
    {{{kRK, kKB, kBR}, {kKR, kBK, kRB}, {cRL, cKL, cBL}}},
    {{{kKL, kLB, kBK}, {kLK, kBL, kKB}, {cLR, cBR, cKR}}},
    {{{kKR, kRL, kLK}, {kRK, kLR, kKL}, {cRB, cLB, cKB}}},
    {{{kLR, kRB, kBL}, {kRL, kBR, kLB}, {cLK, cRK, cBK}}},
}};
/// Two for each edge.
constexpr std::array<size_t, 2 * kEdges> kEdgeFacelets = {kBR, kRB, kRK, kKR, kKB, kBK,
                                                          kLB, kBL, kKL, kLK, kRL, kLR};
constexpr std::array<size_t, kFacelets> kFaceOf = {
    kLeft,   kRight, kBottom, kBack, kBottom, kRight,  kBack,  kLeft,  kBottom, kBack,
    kBack,   kRight, kLeft,   kLeft, kRight,  kBottom, kRight, kBack,  kBottom, kLeft,
    kBottom, kBack,  kRight,  kLeft, kBack,   kLeft,   kRight, kBottom};

constexpr size_t kOrders = 720;
constexpr size_t kFlips = 64;
constexpr size_t kTwists = 81;
constexpr std::array<size_t, kFaces> kTwistPlace = {1, 3, 9, 27};

using Order = std::array<size_t, kEdges>;

/// All zero when solved.
struct Position {
  size_t order;   ///< the rank of the edges' permutation
  size_t flips;   ///< a bit for each edge's place
  size_t twists;  ///< a digit for each corner
};

size_t rank_of(const Order& order) {
  size_t rank = 0;
  for (size_t i = 0; i < kEdges; ++i) {
    rank *= kEdges - i;
    for (size_t later = i + 1; later < kEdges; ++later) rank += order[later] < order[i] ? 1U : 0U;
  }
  return rank;
}

/// Where a move sends one of kEdgeFacelets, as its place in that list.
size_t edge_target(size_t move, size_t index) {
  for (const Cycle& cycle : kCycles[move % kFaces]) {
    const auto at =
        static_cast<size_t>(std::ranges::find(cycle, kEdgeFacelets[index]) - cycle.begin());
    if (at == cycle.size()) continue;
    return static_cast<size_t>(
        std::ranges::find(kEdgeFacelets, cycle[(at + 1 + move / kFaces) % 3]) -
        kEdgeFacelets.begin());
  }
  return index;
}

class Tables {
 public:
  Tables() {
    for (size_t move = 0; move < kMoves; ++move) add_move(move);
    measure(order_after_, flips_after_, order_and_flips_);
    measure(order_after_, twists_after_, order_and_twists_);
    measure(flips_after_, twists_after_, flips_and_twists_);
  }

  Position after(const Position& from, size_t move) const {
    return {order_after_[from.order][move], flips_after_[from.flips][move],
            twists_after_[from.twists][move]};
  }
  size_t at_least(const Position& at) const {
    return std::max({order_and_flips_[at.order][at.flips], order_and_twists_[at.order][at.twists],
                     flips_and_twists_[at.flips][at.twists]});
  }

 private:
  template <size_t Size>
  using Successors = std::array<std::array<uint16_t, kMoves>, Size>;
  template <size_t Rows, size_t Columns>
  using Distances = std::array<std::array<uint8_t, Columns>, Rows>;

  void add_move(size_t move) {
    Order targets;
    for (size_t edge = 0; edge < kEdges; ++edge) targets[edge] = edge_target(move, 2 * edge);
    Order order;
    std::iota(order.begin(), order.end(), 0);
    for (auto& successors : order_after_) {
      Order moved{};
      for (size_t edge = 0; edge < kEdges; ++edge) moved[targets[edge] / 2] = order[edge];
      successors[move] = static_cast<uint16_t>(rank_of(moved));
      std::next_permutation(order.begin(), order.end());
    }
    for (size_t flips = 0; flips < kFlips; ++flips) {
      size_t moved = 0;
      for (size_t edge = 0; edge < kEdges; ++edge)
        moved |= ((flips >> edge ^ targets[edge]) & 1) << targets[edge] / 2;
      flips_after_[flips][move] = static_cast<uint16_t>(moved);
    }
    const size_t place = kTwistPlace[move % kFaces];
    for (size_t twists = 0; twists < kTwists; ++twists) {
      const size_t digit = twists / place % 3;
      twists_after_[twists][move] =
          static_cast<uint16_t>(twists - digit * place + (digit + 1 + move / kFaces) % 3 * place);
    }
  }

  template <size_t Rows, size_t Columns>
  void measure(const Successors<Rows>& rows, const Successors<Columns>& columns,
               Distances<Rows, Columns>& distances) {
    for (auto& row : distances) row.fill(kUnreachable);
    distances[0][0] = 0;
    queue_[0] = {0, 0};
    for (size_t done = 0, end = 1; done < end; ++done) {
      const auto [row, column] = queue_[done];
      for (size_t move = 0; move < kMoves; ++move) {
        uint8_t& distance = distances[rows[row][move]][columns[column][move]];
        if (distance != kUnreachable) continue;
        distance = static_cast<uint8_t>(distances[row][column] + 1);
        queue_[end++] = {rows[row][move], columns[column][move]};
      }
    }
  }

  Successors<kOrders> order_after_{};
  Successors<kFlips> flips_after_{};
  Successors<kTwists> twists_after_{};
  Distances<kOrders, kFlips> order_and_flips_{};
  Distances<kOrders, kTwists> order_and_twists_{};
  Distances<kFlips, kTwists> flips_and_twists_{};
  /// Only even orders can be reached.
  std::array<std::array<uint16_t, 2>, kOrders / 2 * kTwists> queue_{};
};

using Facelets = std::array<size_t, kFacelets>;

/// C lets an enumeration hold any number, and C++ does not.
template <class Enumeration>
size_t number_in(const Enumeration& field) {
  std::underlying_type_t<Enumeration> value = 0;
  std::memcpy(&value, &field, sizeof value);
  return static_cast<size_t>(value);
}

/// The face whose colour each facelet shows. A face's colour is the one that the opposite corner
/// lacks.
std::optional<Facelets> read_faces(const PieceState* state) {
  Facelets colours;
  colours.fill(kUnreachable);
  for (size_t entry = 0; entry < kFacelets; ++entry) {
    const size_t piece = number_in(state[entry].piece);
    if (piece >= kFacelets || colours[piece] != kUnreachable) return std::nullopt;
    colours[piece] = piece < kFaces ? 0 : number_in(state[entry].color) - kYellow;
    if (colours[piece] >= kFaces) return std::nullopt;
  }
  std::array<size_t, kFaces> face_of = {kFaces, kFaces, kFaces, kFaces};
  for (size_t face = 0; face < kFaces; ++face) {
    size_t lacking = 0;
    for (const size_t facelet : kCycles[face].back()) lacking ^= colours[facelet];
    face_of[lacking] = face;
  }
  if (std::ranges::count(face_of, kFaces) > 0) return std::nullopt;
  for (size_t& colour : colours) colour = face_of[colour];
  return colours;
}

std::optional<Position> read_position(const Facelets& shown) {
  Position position{0, 0, 0};
  for (size_t face = 0; face < kFaces; ++face) {
    const Cycle& corner = kCycles[face].back();
    const auto is_twisted_by = [&](size_t twist) {
      return std::ranges::all_of(Cycle{0, 1, 2}, [&](size_t i) {
        return shown[corner[(i + twist) % 3]] == kFaceOf[corner[i]];
      });
    };
    size_t twist = 0;
    while (twist < 3 && !is_twisted_by(twist)) ++twist;
    if (twist == 3) return std::nullopt;
    position.twists += twist * kTwistPlace[face];
  }
  Order order{};
  size_t seen = 0;
  for (size_t place = 0; place < kEdges; ++place) {
    for (size_t home = 0; home < 2 * kEdges; ++home) {
      if (shown[kEdgeFacelets[2 * place]] != kFaceOf[kEdgeFacelets[home]] ||
          shown[kEdgeFacelets[2 * place + 1]] != kFaceOf[kEdgeFacelets[home ^ 1]])
        continue;
      order[place] = home / 2;
      position.flips |= home % 2 << place;
      seen |= size_t{1} << home / 2;
    }
  }
  position.order = rank_of(order);
  return seen == kFlips - 1 ? std::optional(position) : std::nullopt;
}

/// Writes `moves` only on the way back from a solution.
bool search(const Tables& tables, const Position& position, size_t left, size_t last_face,
            Move* moves) {
  if (left == 0) return true;
  for (size_t move = 0; move < kMoves; ++move) {
    if (move % kFaces == last_face) continue;
    const Position next = tables.after(position, move);
    if (tables.at_least(next) >= left || !search(tables, next, left - 1, move % kFaces, moves + 1))
      continue;
    *moves = static_cast<Move>(kLeftClockwise + move);
    return true;
  }
  return false;
}

}  // namespace

long Tetraminx(PieceState* state, Move* moves, long maxMoves) {
  static const Tables tables;
  if (state == nullptr || moves == nullptr || maxMoves < 0) return 0;
  const std::optional<Facelets> shown = read_faces(state);
  const std::optional<Position> position = shown ? read_position(*shown) : std::nullopt;
  if (!position) return 0;
  for (size_t length = tables.at_least(*position);
       length <= std::min(kLongest, static_cast<size_t>(maxMoves)); ++length) {
    if (search(tables, *position, length, kFaces, moves)) return static_cast<long>(length);
  }
  return 0;
}
