#include "solver/solve/method/habits.h"

#include "base/error.h"
#include "base/text.h"
#include "notation/letters.h"
#include "notation/move_list.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

constexpr int kMostRepeats = 11;
constexpr double kMostMemoSetups = 300000;

/// The stage's own algorithms, and those that it picks by name from its sheet, or else all of that.
StandardSheet read_stage_sheet(const Puzzle& puzzle, const TomlTable& stage) {
  StandardSheet whole;
  if (stage.has("sheet"))
    stage.at("sheet", [&] { whole = load_standard_sheet(puzzle, stage.text("sheet")); });
  if (!stage.has("algorithms")) return whole;
  StandardSheet picked;
  for (const std::string& line : stage.texts("algorithms")) {
    const auto named = std::ranges::find(whole.usual, line, &Algorithm::name);
    stage.at("algorithms", [&] {
      picked.usual.push_back(named != whole.usual.end()
                                 ? *named
                                 : read_named_algorithm(puzzle, stage.text("name"), line));
    });
  }
  return picked;
}

/// All that some rotations lead to, and no rotation first.
std::vector<const Symmetry*> read_grips(const Puzzle& puzzle, const std::string& list) {
  const Moves rotations = parse_moves(puzzle, join(split(list, ","), " "));
  std::vector<const Symmetry*> grips = {&puzzle.symmetries().front()};
  for (size_t at = 0; at < grips.size(); ++at) {
    for (const MoveId rotation : rotations) {
      const auto next = std::ranges::find(puzzle.symmetries(),
                                          grips[at]->forward.then(puzzle.moves()[rotation].effect),
                                          &Symmetry::forward);
      if (next == puzzle.symmetries().end())
        reject("{} is no rotation of the whole puzzle", puzzle.moves()[rotation].name);
      if (std::ranges::count(grips, &*next) == 0) grips.push_back(&*next);
    }
  }
  return grips;
}

std::shared_ptr<const MoveSet> read_turns(const Puzzle& puzzle, const TomlTable& entry,
                                          std::string_view key) {
  std::shared_ptr<const MoveSet> turns;
  entry.at(key,
           [&] { turns = std::make_shared<MoveSet>(parse_move_set(puzzle, entry.text(key))); });
  return turns;
}

MemoOrbit read_memo_orbit(const Puzzle& puzzle, const TomlTable& entry) {
  entry.allow_only({"buffer", "swap", "setups", "longest_setup", "partner"});
  const Layout& layout = puzzle.layout();
  const auto sticker_at = [&](std::string_view key) {
    size_t sticker = 0;
    entry.at(key, [&] { sticker = parse_sticker(layout, entry.text(key), key); });
    return sticker;
  };
  const size_t buffer = sticker_at("buffer");
  MemoOrbit orbit{layout.orbits()[layout.pieces()[layout.piece_of(buffer)].orbit],
                  buffer,
                  {},
                  read_turns(puzzle, entry, "setups"),
                  entry.number_or("longest_setup", 3, 0, 6),
                  entry.has("partner") ? std::optional(sticker_at("partner")) : std::nullopt};
  if (std::pow(orbit.setups->moves().size(), orbit.longest_setup) > kMostMemoSetups)
    entry.reject_at("setups", "there are too many setups: give fewer moves, or shorter ones");
  entry.at("swap", [&] {
    orbit.swap = parse_moves(puzzle, entry.text_or("swap", ""), nullptr, kLongestAlgorithm);
    const size_t target = puzzle.effect_of(orbit.swap)[buffer];
    if (entry.has("swap") && layout.piece_of(target) == layout.piece_of(buffer))
      reject("this does not move the buffer");
  });
  return orbit;
}

}  // namespace

Habits read_habits(const Puzzle& puzzle, const TomlTable& stage) {
  Habits habits;
  if (stage.has("rotations"))
    stage.at("rotations", [&] { habits.grips = read_grips(puzzle, stage.text("rotations")); });
  habits.say = stage.text_or("say", "");
  if (stage.has("turns")) {
    stage.forbid_with("turns", {"sheet", "algorithms", "repeats", "align", "memo"},
                      "a stage is done by eye or from memory");
    habits.turns = read_turns(puzzle, stage, "turns");
  } else if (stage.has("hands")) {
    stage.reject_at("hands", "'hands' is for a stage that has 'turns'");
  }
  habits.hands = stage.text_or("hands", "plain");
  habits.sheet = read_stage_sheet(puzzle, stage);
  habits.repeats = stage.number_or("repeats", 1, 1, kMostRepeats);
  if (stage.has("align")) habits.align = read_turns(puzzle, stage, "align")->moves();
  for (const TomlTable& entry : stage.tables("memo"))
    habits.memo.push_back(read_memo_orbit(puzzle, entry));
  if (habits.memo.size() > 2) stage.reject_at("memo", "a memo is of one or two kinds of piece");
  return habits;
}

}  // namespace twistbook
