#include "tests/fuzz/targets.h"

#include <sstream>
#include <stdexcept>

#include "base/text.h"
#include "macrodb/blocks/bytes.h"
#include "macrodb/blocks/cursor.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "notation/definition.h"
#include "notation/facelets.h"
#include "notation/letters.h"
#include "notation/mc4d_log.h"
#include "notation/move_list.h"
#include "notation/states.h"
#include "notation/write_up.h"
#include "search/easy/easy_strings.h"
#include "sheets/export.h"
#include "sheets/layouts.h"
#include "sheets/replay.h"
#include "sheets/solve_file.h"
#include "solver/cases/named_sets.h"
#include "solver/hands/speller.h"
#include "solver/hands/weights_file.h"
#include "solver/practice/cutting.h"
#include "solver/solve/method/plan.h"
#include "tests/support/puzzles.h"
#include "tests/support/workbook.h"

namespace twistbook::testing {
namespace {

void require_true(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

/// Runs `read`, which may refuse its input, and then `check` on what it read, which may not.
template <class Read, class Check>
void if_accepted(Read read, Check check) {
  std::optional<decltype(read())> value;
  try {
    value.emplace(read());
  } catch (const Error&) {
    return;
  }
  check(*value);
}

template <class Read>
void try_reading(Read read) {
  if_accepted(read, [](const auto&) {});
}

constexpr std::array kFuzzedPuzzles = {"3x3x3", "2x2x2",    "pyraminx", "2x2x2x2",
                                       "5x5x5", "megaminx", "fto"};

void fuzz_notation(const std::string& text) {
  for (const char* name : kFuzzedPuzzles) {
    const Puzzle& puzzle = builtin(name);
    Warnings warnings;
    if_accepted([&] { return parse_moves(puzzle, text, &warnings); },
                [&](const Moves& moves) {
                  if (moves.size() > 200) return;
                  require_true(parse_moves(puzzle, format_moves(puzzle, moves)) == moves,
                               "printed moves read back");
                  commutator_form(puzzle, moves);
                });
    if (text.size() < 40) try_reading([&] { return parse_move_set(puzzle, text); });
  }
}

void fuzz_cycles(const std::string& text) {
  for (const char* name : kFuzzedPuzzles) {
    const Layout& layout = builtin(name).layout();
    if_accepted([&] { return parse_cycles(layout, text); },
                [&](const Effect& effect) {
                  require_true(effect.then(effect.inverse()).is_identity(),
                               "cycles make a permutation");
                  require_true(parse_cycles(layout, format_cycles(layout, effect)) == effect,
                               "printed cycles read back");
                });
    try_reading([&] { return layout.parse_pieces(text); });
  }
}

void fuzz_states(const std::string& text) {
  const std::string second_line = text.substr(text.find('\n') + 1);
  for (const char* name : {"3x3x3", "2x2x2"}) {
    const Puzzle& puzzle = builtin(name);
    looks_like_state(puzzle, text);
    if_accepted([&] { return parse_state(puzzle, text); },
                [&](const Effect& state) {
                  require_true(parse_state(puzzle, format_facelets(puzzle, state)) == state,
                               "printed facelets read back");
                });
    try_reading([&] { return parse_state(puzzle, second_line, text.substr(0, text.find('\n'))); });
    try_reading([&] {
      return LetterScheme(puzzle, 0, text.substr(0, text.find('\n'))).parse(second_line);
    });
  }
}

void fuzz_definitions(const std::string& text) {
  if_accepted(
      [&] {
        return parse_definition({"fuzz", text});
      },
      [&](const std::shared_ptr<const Puzzle>& puzzle) {
        const Moves moves = MoveSet::usual(*puzzle).moves();
        const Effect effect = puzzle->effect_of(moves);
        require_true(effect.then(puzzle->effect_of(invert(*puzzle, moves))).is_identity(),
                     "moves have inverses");
        format_cycles(puzzle->layout(), effect);
        format_cubies(*puzzle, effect);
        try_reading([&] { return parse_state(*puzzle, format_facelets(*puzzle, effect)); });
      });
}

void fuzz_methods(const std::string& text) {
  for (const char* name : kFuzzedPuzzles) {
    for (const Style style : {Style::shortest, Style::human}) {
      try_reading([&] {
        // A proposed method's cases are not counted, which on a large puzzle takes minutes here.
        const std::string origin(builtin(name).layout().stickers() > 54 ? kProposedMethod : "fuzz");
        const Method method = parse_method(builtin(name), {origin, text}, "", Metric::htm, style);
        return Plan(method).holds({}).size();
      });
    }
  }
  try_reading([&] { return parse_set(builtin("2x2x2"), {"fuzz", text}, {}); });
  try_reading([&] {
    const Hands hands(cube(), parse_weights(cube(), {"fuzz", text}));
    EasyStrings(hands, cube().default_turns()).list(100);
    return Speller(hands).respelt(parse_moves(cube(), "R2 L' U F"));
  });
}

void fuzz_sheets(const std::string& text) {
  static const KnownCases known(cube());
  const SheetSettings settings;
  const Reader reader{cube(), settings, known};
  for (const char* path : {"fuzz.csv", "fuzz.txt"}) {
    if_accepted(
        [&] { return read_sheet(reader, path, text); },
        [&](const SheetFile& file) {
          const std::vector<Algorithm> good = replay_cells(cube(), file.cells, "fuzz").good;
          for (const SheetFormat format : {SheetFormat::csv, SheetFormat::json}) {
            const auto exported = [&](const std::vector<Algorithm>& algorithms) {
              std::ostringstream out;
              write_sheet(cube(), algorithms, {format}, Goal(cube().layout()), out);
              return out.str();
            };
            const std::string once = exported(good);
            require_true(
                exported(
                    replay_cells(cube(), read_sheet(reader, "copy", once).cells, "copy").good) ==
                    once,
                "an export imports unchanged");
          }
        });
  }
}

/// Zipped here, since a changed byte of a whole file would only break its checksum.
void fuzz_workbooks(const std::string& rows) { fuzz_sheets(workbook_of(rows)); }

void fuzz_write_ups(const std::string& text) {
  try_reading([&] { return read_write_up(cube(), text, {}, Brackets::inverse_side); });
  static const Method method =
      parse_method(cube(), find_method(cube(), "roux"), "", Metric::htm, Style::human);
  static const Cutter cutter(std::array{&method});
  if_accepted([&] { return read_speed_solve(cube(), text, {}); },
              [&](const SpeedSolve& solve) {
                require_true(solve.seconds.empty() || solve.seconds.size() == solve.moves.size(),
                             "each move has its time");
                if (solve.moves.size() > 500) return;
                size_t end = 0;
                for (const CutStep& step : cutter.cut(solve).steps)
                  require_true(
                      std::exchange(end, step.end) == step.begin && end <= solve.moves.size(),
                      "each step goes on from the last");
              });
}

void fuzz_scrambles(const std::string& text) {
  static const auto toy = parse_definition({"toy", "Set C 3 3\nMove R\nC\n2 3 1\nEnd\n"});
  for (const Puzzle* puzzle : {&cube(), toy.get()})
    try_reading([&] { return read_scramble_file(*puzzle, {"fuzz", text}); });
  try_reading([&] { return read_solve_file(cube(), {"fuzz", text}); });
}

void fuzz_logs(const std::string& text) {
  const Puzzle& puzzle = builtin("2x2x2x2");
  looks_like_log(text);
  if_accepted(
      [&] {
        return parse_log(puzzle, {"fuzz", text});
      },
      [&](const TwistLog& log) {
        require_true(puzzle.effect_of(parse_log(puzzle, {"copy", format_log(puzzle, log)}).all()) ==
                         puzzle.effect_of(log.all()),
                     "a printed log reads back");
      });
}

/// The text is what a seal would cover, since no fuzzer could guess one.
void fuzz_blocks(const std::string& text) {
  static const ProcessCodec codec(cube());
  const Key puzzle = cube().fingerprint();
  if (const auto word = codec.word_with_id(text))
    require_true(in_capitals(codec.id_of(*word)) == in_capitals(text), "an id is its string's");
  const std::string bytes = sealed(text, puzzle);
  if (const auto piles = read_catalogue(bytes, puzzle))
    require_true(read_catalogue(write_catalogue(*piles, puzzle), puzzle).has_value(),
                 "a catalogue reads back");
  const std::optional<Block> block = Block::read(bytes, puzzle);
  if (!block) return;
  require_true(!Block::read(bytes, puzzle + 1), "a block is one puzzle's");

  const BlockLabel& label = block->label();
  std::vector<Process> rows = block->rows();
  BlockWriter writer;
  size_t written = 0;
  while (written < rows.size() && writer.try_adding(rows[written])) ++written;
  const std::optional<Block> again = Block::read(writer.take(label, puzzle), puzzle);
  const auto is_same = [](const Process& a, const Process& b) { return a == b && a.era == b.era; };
  require_true(again && std::ranges::equal(again->rows(), std::span(rows).first(written), is_same),
               "a block reads back");

  BlockReader reader(
      {[&](std::string_view, int64_t, std::string_view) { return std::string(bytes); },
       [](std::string_view) { reject("it is damaged"); }},
      cube());
  const Pile pile{
      label.pile,      {label.image == Image::least ? 0 : 1}, label.shelf, 0, label.number, 0,
      label.number + 1};
  try {
    PileCursor cursor(reader, pile);
    for (const Process& row : rows) {
      cursor.seek(row.place, row.string);
      if (!cursor.is_done() && row.era % 2 == 0) cursor.next();
      if (const auto word = codec.unpack(row, label.image))
        require_true(cube().length_of(*word, Metric::htm) == label.shelf.length,
                     "a string is as long as its shelf says");
    }
  } catch (const Error&) {
    return;
  }
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
  static const std::map<std::string, FuzzTarget> targets = {
      {"notation", fuzz_notation},   {"cycles", fuzz_cycles},
      {"states", fuzz_states},       {"definitions", fuzz_definitions},
      {"methods", fuzz_methods},     {"sheets", fuzz_sheets},
      {"logs", fuzz_logs},           {"write-ups", fuzz_write_ups},
      {"scrambles", fuzz_scrambles}, {"workbooks", fuzz_workbooks},
      {"blocks", fuzz_blocks}};
  return targets;
}

}  // namespace twistbook::testing
