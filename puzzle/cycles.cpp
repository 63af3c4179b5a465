#include "puzzle/cycles.h"

#include <algorithm>

#include "puzzle/error.h"
#include "puzzle/text.h"

namespace twistbook {
namespace {

class CycleParser {
 public:
  CycleParser(const Layout& layout, std::string_view text)
      : layout_(layout), scanner_(text), effect_(layout.stickers()) {}

  Effect parse() {
    scanner_.skip_blanks();
    do {
      read_cycle();
      scanner_.skip_blanks();
    } while (!scanner_.at_end());
    return effect_;
  }

 private:
  void read_cycle() {
    const size_t start = scanner_.offset();
    if (!scanner_.accept("(")) {
      scanner_.reject_at(start,
                         fmt::format("expected ( to open a cycle, found {}", scanner_.describe_next()));
    }
    std::vector<size_t> stickers;
    for (skip_separators(); is_letter(next()); skip_separators()) stickers.push_back(read_sticker(stickers));
    int twist = read_twist();
    if (scanner_.at_end()) scanner_.reject_at(start, "unclosed (");
    if (!scanner_.accept(")"))
      scanner_.reject_at(scanner_.offset(), "unexpected " + scanner_.describe_next());
    twist += read_twist();
    if (twist != 0 && (stickers.empty() || piece(stickers[0]).stickers() == 1)) {
      scanner_.reject_at(start, "nothing can twist in the cycle");
    }
    if (!stickers.empty()) apply(stickers, twist);
  }

  char next() const { return scanner_.at_end() ? '\0' : scanner_.rest().front(); }
  const Piece& piece(size_t sticker) const { return layout_.pieces()[layout_.piece_of(sticker)]; }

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

  size_t read_sticker(const std::vector<size_t>& earlier) {
    const size_t start = scanner_.offset();
    const std::string_view typed = scanner_.accept_while(is_letter);
    std::string capitals(typed);
    for (char& letter : capitals) letter = static_cast<char>(letter & ~0x20);
    std::optional<size_t> sticker = layout_.find_sticker(typed);
    if (!sticker) sticker = layout_.find_sticker(capitals);
    if (!sticker) scanner_.reject_at(start, fmt::format("unknown piece '{}'", typed));
    if (named_[layout_.piece_of(*sticker)])
      scanner_.reject_at(start, fmt::format("piece {} is named again", typed));
    named_.set(layout_.piece_of(*sticker));
    if (!earlier.empty() && piece(earlier[0]).orbit != piece(*sticker).orbit) {
      scanner_.reject_at(
          start, fmt::format("one cycle mixes {} and {}: {}", layout_.orbits()[piece(earlier[0]).orbit],
                             layout_.orbits()[piece(*sticker).orbit], typed));
    }
    return *sticker;
  }

  void apply(const std::vector<size_t>& stickers, int twist) {
    const auto size = static_cast<int>(piece(stickers[0]).stickers());
    const size_t lap_end = layout_.beside(stickers[0], static_cast<size_t>(twist % size + size));
    for (size_t i = 0; i < stickers.size(); ++i) {
      const size_t target = i + 1 < stickers.size() ? stickers[i + 1] : lap_end;
      for (size_t step = 0; step < static_cast<size_t>(size); ++step) {
        effect_.send(layout_.beside(stickers[i], step), layout_.beside(target, step));
      }
    }
  }

  const Layout& layout_;
  Scanner scanner_;
  Effect effect_;
  PieceSet named_;
};

}  // namespace

Effect parse_cycles(const Layout& layout, std::string_view text) { return CycleParser(layout, text).parse(); }

std::string format_cycles(const Layout& layout, const Effect& effect) {
  std::vector<std::string> cycles;
  PieceSet left = layout.moved_by(effect);
  for (const size_t first : layout.members(left)) {
    if (!left[first]) continue;
    std::vector<std::string> names;
    size_t sticker = layout.pieces()[first].first_sticker;
    for (; left[layout.piece_of(sticker)]; sticker = effect[sticker]) {
      left.reset(layout.piece_of(sticker));
      names.push_back(layout.sticker_name(sticker));
    }
    const size_t size = layout.pieces()[first].stickers();
    const size_t twist = layout.twist_of(sticker);
    const std::string sign = 2 * twist <= size ? std::string(twist, '+') : std::string(size - twist, '-');
    cycles.push_back(fmt::format("({}){}", join(names, " "), sign));
  }
  return cycles.empty() ? "()" : join(cycles, " ");
}

}  // namespace twistbook
