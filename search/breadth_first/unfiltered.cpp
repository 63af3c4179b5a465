#include "search/breadth_first/unfiltered.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/parallel.h"

namespace twistbook {
namespace {

/// As many units as a join has slices, which is enough for any number of shards.
constexpr int kMostKeyRangeBits = 12;
constexpr size_t kMostTasks = 4096;
/// Lists grow by steps, and a slice is copied to be sorted.
constexpr double kSlack = 1.4;

uint32_t quota_of(const Request& request) {
  if (request.count_only) return 1;
  return request.per_effect == Request::kAll ? UINT32_MAX : request.per_effect;
}

}  // namespace

/// A string that is the least of its class when inversion is left out.
struct Unfiltered::Candidate {
  Key key;
  uint32_t check;
  uint16_t images;   ///< strings in its class with inversion, or 0 if it is not the least of those
  uint16_t effects;  ///< effects in its class with inversion
  uint16_t forward_repeats;  ///< strings of its class without inversion that perform one effect
  uint8_t length;
  bool reversed;  ///< whether only its inverse has the class's least effect as an image
  Word word;

  ClassId id() const { return {key, check}; }
  bool operator<(const Candidate& other) const {
    if (key != other.key) return key < other.key;
    return std::tie(check, length, word) < std::tie(other.check, other.length, other.word);
  }
};

/// One pass over the extensions of the frontier.
struct Unfiltered::Sweep {
  int length;
  std::span<const uint64_t> slices;
  bool advances;  ///< whether it covers every slice, and leaves a new frontier
  Sink* sink;     ///< null when only catching up
  int slice_bits;
};

struct Unfiltered::Harvest {
  std::vector<Find> finds;
  uint64_t effects = 0;
  std::vector<Word> frontier;
  std::vector<Known> known;
  std::optional<Word> newest;  ///< for one of those effects
};

Unfiltered::Unfiltered(const Request& request)
    : request_(request),
      moves_(request_.filter.moves()),
      group_(request.filter.symmetries()),
      forward_group_(group_.without_inverses()),
      counts_(moves_),
      quota_(quota_of(request)) {}

int Unfiltered::slice_bits(int length) const {
  int bits = 0;
  while (bits < kMostKeyRangeBits && std::ldexp(bits < 6 ? 256 : 8192, bits) < probes(length))
    ++bits;
  return bits;
}

double Unfiltered::appetite(int length) const {
  return kSlack * probes(length) * sizeof(Candidate);
}

/// About how many classes without inversion lie between the frontier and `length`.
double Unfiltered::candidates_up_to(int length) const {
  double behind = 0;
  double ahead = 0;
  for (int at = std::max(0, reached_ + 1 - moves_.longest_move()); at <= length; ++at) {
    (at <= reached_ ? behind : ahead) += counts_.about(at);
  }
  return behind > 0 ? static_cast<double>(frontier_.size()) * ahead / behind : ahead;
}

size_t Unfiltered::held_bytes() const {
  return frontier_.capacity() * sizeof(Word) + known_.capacity() * sizeof(Known);
}

bool Unfiltered::frontier_fits(int length) const {
  const double each = kSlack * sizeof(Candidate) + 2 * (sizeof(Word) + sizeof(Known));
  return candidates_up_to(length) * each + 3.0 * static_cast<double>(held_bytes()) <=
         static_cast<double>(request_.memory);
}

void Unfiltered::run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) {
  if (length <= reached_) {
    reached_ = -1;
    frontier_ = std::vector<Word>();
    known_ = std::vector<Known>();
  }
  while (reached_ + 1 < length && frontier_fits(reached_ + 1) && !stop.requested()) {
    std::vector<uint64_t> all(this->units(reached_ + 1));
    std::iota(all.begin(), all.end(), 0);
    sweep({reached_ + 1, all, true, nullptr, slice_bits(reached_ + 1)}, stop);
  }
  if (units.size() == this->units(length) && reached_ + 1 == length && length < request_.depth &&
      frontier_fits(length)) {
    return sweep({length, units, true, &sink, slice_bits(length)}, stop);
  }
  const double per_slice = kSlack * sizeof(Candidate) * candidates_up_to(length) / 2 /
                           static_cast<double>(this->units(length));
  const double room =
      static_cast<double>(request_.memory - std::min(request_.memory, held_bytes()));
  const double fit = room / (per_slice + 1) - static_cast<double>(worker_count());
  if (fit < 1) reject("‹memory› is too small for length {} of this search", length);
  const auto reach = static_cast<uint64_t>(std::min(fit, 1e9));
  while (!units.empty() && !stop.requested()) {
    // Counted from the far end, so that a resumed run makes the same passes.
    const uint64_t last = units.front() + (units.back() - units.front()) % reach;
    const auto count = static_cast<size_t>(std::ranges::upper_bound(units, last) - units.begin());
    sweep({length, units.first(count), false, &sink, slice_bits(length)}, stop);
    units = units.subspan(count);
  }
}

bool Unfiltered::consider(const Word& word, int length, const Sweep& sweep,
                          BySlice& by_slice) const {
  const unsigned images = group_.class_size_if_least(word);
  const unsigned forward_images = sweep.advances ? forward_group_.class_size_if_least(word) : 0;
  if (images == 0 && forward_images == 0) return false;
  const EffectClass found = group_.classify(moves_.puzzle().effect_of(word));
  const Key key = found.key();
  const uint64_t slice =
      (static_cast<uint64_t>(key) >> (63 - sweep.slice_bits)) - sweep.slices.front();
  if (slice >= by_slice.size()) return false;
  const unsigned forward_effects =
      forward_group_.order() / std::max(found.ties.forward, found.ties.backward);
  std::vector<Candidate>& list = by_slice[slice];
  if (list.size() == list.capacity()) list.reserve(list.size() + list.size() / 4 + 8);
  list.push_back({key, static_cast<uint32_t>(found.witness()), static_cast<uint16_t>(images),
                  static_cast<uint16_t>(group_.class_size(found)),
                  static_cast<uint16_t>(forward_images / forward_effects),
                  static_cast<uint8_t>(length), found.ties.forward == 0, word});
  return true;
}

void Unfiltered::extend(const Word& stem, const Sweep& sweep, BySlice& by_slice, PassPart* part,
                        const Stop& stop) const {
  Word word = stem;
  extend_canonically(moves_, word, moves_.length_of(stem), barred_after(moves_.puzzle(), stem),
                     sweep.length, [&](const Word& longer, int length) {
                       if (length <= reached_) return false;
                       if (consider(longer, length, sweep, by_slice) && part != nullptr) {
                         part->strings.push_back(static_cast<uint8_t>(longer.size()));
                         part->strings.insert(part->strings.end(), longer.begin(), longer.end());
                       }
                       return length < sweep.length &&
                              forward_group_.class_size_if_least(longer) != 0 &&
                              (length + 2 > sweep.length || !stop.requested());
                     });
}

void Unfiltered::select_in_class(std::span<const Candidate> members, uint32_t& strings,
                                 const Sweep& sweep, Harvest& harvest) const {
  // An effect and its inverse have equally many strings, but in different orders.
  std::array<uint64_t, 2> forward_strings = {strings, strings};
  for (const Candidate& member : members) {
    if (sweep.advances) {
      uint64_t& earlier = forward_strings[member.reversed ? 1 : 0];
      if (earlier < quota_) harvest.frontier.push_back(member.word);
      earlier += member.forward_repeats;
    }
    if (member.images == 0 || strings >= quota_) continue;
    if (member.length == sweep.length) {
      harvest.effects += strings == 0 ? member.effects : 0;
      if (strings == 0) harvest.newest = member.word;
      if (sweep.sink != nullptr && !request_.count_only)
        harvest.finds.push_back({member.word, member.images, top_bits(member.key)});
    }
    strings += static_cast<uint32_t>(member.images / member.effects);
  }
}

Unfiltered::Harvest Unfiltered::select(std::vector<Candidate>& candidates, const Sweep& sweep,
                                       uint64_t slice) const {
  std::sort(candidates.begin(), candidates.end());
  const auto slice_of = [&](const Known& known) {
    return static_cast<uint64_t>(known.id.key) >> (63 - sweep.slice_bits);
  };
  const auto earlier = std::ranges::equal_range(known_, slice, {}, slice_of);
  auto known = earlier.begin();
  Harvest harvest;
  for (auto first = candidates.begin(); first != candidates.end();) {
    const ClassId id = first->id();
    const auto last = std::find_if(first, candidates.end(),
                                   [&](const Candidate& other) { return other.id() != id; });
    for (; known != earlier.end() && known->id < id; ++known) {
      if (sweep.advances) harvest.known.push_back(*known);
    }
    uint32_t strings = known != earlier.end() && known->id == id ? (known++)->strings : 0;
    select_in_class({first, last}, strings, sweep, harvest);
    if (sweep.advances) harvest.known.push_back({id, strings});
    first = last;
  }
  if (sweep.advances) harvest.known.insert(harvest.known.end(), known, earlier.end());
  return harvest;
}

/// Takes in what an earlier run saved of this pass, and returns which tasks that was.
std::vector<bool> Unfiltered::recall(const Sweep& sweep, Key pass, size_t tasks, BySlice& by_slice,
                                     const Stop& stop) const {
  std::vector<bool> is_done(tasks);
  if (sweep.sink == nullptr) return is_done;
  sweep.sink->recall(pass, [&](const PassPart& part) {
    if (part.first_unit > sweep.slices.front() || part.last_unit < sweep.slices.back() ||
        is_done.at(part.task) || stop.requested())
      return;
    is_done[part.task] = true;
    for (std::span left(part.strings); !left.empty(); left = left.subspan(1U + left.front())) {
      const Word word = Word::of(left.subspan(1, left.front()));
      consider(word, moves_.length_of(word), sweep, by_slice);
    }
  });
  return is_done;
}

/// The pass over every string. Each worker has lists of its own.
std::vector<Unfiltered::BySlice> Unfiltered::gather(const Sweep& sweep, const Stop& stop) const {
  std::vector lists(worker_count(), BySlice(sweep.slices.back() - sweep.slices.front() + 1));
  if (reached_ < 0) consider(Word(), 0, sweep, lists[0]);
  const std::vector<Word> root(1);
  const std::vector<Word>& stems = reached_ < 0 ? root : frontier_;
  const size_t tasks = std::min(stems.size(), kMostTasks);
  const Key pass =
      to_key(hash_text(fmt::format("{} {} {} {}", sweep.length, sweep.advances, reached_, tasks)));
  const std::vector<bool> is_done = recall(sweep, pass, tasks, lists[0], stop);
  for_each_in_parallel(tasks, [&](size_t task, size_t worker) {
    if (stop.requested()) return;
    PassPart part{pass, sweep.slices.front(), sweep.slices.back(), task, {}};
    const bool is_kept = !is_done[task] && sweep.sink != nullptr && sweep.sink->wants_parts();
    const size_t end = is_done[task] ? 0 : stems.size() * (task + 1) / tasks;
    for (size_t stem = stems.size() * task / tasks; stem < end; ++stem)
      extend(stems[stem], sweep, lists[worker], is_kept ? &part : nullptr, stop);
    if (sweep.sink == nullptr || stop.requested()) return;
    if (is_kept) sweep.sink->keep(part);
    sweep.sink->advance(0.5 * static_cast<double>(sweep.slices.size()) /
                        static_cast<double>(tasks));
  });
  return lists;
}

void Unfiltered::sweep(const Sweep& sweep, const Stop& stop) {
  std::vector<BySlice> lists = gather(sweep, stop);
  std::vector<Harvest> harvests(sweep.slices.size());
  for_each_in_parallel(sweep.slices.size(), [&](size_t task, size_t) {
    if (stop.requested()) return;
    const uint64_t slice = sweep.slices[task];
    std::vector<Candidate> candidates;
    for (auto& by_slice : lists) {
      const std::vector<Candidate> own = std::move(by_slice[slice - sweep.slices.front()]);
      candidates.insert(candidates.end(), own.begin(), own.end());
    }
    Harvest& harvest = harvests[task] = select(candidates, sweep, slice);
    if (sweep.sink == nullptr) return;
    sweep.sink->take(std::exchange(harvest.finds, std::vector<Find>()));
    sweep.sink->advance(0.5);
    // Strings are counted by formula, so the first unit carries them all.
    sweep.sink->finish({slice, slice == 0 ? counts_.exactly(sweep.length) : 0, harvest.effects});
  });
  std::vector<Effect> newest;
  for (const Harvest& harvest : harvests) {
    if (harvest.newest && newest.size() < kFarthestShown)
      newest.push_back(moves_.puzzle().effect_of(*harvest.newest));
  }
  if (!newest.empty()) farthest_ = std::move(newest);
  if (!sweep.advances || stop.requested()) return;

  reached_ = sweep.length;
  std::erase_if(frontier_, [&](const Word& word) {
    return moves_.length_of(word) + moves_.longest_move() <= reached_;
  });
  size_t words = frontier_.size();
  size_t classes = 0;
  for (const Harvest& harvest : harvests) {
    words += harvest.frontier.size();
    classes += harvest.known.size();
  }
  frontier_.reserve(words);
  known_ = std::vector<Known>();
  known_.reserve(classes);
  for (const Harvest& harvest : harvests) {
    frontier_.insert(frontier_.end(), harvest.frontier.begin(), harvest.frontier.end());
    known_.insert(known_.end(), harvest.known.begin(), harvest.known.end());
  }
}

}  // namespace twistbook
