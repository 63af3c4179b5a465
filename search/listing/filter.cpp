#include "search/listing/filter.h"

#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

constexpr std::string_view kKeep = "keep ";
constexpr std::string_view kKeepAlike = "keep-alike ";
constexpr std::string_view kMaxPieces = "max-pieces ";

/// By the largest named set among them, and then one by one.
std::string pieces_in_words(const Layout& layout, PieceSet pieces) {
  std::pair<std::string, PieceSet> largest;
  for (const auto& set : layout.sets()) {
    if (contains(pieces, set.second) && set.second.count() > largest.second.count()) largest = set;
  }
  std::vector<std::string> names;
  for (const size_t piece : layout.members(pieces & ~largest.second))
    names.push_back(layout.pieces()[piece].name);
  if (largest.second.none()) return join(names, ", ");
  const std::string& name = largest.first;
  const bool is_short_form = name.size() <= 3;
  return (is_short_form ? in_capitals(name) : "the " + replaced(name, "-", " ")) +
         (names.empty() ? "" : " and " + join(names, ", "));
}

}  // namespace

Filter Filter::keep(const MoveSet& moves, const PieceSet& pieces, bool alike) {
  const PuzzleSpec& spec = moves.puzzle().spec();
  const PieceSet centres = spec.frame_is_centres ? spec.frame : PieceSet();
  const bool follows_centres = moves.touched_centres().any();
  const PieceSet kept =
      pieces & ~centres & (follows_centres ? spec.layout.all_pieces() : moves.touched());
  if (kept.none()) return none(moves);
  const Goal home = Goal(spec.layout).with_home(follows_centres ? kept | centres : kept);
  Filter filter = preserve(moves, alike ? home.with_like_pieces_alike() : home);
  filter.text_ =
      std::string(filter.goal_ == home ? kKeep : kKeepAlike) + spec.layout.format_pieces(kept);
  filter.follows_centres_ = follows_centres;
  return filter;
}

Filter Filter::preserve(const MoveSet& moves, const Goal& goal) {
  Filter filter(moves);
  filter.text_.clear();
  filter.goal_ = goal;
  return filter;
}

Filter Filter::max_pieces(const MoveSet& moves, size_t most) {
  Filter filter(moves);
  if (most >= moves.touched().count()) return filter;
  filter.text_ = std::string(kMaxPieces) + std::to_string(most);
  filter.most_pieces_ = most;
  return filter;
}

Filter Filter::parse(const MoveSet& moves, std::string_view text) {
  for (const std::string_view kind : {kKeep, kKeepAlike}) {
    if (text.starts_with(kind))
      return keep(moves, moves.puzzle().layout().parse_pieces(text.substr(kind.size())),
                  kind == kKeepAlike);
  }
  if (size_t most = 0;
      text.starts_with(kMaxPieces) &&
      std::from_chars(text.data() + kMaxPieces.size(), text.data() + text.size(), most).ec ==
          std::errc()) {
    return max_pieces(moves, most);
  }
  if (text != "all") reject("unknown filter '{}'", text);
  return none(moves);
}

std::string Filter::in_words() const {
  if (most_pieces_) return " that change at most " + counted(*most_pieces_, "piece");
  if (!goal_) return "";
  const PieceSet kept = goal_->solved_pieces() & moves_.touched();
  const PieceSet others = moves_.touched() & ~kept;
  const std::string keeping = " that keep " + pieces_in_words(goal_->layout(), kept);
  const std::string changing = " that change only " + pieces_in_words(goal_->layout(), others);
  return others.any() && changing.size() < keeping.size() ? changing : keeping;
}

bool Filter::passes(const Effect& effect) const {
  if (most_pieces_) return moves_.puzzle().layout().moved_by(effect).count() <= *most_pieces_;
  if (!goal_) return true;
  if (!follows_centres_) return goal_->met_by(effect);
  const Symmetry* rotation = moves_.puzzle().net_rotation(effect);
  return rotation != nullptr && goal_->met_by(effect.then(rotation->backward));
}

SymmetryGroup Filter::symmetries() const {
  // The inverse of a string that ends rotated keeps a rotated set of pieces, so it need not pass.
  return {moves_.puzzle(), !follows_centres_, [&](const Symmetry& symmetry) {
            return moves_.preserved_by(symmetry) && (!goal_ || goal_->image(symmetry) == *goal_);
          }};
}

}  // namespace twistbook
