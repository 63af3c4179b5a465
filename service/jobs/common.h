// What several jobs' requests and results share. The headers of this folder are installed, so they
// need only C++17 and each other. Texts are written as on the command line, and a field that is
// left out has its default.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace twistbook::service {

class Call;
class Form;
class Record;

using Text = std::optional<std::string>;
using Texts = std::vector<std::string>;
using Number = std::optional<int>;
using Seconds = std::optional<double>;
using Bytes = std::optional<std::size_t>;

/// Part of every request.
struct Common {
  /// Whether the job works on files, so that no caller from afar may ask for it.
  static constexpr bool kIsLocal = false;

  Text puzzle;
  Text metric;
  Bytes memory;
  Text tables = {};
  Text notation = {};
};

struct StateFields {
  Text state;
  Text face_order;
};

struct LetterFields {
  Text buffer;
  Text scheme;
};

struct GoalFields {
  Text ignore;
  Text orient;
  bool alike = false;
};

/// Which strings are wanted for a case.
struct AnswerFields : GoalFields, LetterFields {
  Text free;
  Text moves;
  Number extra;
  Text rank;
  Text hands;
  bool stored_only = false;
  Number limit;
  Seconds time;
  bool each_turn = false;
};

/// With neither, it is as the method says.
struct SpanFields {
  bool spans = false;
  bool no_spans = false;
};

/// What a solve may turn, and what makes it better besides the metric.
struct CostFields {
  Text rank;
  Text hands;
  Text moves;
  Text style = {};
};

/// What a person knows, and how they see the puzzle.
struct PersonFields : LetterFields {
  Texts only;
  Text colours;
};

/// How hard to try for each solve.
struct EffortFields : SpanFields, CostFields, PersonFields {
  Number beam;
  Seconds time;
  Text cross;
  Text longest;
};

struct OutputFields {
  Text output;
  Text format;
  Text layout;
};

void declare_common(Form& form, Common& fields);
/// For a door whose caller chooses them.
void declare_threads(Form& form, Number& threads);
void declare_memory(Form& form, Common& fields);
/// With the memory, which bounds them.
void declare_tables(Form& form, Common& fields);
void declare_face_order(Form& form, StateFields& fields);
void declare_letters(Form& form, LetterFields& fields);
void declare_goal(Form& form, GoalFields& fields);
/// All but `limit` and `time`, which each job explains in its own way.
void declare_answers(Form& form, AnswerFields& fields);
void declare_rank(Form& form, Text& rank, Text& hands);
void declare_hands(Form& form, Text& hands, const std::string& purpose);
void declare_spans(Form& form, SpanFields& fields);
void declare_cost(Form& form, CostFields& fields);
/// Their sheets and colours.
void declare_person(Form& form, PersonFields& fields);
void declare_effort(Form& form, EffortFields& fields);
void declare_output(Form& form, OutputFields& fields);

enum class Outcome {
  done,
  partial,  ///< some cases or lines had no answer
  damaged,
  interrupted,
};

/// Part of every result.
struct Reply {
  Outcome outcome = Outcome::done;
  bool was_streamed = false;  ///< whether the door has had it all already, and the rest is empty
  std::string metric = {};    ///< that lengths are in
};

/// A string that has been replayed on its case.
struct FoundString {
  std::string moves;
  std::string spelling;  ///< the same, with any free turns in brackets
  int length = 0;
  bool proven_shortest = false;
  std::string source;  ///< library, search or composed
  Text process;        ///< its id, if the library has it as it is spelt
  std::string commutator;
  Number cost;
  Text free_before;
  Text free_after;
};

/// What the library has for one stage of a method.
struct Coverage {
  std::string name;
  double cases = 0;
  double missing = 0;
  int longest = 0;
  std::optional<std::int64_t> algorithms =
      {};                 ///< its cases up to free turns, without the solved one
  bool is_stored = true;  ///< if not, the library neither has nor lacks any
};

struct InsertionMade {
  std::string skeleton;
  int skeleton_length = 0;
  std::string leaves;
  std::size_t position = 0;
  std::string marked;  ///< the skeleton, with @ at that position
  std::string moves;
  int length = 0;
  int cancels = 0;
};

void write(const FoundString& found, Record& record);
void write(const Coverage& stage, Record& record);
void write(const InsertionMade& insertion, Record& record);

}  // namespace twistbook::service
