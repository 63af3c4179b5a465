#include "notation/cell_twists.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

using Cell = CellTwists::Cell;

constexpr std::string_view kAxes = "xyzw";
/// Grips are printed in the order y, z, x, w.
constexpr std::array<size_t, 4> kPrintedAxes = {1, 2, 0, 3};

constexpr size_t axis_of(Cell cell) { return cell / 2; }
constexpr Cell opposite(Cell cell) { return cell ^ 1; }

/// Whether the normals of four cells, one on each axis, have a positive determinant.
bool is_right_handed(const std::array<Cell, 4>& cells) {
  size_t flips = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    flips += cells[i] % 2;
    for (size_t j = 0; j < i; ++j) flips += cells[j] > cells[i] ? 1U : 0U;
  }
  return flips % 2 == 0;
}

/// The positive cells of the axes that neither `cell` nor the grip is on.
std::vector<Cell> other_axes(Cell cell, const std::vector<Cell>& grip) {
  std::vector<Cell> others;
  for (Cell other = 0; other < 8; other += 2) {
    const auto shares_axis = [&](Cell used) { return axis_of(used) == axis_of(other); };
    if (!shares_axis(cell) && std::ranges::none_of(grip, shares_axis)) others.push_back(other);
  }
  return others;
}

/// Every grip of a cell, shortest first, in its printed order.
std::vector<std::vector<Cell>> grips_of(Cell cell) {
  std::vector<std::vector<Cell>> grips(1);
  for (const size_t axis : kPrintedAxes) {
    for (size_t known = grips.size(), i = 0; i < known && axis != axis_of(cell); ++i) {
      for (const Cell next : {2 * axis, 2 * axis + 1}) {
        grips.push_back(grips[i]);
        grips.back().push_back(next);
      }
    }
  }
  grips.erase(grips.begin());
  std::ranges::stable_sort(grips, {}, [](const std::vector<Cell>& grip) {
    return std::pair(grip.size(), grip.front() % 2);
  });
  return grips;
}

std::optional<size_t> read_axis(Scanner& scanner, size_t axes) {
  for (size_t axis = 0; axis < axes; ++axis) {
    if (scanner.accept(kAxes.substr(axis, 1))) return axis;
  }
  return std::nullopt;
}

std::optional<unsigned> read_halves(Scanner& scanner) {
  if (scanner.accept("{1}")) return CellTwists::kNear;
  if (scanner.accept("{2}")) return CellTwists::kFar;
  if (scanner.accept("{1-2}") || scanner.accept("{1,2}")) return CellTwists::kBoth;
  if (scanner.rest().starts_with("{"))
    scanner.reject_at(scanner.offset(), "layers must be {1}, {2} or {1-2}");
  return std::nullopt;
}

}  // namespace

CellTwists CellTwists::checked(const Layout& layout, std::string_view cells) {
  if (cells.size() != 8 || std::set(cells.begin(), cells.end()).size() != 8)
    reject("'cells' must be eight different letters, for +x -x +y -y +z -z +w -w");
  for (size_t corner = 0; corner < 16; ++corner) {
    std::string name;
    for (size_t axis = 0; axis < 4; ++axis) name += cells[2 * axis + (corner >> axis & 1)];
    const std::optional<size_t> sticker = layout.find_sticker(name);
    if (!sticker || layout.pieces()[layout.piece_of(*sticker)].kind != PieceKind::paired ||
        layout.pieces().size() != 16) {
      reject("with 'cells' the pieces must be just the 16 paired corners, such as {}", name);
    }
  }
  return {layout, cells};
}

CellTwists::Turn CellTwists::turn_of(Cell cell, const std::vector<Cell>& grip) {
  Turn turn;
  std::iota(turn.begin(), turn.end(), 0);
  const auto send = [&](Cell from, Cell to) {
    turn.at(from) = to;
    turn.at(opposite(from)) = opposite(to);
  };
  const std::vector<Cell> others = other_axes(cell, grip);
  if (grip.size() == 1) {
    const Cell next =
        is_right_handed({grip[0], cell, others[0], others[1]}) ? others[1] : opposite(others[1]);
    send(others[0], next);
    send(next, opposite(others[0]));
  } else if (grip.size() == 2) {
    send(grip[0], grip[1]);
    send(grip[1], grip[0]);
    send(others[0], opposite(others[0]));
  } else {
    const size_t step = is_right_handed({grip[2], cell, grip[0], grip[1]}) ? 1 : 2;
    for (size_t i = 0; i < 3; ++i) send(grip[i], grip[(i + step) % 3]);
  }
  return turn;
}

Effect CellTwists::apply(const Turn& turn, Cell cell, unsigned halves) const {
  // A corner's number has one bit for each axis, set on the negative side.
  const auto corner_of = [&](const Piece& piece, bool turned) {
    size_t corner = 0;
    for (const char face : piece.name) {
      const Cell own = turned ? turn.at(cells_.find(face)) : cells_.find(face);
      corner |= own % 2 << axis_of(own);
    }
    return corner;
  };
  std::array<const Piece*, 16> at_corner{};
  for (const Piece& piece : layout_.pieces()) at_corner.at(corner_of(piece, false)) = &piece;
  Effect effect(layout_.stickers());
  for (const Piece& piece : layout_.pieces()) {
    if ((halves & (piece.name.find(cells_[cell]) != std::string::npos ? kNear : kFar)) == 0)
      continue;
    const Piece& target = *at_corner.at(corner_of(piece, true));
    for (size_t i = 0; i < piece.size; ++i) {
      effect.send(
          piece.first_sticker + i,
          target.first_sticker + target.name.find(cells_[turn.at(cells_.find(piece.name[i]))]));
    }
  }
  return effect;
}

Effect CellTwists::twist(Cell cell, const std::vector<Cell>& grip, unsigned halves) const {
  return apply(turn_of(cell, grip), cell, halves);
}

std::vector<LayerSpec> CellTwists::layers() const {
  std::vector<LayerSpec> result;
  for (Cell cell = 0; cell < 8; ++cell) {
    LayerSpec& layer = result.emplace_back(
        LayerSpec{std::string(1, cells_[cell]), {}, Effect(layout_.stickers())});
    std::set<Effect> seen;
    for (const std::vector<Cell>& grip : grips_of(cell)) {
      std::string name = layer.name;
      for (const Cell part : grip) name += cells_[part];
      const Effect once = twist(cell, grip, kNear);
      if (seen.insert(once).second) layer.twists.push_back({name, once});
      if (grip.size() == 1 && seen.insert(once.then(once)).second)
        layer.twists.push_back({name + "2", once.then(once)});
      if (seen.insert(once.inverse()).second) layer.twists.push_back({name + "'", once.inverse()});
    }
  }
  return result;
}

std::optional<Cell> CellTwists::read_cell(Scanner& scanner) const {
  for (Cell cell = 0; cell < 8; ++cell) {
    if (scanner.accept(cells_.substr(cell, 1))) return cell;
  }
  return std::nullopt;
}

/// "yw" carries +y to +w.
std::optional<Effect> CellTwists::read_rotation(Scanner& scanner) const {
  const size_t start = scanner.offset();
  const std::optional<size_t> from = read_axis(scanner, 4);
  if (!from) return std::nullopt;
  const std::optional<size_t> to = read_axis(scanner, 4);
  if (!to || to == from) scanner.reject_at(start, "a rotation names two axes, as in yw");
  const std::vector<Cell> still = other_axes(2 * *from, {2 * *to});
  const bool as_is = is_right_handed({still[0], still[1], 2 * *from, 2 * *to});
  return twist(still[1], {as_is ? still[0] : opposite(still[0])}, kBoth);
}

/// Hyperspeedcube's "Iy2x": a cell turned as a cube is, with w standing in for the cell's own axis.
Effect CellTwists::read_cube_rotations(Scanner& scanner, Cell cell, unsigned halves) const {
  constexpr Cell kOuter = 6;
  Effect effect(layout_.stickers());
  for (size_t axis = 0; (axis = read_axis(scanner, 3).value_or(3)) < 3;) {
    const Cell grip =
        axis == axis_of(cell) ? kOuter + cell % 2 : 2 * axis + (cell == kOuter ? 1 : 0);
    Effect step = twist(cell, {grip}, halves);
    if (scanner.accept("2")) step = step.then(step);
    effect = effect.then(scanner.accept("'") ? step.inverse() : step);
  }
  return effect;
}

std::optional<Effect> CellTwists::read(Scanner& scanner) const {
  const size_t start = scanner.offset();
  const std::optional<unsigned> halves = read_halves(scanner);
  const std::optional<Cell> cell = read_cell(scanner);
  if (!cell && halves) scanner.reject_at(scanner.offset(), "a cell must follow the layers");
  if (!cell) return read_rotation(scanner);
  if (scanner.rest().find_first_of("xyz") == 0)
    return read_cube_rotations(scanner, *cell, halves.value_or(kNear));
  std::vector<Cell> grip;
  for (Cell part = 0; (part = read_cell(scanner).value_or(8)) < 8;) {
    grip.push_back(part);
    if (other_axes(*cell, grip).size() + grip.size() != 3) {
      scanner.reject_at(scanner.offset() - 1,
                        "repeated axis in a twist (twists need spaces between them)");
    }
  }
  if (grip.empty()) {
    scanner.reject_at(start, fmt::format("a twist needs a grip after its cell, as in {}{}",
                                         cells_[*cell], cells_[other_axes(*cell, {}).back()]));
  }
  return twist(*cell, grip, halves.value_or(kNear));
}

}  // namespace twistbook
