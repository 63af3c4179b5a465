
#include "service/parts/answers.h"

#include "base/parallel.h"
#include "base/text.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "notation/move_text.h"
#include "puzzle/moves.h"
#include "service/call.h"
#include "solver/solve/method/holding.h"

namespace twistbook::service {
namespace {

/// Measured, for a string that is stored, spelt out and printed as JSON.
constexpr double kSecondsToReportString = 1.5e-5;
constexpr size_t kBytesToReportString = 1200;
/// So that a search which uses all its time still has a full report.
constexpr double kSecondsOverToReport = 0.3;

}  // namespace

AnswerWriter::AnswerWriter(const Puzzle& puzzle, const AnswerFields& fields,
                           const ProcessCodec* codec)
    : puzzle_(puzzle),
      codec_(codec),
      shows_slices_(!fields.moves && !puzzle.spec().small_move_sets.empty()) {}

Moves AnswerWriter::as_shown(const Moves& moves) const {
  return shows_slices_ ? with_slices(puzzle_, moves) : moves;
}

const std::string& AnswerWriter::commutator(const Moves& moves) {
  constexpr size_t kMostRemembered = 200000;  // some 30 MB
  static const std::string none;
  if (!may_be_commutator(puzzle_, moves)) return none;
  if (const auto known = commutators_.find(moves); known != commutators_.end())
    return known->second;
  if (late_.requested()) return none;
  if (commutators_.size() == kMostRemembered) commutators_.clear();
  return commutators_[moves] = commutator_form(puzzle_, moves);
}

bool AnswerWriter::prepare(std::span<const CaseAnswers> cases, const Stop& stop) {
  constexpr size_t kPreparedAtOnce = 256;
  late_ = stop;
  std::vector<std::pair<const Moves, std::string>*> entries;
  bool is_whole = true;
  const auto work_out = [&] {
    is_whole = is_whole && finishes_within(stop, [&] {
                 for_each_in_parallel(entries.size(), [&](size_t i, size_t) {
                   entries[i]->second = commutator_form(puzzle_, entries[i]->first);
                 });
               });
    entries.clear();
  };
  size_t ranks = 0;
  for (const CaseAnswers& one : cases) ranks = std::max(ranks, one.answers.size());
  for (size_t rank = 0; rank < ranks; ++rank) {
    if (rank > 0 && stop.requested()) return false;
    for (const CaseAnswers& one : cases) {
      if (one.answers.size() <= rank) continue;
      const Moves shown = as_shown(one.answers[rank].moves);
      if (!may_be_commutator(puzzle_, shown)) continue;
      if (const auto [entry, is_new] = commutators_.try_emplace(shown); is_new)
        entries.push_back(&*entry);
    }
    if (rank == 0 || entries.size() >= kPreparedAtOnce) work_out();
  }
  work_out();
  return is_whole;
}

std::vector<FoundString> AnswerWriter::describe(std::span<const Answer> answers) {
  constexpr std::array kSources = {"library", "search", "composed"};
  std::vector<FoundString> strings;
  strings.reserve(answers.size());
  for (const Answer& stored : answers) {
    Answer answer = stored;
    answer.moves = as_shown(stored.moves);
    FoundString& found = strings.emplace_back();
    found.moves = format_moves(puzzle_, answer.whole());
    found.spelling = answer.first.empty() && answer.last.empty() ? found.moves : spelling(answer);
    found.length = answer.length;
    found.proven_shortest = answer.proven_shortest;
    found.source = kSources.at(static_cast<size_t>(answer.source));
    // A string that has been spelt for the hands may be another than the stored one.
    if (codec_ != nullptr && answer.source == Answer::Source::library && !answer.cost &&
        !stored.moves.empty() && stored.moves.size() <= Word::kCapacity)
      found.process = codec_->id_of(Word::of(turns_of(puzzle_, stored.moves)));
    found.commutator = commutator(answer.moves);
    if (found.commutator.empty()) found.commutator = commutator(stored.moves);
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

double seconds_to_report(size_t strings) {
  return static_cast<double>(strings) * kSecondsToReportString;
}

size_t limit_in_memory(size_t limit, size_t cases, const Call& call) {
  return std::clamp<size_t>(call.memory() / 2 / kBytesToReportString / std::max<size_t>(1, cases),
                            1, limit);
}

void remark_on_memory(std::span<const CaseAnswers> found, size_t limit, size_t wanted, Call& call) {
  const auto is_cut = [&](const CaseAnswers& one) { return one.answers.size() >= limit; };
  if (limit < wanted && std::ranges::any_of(found, is_cut))
    call.note(fmt::format("there is memory to list only {} for each case: give a larger ‹memory›",
                          counted(limit, "string")));
}

void fit_into_time(std::span<CaseAnswers> found, AnswerWriter& writer, Call& call,
                   const Stop& stop) {
  std::vector<size_t> strings_of_rank;
  for (const CaseAnswers& one : found) {
    strings_of_rank.resize(std::max(strings_of_rank.size(), one.answers.size()));
    for (size_t rank = 0; rank < one.answers.size(); ++rank) ++strings_of_rank[rank];
  }
  const double seconds = stop.seconds_left() + kSecondsOverToReport;
  size_t limit = 0;
  size_t strings = 0;
  while (limit < strings_of_rank.size() &&
         (limit == 0 || seconds_to_report(strings + strings_of_rank[limit]) <= seconds))
    strings += strings_of_rank[limit++];
  if (limit < strings_of_rank.size())
    call.note(fmt::format("there is time to list only {} for each case: give a longer ‹time›",
                          counted(limit, "string")));
  for (CaseAnswers& one : found) one.answers.resize(std::min(limit, one.answers.size()));
  if (!writer.prepare(found, stop.sooner_by(seconds_to_report(strings) - kSecondsOverToReport)))
    call.note("there was no time to write every string as a commutator: give a longer ‹time›");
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
