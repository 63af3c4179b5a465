#include "web/descriptions.h"

#include "base/data_file.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/states.h"
#include "sheets/picture.h"
#include "sheets/scramble_file.h"
#include "solver/cases/blindfold_sets.h"
#include "solver/cases/named_sets.h"

namespace twistbook::web {
namespace {

/// A few megabytes on the largest puzzle.
constexpr size_t kMostPictures = 200;

std::vector<std::string> set_names(const Puzzle& puzzle) {
  std::vector<std::string> names = builtin_sets(puzzle);
  std::ranges::copy(blindfold_set_names(puzzle), std::back_inserter(names));
  return names;
}

}  // namespace

service::Json describe_puzzle(const Puzzle& puzzle) {
  const PuzzleSpec& spec = puzzle.spec();
  service::Json json = {{"name", puzzle.name()},
                        {"facelets", spec.facelets},
                        {"methods", builtin_names("methods/" + puzzle.name())},
                        {"default_method", spec.default_method},
                        {"quick_method", spec.scramble_method},
                        {"sets", set_names(puzzle)},
                        {"blindfold_sets", blindfold_set_names(puzzle)}};
  json["notation"] = puzzle.notation();
  json["other_notations"] = service::Json::array();
  for (const Puzzle* other : puzzle.other_notations())
    json["other_notations"].push_back(other->notation());
  for (const Piece& piece : puzzle.layout().pieces()) json["pieces"].push_back(piece.name);
  for (const Move& move : puzzle.moves()) {
    json["moves"].push_back({{"name", move.name},
                             {"inverse", puzzle.moves()[move.inverse].name},
                             {"lengths", move.length},
                             {"permutation", move.effect.numbers()}});
  }
  for (size_t sticker = 0; sticker < spec.facets.size(); ++sticker) {
    const Facet& facet = spec.facets[sticker];
    json["stickers"].push_back({{"name", puzzle.layout().sticker_name(sticker)},
                                {"piece", puzzle.layout().piece_of(sticker)},
                                {"face", facet.face},
                                {"ink", facet.ink},
                                {"flat", facet.corners},
                                {"corners", facet.corners_in_space}});
  }
  return json;
}

service::Json describe_text(const Puzzle& puzzle, const std::string& text) {
  const size_t label = looks_like_state(puzzle, text) ? 0 : label_size(puzzle, text);
  const std::string rest = text.substr(label);
  return {{"kind", looks_like_state(puzzle, rest) ? "state" : "moves"},
          {"label", trim(std::string_view(text).substr(0, label))},
          {"text", rest}};
}

service::Json describe_cases(const Puzzle& puzzle, const std::string& lines,
                             const service::Text& set) {
  const Layout& layout = puzzle.layout();
  if (set && std::ranges::count(builtin_sets(puzzle), in_capitals(*set), in_capitals) == 0)
    reject("the {} has no built-in set '{}'", puzzle.name(), *set);
  const Goal goal =
      set ? load_set(puzzle, *set, {}).after : Goal(layout).with_home(layout.all_pieces());
  const std::vector<std::string> cases = split(lines, "\n");
  if (cases.size() > kMostPictures) reject("at most {} cases are drawn at once", kMostPictures);
  service::Json pictures = service::Json::array();
  for (const std::string& cycles : cases)
    pictures.push_back(svg_picture(puzzle, parse_cycles(layout, cycles).inverse(), goal));
  return {{"pictures", pictures}};
}

}  // namespace twistbook::web
