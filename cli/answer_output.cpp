#include "cli/answer_output.h"

#include <unistd.h>

#include "base/parallel.h"
#include "base/text.h"
#include "notation/commutator.h"
#include "notation/move_text.h"
#include "sheets/picture.h"

namespace twistbook::cli {
namespace {

Moves turns_of(const Puzzle& puzzle, Moves moves) {
  std::erase_if(moves, [&](MoveId move) { return move >= puzzle.turn_count(); });
  return moves;
}

}  // namespace

const std::string& AnswerWriter::commutator(const Moves& moves) {
  constexpr size_t kMostRemembered = 200000;
  static const std::string none;
  if (!may_be_commutator(puzzle_, moves)) return none;
  if (commutators_.size() == kMostRemembered && !is_prepared_) commutators_.clear();
  if (is_prepared_ && !commutators_.contains(moves)) return none;
  const auto [entry, is_new] = commutators_.try_emplace(moves);
  if (is_new) entry->second = commutator_form(puzzle_, moves);
  return entry->second;
}

bool AnswerWriter::prepare(const std::vector<CaseAnswers>& cases, const Stop& stop) {
  is_prepared_ = true;
  for (size_t rank = 0;; ++rank) {
    if (std::ranges::none_of(cases, [&](const CaseAnswers& one) { return one.answers.size() > rank; }))
      return true;
    if (rank > 0 && stop.requested()) return false;
    std::vector<std::pair<const Moves, std::string>*> entries;
    for (const CaseAnswers& one : cases) {
      if (one.answers.size() <= rank || !may_be_commutator(puzzle_, one.answers[rank].moves)) continue;
      if (const auto [entry, is_new] = commutators_.try_emplace(one.answers[rank].moves); is_new)
        entries.push_back(&*entry);
    }
    for_each_in_parallel(entries.size(), [&](size_t i, size_t) {
      entries[i]->second = commutator_form(puzzle_, entries[i]->first);
    });
  }
}

Json AnswerWriter::json(const std::vector<Answer>& answers) {
  constexpr std::array kSources = {"library", "search", "composed"};
  Json results = Json::array();
  for (const Answer& answer : answers) {
    // Built in place, since a list of pairs would be copied twice over.
    auto& fields = results.emplace_back(Json::object()).get_ref<Json::object_t&>();
    fields.reserve(5);
    fields.emplace_back("moves", format_moves(puzzle_, answer.whole()));
    fields.emplace_back("length", answer.length);
    fields.emplace_back("proven_shortest", answer.proven_shortest);
    fields.emplace_back("source", kSources.at(static_cast<size_t>(answer.source)));
    if (const std::string& form = commutator(answer.moves); !form.empty())
      fields.emplace_back("commutator", form);
    if (answer.cost) fields.emplace_back("cost", *answer.cost);
    if (!answer.first.empty())
      fields.emplace_back("free_before", format_moves(puzzle_, turns_of(puzzle_, answer.first)));
    if (!answer.last.empty())
      fields.emplace_back("free_after", format_moves(puzzle_, turns_of(puzzle_, answer.last)));
  }
  return results;
}

std::string AnswerWriter::spelling(const Answer& answer) const {
  std::vector<std::string> words;
  for (const Moves* part : {&answer.first, &answer.moves, &answer.last}) {
    for (const MoveId move : *part) {
      const std::string& name = puzzle_.moves()[move].name;
      words.push_back(part != &answer.moves && move < puzzle_.turn_count() ? "(" + name + ")" : name);
    }
  }
  return join(words, " ");
}

std::string AnswerWriter::remark(const Answer& answer, std::optional<int> lower_bound) {
  std::string text = fmt::format("{} {}", answer.length, metric_name(metric_));
  if (answer.proven_shortest) text += ", proven shortest";
  if (answer.source == Answer::Source::composed) text += ", composed";
  if (!answer.proven_shortest && lower_bound && !answer.cost)
    text += fmt::format(", not proven shortest; none is under {}", *lower_bound);
  if (answer.cost) text += fmt::format(", cost {}", *answer.cost);
  const std::string& form = commutator(answer.moves);
  return form.empty() ? text : text + ", " + form;
}

bool wants_colour() {
  const char* value = std::getenv("NO_COLOR");
  return value == nullptr || *value == '\0';
}

std::string picture_for_terminal(const Puzzle& puzzle, const Effect& state, const Goal& goal) {
  return isatty(STDOUT_FILENO) != 0 ? terminal_picture(puzzle, state, goal, wants_colour()) : "";
}

}  // namespace twistbook::cli
