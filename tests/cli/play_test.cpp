#include <csignal>

#include "tests/support/program.h"

namespace twistbook::testing {
namespace {

const Launch kPlain = {.environment = {"NO_COLOR=1"}, .interactive = true};
const std::string kPrompt = "q quit\r\n> ";

/// The screen after the last of these keys.
std::string after_keys(Child& game, const std::string& keys) {
  std::string screen;
  for (const char key : keys) {
    game.type(std::string(1, key));
    screen = game.read_until(kPrompt);
  }
  return screen;
}

}  // namespace

TEST_CASE("play turns, holds, prints, steps through a solve and recalls") {
  const Program program;
  Child game(program.command({"play", "--puzzle", "2x2x2"}), kPlain);
  CHECK(mentions(game.read_until(kPrompt), "layers: solved"));
  const std::string turned = after_keys(game, "r");
  CHECK(mentions(turned, "L L F D R R U B"));
  CHECK_FALSE(mentions(turned, "\033[38"));
  CHECK(mentions(after_keys(game, "2uafolz"), "moves: R U2 F'\r"));
  CHECK(mentions(after_keys(game, ":(D L)2\n"), "moves: R U2 F' D L D L\r"));
  CHECK(mentions(after_keys(game, ":Q\n"), "unknown move 'Q'"));
  CHECK(mentions(after_keys(game, "cp"), "last layer: "));

  const std::string waiting = after_keys(game, "ws");
  CHECK(mentions(waiting, "not solved"));
  CHECK(mentions(waiting, "// first layer"));
  CHECK(mentions(after_keys(game, " "), "// last layer"));
  CHECK(mentions(after_keys(game, " "), "piece: solved"));
  CHECK(mentions(after_keys(game, "1"), "after each move"));
  game.type("\033[D");
  CHECK(mentions(game.read_until(kPrompt), "not solved"));
  CHECK(mentions(after_keys(game, ">"), "move: solved"));
  const auto picture = [](const std::string& screen) {
    return screen.substr(screen.find("solved\r"), screen.find("moves:") - screen.find("solved\r"));
  };
  CHECK(picture(after_keys(game, "e")) == picture(waiting));
  CHECK(mentions(after_keys(game, "1s"), "layers: solved"));
  game.type("q");
  CHECK(game.wait().status == 0);
}

TEST_CASE("play puts the terminal back however it ends") {
  const Program program;
  for (const int number : {0, SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    Child game(program.command({"play", "R U"}),
               {.environment = {"NO_COLOR="}, .interactive = true});
    CHECK(mentions(game.read_until(kPrompt), "\033[38;5;"));
    CHECK_FALSE(game.terminal_is_cooked());
    number == 0 ? game.type("\x04") : game.signal(number);
    const Outcome outcome = game.wait();
    CHECK(outcome.status == (number == 0                             ? 0
                             : number == SIGINT || number == SIGTERM ? 130
                                                                     : -number));
    CHECK(mentions(outcome.err, "\033[?25h\033[?1049l"));
    CHECK(game.terminal_is_cooked());
  }
  const Outcome piped = program.run({"play"});
  CHECK(piped.status == 2);
  CHECK(mentions(piped.err, "needs a terminal"));
}

}  // namespace twistbook::testing
