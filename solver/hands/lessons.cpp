#include "solver/hands/lessons.h"

#include <deque>
#include <set>

#include "base/error.h"
#include "puzzle/moves.h"
#include "solver/cases/named_sets.h"

namespace twistbook {
namespace {

/// Of `fit_of`. A sheet of other cases has a few that are in some set, and scores far less.
constexpr double kLeastFit = 0.6;

/// A built-in set that sheets may be of.
class KnownSet {
 public:
  KnownSet(const Puzzle& puzzle, CaseSet set)
      : puzzle_(puzzle), set_(std::move(set)), index_(puzzle, set_) {}

  const CaseSet& set() const { return set_; }

  /// The case that a string solves, and the string as `Taught` has it.
  std::optional<std::pair<size_t, Moves>> place(std::span<const MoveId> moves) const {
    const auto whole = closed({moves.begin(), moves.end()});
    if (!whole) return std::nullopt;
    // A turn or rotation at either end only lines the case up, if the rest solves the same one.
    const auto is_idle = [&](MoveId end, std::span<const MoveId> rest) {
      if (end < puzzle_.turn_count() && std::ranges::count(set_.free.moves(), end) == 0)
        return false;
      const auto shorter = closed({rest.begin(), rest.end()});
      return shorter && shorter->first == whole->first;
    };
    while (is_idle(moves.front(), moves.subspan(1))) moves = moves.subspan(1);
    while (is_idle(moves.back(), moves.first(moves.size() - 1)))
      moves = moves.first(moves.size() - 1);
    return closed({moves.begin(), moves.end()});
  }

 private:
  std::optional<std::pair<size_t, Moves>> closed(Moves moves) const {
    const Effect effect = puzzle_.effect_of(moves);
    for (const Symmetry& rotation : puzzle_.symmetries()) {
      if (!rotation.notation) continue;
      const CaseIndex::Alignment* solved = index_.solved_by(effect.then(rotation.forward));
      if (solved == nullptr) continue;
      moves.insert(moves.end(), rotation.notation->begin(), rotation.notation->end());
      return std::pair(solved->which, moves);
    }
    return std::nullopt;
  }

  const Puzzle& puzzle_;
  CaseSet set_;
  CaseIndex index_;
};

class TopicSorter {
 public:
  TopicSorter(const Puzzle& puzzle, const std::vector<Example>& examples)
      : puzzle_(puzzle), examples_(examples) {
    // A user's own definition may share a built-in's name, but not its pieces.
    try {
      for (const std::string& name : builtin_sets(puzzle)) {
        const SetNames names = load_set_names(puzzle, name);
        if (names.set.moves.empty() && !names.is_listed)
          known_.emplace_back(puzzle, load_set(puzzle, name));
      }
    } catch (const Error&) {
      known_.clear();
    }
  }

  std::vector<Topic> sort() {
    std::map<std::string, std::vector<size_t>> sheets;
    for (size_t i = 0; i < examples_.size(); ++i) {
      if (!examples_[i].moves.empty()) sheets[examples_[i].sheet].push_back(i);
    }
    for (const auto& [name, members] : sheets) {
      const KnownSet* known = set_of(members);
      ranks_.clear();
      for (const size_t example : members) {
        if (known == nullptr || !add_to_set(*known, example)) add_exact(example);
      }
    }
    std::vector<Topic> topics;
    topics.reserve(topics_.size());
    for (auto& entry : topics_) topics.push_back(std::move(entry.second));
    weigh(topics);
    return topics;
  }

 private:
  /// A case weighs 1. Those whose users are counted weigh that on average, each by its users.
  void weigh(std::vector<Topic>& topics) const {
    std::vector<Taught*> counted;
    double counted_cases = 0;
    double counted_users = 0;
    for (Topic& topic : topics) {
      for (std::vector<Taught>& one : topic.taught) {
        double users = 0;
        for (const Taught& taught : one) users += taught.weight;
        if (std::ranges::none_of(one, [&](const Taught& taught) {
              return examples_[taught.example].users.has_value();
            })) {
          for (Taught& taught : one) taught.weight /= users;
          continue;
        }
        for (Taught& taught : one) counted.push_back(&taught);
        ++counted_cases;
        counted_users += users;
      }
    }
    for (Taught* taught : counted) taught->weight *= counted_cases / counted_users;
  }

  /// First, how nearly the sheet has one name for each of the set's cases; then how much of the set
  /// it covers, and how much the set keeps.
  std::tuple<double, double, size_t> fit_of(const KnownSet& known,
                                            const std::vector<size_t>& members) const {
    std::set<std::string> names;
    std::set<size_t> cases;
    std::set<std::pair<std::string, size_t>> pairs;
    double placed = 0;
    for (const size_t example : members) {
      const auto place = known.place(examples_[example].moves);
      if (!place) continue;
      const std::string& own = examples_[example].name;
      const std::string name = own.empty() ? std::to_string(example) : own;
      names.insert(name);
      cases.insert(place->first);
      pairs.emplace(name, place->first);
      ++placed;
    }
    const auto share = [](size_t part, size_t whole) {
      return static_cast<double>(part) / static_cast<double>(std::max<size_t>(whole, 1));
    };
    return {
        share(names.size() + cases.size(), 2 * pairs.size()) * placed * share(1, members.size()),
        share(cases.size(), known.set().cases.size()), known.set().before.home_pieces().count()};
  }

  const KnownSet* set_of(const std::vector<size_t>& members) const {
    const KnownSet* best = nullptr;
    std::tuple<double, double, size_t> best_fit = {kLeastFit, 0, 0};
    for (const KnownSet& known : known_) {
      const auto fit = fit_of(known, members);
      if (fit <= best_fit) continue;
      best = &known;
      best_fit = fit;
    }
    return best;
  }

  bool add_to_set(const KnownSet& known, size_t example) {
    const auto place = known.place(examples_[example].moves);
    if (!place) return false;
    const CaseSet& set = known.set();
    add({set.name, set.before, set.after, set.free}, set.cases[place->first], example,
        place->second);
    return true;
  }

  /// Effects on the same kinds of piece make one topic.
  void add_exact(size_t example) {
    const Layout& layout = puzzle_.layout();
    Moves moves = examples_[example].moves;
    if (const Symmetry* rotation = puzzle_.net_rotation(puzzle_.effect_of(moves))) {
      const Moves closing = puzzle_.symmetries()[rotation->inverse].notation.value_or(Moves{});
      moves.insert(moves.end(), closing.begin(), closing.end());
    }
    const Effect effect = puzzle_.effect_of(moves);
    if (effect.is_identity()) return;
    PieceSet kept = layout.all_pieces();
    std::string name = "exact effects on";
    for (const std::string& orbit : layout.orbits()) {
      const PieceSet pieces = layout.parse_pieces(orbit);
      if ((layout.moved_by(effect) & pieces).none()) continue;
      name += (kept == layout.all_pieces() ? " " : " and ") + orbit;
      kept &= ~pieces;
    }
    add({name, Goal(layout).with_home(kept), Goal(layout).with_home(layout.all_pieces())},
        {examples_[example].name, effect.inverse()}, example, moves);
  }

  void add(const CaseSet& empty, const Case& one, size_t example, const Moves& moves) {
    Topic& topic = topics_.try_emplace(empty.name, Topic{empty, {}}).first->second;
    const auto [place, is_new] = places_.try_emplace({empty.name, one.state}, topic.taught.size());
    if (is_new) {
      topic.set.cases.push_back(one);
      topic.taught.emplace_back();
    }
    const int rank = ++ranks_[place->first];
    topic.taught[place->second].push_back(
        {example, moves, examples_[example].users.value_or(1.0 / rank)});
  }

  using CaseKey = std::pair<std::string, Effect>;

  const Puzzle& puzzle_;
  const std::vector<Example>& examples_;
  std::deque<KnownSet> known_;
  std::map<std::string, Topic> topics_;
  std::map<CaseKey, size_t> places_;
  std::map<CaseKey, int> ranks_;  ///< how many the sheet in hand has had
};

size_t fold_of(const Case& one, size_t folds) {
  return std::min(one.state, one.state.inverse()).hash() % folds;
}

}  // namespace

std::vector<Topic> topics_of(const Puzzle& puzzle, const std::vector<Example>& examples) {
  return TopicSorter(puzzle, examples).sort();
}

std::vector<Topic> only_cases(std::vector<Topic> topics, const CaseTest& is_kept) {
  for (Topic& topic : topics) {
    const std::vector<Case> cases = std::exchange(topic.set.cases, {});
    std::vector<std::vector<Taught>> taught = std::exchange(topic.taught, {});
    for (size_t which = 0; which < cases.size(); ++which) {
      if (!is_kept(cases[which], taught[which])) continue;
      topic.set.cases.push_back(cases[which]);
      topic.taught.push_back(std::move(taught[which]));
    }
  }
  std::erase_if(topics, [](const Topic& topic) { return topic.taught.empty(); });
  return topics;
}

std::vector<Topic> only_fold(std::vector<Topic> topics, size_t fold, size_t folds) {
  return only_cases(std::move(topics),
                    [&](const Case& one, const auto&) { return fold_of(one, folds) == fold; });
}

std::vector<Topic> without_fold(std::vector<Topic> topics, size_t fold, size_t folds) {
  return only_cases(std::move(topics),
                    [&](const Case& one, const auto&) { return fold_of(one, folds) != fold; });
}

size_t count_cases(const std::vector<Topic>& topics) {
  size_t count = 0;
  for (const Topic& topic : topics) count += topic.taught.size();
  return count;
}

}  // namespace twistbook
