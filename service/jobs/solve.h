// The job that solves a puzzle by a method, or each puzzle of a file.
#pragma once

#include "common.h"

namespace twistbook::service {

struct SolveResult : Reply {
  struct Step {
    std::string name;
    std::string moves;
    int length = 0;
    std::string spelling;  ///< of the user's own algorithm, if it is one
    Text process;          ///< its id, unless it was searched for on the spot
    Number total = {};     ///< the length so far, in a solve that is written up as for fewest moves
    std::string which_case = {};
  };
  struct Stage {
    std::string name;
    std::string moves;
    std::vector<Step> steps;  ///< none if it was already done
    bool inverse = false;
    std::optional<InsertionMade> insertion;
    Texts spans;  ///< the stages that its one step covers, if they are several
  };
  struct Hold {
    std::string hold;
    int length = 0;
  };
  struct Case {
    std::string name;
    std::string cycles;
  };
  /// What the user's own algorithms leave out of a stage.
  struct Lack {
    std::string stage;
    std::size_t cases = 0;
    std::vector<Case> missing;
  };

  /// A line of the write-up.
  struct Line {
    std::string moves;
    std::string label;
    std::string words;  ///< for a beginner
    Text process;
    std::string stage = {};
    std::string which_case = {};
    Texts pieces = {};  ///< that it is for, by their homes before the scramble
  };

  std::string solution;
  int length = 0;
  std::string hold;
  std::vector<Stage> stages;
  std::vector<Hold> holds;  ///< every solve that was tried, where each hold is solved to the end
  std::string method_file;

  // In human style:
  bool is_human = false;
  std::vector<Line> lines;
  std::string write_up;  ///< the same, as one text
  std::string link;
  int turns = 0;                               ///< of any layers, each as one
  int rotations = 0;                           ///< after inspection
  std::map<std::string, std::string> memo;     ///< by the kind of piece
  std::map<std::string, std::string> buffers;  ///< the same

  // With `only`:
  std::vector<Lack> lacking;
  std::optional<std::size_t> unused;
  Texts remarks;  ///< the same in words

  Texts solutions;         ///< with `all`
  Number cost;             ///< if it is ranked by ease
  bool shows_ids = false;  ///< in its text
};

struct SolveRequest : Common, StateFields, EffortFields {
  using Result = SolveResult;
  static constexpr const char* kName = "solve";
  static constexpr const char* kHelp = "Solve a scramble stage by stage";

  Text scramble;
  Text input;
  Text write_log;
  Text method;
  bool no_grow = false;
  bool all = false;
  Text after;
  bool ids = false;
};

void declare(Form& form, SolveRequest& request);
SolveResult run(const SolveRequest& request, Call& call);
void write(const SolveResult::Step& step, Record& record);
void write(const SolveResult::Stage& stage, Record& record);
void write(const SolveResult::Hold& hold, Record& record);
void write(const SolveResult::Case& one, Record& record);
void write(const SolveResult::Lack& lack, Record& record);
void write(const SolveResult::Line& line, Record& record);
void write(const SolveResult& result, Record& record);

}  // namespace twistbook::service
