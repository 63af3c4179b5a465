#include "search/join/lead.h"

#include <algorithm>

#include "search/guide/pattern_list.h"

namespace twistbook {
namespace {

/// So many are listed in a tenth of a second.
constexpr double kMostPatternsInLead = 2e5;

}  // namespace

std::vector<View> LeadView::views_for(const Meeting& meeting) {
  const Layout& layout = meeting.puzzle().layout();
  if (!meeting.is_round_trip() || meeting.moves().longest_move() > 1 ||
      layout.stickers() > kWidestInBytes ||
      meeting.puzzle().layer_of(meeting.moves().moves().back()) > INT16_MAX)
    return {};
  PieceSet coloured;
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (meeting.start()[sticker] != 0) coloured.set(layout.piece_of(sticker));
  }
  const Goal kept = Goal(layout).with_home(coloured);
  if (kept.colours() != meeting.start()) return {};
  std::vector<View> views = views_of(meeting.moves(), kept, kMostPatternsInLead, false);
  std::erase_if(views, [&](const View& view) {
    return !std::ranges::all_of(meeting.group().members(), [&](const Symmetry* symmetry) {
      return view.kept_by[symmetry->number];
    });
  });
  std::ranges::stable_sort(views, std::greater(), &View::patterns);
  return views;
}

LeadView::LeadView(const Meeting& meeting, const View& view)
    : puzzle_(meeting.puzzle()), symmetries_(meeting.group().members().size()) {
  const PatternList list(meeting.moves(), view);
  const auto fill = [&](const PatternList::Action& action, uint32_t* first, size_t spacing) {
    for (uint32_t pattern = 0; pattern < list.size(); ++pattern)
      first[pattern * spacing] = list.after(pattern, action);
  };
  moved_.resize(list.size() * puzzle_.turn_count());
  for (const MoveId move : meeting.moves().moves())
    fill(list.action_of(move), &moved_[move], puzzle_.turn_count());
  images_.resize(list.size() * symmetries_);
  for (size_t member = 0; member < symmetries_; ++member)
    fill(list.action_of(*meeting.group().members()[member]), &images_[member], symmetries_);
  for (uint32_t pattern = 0; pattern < list.size(); ++pattern) {
    if (std::ranges::min(std::span(images_).subspan(pattern * symmetries_, symmetries_)) == pattern)
      classes_.push_back(pattern);
  }
}

uint32_t LeadView::pattern_of(const Word& word) const {
  uint32_t pattern = 0;
  for (const MoveId move : word) pattern = moved_[pattern * puzzle_.turn_count() + move];
  return pattern;
}

uint32_t LeadView::before(const Word& word, uint32_t pattern) const {
  for (size_t at = word.size(); at-- > 0;)
    pattern = moved_[pattern * puzzle_.turn_count() + puzzle_.inverse(word[at])];
  return pattern;
}

}  // namespace twistbook
