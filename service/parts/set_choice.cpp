#include "service/parts/set_choice.h"

#include <filesystem>

#include "base/text.h"
#include "service/parts/cases.h"
#include "service/parts/methods.h"
#include "solver/cases/blindfold_sets.h"
#include "solver/cases/named_sets.h"
#include "solver/solve/method/stage_cases.h"

namespace twistbook::service {
namespace {

CaseSet described_set(const GenerateRequest& request, const Call& call) {
  const Puzzle& puzzle = call.puzzle();
  const PieceSet kept = call.read_pieces(request.keep);
  const PieceSet ignored = call.read_pieces(request.ignore);
  if ((kept & (ignored | call.read_pieces(request.orient))).any())
    reject("a piece of ‹keep› is in ‹ignore› or ‹orient› too");
  CaseSet set{"case", Goal(puzzle.layout()).with_home(kept | (puzzle.spec().frame & ~ignored)),
              read_goal(call, request), read_free_turns(call, request.free)};
  list_cases(puzzle, set);
  return set;
}

/// The two styles of a method may have different stages.
CaseSet stage_as_set(const GenerateRequest& request, Call& call, const std::string& name) {
  Texts names;
  for (const std::optional<Style> style :
       {std::optional(Style::shortest), std::optional<Style>()}) {
    for (const Stage& stage : choose_method(call, request.method, nullptr, style).method().stages) {
      if (in_capitals(stage.name()) == in_capitals(name)) return cases_of_stage(stage).set;
      if (std::ranges::count(names, stage.name()) == 0) names.push_back(stage.name());
    }
  }
  reject("method {} has no stage '{}': use one of {}", request.method.value_or(""), name,
         join(names, ", "));
}

/// A blindfold set's own name, in whatever case it was typed; any other name as it is.
std::string own_set_name(const Puzzle& puzzle, const std::string& typed) {
  std::string small = typed;
  for (char& c : small) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return is_blindfold_set(puzzle, small) ? small : typed;
}

bool is_set(const Call& call, const std::string& name) {
  std::error_code ignored;
  return is_blindfold_set(call.puzzle(), own_set_name(call.puzzle(), name)) ||
         std::ranges::count(builtin_sets(call.puzzle()), in_capitals(name), in_capitals) > 0 ||
         (!call.door().is_confined && std::filesystem::exists(name, ignored) &&
          !std::filesystem::is_directory(name, ignored));
}

/// The set, and what follows it after a slash. A file's own path may have slashes too.
std::pair<std::string, Text> split_set_name(const Call& call, const std::string& typed) {
  const size_t slash = typed.rfind('/');
  if (slash == std::string::npos || is_set(call, typed) || !is_set(call, typed.substr(0, slash)))
    return {own_set_name(call.puzzle(), typed), {}};
  return {own_set_name(call.puzzle(), typed.substr(0, slash)), typed.substr(slash + 1)};
}

void keep_only(std::vector<CaseSet>& sets, const std::string& set_name, const std::string& name) {
  constexpr size_t kExamples = 3;
  Texts examples;
  for (CaseSet& set : sets) {
    for (size_t i = 0; i < set.cases.size() && examples.size() < kExamples; ++i)
      examples.push_back(set.cases[i].name);
    keep_named(set, name);
  }
  std::erase_if(sets, [](const CaseSet& set) { return set.cases.empty(); });
  if (sets.empty())
    reject("{} has no case or family '{}': its names begin {}", set_name, name,
           join(examples, ", "));
}

void keep_within(std::vector<CaseSet>& sets, const Layout& layout, const PieceSet& pieces) {
  for (CaseSet& set : sets) {
    std::erase_if(set.cases,
                  [&](const Case& one) { return !contains(pieces, layout.moved_by(one.state)); });
  }
  std::erase_if(sets, [](const CaseSet& set) { return set.cases.empty(); });
  if (sets.empty()) reject("no case changes only the pieces of ‹within›");
}

}  // namespace

SetChoice read_set_choice(const GenerateRequest& request, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  Texts names = builtin_sets(puzzle);
  std::ranges::copy(blindfold_set_names(puzzle), std::back_inserter(names));
  if (request.set.has_value() == (request.keep || request.stage))
    reject("generate needs one set ({}, or a file), or else ‹keep›, or ‹method› and ‹stage›",
           join(names, ", "));
  const auto [name, which] = split_set_name(call, request.set.value_or(""));
  if (request.set && !is_set(call, name))
    reject("unknown set '{}': give {}one of {}", name, call.door().is_confined ? "" : "a file, or ",
           join(names, ", "));
  const bool is_blindfold = is_blindfold_set(puzzle, name);
  if (!is_blindfold && request.buffer) reject("‹buffer› is for 3-cycles, flips, twists and parity");
  if (request.swap && name != "parity") reject("‹swap› is for parity");
  if (!request.keep && (request.ignore || request.orient))
    reject("‹ignore› and ‹orient› go with ‹keep›, not with a named set");
  SetChoice choice;
  if (request.keep) {
    choice.sets = {described_set(request, call)};
  } else if (request.stage) {
    choice.sets = {stage_as_set(request, call, *request.stage)};
  } else if (is_blindfold) {
    if (request.free) reject("{} have no free turn", name == "parity" ? "parity's cases" : name);
    const std::optional<LetterScheme> letters = read_letters(call, request);
    choice = {blindfold_sets(puzzle, name, letters ? &*letters : nullptr, request.swap),
              Models::Solving::blindfold, letters && name.ends_with("3-cycles")};
  } else {
    choice.sets = {load_set(puzzle, name, request.free == "none" ? "" : request.free)};
  }
  if (read_alike(call, request.alike)) std::ranges::for_each(choice.sets, take_like_pieces_alike);
  if (request.each_turn && choice.sets.front().free.moves().empty())
    reject("‹each_turn› is for a set with a free turn");
  if (which) keep_only(choice.sets, name, *which);
  if (request.within) keep_within(choice.sets, puzzle.layout(), call.read_pieces(request.within));
  return choice;
}

}  // namespace twistbook::service
