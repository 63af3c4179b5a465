#include "sheets/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "notation/cycles.h"
#include "notation/facelets.h"

namespace twistbook {
namespace {

/// White on top and green in front, and then grey.
constexpr std::string_view kPaintedFaces = "URFDLB.";
constexpr std::array kInks = {"#fff", "#d22", "#1a4", "#fd0", "#f80", "#15c", "#888"};
constexpr std::array kTerminalInks = {231, 160, 34, 226, 208, 26, 240};
constexpr double kSide = 20;
constexpr double kRim = 8;
constexpr size_t kMostArrows = 8;

/// The face of the sticker at a place, or a dot. Of a piece that need only be oriented, the first
/// sticker shows.
char shown_at(const Layout& layout, const Effect& origin, const Goal& goal, const PieceSet& home,
              size_t place) {
  const size_t sticker = origin[place];
  const bool matters = home[layout.piece_of(sticker)] ||
                       (goal.colours()[sticker] != 0 && layout.twist_of(sticker) == 0);
  return matters ? layout.face_of(sticker) : '.';
}

struct Box {
  double x;
  double y;
  double width = kSide;
  double height = kSide;
};

std::map<size_t, Box> net_boxes(const Puzzle& puzzle) {
  std::map<size_t, Box> boxes;
  const auto net = cube_net(puzzle);
  for (size_t row = 0; row < net.size(); ++row) {
    for (size_t column = 0; column < net[row].size(); ++column)
      boxes[net[row][column]] = {kSide * static_cast<double>(column),
                                 kSide * static_cast<double>(row)};
  }
  boxes.erase(kNoFacelet);
  return boxes;
}

std::map<size_t, Box> top_boxes(const Puzzle& puzzle) {
  std::map<size_t, Box> boxes;
  const auto net = cube_net(puzzle);
  const size_t size = cube_size(puzzle);
  const auto along = [](size_t step) { return kRim + kSide * static_cast<double>(step); };
  for (size_t step = 0; step < size; ++step) {
    for (size_t column = 0; column < size; ++column)
      boxes[net[step][size + column]] = {along(column), along(step)};
    boxes[net[size][step]] = {0, along(step), kRim, kSide};
    boxes[net[size][size + step]] = {along(step), along(size), kSide, kRim};
    boxes[net[size][2 * size + step]] = {along(size), along(size - 1 - step), kRim, kSide};
    boxes[net[size][3 * size + step]] = {along(size - 1 - step), 0, kSide, kRim};
  }
  return boxes;
}

std::string arrow(double from_x, double from_y, double to_x, double to_y, double gap) {
  const double length = std::hypot(to_x - from_x, to_y - from_y);
  const double x = (to_x - from_x) / length;
  const double y = (to_y - from_y) / length;
  to_x -= gap * x;
  to_y -= gap * y;
  return fmt::format(
      R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}m{:.1f} {:.1f}L{:.1f} {:.1f}l{:.1f} {:.1f}" )"
      R"(fill="none" stroke-width="1.6"/>)",
      from_x + gap * x, from_y + gap * y, to_x, to_y, -5 * x + 3 * y, -5 * y - 3 * x, to_x, to_y,
      -5 * x - 3 * y, -5 * y + 3 * x);
}

std::string framed(double width, double height, const std::string& label,
                   const std::string& drawing) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {} {}" role="img" )"
                     R"(aria-label="{}" stroke="#111">{}</svg>)",
                     width + 2, height + 2, escape_markup(label), drawing);
}

std::string rings_picture(const Layout& layout, const Effect& effect) {
  constexpr double kRadius = 36;
  constexpr double kCell = 110;
  std::string drawing;
  double left = 0;
  for (const PieceCycle& cycle : piece_cycles(layout, effect)) {
    const auto point = [&](size_t step) {
      const double angle =
          2 * std::numbers::pi * static_cast<double>(step) / static_cast<double>(cycle.length);
      return std::pair(left + kCell / 2 + kRadius * std::sin(angle),
                       kCell / 2 - kRadius * std::cos(angle));
    };
    size_t sticker = layout.pieces()[cycle.first_piece].first_sticker;
    for (size_t step = 0; step < cycle.length; ++step, sticker = effect[sticker]) {
      const auto [x, y] = point(step);
      drawing += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="10" text-anchor="middle" )"
                             R"(stroke="none">{}{}</text>)",
                             x, y + 3, escape_markup(layout.sticker_name(sticker)),
                             cycle.twisted && step == 0 ? "↻" : "");
      if (cycle.length > 1)
        drawing +=
            arrow(x, y, point(step + 1).first, point(step + 1).second, cycle.length > 5 ? 6 : 12);
    }
    left += kCell;
  }
  return framed(std::max(left, kCell), kCell, format_cycles(layout, effect), drawing);
}

/// The faces laid flat: only the first and its neighbours, if no more are out of order.
std::string facets_picture(const Puzzle& puzzle, const Effect& state, const Goal& goal) {
  constexpr double kScale = 40;
  const Layout& layout = puzzle.layout();
  const std::vector<Facet>& facets = puzzle.spec().facets;
  const Effect origin = state.inverse();
  const PieceSet solved = goal.solved_pieces();
  size_t most_folds = 1;
  for (size_t place = 0; place < facets.size(); ++place) {
    if (facets[place].folds > 1 && goal.colours()[place] != goal.colours()[origin[place]])
      most_folds = SIZE_MAX;
  }
  std::array<double, 2> least{};
  std::array<double, 2> most{};
  std::map<size_t, std::array<double, 2>> centres;
  std::string drawing;
  for (size_t place = 0; place < facets.size(); ++place) {
    if (facets[place].folds > most_folds) continue;
    std::string points;
    for (const std::array<double, 2>& corner : facets[place].corners) {
      points += fmt::format("{:.1f},{:.1f} ", kScale * corner[0], kScale * corner[1]);
      for (size_t axis = 0; axis < 2; ++axis) {
        least.at(axis) = std::min(least.at(axis), kScale * corner.at(axis));
        most.at(axis) = std::max(most.at(axis), kScale * corner.at(axis));
        centres[place].at(axis) +=
            kScale * corner.at(axis) / static_cast<double>(facets[place].corners.size());
      }
    }
    const size_t sticker = origin[place];
    const bool matters = solved[layout.piece_of(sticker)] ||
                         (goal.colours()[sticker] != 0 && layout.twist_of(sticker) == 0);
    drawing += fmt::format(R"(<polygon points="{}" fill="{}" stroke-width="0.6"/>)", points,
                           matters ? escape_markup(facets[sticker].ink) : kInks.back());
  }
  const std::vector<PieceCycle> cycles = piece_cycles(layout, origin);
  for (const PieceCycle& cycle :
       layout.moved_by(origin).count() <= kMostArrows ? cycles : std::vector<PieceCycle>()) {
    size_t place = layout.pieces()[cycle.first_piece].first_sticker;
    for (size_t step = 0; step < cycle.length && cycle.length > 1; ++step, place = origin[place]) {
      if (!solved[layout.piece_of(origin[place])] || !centres.contains(place) ||
          !centres.contains(origin[place]))
        continue;
      const std::array<double, 2>& to = centres[origin[place]];
      drawing += arrow(centres[place][0], centres[place][1], to[0], to[1], 2);
    }
  }
  return framed(std::ceil(most[0] - least[0]), std::ceil(most[1] - least[1]),
                format_cycles(layout, state),
                fmt::format(R"svg(<g transform="translate({:.1f} {:.1f})">{}</g>)svg", -least[0],
                            -least[1], drawing));
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const bool is_special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    result += is_special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return result;
}

std::string terminal_picture(const Puzzle& puzzle, const Effect& state, const Goal& goal,
                             bool in_colour) {
  const Effect origin = state.inverse();
  const PieceSet home = goal.home_pieces();
  std::string text;
  for (const std::vector<size_t>& row : cube_net(puzzle)) {
    for (const size_t place : row) {
      const char face =
          place == kNoFacelet ? ' ' : shown_at(puzzle.layout(), origin, goal, home, place);
      text += face == ' ' || !in_colour ? fmt::format("{} ", face)
                                        : fmt::format("\033[38;5;{}m▇▉\033[0m",
                                                      kTerminalInks.at(kPaintedFaces.find(face)));
    }
    text += '\n';
  }
  return text;
}

std::string svg_picture(const Puzzle& puzzle, const Effect& state, const Goal& goal) {
  const Layout& layout = puzzle.layout();
  const Effect origin = state.inverse();
  if (cube_size(puzzle) == 0)
    return puzzle.spec().facets.empty() ? rings_picture(layout, origin)
                                        : facets_picture(puzzle, state, goal);
  const PieceSet home = goal.home_pieces();
  std::map<size_t, Box> boxes = top_boxes(puzzle);
  std::vector<size_t> travellers;
  bool is_on_top = true;
  for (size_t place = 0; place < layout.stickers(); ++place) {
    const size_t sticker = origin[place];
    if (goal.colours()[place] != goal.colours()[sticker])
      is_on_top = is_on_top && boxes.contains(place);
    if (home[layout.piece_of(sticker)] && layout.piece_of(sticker) != layout.piece_of(place))
      travellers.push_back(place);
  }
  if (!is_on_top) boxes = net_boxes(puzzle);
  std::string drawing;
  double width = 0;
  double height = 0;
  for (const auto& [place, box] : boxes) {
    drawing += fmt::format(
        R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)", box.x, box.y, box.width,
        box.height, kInks.at(kPaintedFaces.find(shown_at(layout, origin, goal, home, place))));
    width = std::max(width, box.x + box.width);
    height = std::max(height, box.y + box.height);
  }
  // One sticker speaks for each piece: from above its top one, and on a net those of one sticker
  // cycle.
  const std::vector<PieceCycle> cycles = piece_cycles(layout, origin);
  std::erase_if(travellers, [&](size_t place) {
    if (is_on_top) return layout.twist_of(place) != 0 || layout.twist_of(origin[place]) != 0;
    const size_t first = layout.pieces()[cycles.front().first_piece].first_sticker;
    return cycles.size() > 1 || cycles.front().length > 3 ||
           (place != first && origin[place] != first && origin[first] != place);
  });
  bool is_oriented = true;
  for (const auto& entry : boxes)
    is_oriented =
        is_oriented && layout.twist_of(origin[entry.first]) == layout.twist_of(entry.first);
  if (travellers.size() > kMostArrows || (is_on_top && !is_oriented)) travellers.clear();
  for (const size_t place : travellers) {
    const Box& from = boxes[place];
    const Box& to = boxes[origin[place]];
    drawing += arrow(from.x + kSide / 2, from.y + kSide / 2, to.x + kSide / 2, to.y + kSide / 2, 2);
  }
  return framed(width, height, format_cycles(layout, state), drawing);
}

}  // namespace twistbook
