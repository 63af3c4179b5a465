#include "solver/practice/reconstruction.h"

#include "base/text.h"

namespace twistbook {
namespace {

/// More are not named one by one.
constexpr size_t kMostPiecesNamed = 4;

class Reconstructor {
 public:
  Reconstructor(const Method& method, const Effect& state, const Solution& solution,
                const ColourScheme& colours)
      : method_(method),
        puzzle_(method.puzzle()),
        colours_(puzzle_.layout(), colours,
                 solution.last_grip->forward.then(
                     state.then(puzzle_.effect_of(solution.as_made)).inverse())) {}

  void add_stage(const SolvedStage& stage, bool is_last) {
    if (stage.source == nullptr) return lines.push_back({stage.steps.front().moves, stage.name});
    // To a beginner, a layer that has yet to be lined up is not done.
    if (stage.steps.empty() ||
        (stage.steps.size() == 1 && stage.steps.front().name == kAlignment && !method_.explains))
      lines.push_back({{},
                       stage.name + (stage.source->supply == Supply::sheet && !method_.explains
                                         ? " skip"
                                         : " (already done)")});
    Moves before;
    for (const SolvedStep& step : stage.steps) {
      if (step.name == kAlignment) {
        before.insert(before.end(), step.moves.begin(), step.moves.end());
        continue;
      }
      ReconstructedLine line{before,
                             label_of(stage, step, before),
                             words_for(stage, step, before),
                             step.process,
                             stage.name,
                             step.which_case,
                             colours_.as_scrambled(step.pieces)};
      line.moves.insert(line.moves.end(), step.moves.begin(), step.moves.end());
      lines.push_back(std::move(line));
      before.clear();
    }
    if (!before.empty())
      lines.push_back(
          {before, is_last ? "AUF" : stage.name + ": line up",
           method_.explains ? "Turn the layer until its colours match the centres." : ""});
  }

  std::vector<ReconstructedLine> lines;

 private:
  std::string label_of(const SolvedStage& solved, const SolvedStep& step,
                       const Moves& before) const {
    const Stage& stage = *solved.source;
    if (stage.supply == Supply::memo)
      return step.name +
             (step.spelling.find('[') != std::string::npos
                  ? ": " + on_one_line(spelling_to_show(puzzle_, step.spelling, step.moves))
                  : "");
    const bool is_algorithm = stage.supply == Supply::sheet && !method_.explains;
    std::string label = !is_algorithm ? solved.name
                        : step.name.starts_with(solved.name)
                            ? on_one_line(step.name)
                            : solved.name + ": " + on_one_line(step.name);
    std::string detail = colours_.of_step(method_, stage, step.pieces);
    if (is_algorithm && !before.empty()) detail = "after " + format_as_written(puzzle_, before);
    return detail.empty() ? label : fmt::format("{} ({})", label, detail);
  }

  /// So that nobody takes the new hold, and then makes the rotation as well.
  std::string rotation_words(const Moves& moves) const {
    const auto rotation = std::span(moves).first(opening_rotations(puzzle_, moves));
    return rotation.empty() ? "" : ": that is the " + format_moves(puzzle_, rotation);
  }

  std::string words_for(const SolvedStage& solved, const SolvedStep& step,
                        const Moves& before) const {
    if (!method_.explains) return "";
    const Symmetry& grip = *step.grip;
    std::string say = solved.source->habits.say;
    for (const auto& [place, name] : {std::pair{"{piece}", colours_.of_pieces(step.pieces)},
                                      {"{top}", colours_.of_face('U', grip)},
                                      {"{bottom}", colours_.of_face('D', grip)}})
      say = replaced(say, place, name);
    std::vector<std::string> sentences;
    if (!colours_.of_sticker(0).empty())
      sentences.push_back(fmt::format("Hold {} on top and {} in front{}.",
                                      colours_.of_face('U', grip), colours_.of_face('F', grip),
                                      rotation_words(before.empty() ? step.moves : before)));
    if (!say.empty()) sentences.push_back(say);
    if (solved.source->supply != Supply::sheet) return join(sentences, " ");
    const auto is_for_same = [&](const SolvedStep& later) {
      return later.name != kAlignment && later.pieces == step.pieces;
    };
    if (solved.source->at_a_time > 0 &&
        std::any_of(&step + 1, solved.steps.data() + solved.steps.size(), is_for_same))
      sentences.emplace_back("It must first come out of where it is.");
    const Moves turn = turns_of(puzzle_, before);
    const std::string times = step.times == 1   ? ""
                              : step.times == 2 ? " twice"
                                                : fmt::format(" {} times", step.times);
    sentences.push_back(fmt::format(
        "{} {} ({}){}.",
        turn.empty() ? "Do" : fmt::format("Turn {}, then do", format_as_written(puzzle_, turn)),
        on_one_line(step.name), format_as_written(puzzle_, step.core), times));
    return join(sentences, " ");
  }

  const Method& method_;
  const Puzzle& puzzle_;
  ColourNames colours_;
};

}  // namespace

std::string ColourNames::of_sticker(size_t sticker) const {
  return scheme_.colour_of(layout_.face_of(scrambled_as_[sticker]));
}

std::string ColourNames::of_face(char face, const Symmetry& grip) const {
  for (size_t place = 0; place < layout_.stickers(); ++place) {
    if (layout_.face_of(place) == face) return of_sticker(grip.backward[place]);
  }
  return "";
}

std::string ColourNames::of_pieces(const PieceSet& pieces) const {
  const std::vector<size_t> members = layout_.members(pieces);
  if (members.empty() || members.size() > kMostPiecesNamed || of_sticker(0).empty()) return "";
  const auto size_of = [&](size_t piece) { return layout_.pieces()[piece].size; };
  const Piece& piece =
      layout_.pieces()[members.size() == 2 ? std::ranges::min(members, {}, size_of)
                                           : std::ranges::max(members, {}, size_of)];
  std::vector<std::string> names;
  names.reserve(piece.size);
  for (size_t at = 0; at < piece.size; ++at) names.push_back(of_sticker(piece.first_sticker + at));
  return join(names, "-");
}

std::string ColourNames::of_step(const Method& method, const Stage& stage,
                                 const PieceSet& pieces) const {
  if (stage.at_a_time > 0) return of_pieces(pieces);
  return &stage == &method.stages.front() && method.base ? of_sticker(*method.base) : "";
}

PieceSet ColourNames::as_scrambled(const PieceSet& pieces) const {
  PieceSet homes;
  for (const size_t piece : layout_.members(pieces))
    homes.set(layout_.piece_of(scrambled_as_[layout_.pieces()[piece].first_sticker]));
  return homes;
}

std::vector<ReconstructedLine> reconstruct(const Method& method, const Effect& state,
                                           const Solution& solution, const ColourScheme& colours) {
  Reconstructor reconstructor(method, state, solution, colours);
  if (!solution.hold.empty()) reconstructor.lines.push_back({solution.hold, "inspection"});
  for (const SolvedStage& stage : solution.stages)
    reconstructor.add_stage(stage, &stage == &solution.stages.back());
  return std::move(reconstructor.lines);
}

std::string format_as_written(const Puzzle& puzzle, const Moves& moves) {
  std::vector<std::string> names;
  for (const MoveId move : moves) {
    const std::string& name = names.emplace_back(puzzle.moves()[move].name);
    const LayerSpec& layer = puzzle.spec().layers[puzzle.moves()[move].layer];
    // Where there is another notation, a small letter means something else in it.
    if (!puzzle.other_notations().empty() || layer.aliases.empty() || !layer.name.ends_with('w'))
      continue;
    const std::string small = layer.aliases.front() + name.substr(layer.name.size());
    if (puzzle.find_move(small) == move) names.back() = small;
  }
  return join(names, " ");
}

}  // namespace twistbook
