#include <random>

#include "base/text.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "cli/text/text.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "service/parts/answers.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "service/parts/methods.h"
#include "sheets/picture.h"
#include "solver/practice/scrambler.h"
#include "solver/solve/method/holding.h"

namespace twistbook::cli {
namespace {

constexpr std::string_view kKeysHelp =
    "u f b r l d turn; a before for anticlockwise, 2 for half   : type moves\n"
    "ol or ou od oc oa turn the whole puzzle   z undo   c clear   x scramble\n"
    "s solve; before it w waits after each piece, 1 after each move\n"
    "space or > next   < back   p print   e recall   q quit\n";
constexpr size_t kMovesShown = 48;

class Simulator {
 public:
  Simulator(service::Call& call, const Effect& state, service::ChosenMethod method,
            const service::EffortFields& fields)
      : call_(call),
        puzzle_(call.puzzle()),
        method_(std::move(method)),
        fields_(fields),
        effort_(service::read_effort(fields, method_.method())),
        state_(state) {}

  bool is_typing() const { return typing_.has_value(); }
  /// Whether the key starts work that the user should be told of first.
  bool is_slow(int key) const { return !typing_ && prefix_ == 0 && (key == 's' || key == 'x'); }

  void press(int key) {
    message_.clear();
    try {
      if (typing_) return edit(key);
      const int prefix = std::exchange(prefix_, 0);
      if (prefix == 'o') return hold(key);
      if (!turn(prefix, key)) command(key);
    } catch (const Error& error) {
      message_ = with_flags(error.what());
    }
  }

  std::string screen() const {
    std::string picture =
        terminal_picture(puzzle_, state_, service::read_goal(call_, {}), wants_colour());
    if (picture.empty()) picture = format_cycles(puzzle_.layout(), state_) + "\n";
    const size_t shown = std::min(kMovesShown, history_.size());
    constexpr std::array kWaits = {"", ", waiting after each piece", ", waiting after each move"};
    return fmt::format(
        "{} by {}{}: {}\n\n{}\nmoves: {}{}\n{}\n{}\n\n{}> {}", puzzle_.name(),
        method_.method().name, kWaits.at(static_cast<size_t>(wait_)),
        looks_solved(puzzle_, state_) ? "solved" : "not solved", picture,
        shown < history_.size() ? "... " : "",
        format_moves(puzzle_, std::span(history_).last(shown)), describe_step(),
        on_one_line(message_), kKeysHelp,
        typing_ ? ":" + *typing_ : std::string(prefix_ != 0 ? 1 : 0, static_cast<char>(prefix_)));
  }

 private:
  enum class Wait { never, piece, move };
  struct Step {
    std::string name;
    size_t end;  ///< in `line_`
  };

  void edit(int key) {
    std::string text = std::exchange(typing_, std::nullopt).value_or("");
    if (key == '\n') return play(call_.read_moves(text));
    if (key == '\033') return;
    if (key == '\x7f' || key == '\b') {
      while (!text.empty() && (static_cast<uint8_t>(text.back()) & 0xc0) == 0x80) text.pop_back();
      if (!text.empty()) text.pop_back();
    } else if (key >= ' ' && key < RawTerminal::kLeft) {
      text += static_cast<char>(key);
    }
    typing_ = text;
  }

  void hold(int key) {
    const std::map<int, const char*> rotations = {{'l', "y"},  {'r', "y'"}, {'u', "x"},
                                                  {'d', "x'"}, {'c', "z"},  {'a', "z'"}};
    if (const auto rotation = rotations.find(key); rotation != rotations.end())
      play(parse_moves(puzzle_, rotation->second));
  }

  bool turn(int prefix, int key) {
    if (key >= RawTerminal::kLeft ||
        std::string_view("ufbrld").find(static_cast<char>(key)) == std::string_view::npos)
      return false;
    play(parse_moves(puzzle_,
                     in_capitals(std::string(1, static_cast<char>(key))) + (prefix == 'a'   ? "'"
                                                                            : prefix == '2' ? "2"
                                                                                            : "")));
    return true;
  }

  void command(int key) {
    switch (key) {
      case 'a':
      case '2':
      case 'o':
        prefix_ = key;
        break;
      case ':':
        typing_ = "";
        break;
      case 'w':
        wait_ = wait_ == Wait::piece ? Wait::never : Wait::piece;
        break;
      case '1':
        wait_ = wait_ == Wait::move ? Wait::never : Wait::move;
        break;
      case 'c':
        history_.clear();
        break;
      case 'z':
        return undo();
      case 'x':
        return scramble();
      case 's':
        return solve();
      case 'e':
        return recall();
      case 'p':
        message_ = "last layer: " + service::describe_last_layer(puzzle_, state_);
        break;
      case ' ':
      case '>':
      case '\n':
      case RawTerminal::kRight:
        return step(true);
      case '<':
      case RawTerminal::kLeft:
        return step(false);
      default:
        break;
    }
  }

  void make(MoveId move) {
    state_ = state_.then(puzzle_.moves()[move].effect);
    history_.push_back(move);
  }

  /// The user's own moves leave the solution.
  void play(const Moves& moves) {
    following_ = false;
    for (const MoveId move : moves) make(move);
  }

  void take_back(MoveId move) {
    state_ = state_.then(puzzle_.moves()[puzzle_.inverse(move)].effect);
    if (!history_.empty()) history_.pop_back();
  }

  void undo() {
    if (following_ && done_ > 0) return go_to(done_ - 1);
    following_ = false;
    if (!history_.empty()) take_back(history_.back());
  }

  void scramble() {
    const Moves moves =
        random_scrambles(puzzle_, std::random_device()(), 1, call_.guidance(), call_.stop())
            .strings.front();
    state_ = puzzle_.identity();
    history_.clear();
    play(moves);
  }

  void solve() {
    const Solution solution =
        service::solver_for(call_, method_, service::Growth::starter, 1, fields_)
            .solve(state_, effort_, call_.stop());
    line_.clear();
    steps_.clear();
    const auto add = [&](const std::string& name, const Moves& moves) {
      line_.insert(line_.end(), moves.begin(), moves.end());
      if (!moves.empty()) steps_.push_back({name, line_.size()});
    };
    if (!std::ranges::all_of(solution.stages, &SolvedStage::is_in_line)) {
      add("the whole solution", solution.line);
    } else {
      for (const MoveId rotation : solution.hold) make(rotation);
      for (const SolvedStage& stage : solution.stages) {
        for (const SolvedStep& one : stage.steps) add(step_label(stage.name, one.name), one.moves);
      }
    }
    before_solve_ = state_;
    recall();
    if (wait_ == Wait::never) go_to(line_.size());
    message_ =
        fmt::format("a solution of {} moves", puzzle_.length_of(solution.line, call_.metric()));
  }

  void recall() {
    if (!before_solve_) fail(ErrorKind::not_found, "there has been no solve to recall");
    state_ = *before_solve_;
    history_.clear();
    done_ = 0;
    following_ = true;
  }

  void go_to(size_t target) {
    while (done_ < target) make(line_[done_++]);
    while (done_ > target) take_back(line_[--done_]);
  }

  void step(bool forward) {
    if (!following_)
      fail(ErrorKind::not_found, "there is no solution to follow: s solves, and e recalls");
    if (done_ == (forward ? line_.size() : 0)) return;
    size_t target = forward ? done_ + 1 : done_ - 1;
    while (wait_ != Wait::move && target > 0 && std::ranges::count(steps_, target, &Step::end) == 0)
      forward ? ++target : --target;
    go_to(target);
  }

  std::string describe_step() const {
    const auto next = std::ranges::upper_bound(steps_, done_, {}, &Step::end);
    if (!following_ || next == steps_.end()) return "";
    return fmt::format("next: {}  // {}",
                       format_moves(puzzle_, std::span(line_).subspan(done_, next->end - done_)),
                       next->name);
  }

  service::Call& call_;
  const Puzzle& puzzle_;
  service::ChosenMethod method_;
  const service::EffortFields& fields_;
  Effort effort_;
  Effect state_;
  Moves history_;
  int prefix_ = 0;
  std::optional<std::string> typing_;
  std::string message_;
  Wait wait_ = Wait::never;

  std::optional<Effect> before_solve_;
  Moves line_;
  std::vector<Step> steps_;
  size_t done_ = 0;
  bool following_ = false;
};

void take_keys(Simulator& simulator, const Stop& stop) {
  const RawTerminal terminal;
  terminal.draw(simulator.screen());
  while (true) {
    const std::optional<int> pressed = terminal.read_key(stop);
    if (!pressed) break;
    const int key = *pressed;
    if (key == 'q' && !simulator.is_typing()) break;
    if (simulator.is_slow(key)) terminal.draw("working...\n");
    if (key != RawTerminal::kRedraw) simulator.press(key);
    terminal.draw(simulator.screen());
  }
}

struct PlayRequest : service::Common, service::StateFields, service::EffortFields {
  Text scramble;
  Text method;
};

class PlayCommand : public Command {
 public:
  PlayCommand() : Command("play", "Turn, solve and step through a puzzle in the terminal") {
    service::declare_common(form(), request_);
    form().subject("scramble", &request_.scramble, "SCRAMBLE (default: none)");
    form().add("state", &request_.state, "STATE", "Start from this state");
    form().add("method", &request_.method, "NAME|FILE", "Default: the puzzle's own");
    service::declare_effort(form(), request_);
  }

  ExitCode run(Console& console) override {
    if (console.options().json) reject("play has no JSON output");
    service::Call call(console.workspace(), console.door(), request_);
    const Effect scramble =
        call.puzzle().effect_of(call.read_moves(request_.scramble.value_or("")));
    const Effect state = service::read_start(call, request_).then(scramble);
    const service::ChosenMethod chosen =
        service::choose_method(call, request_.method, &request_, service::read_style(request_));
    Simulator simulator(call, state, chosen, request_);
    take_keys(simulator, call.stop());
    return call.stop().interrupted() ? kInterrupted : kDone;
  }

 private:
  PlayRequest request_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace twistbook::cli
