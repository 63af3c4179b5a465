#include "service/jobs/common.h"

#include "base/text.h"
#include "notation/definition.h"
#include "service/form.h"
#include "service/record.h"
#include "solver/solve/method/method.h"

namespace twistbook::service {
namespace {

Json whole_number(double value) {
  return value < 0x1p63 ? Json(static_cast<int64_t>(value)) : Json(value);
}

}  // namespace

void declare_common(Form& form, Common& fields) {
  static const std::string puzzles =
      fmt::format("{}, or a definition file (default {})", join(builtin_names("puzzles"), ", "),
                  default_puzzle());
  form.add("puzzle", &fields.puzzle, "NAME|FILE", puzzles);
  form.add("notation", &fields.notation, "NAME",
           "Another of the puzzle's notations, for reading and printing (default usual)");
  form.add("metric", &fields.metric, "htm|qtm|stm", "How length is counted (default htm)");
}

void declare_threads(Form& form, Number& threads) {
  form.number("threads", threads, 1, 1024, "Default: all cores");
}

void declare_memory(Form& form, Common& fields) {
  form.add("memory", &fields.memory, "4G", "Stay within this (default: half of what is allowed)")
      .local();
}

void declare_tables(Form& form, Common& fields) {
  declare_memory(form, fields);
  form.add("tables", &fields.tables, "FOLDER",
           "Where distance tables are kept (default: your cache folder)")
      .local();
}

void declare_face_order(Form& form, StateFields& fields) {
  form.add("face_order", &fields.face_order, "ULFRBD|net",
           "The order of a state's facelets (default URFDLB)");
}

void declare_letters(Form& form, LetterFields& fields) {
  form.add("buffer", &fields.buffer, "STICKER", "The blindfold buffer, as in UF or UFR");
  form.add("scheme", &fields.scheme, "LETTERS|FILE",
           "Your letters in Speffz's order, or as UB=A UR=B")
      .needs("buffer");
}

void declare_goal(Form& form, GoalFields& fields) {
  form.add("ignore", &fields.ignore, "PIECES", "These may change");
  form.add("orient", &fields.orient, "PIECES", "Only the orientation of these counts");
  form.flag("alike", fields.alike, "Pieces that look alike may trade places");
}

void declare_answers(Form& form, AnswerFields& fields) {
  declare_goal(form, fields);
  declare_letters(form, fields);
  form.add("free", &fields.free, "U", "A turn that is free before and after");
  form.add("moves", &fields.moves, "R,U,F2", "Only these moves");
  form.number("extra", fields.extra, 0, 10,
              "Consider all strings up to this many moves over the shortest");
  declare_rank(form, fields.rank, fields.hands);
  form.flag("each_turn", fields.each_turn, "The easiest strings for each free turn beforehand");
  form.flag("stored_only", fields.stored_only, "Never search");
}

void declare_rank(Form& form, Text& rank, Text& hands) {
  form.add("rank", &rank, "length|ergonomic", "What makes a string better (default length)");
  declare_hands(form, hands, "ranks by ease");
}

void declare_hands(Form& form, Text& hands, const std::string& purpose) {
  form.add(
      "hands", &hands, "NAME|FILE",
      fmt::format("The model that {}: speed, blindfold, one-handed, plain, or your own", purpose));
}

void declare_spans(Form& form, SpanFields& fields) {
  form.flag("no_spans", fields.no_spans, "Keep the stages apart").excludes({"spans"});
  form.flag("spans", fields.spans,
            "Let one process cover several stages, even in a teaching method");
}

void declare_cost(Form& form, CostFields& fields) {
  declare_rank(form, fields.rank, fields.hands);
  form.add("moves", &fields.moves, "R,U,F2", "Solve with only these moves");
  form.add("style", &fields.style, "human|shortest",
           "As a person would, or in the fewest moves (default: as the method says)");
}

void declare_person(Form& form, PersonFields& fields) {
  form.add("only", &fields.only, "SHEET", "Use the algorithms of this sheet; repeat it for more");
  form.add("colours", &fields.colours, "TOP,FRONT",
           "As you scramble (default white,green); or six, for U, R, F, D, L and B");
}

void declare_effort(Form& form, EffortFields& fields) {
  declare_spans(form, fields);
  declare_cost(form, fields);
  form.add("longest", &fields.longest, "EO=4,DR=6", "The most moves that these steps may have");
  form.number("beam", fields.beam, 1, kWidestBeam, "Keep this many ways open at each step");
  form.add("time", &fields.time, "1s",
           "For each cube, where the method has a beam or a live stage");
  form.add("cross", &fields.cross, "U,D", "Start only on these faces or colours");
  declare_person(form, fields);
  form.add("buffer", &fields.buffer, "UFR,UF", "Your buffers, for a blindfold method");
  form.add("scheme", &fields.scheme, "LETTERS|FILE",
           "Your letters for it, in Speffz's order, or as UB=A UR=B");
}

void declare_output(Form& form, OutputFields& fields) {
  form.add("output", &fields.output, "FILE", "Write the sheet here").local();
  form.add("format", &fields.format, "csv|json|html|xlsx",
           "Default: as the file's name ends, else csv")
      .local();
  form.add("layout", &fields.layout, "list|grid",
           "Default: a grid for one buffer's 3-cycles in html and xlsx, else a list")
      .local();
}

void write(const FoundString& found, Record& record) {
  record.add("moves", found.moves)
      .add("length", found.length)
      .add("proven_shortest", found.proven_shortest)
      .add("source", found.source)
      .add_some("process", found.process)
      .add_some("commutator", found.commutator)
      .add_some("cost", found.cost)
      .add_some("free_before", found.free_before)
      .add_some("free_after", found.free_after)
      .add_if(!found.spelling.empty() && found.spelling != found.moves, "spelling", found.spelling);
}

void write(const Coverage& stage, Record& record) {
  record.add("name", stage.name)
      .add_as<double>("cases", whole_number(stage.cases))
      .add_as<double>("missing", whole_number(stage.missing))
      .add("longest", stage.longest)
      .add_if(!stage.is_stored, "stored", false)
      .add_some("algorithms", stage.algorithms);
}

void write(const InsertionMade& insertion, Record& record) {
  record.add("skeleton", insertion.skeleton)
      .add("leaves", insertion.leaves)
      .add("position", insertion.position)
      .add("moves", insertion.moves)
      .add("cancels", insertion.cancels);
}

}  // namespace twistbook::service
