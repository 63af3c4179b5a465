#include "base/text.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/letters.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "notation/states.h"
#include "puzzle/legality.h"
#include "puzzle/respelling.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

std::string unescaped(std::string text) {
  for (const auto& [escape, character] : TextPairs{{"\\n", "\n"}, {"\\r", "\r"}, {"\\t", "\t"}}) {
    for (size_t at = 0; (at = text.find(escape)) != std::string::npos;)
      text.replace(at, 2, character);
  }
  return text;
}

size_t sticker(const std::string& name) { return parse_sticker(cube().layout(), name, "it"); }

}  // namespace

TEST_CASE("Every row of the notation table reads as it says") {
  // The table suggests a cause for each error, and these are the words that ours share with it.
  const Words causes = {"unclosed (",    "unmatched )",  "[ closed by )",
                        "second comma",  "unknown move", "amount with no move",
                        "doubled prime", "looks like B", "layer 4 does not exist",
                        "megaminx",      "too large",    "expansion"};
  const Words rows = split(read_file(TWISTBOOK_SOURCE "/tests/fixtures/notation.tsv"), "\n");
  REQUIRE(rows.size() == 93);
  for (const std::string& row : std::span(rows).subspan(1)) {
    INFO(row);
    const size_t tab = row.find('\t');
    const std::string typed = unescaped(row.substr(0, tab));
    const std::string expected = row.substr(tab + 1, row.rfind('\t') - tab - 1);
    if (!expected.starts_with("ERROR:")) {
      CHECK(effect_of(cube(), typed) == effect_of(cube(), expected));
      continue;
    }
    const auto cause = std::ranges::find_if(
        causes, [&](const std::string& words) { return mentions(expected, words); });
    REQUIRE(cause != causes.end());
    const size_t place = expected.find("at character");
    for (const std::string& part :
         {*cause, place == std::string::npos ? "at character" : expected.substr(place)})
      check_error(ErrorKind::bad_input, part, [&] { parse_moves(cube(), typed); });
  }
}

TEST_CASE("Other spellings of the same kinds read too") {
  for (const auto& [typed, plain] : TextPairs{{"M U M' U * 2", "M U M' U M U M' U"},
                                              {"F (R U) * 2", "F R U R U"},
                                              {"(R U)x12", "(R U)12"},
                                              {"R U/* why */F", "R U F"},
                                              {"3Rw 3r' 1Rw 3R", "x x' R L'"},
                                              {"2U2 2F'", "E2 S'"},
                                              {"[l] [d2] [b']", "x' y2 z"},
                                              {"{R U}2", "R U R U"},
                                              {"Rwi U2i", "Rw' U2"},
                                              {"R^2 U^-2 F⁻¹", "R2 U2 F'"},
                                              {"R\u200b'\u2009U", "R' U"},
                                              {"3) R U (2f*, 2q)", "R U"}}) {
    INFO(typed);
    CHECK(effect_of(cube(), typed) == effect_of(cube(), plain));
  }
  CHECK(effect_of(builtin("2x2x2"), "u' Rw") == effect_of(builtin("2x2x2"), "y' x"));
  CHECK(effect_of(builtin("pyraminx"), "(R u) x2") == effect_of(builtin("pyraminx"), "R u R u"));
  for (const auto& row : TextPairs{{"R-U-R'", "dash between moves"},
                                   {"R U\" F", "'\"' at character 4"},
                                   {"Ｒ\u200b Q", "'Q' at character 4"},
                                   {"R /* U", "unclosed comment"},
                                   {"R U *", "number is missing"},
                                   {"R/U/F", "second slash"}}) {
    check_error(ErrorKind::bad_input, row.second, [&] { parse_moves(cube(), row.first); });
  }
  std::string wasteful;
  for (int i = 0; i < 1000; ++i) wasteful += "((R U)49999)0 ";
  check_error(ErrorKind::bad_input, "expansion longer", [&] { parse_moves(cube(), wasteful); });
}

TEST_CASE("An x after a group comes with a warning") {
  Warnings warnings;
  parse_moves(cube(), "(R U) x3 (R U) x2 R x2 (R U) x'", &warnings);
  REQUIRE(warnings.size() == 2);
  CHECK(mentions(warnings[0], "3 repetitions"));
  CHECK(mentions(warnings[1], "rotation"));
}

TEST_CASE("A state reads the same in every form") {
  for (const auto& [state, moves] :
       TextPairs{{"uufuufuufrrrrrrrrrffdffdffdddbddbddblllllllllubbubbubb", "R"},
                 {"UUFUUFUUF RRRRRRRRR FFDFFDFFD\nDDBDDBDDB LLLLLLLLL UBBUBBUBB", "R"},
                 {"WWOWWGWWGRRWBRRWRRGGYGGWGGGYYRYYYYYYBOOOOOOOOBRRBBBBBB", "R U R' U'"},
                 {"yyryyryyrbbbbbbbbbrrwrrwrrwgggggggggyooyooyoowwowwowwo", "R"},
                 {"WWGWWGWWG OOOGGYRRRWBB OOOGGYRRRWBB OOOGGYRRRWBB YYBYYBYYB", "R"},
                 {"UF FR UB UL DF BR DB DL DR FL UR BL FDR FRU UBL ULF BRD DFL DLB BUR", "R"},
                 {"UB UF UR UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR",
                  "R2 U' F B' R2 F' B U' R2"},
                 {R"({"cp":[1,5,2,3,0,4,6,7],"co":[1,2,0,0,2,1,0,0],)"
                  R"("ep":[0,9,2,3,4,8,6,7,1,5,10,11],"eo":[0,1,0,0,0,1,0,0,1,1,0,0]})",
                  "F"},
                 {R"({"CORNERS":{"pieces":[4,0,2,3,7,5,6,1],"orientation":[2,1,0,0,1,0,0,2]},
               "EDGES":{"pieces":[0,8,2,3,4,10,6,7,5,9,1,11],
                        "orientation":[0,0,0,0,0,0,0,0,0,0,0,0]}})",
                  "R"},
                 {"(UR BR DR FR) (UFR-1 UBR+1 DBR-1 DFR+1)", "R"},
                 {"UF-UR-RD", "[U', R E R']"}}) {
    INFO(state);
    CHECK(parse_state(cube(), state) == effect_of(cube(), moves));
  }
  for (const char* cycle :
       {"UFR-RDF-FDL", "RDF FDL UFR", "FUR->FDR->LDF", "ruf → dfr → dfl", "(URF–RFD–FLD)"})
    CHECK(parse_cycles(cube().layout(), cycle) == effect_of(cube(), "[R U R', D]"));
  CHECK(parse_state(builtin("2x2x2"), "wgwgrrrrgygyybyboooowbwb") ==
        effect_of(builtin("2x2x2"), "R"));
  std::mt19937_64 random(11);
  for (int trial = 0; trial < 50; ++trial) {
    const Effect state = cube().effect_of(random_moves(MoveSet::usual(cube()), 25, random));
    CHECK(parse_state(cube(), format_cubies(cube(), state)) == state);
    std::string colours = format_facelets(cube(), state);
    for (char& letter : colours) letter = "YGRWBO"[std::string_view("URFDLB").find(letter)];
    CHECK(parse_state(cube(), colours) == state);
  }
}

TEST_CASE("A state that no cube has is refused with the pieces to look at") {
  for (const auto& row :
       TextPairs{{"UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBU", "10 of U"},
                 {"UUUUUUUUUFRRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB",
                  "as URF does (two of its stickers are swapped)"},
                 {"UF UF UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR",
                  "at UF and at UR; missing: UR"},
                 {"UF UR UB UL DF", "this has 5 words"},
                 {R"({"ep":[0]})", "'ep' must be a list of 12"}}) {
    check_error(ErrorKind::bad_input, row.second, [&] { parse_state(cube(), row.first); });
  }
  const Legality legality(MoveSet::usual(cube()));
  for (const auto& row : TextPairs{{"(DBL)+ (UF UR UB)", "(twist): look at DBL"},
                                   {"(FR)+", "(flip): look at FR"},
                                   {"(UF DB)", "(parity): look at UF,DB, though any two"},
                                   {"(UF UR UB UL DF)+ (FR FL BR)", "(flip): any one of them"}})
    check_error(ErrorKind::impossible, row.second,
                [&] { legality.require(parse_state(cube(), row.first)); });
}

TEST_CASE("Letter pairs follow the buffer and the scheme") {
  CHECK(LetterScheme(cube(), sticker("UF"), "").parse("FB") == effect_of(cube(), "[R' E R, U']"));
  CHECK(LetterScheme(cube(), sticker("UFR"), "speffz").parse("p l") ==
        effect_of(cube(), "[R U R', D]"));
  CHECK(LetterScheme(cube(), sticker("DF"), "").format(effect_of(cube(), "[M', U2]")) == "AC");
  CHECK(LetterScheme(cube(), sticker("UF"), "あいうえかきくけさしすせたちつてなにぬねはひふへ")
            .parse("きい") == effect_of(cube(), "[R' E R, U']"));
  CHECK(LetterScheme(cube(), sticker("UF"), "LF=1, UR=Ä, UFR=1")
            .format(effect_of(cube(), "[R' E R, U']")) == "1Ä");
  const LetterScheme edges(cube(), sticker("FU"), "");
  for (const auto& row :
       TextPairs{{"CA", "buffer's own piece"}, {"AZ", "no letter 'Z'"}, {"AA", "twice"}})
    check_error(ErrorKind::bad_input, row.second, [&] { edges.parse(row.first); });
  check_error(ErrorKind::bad_input, "24 letters, not 3",
              [] { LetterScheme(cube(), sticker("UF"), "ABC"); });
  std::mt19937_64 random(12);
  for (int trial = 0; trial < 30; ++trial) {
    const Effect effect = cube().effect_of(random_moves(MoveSet::usual(cube()), 25, random));
    const Effect rest = effect.then(edges.parse(edges.format(effect)).inverse());
    CHECK((cube().layout().moved_by(rest) & cube().layout().parse_pieces("edges")).none());
  }
}

TEST_CASE("A string that is a commutator is written as one") {
  for (const char* form :
       {"[R U R', D]", "[M', U2]", "[R2: [B2, R F R']]", "[M2 U: [M, U2]]", "[F: [R, U]]"})
    CHECK(commutator_form(cube(), parse_moves(cube(), form)) == form);
  for (const char* other :
       {"", "R U", "R U R' U'  R U R' U'", "R U R' U' R' F R2 U' R' U' R U R' F'"})
    CHECK(commutator_form(cube(), parse_moves(cube(), other)).empty());
  std::mt19937_64 random(13);
  const MoveSet moves = parse_move_set(cube(), "R,U,F,D,L,M");
  for (size_t trial = 0; trial < 300; ++trial) {
    const auto part = [&](size_t size) {
      return format_moves(cube(), random_word(moves, size, random));
    };
    const std::string typed =
        fmt::format("[{}: [{}, {}]]", part(1 + trial % 3), part(1 + trial % 4), part(1));
    Moves cancelled;
    append_cancelling(cube(), cancelled, parse_moves(cube(), typed));
    INFO(typed);
    CHECK(cancelled.empty() == commutator_form(cube(), cancelled).empty());
  }
}

TEST_CASE("Wide turns, slices and rotations can be traded for face turns") {
  const Respeller respeller(cube());
  std::mt19937_64 random(14);
  for (int trial = 0; trial < 100; ++trial) {
    Moves moves(12);
    for (MoveId& move : moves) move = static_cast<MoveId>(random() % cube().moves().size());
    const Respeller::Spelling plain = respeller.in_default_moves(moves).value_or(
        Respeller::Spelling{{}, cube().symmetries().data()});
    CHECK(MoveSet::usual(cube()).contains_all(plain.turns));
    CHECK(cube().effect_of(plain.turns).then(plain.rotation->forward) == cube().effect_of(moves));
  }
}

}  // namespace twistbook::testing
