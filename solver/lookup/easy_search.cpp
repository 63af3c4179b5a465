#include "solver/lookup/easy_search.h"

#include "notation/move_list.h"
#include "solver/lookup/easy_cases.h"

namespace twistbook {
namespace {

/// In the ledger, for a case that needs no more rounds.
constexpr int kAllRounds = 20;
/// Each round has four times the halves of the one before.
constexpr size_t kFirstHalves = size_t{1} << 14;
/// These take about a fifth of a second for a lookup, and some seconds for a set.
constexpr size_t kMostHalvesForLookup = size_t{1} << 20;
constexpr size_t kMostHalvesForSet = size_t{1} << 24;
/// About five seconds on two cores.
constexpr double kMostProbesInRound = 4.5e8;
constexpr size_t kBytesForHalf = 48;
/// A string is missed if it cannot be cut near its middle, and its halves cost more apart than
/// together, so a join is sure only of strings that are this far within twice its reach.
constexpr int kMarginOfReach = 45;

size_t halves_in(int round) { return kFirstHalves << (2 * round); }

}  // namespace

EasySearch::EasySearch(SetWork& work, std::deque<VariantSearch>& forms)
    : work_(work), forms_(forms), ranking_(work.settings.ranking), rounds_done_(work.lists.size()) {
  const Puzzle& puzzle = work.moves.puzzle();
  for (const std::string& list : ranking_.hands()->weights().also_try) {
    const Moves fewer = parse_move_set(puzzle, list).moves();
    if (ranking_.may_respell || work.moves.contains_all(fewer)) alphabets_.push_back(fewer);
  }
  Moves& widest = alphabets_.emplace_back(work.moves.moves());
  if (!ranking_.may_respell) return;
  // Any turn may be typed that the moves can stand for.
  widest.clear();
  for (size_t number = 0; number < puzzle.turn_count(); ++number) {
    const auto turn = static_cast<MoveId>(number);
    if (work.moves.contains_all(
            ranking_.speller->respeller().turn_after(puzzle.symmetries().front(), turn).turns))
      widest.push_back(turn);
  }
}

std::optional<BoundKey> EasySearch::key_of(size_t which) const {
  for (const VariantSearch& form : forms_) {
    if (form.states_of({which}).empty()) continue;
    const BoundKey by_length = form.explored_key(which);
    // A search that is deeper, or that has time for every case, must be made again.
    const SetSettings& settings = work_.settings;
    const uint64_t salt =
        mix(2 * static_cast<uint64_t>(settings.reach.depth) + (settings.is_patient() ? 1 : 0));
    return BoundKey{to_key(mix(static_cast<uint64_t>(by_length.key) + salt)), by_length.witness};
  }
  return std::nullopt;
}

void EasySearch::read_ledger(Ledger& ledger) {
  const bool has_read_all = std::ranges::all_of(forms_, &VariantSearch::has_read_all);
  for (size_t which = 0; which < rounds_done_.size(); ++which) {
    const std::optional<BoundKey> key = key_of(which);
    if (!key || work_.shortest[which] == 0) {
      rounds_done_[which] = kAllRounds;
    } else if (has_read_all) {
      rounds_done_[which] = ledger.bound(work_.moves, *key);
    }
  }
}

/// Those whose best string is dearest come first, as a round may not have time for all.
std::vector<size_t> EasySearch::open_cases() const {
  std::vector<size_t> open;
  std::vector<int> least_costs(rounds_done_.size());
  for (size_t which = 0; which < rounds_done_.size(); ++which) {
    if (rounds_done_[which] != round_) continue;
    open.push_back(which);
    const std::vector<Candidacy> best = work_.lists[which].best();
    least_costs[which] = best.empty() ? INT32_MAX : best.front().cost;
  }
  std::ranges::stable_sort(open, std::greater(), [&](size_t which) { return least_costs[which]; });
  return open;
}

bool EasySearch::advance(Progress& progress, const Stop& stop) {
  const SetSettings& settings = work_.settings;
  // By patience.
  constexpr std::array kMostHalves = {kMostHalvesForLookup, kMostHalvesForSet,
                                      4 * kMostHalvesForSet};
  const size_t most = std::min(settings.memory / kBytesForHalf,
                               settings.sources == SetSettings::Sources::easy_alone
                                   ? kMostHalvesForLookup
                                   : kMostHalves.at(static_cast<size_t>(settings.patience)));
  if (round_ > 0 && halves_in(round_) > most) return false;
  const std::vector<size_t> open = open_cases();
  if (!open.empty()) {
    const auto start = Clock::now();
    searched_ = true;
    for (const Moves& alphabet : alphabets_) {
      if (!join(alphabet, open, stop)) return false;
    }
    size_t to_go = 0;
    for (const size_t which : open) {
      rounds_done_[which] = is_settled(which) ? kAllRounds : round_ + 1;
      to_go += rounds_done_[which] < kAllRounds ? 1 : 0;
    }
    if (seconds_since(start) > 1)
      progress.end_level(fmt::format("cost {}", 2 * reach_), fmt::format("{} to go", to_go));
  }
  ++round_;
  return true;
}

bool EasySearch::join(const Moves& alphabet, const std::vector<size_t>& open, const Stop& stop) {
  if (stop.requested()) return false;
  EasyStrings halves(*ranking_.hands(), alphabet);
  // The narrower alphabets go as deep with far fewer halves.
  halves.list(halves_in(round_) / (&alphabet == &alphabets_.back() ? 1 : 4));
  reach_ = halves.reach();
  for (VariantSearch& form : forms_) {
    EasyCases join(work_.moves, form.set(), form.index(), ranking_, halves);
    const bool is_finished = join.run(
        form.states_of(open), work_.settings.is_patient() ? HUGE_VAL : kMostProbesInRound, stop);
    std::vector<Word> words = join.finds();
    std::erase_if(words, [&](const Word& word) {
      return work_.moves.length_of(word) > work_.settings.reach.depth;
    });
    form.offer_all(words, false);
    if (!is_finished) return false;
  }
  return true;
}

bool EasySearch::is_settled(size_t which) const {
  const std::vector<Candidacy> best = work_.lists[which].best();
  const FreeTurns& free = forms_.front().set().free;
  std::map<size_t, size_t> within_reach;
  for (const VariantSearch& form : forms_) {
    for (const CaseIndex::Alignment* alignment : form.alignments_of(which))
      within_reach[ranking_.quota_of(free, alignment->first)] = 0;
  }
  for (const Candidacy& one : best) {
    if (one.cost + kMarginOfReach <= 2 * reach_)
      ++within_reach[ranking_.quota_of(free, one.alignment->first)];
  }
  return std::ranges::all_of(within_reach,
                             [&](const auto& quota) { return quota.second >= ranking_.limit; });
}

bool EasySearch::take_news(VariantSearch::Bounds& bounds) {
  if (!std::exchange(searched_, false)) return false;
  for (size_t which = 0; which < rounds_done_.size(); ++which) {
    if (const std::optional<BoundKey> key = key_of(which)) bounds[*key] = rounds_done_[which];
  }
  return true;
}

}  // namespace twistbook
