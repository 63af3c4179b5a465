
#include "service/parts/answers.h"

#include "base/parallel.h"
#include "base/text.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "puzzle/moves.h"
#include "solver/method/holding.h"

namespace twistbook::service {

const std::string& AnswerWriter::commutator(const Moves& moves) {
  constexpr size_t kMostRemembered = 200000;  // some 30 MB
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
    if (std::ranges::none_of(cases,
                             [&](const CaseAnswers& one) { return one.answers.size() > rank; }))
      return true;
    if (rank > 0 && stop.requested()) return false;
    std::vector<std::pair<const Moves, std::string>*> entries;
    for (const CaseAnswers& one : cases) {
      if (one.answers.size() <= rank || !may_be_commutator(puzzle_, one.answers[rank].moves))
        continue;
      if (const auto [entry, is_new] = commutators_.try_emplace(one.answers[rank].moves); is_new)
        entries.push_back(&*entry);
    }
    for_each_in_parallel(entries.size(), [&](size_t i, size_t) {
      entries[i]->second = commutator_form(puzzle_, entries[i]->first);
    });
  }
}

std::vector<FoundString> AnswerWriter::describe(std::span<const Answer> answers) {
  constexpr std::array kSources = {"library", "search", "composed"};
  std::vector<FoundString> strings;
  strings.reserve(answers.size());
  for (const Answer& answer : answers) {
    FoundString& found = strings.emplace_back();
    found.moves = format_moves(puzzle_, answer.whole());
    found.spelling = answer.first.empty() && answer.last.empty() ? found.moves : spelling(answer);
    found.length = answer.length;
    found.proven_shortest = answer.proven_shortest;
    found.source = kSources.at(static_cast<size_t>(answer.source));
    // A string that has been spelt for the hands may be another than the stored one.
    if (codec_ != nullptr && answer.source == Answer::Source::library && !answer.cost &&
        !answer.moves.empty() && answer.moves.size() <= Word::kCapacity)
      found.process = codec_->id_of(Word::of(turns_of(puzzle_, answer.moves)));
    found.commutator = commutator(answer.moves);
    found.cost = answer.cost;
    if (!answer.first.empty())
      found.free_before = format_moves(puzzle_, turns_of(puzzle_, answer.first));
    if (!answer.last.empty())
      found.free_after = format_moves(puzzle_, turns_of(puzzle_, answer.last));
  }
  return strings;
}

std::string AnswerWriter::spelling(const Answer& answer) const {
  std::vector<std::string> words;
  for (const Moves* part : {&answer.first, &answer.moves, &answer.last}) {
    for (const MoveId move : *part) {
      const std::string& name = puzzle_.moves()[move].name;
      words.push_back(part != &answer.moves && move < puzzle_.turn_count() ? "(" + name + ")"
                                                                           : name);
    }
  }
  return join(words, " ");
}

InsertionMade describe_insertion(const Puzzle& puzzle, const Insertion& insertion) {
  const std::span<const MoveId> skeleton = insertion.skeleton;
  InsertionMade made;
  made.skeleton = format_moves(puzzle, skeleton);
  made.skeleton_length = puzzle.length_of(skeleton, Metric::htm);
  made.leaves = insertion.left;
  made.position = insertion.position;
  made.marked = format_moves(puzzle, skeleton.first(insertion.position));
  made.marked += made.marked.empty() ? "@" : " @";
  append_moves(puzzle, skeleton.subspan(insertion.position), made.marked);
  made.moves = format_moves(puzzle, insertion.word);
  made.length = puzzle.length_of(insertion.word, Metric::htm);
  made.cancels =
      made.skeleton_length + made.length - puzzle.length_of(insertion.result, Metric::htm);
  return made;
}

std::string describe_last_layer(const Puzzle& puzzle, const Effect& state) {
  const Layout& layout = puzzle.layout();
  const auto layer = layout.sets().find("last-layer");
  if (layer == layout.sets().end()) return "";
  const Effect held = as_held(puzzle, state);
  PieceSet reached = layer->second;
  for (size_t step = 0; step < layout.pieces().size(); ++step)
    reached |= layout.carry(reached, held);
  Effect part = puzzle.identity();
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (reached[layout.piece_of(sticker)]) part.send(sticker, held[sticker]);
  }
  return part.is_identity()
             ? "solved"
             : fmt::format("{}: {}", describe_cycles(layout, part), format_cycles(layout, part));
}

}  // namespace twistbook::service
