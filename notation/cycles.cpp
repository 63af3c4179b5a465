#include "notation/cycles.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/scanner.h"

namespace twistbook {
namespace {

/// A piece's stickers, in the order that its name gives them.
using Pose = std::vector<size_t>;

class CycleParser {
 public:
  CycleParser(const Layout& layout, std::string_view text)
      : layout_(layout), scanner_(text), effect_(layout.stickers()) {}

  Effect parse() {
    scanner_.skip_blanks();
    if (is_letter(scanner_.peek())) return read_sticker_cycle();
    do {
      read_cycle();
      skip_separators();
    } while (!scanner_.at_end());
    return effect_;
  }

 private:
  /// UF-UB-RD, as blindfold solvers write it.
  Effect read_sticker_cycle() {
    std::vector<Pose> poses;
    while (!scanner_.at_end()) {
      const size_t start = scanner_.offset();
      if (!is_letter(scanner_.peek()))
        scanner_.reject_at(start, "unexpected " + scanner_.describe_next());
      if (!is_name_character(scanner_.peek(1)) &&
          layout_.pieces().front().kind != PieceKind::numbered)
        scanner_.reject_at(
            start, "expected ( or a piece, but this looks like a move (use ‹like› for moves)");
      poses.push_back(read_pose(poses));
      skip_separators();
      if (accept_link() && scanner_.at_end())
        scanner_.reject_at(start, "a twist needs brackets, as in (URF)+,");
    }
    if (poses.size() < 2)
      reject("a cycle needs two places or more; for a letter pair use ‹letters›");
    apply(poses, 0, 0);
    return effect_;
  }

  void read_cycle() {
    const size_t start = scanner_.offset();
    if (!scanner_.accept("(")) {
      scanner_.reject_at(
          start, fmt::format("expected ( to open a cycle, found {}", scanner_.describe_next()));
    }
    std::vector<Pose> poses;
    // In the Batch Solver's dialect, "UFR-1" gains a clockwise twist as it leaves that place.
    int twist = 0;
    for (skip_separators(); is_letter(scanner_.peek()); skip_separators()) {
      poses.push_back(turned(read_pose(poses), twist));
      if ((scanner_.peek() == '+' || scanner_.peek() == '-') && is_digit(scanner_.peek(1))) {
        twist += (scanner_.peek() == '-' ? 1 : -1) * (scanner_.peek(1) - '0');
        scanner_.go_to(scanner_.offset() + 2);
      }
      const size_t here = scanner_.offset();
      skip_separators();
      if (!accept_link() || !is_letter(scanner_.peek())) scanner_.go_to(here);
    }
    twist += read_twist();
    scanner_.skip_blanks();
    if (scanner_.at_end()) scanner_.reject_at(start, "unclosed (");
    if (!scanner_.accept(")"))
      scanner_.reject_at(scanner_.offset(), "unexpected " + scanner_.describe_next());
    twist += read_twist();
    if (twist != 0 && (poses.empty() || poses[0].size() == 1))
      scanner_.reject_at(start, "nothing can twist in the cycle");
    if (twist != 0 && piece(poses[0]).kind == PieceKind::paired) {
      scanner_.reject_at(
          start, "a sign cannot say how such a piece turns: name it again, in its new order");
    }
    if (!poses.empty()) apply(poses, twist, start);
  }

  /// A dash or an arrow between two places.
  bool accept_link() {
    const bool linked = !scanner_.accept_while([](char c) { return c == '-' || c == '>'; }).empty();
    scanner_.skip_blanks();
    return linked;
  }

  static Pose turned(Pose pose, int twist) {
    const auto size = static_cast<int>(pose.size());
    std::ranges::rotate(pose, pose.begin() + (twist % size + size) % size);
    return pose;
  }

  const Piece& piece(const Pose& pose) const {
    return layout_.pieces()[layout_.piece_of(pose.front())];
  }

  void skip_separators() {
    do {
      scanner_.skip_blanks();
    } while (scanner_.accept(","));
  }

  int read_twist() {
    int twist = 0;
    while (scanner_.accept("+")) ++twist;
    while (scanner_.accept("-")) --twist;
    return twist;
  }

  Pose read_pose(const std::vector<Pose>& earlier) {
    const size_t start = scanner_.offset();
    const std::string_view typed =
        scanner_.accept_while([](char c) { return is_name_character(c) || c == '.'; });
    Pose pose = layout_.find_stickers(typed);
    if (pose.empty()) pose = layout_.find_stickers(in_capitals(typed));
    if (pose.empty()) scanner_.reject_at(start, fmt::format("unknown piece '{}'", typed));
    const bool starts_lap = piece(pose).kind == PieceKind::paired &&
                            std::ranges::any_of(earlier, [&](const Pose& other) {
                              return &piece(other) == &piece(pose);
                            });
    if (named_[layout_.piece_of(pose[0])] && !starts_lap)
      scanner_.reject_at(start, fmt::format("piece {} is named again", typed));
    named_.set(layout_.piece_of(pose[0]));
    if (!earlier.empty() && piece(earlier[0]).orbit != piece(pose).orbit) {
      scanner_.reject_at(start, fmt::format("one cycle mixes {} and {}: {}",
                                            layout_.orbits()[piece(earlier[0]).orbit],
                                            layout_.orbits()[piece(pose).orbit], typed));
    }
    if (earlier.size() == kMaxStickers) scanner_.reject_at(start, "the cycle is too long");
    return pose;
  }

  void apply(const std::vector<Pose>& poses, int twist, size_t start) {
    const Pose lap_end = turned(poses[0], twist);
    std::bitset<kMaxStickers> sent;
    for (size_t i = 0; i < poses.size(); ++i) {
      const Pose& target = i + 1 < poses.size() ? poses[i + 1] : lap_end;
      for (size_t step = 0; step < target.size(); ++step) {
        if (sent[poses[i][step]] && effect_[poses[i][step]] != target[step]) {
          scanner_.reject_at(
              start, fmt::format("piece {} is sent two ways by the cycle", piece(poses[i]).name));
        }
        sent.set(poses[i][step]);
        effect_.send(poses[i][step], target[step]);
      }
    }
  }

  const Layout& layout_;
  Scanner scanner_;
  Effect effect_;
  PieceSet named_;
};

}  // namespace

Effect parse_cycles(const Layout& layout, std::string_view text) {
  return CycleParser(layout, text).parse();
}

std::string format_cycles(const Layout& layout, const Effect& effect) {
  std::vector<std::string> cycles;
  PieceSet left = layout.moved_by(effect);
  for (const size_t first : layout.members(left)) {
    if (!left[first]) continue;
    std::vector<std::string> names;
    const Piece& piece = layout.pieces()[first];
    const Pose home = layout.find_stickers(piece.name);
    Pose pose = home;
    // A paired piece goes round again until it is back as it was.
    do {
      left.reset(layout.piece_of(pose[0]));
      names.push_back(layout.stickers_name(pose));
      for (size_t& sticker : pose) sticker = effect[sticker];
    } while (piece.kind == PieceKind::paired ? pose != home : layout.piece_of(pose[0]) != first);
    const size_t size = piece.stickers();
    const size_t twist = layout.twist_of(pose[0]);
    const std::string sign =
        2 * twist <= size ? std::string(twist, '+') : std::string(size - twist, '-');
    cycles.push_back(fmt::format("({}){}", join(names, " "), sign));
  }
  return cycles.empty() ? "()" : join(cycles, " ");
}

std::string describe_cycles(const Layout& layout, const Effect& effect) {
  std::vector<std::string> parts;
  std::map<size_t, size_t> turned_in_place;
  for (const PieceCycle& cycle : piece_cycles(layout, effect)) {
    if (cycle.length == 1) {
      ++turned_in_place[cycle.orbit];
    } else {
      parts.push_back(fmt::format("{} {}{}", cycle.length, layout.orbits()[cycle.orbit],
                                  cycle.twisted ? " with a twist" : ""));
    }
  }
  for (const auto& [orbit, count] : turned_in_place) {
    const bool flips = std::ranges::find(layout.pieces(), orbit, &Piece::orbit)->size == 2;
    parts.push_back(fmt::format("{} of the {} {}", count, layout.orbits()[orbit],
                                flips ? "flipped" : "twisted"));
  }
  return parts.empty() ? "nothing" : join(parts, ", ");
}

}  // namespace twistbook
