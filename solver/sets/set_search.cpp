#include "solver/sets/set_search.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "notation/move_list.h"
#include "solver/sets/form_search.h"

namespace twistbook {
namespace {

/// In probes: about a third of a second.
constexpr double kMostWorkUnasked = 1.5e7;
constexpr double kSecondsBetweenSaves = 5;

/// The forms of a set, each with its index.
struct IndexedForms {
  IndexedForms(const MoveSet& moves, const CaseSet& set) : forms(forms_of(moves, set)) {
    for (const SetForm& form : forms) indexes.emplace_back(moves.puzzle(), form.set, form.endings);
  }

  std::vector<SetForm> forms;
  std::deque<CaseIndex> indexes;
};

/// One set of moves at work on all the forms of a set, which go through the lengths side by side.
class SetSearch {
 public:
  SetSearch(ProcessTable& processes, const MoveSet& moves, const IndexedForms& forms,
            const SetSettings& settings, std::vector<Shortlist>& lists, bool is_aside)
      : processes_(processes),
        work_{moves,
              settings,
              lists,
              is_aside,
              Group(moves.puzzle().layout().stickers(), moves.effects()),
              StoredAnswers(processes, moves),
              std::vector<int>(lists.size(), INT32_MAX / 2)} {
    for (size_t i = 0; i < forms.forms.size(); ++i)
      searches_.emplace_back(processes, work_, forms.forms[i].set, forms.indexes[i]);
  }

  void read_library(const Stop& stop) {
    for (FormSearch& form : searches_) form.read_library(stop);
  }

  void search(Progress& progress, const Stop& stop) {
    auto last_save = Clock::now();
    for (int length = 0; length <= work_.settings.depth && length < kMaxDepth && !stop.requested();
         ++length) {
      plan(length, stop);
      if (!std::ranges::all_of(searches_,
                               [&](FormSearch& form) { return form.run(progress, stop); }))
        break;
      if (seconds_since(last_save) < kSecondsBetweenSaves) continue;
      size_t to_go = 0;
      for (const FormSearch& form : searches_)
        to_go = std::max(to_go, form.count_needing(length + 1, Need::must));
      progress.end_level(fmt::format("length {}", length), fmt::format("{} to go", to_go));
      save();
      last_save = Clock::now();
    }
    save();
  }

  /// All but the strings. A case is impossible if group theory rules out every form of it.
  CaseAnswers claims_about(size_t which) const {
    CaseAnswers result{{}, 0, false};
    for (const FormSearch& form : searches_) form.report(which, result);
    return result;
  }

 private:
  using Need = FormSearch::Need;

  /// Takes on the lesser needs only where they cost little.
  void plan(int length, const Stop& stop) {
    const SetSettings& settings = work_.settings;
    for (const auto& [least, most_work] :
         {std::pair{Need::would_like, settings.patient ? HUGE_VAL : kMostWorkUnasked},
          {Need::would_improve, std::max(kMostWorkUnasked, settings.work_to_improve)},
          {Need::must, HUGE_VAL}}) {
      double work = 0;
      for (FormSearch& form : searches_) work += form.plan(length, least, stop);
      if (work <= most_work) return;
    }
  }

  void save() {
    bool has_news = false;
    for (FormSearch& form : searches_) has_news = form.take_news(unsaved_) || has_news;
    if (!has_news) return;
    Library& library = processes_.library();
    std::string refusal;
    const auto writing = library.try_writing("lookup", refusal, 1);
    if (!writing) return library.notify("this search is not saved: " + refusal);
    std::vector<Word> words;
    for (Shortlist& list : work_.lists) {
      for (const Word& word : list.unstored()) words.push_back(word);
    }
    const MoveSet& moves = work_.moves;
    library.write([&] {
      processes_.add_words(words);
      Ledger ledger(library, moves.puzzle());
      for (const auto& [key, length] : unsaved_)
        ledger.raise_bound(
            {moves.text(), metric_name(moves.metric()), key.key, key.witness, length});
    });
    unsaved_.clear();
  }

  ProcessTable& processes_;
  SetWork work_;
  std::deque<FormSearch> searches_;
  FormSearch::Bounds unsaved_;
};

std::vector<const Symmetry*> twins_of(const Puzzle& puzzle, const FreeTurns& free) {
  std::vector<const Symmetry*> twins;
  for (const Symmetry& symmetry : puzzle.symmetries()) {
    if (!free.moves().empty() && !symmetry.mirror &&
        symmetry.turn_image[free.moves().front()] == free.moves().front())
      twins.push_back(&symmetry);
  }
  return twins;
}

Answer answer_from(const MoveSet& moves, const Ranking& ranking, const Candidacy& chosen,
                   int lower_bound) {
  const Moves spelt = ranking.spelling_of(chosen.word);
  // Wide turns that the search did not use may be shorter still, in a metric that counts slices as
  // one.
  const bool is_as_searched = moves.metric() != Metric::stm || spelt == chosen.word.moves();
  Answer answer{spelt,
                moves.length_of(spelt),
                is_as_searched && is_proven_shortest(moves, chosen.word, lower_bound),
                chosen.stored ? Answer::Source::library : Answer::Source::search,
                ranking.hands != nullptr ? std::optional(chosen.cost) : std::nullopt,
                chosen.alignment->first};
  answer.end_with(moves.puzzle(), chosen.alignment->last);
  return answer;
}

}  // namespace

std::vector<CaseAnswers> answer_cases(ProcessTable& processes, const MoveSet& moves,
                                      const CaseSet& set, const SetSettings& settings,
                                      Progress& progress, const Stop& stop) {
  const Puzzle& puzzle = moves.puzzle();
  const Ranking& ranking = settings.ranking;
  const IndexedForms forms(moves, set);
  const std::vector<const Symmetry*> twins = twins_of(puzzle, set.free);
  std::vector<Shortlist> lists(set.cases.size(), Shortlist(puzzle, ranking.limit, twins));
  SetSearch main(processes, moves, forms, settings, lists, false);
  main.read_library(stop);
  if (!settings.stored_only) main.search(progress, stop);
  for (size_t i = 0; ranking.hands != nullptr && !settings.stored_only &&
                     i < ranking.hands->also_try().size() && !stop.requested();
       ++i) {
    const MoveSet fewer = parse_move_set(puzzle, ranking.hands->also_try()[i], moves.metric());
    if (!moves.contains_all(fewer.moves()) || fewer.moves() == moves.moves()) continue;
    SetSettings unhurried = settings;
    unhurried.patient = false;
    SetSearch aside(processes, fewer, forms, unhurried, lists, true);
    aside.read_library(stop);
    aside.search(progress, stop);
  }

  std::vector<CaseAnswers> results;
  for (size_t which = 0; which < set.cases.size(); ++which) {
    CaseAnswers& result = results.emplace_back(main.claims_about(which));
    for (const Candidacy& chosen : lists[which].best()) {
      const Answer& answer =
          result.answers.emplace_back(answer_from(moves, ranking, chosen, result.lower_bound));
      if (!set.after.met_by(set.cases[which].state.then(puzzle.effect_of(answer.whole()))))
        throw std::logic_error("an answer does not replay");
      if (answer.length == 0) break;
    }
  }
  return results;
}

}  // namespace twistbook
