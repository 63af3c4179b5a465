#include "search/guide/guide_store.h"

#include <filesystem>

#include "base/cache_file.h"
#include "base/cache_folder.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/text_file.h"
#include "base/units.h"
#include "search/guide/guided_search.h"
#include "search/guide/table_builder.h"

namespace twistbook {
namespace {

/// Built in about a tenth of a second, and in two seconds.
constexpr double kQuickBytes = 1 << 21;
constexpr double kModestBytes = 1 << 26;
/// A smaller table is built again as soon as it could be read.
constexpr double kLeastBytesSaved = 1 << 22;
/// Each size of table from here up is tried, where a search would take over a second.
constexpr double kLeastBytesOfLadder = 1e9;
constexpr double kWorkToReadByte = 0.005;
/// A table will also serve the next lengths and later runs, so only this part of its cost counts.
constexpr double kShareOfMaking = 0.3;
/// An effect on few pieces takes longer than the estimate says: often the first of these times, and
/// seldom the second.
constexpr double kLikelyError = 5;
constexpr double kGreatestError = 1000;
/// Minutes. No join would list such a length, so neither need a table that makes it quick.
constexpr double kWorkNeverJoined = 1e10;
constexpr size_t kMostShelves = 32;
/// The program, and what it takes to build a table. It counts only where the memory is small.
constexpr size_t kBytesBesideGuide = size_t{36} << 20;

uint64_t name_of(const MoveSet& moves, const TablePlan& plan) {
  return mix(plan.hash(moves) + PruningTable::kFormat);
}

bool is_worth_saving(const MoveSet& moves, const TablePlan& plan) {
  constexpr double kLeastWorkForStepSaved = 2e5;
  return plan.bytes >= kLeastBytesSaved || (plan.is_filled_whole && plan.sides.size() == 1 &&
                                            work_to_build(moves, plan) >= kLeastWorkForStepSaved);
}

double seconds_for(double work) {
  return work / kProbesPerSecond / static_cast<double>(worker_count());
}

}  // namespace

GuideStore::Purpose& GuideStore::purpose_for(const MoveSet& moves, const Goal& goal) {
  const auto found = std::ranges::find_if(purposes_, [&](const Purpose& purpose) {
    return &purpose.moves.puzzle() == &moves.puzzle() && purpose.moves.moves() == moves.moves() &&
           purpose.moves.metric() == moves.metric() && purpose.goal == goal;
  });
  found != purposes_.end() ? purposes_.splice(purposes_.begin(), purposes_, found)
                           : purposes_.push_front({moves, goal});
  if (purposes_.size() > kMostShelves) purposes_.pop_back();
  return purposes_.front();
}

GuideStore::Size& GuideStore::size_for(Purpose& purpose, double bytes) {
  if (const auto known = purpose.sizes.find(bytes); known != purpose.sizes.end())
    return known->second;
  // Planned before it is entered, since the planning may be stopped.
  GuidePlan plan = plan_guide(purpose.moves, purpose.goal, bytes);
  Size& size = purpose.sizes[bytes];
  size.plan = std::move(plan);
  return size;
}

/// Large tables are named by their own sizes, so that one from a run with less memory is found.
std::set<double> GuideStore::sizes_within(Purpose& purpose, double most, double rival) {
  std::set<double> sizes = {std::min(most, kQuickBytes), std::min(most, kModestBytes)};
  if (most < kLeastBytesOfLadder) sizes.insert(most);
  for (double bytes = most; bytes >= kLeastBytesOfLadder && rival > kProbesPerSecond;) {
    const std::vector<TablePlan>& tables = size_for(purpose, bytes).plan.tables;
    if (bytes == most || (!tables.empty() && tables.front().bytes >= kLeastBytesOfLadder))
      sizes.insert(bytes);
    bytes = tables.empty() ? 0 : tables.front().bytes - 1;
  }
  for (const auto& [bytes, size] : purpose.sizes) {
    if (size.guide && bytes <= most) sizes.insert(bytes);
  }
  return sizes;
}

std::string GuideStore::path_of(uint64_t name) const {
  return folder_.empty() ? "" : cache_path(folder_, name);
}

std::shared_ptr<const std::byte> GuideStore::read(uint64_t name, Progress& progress) const {
  const std::string path = path_of(name);
  std::shared_ptr<const std::byte> block = map_cache_file(path, name);
  if (block) mark_as_used(path);
  if (!block && file_bytes(path) > 0)
    progress.note(fmt::format("{} is damaged, and is built again", path));
  return block;
}

void GuideStore::keep(uint64_t name, std::span<const std::byte> bytes, Progress& progress) const {
  if (folder_.empty()) return;
  try {
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    make_room_in_cache(folder_, bytes.size());
    write_cache_file(path_of(name), name, bytes);
  } catch (const Error& error) {
    progress.note(fmt::format("the table is not kept: {}", error.what()));
  }
}

/// Empty for a table that is not saved.
std::string GuideStore::path_of(const MoveSet& moves, const TablePlan& plan) const {
  return is_worth_saving(moves, plan) ? path_of(name_of(moves, plan)) : "";
}

/// Whether no large table would have to be built.
bool GuideStore::is_saved(const Purpose& purpose, const Size& size) const {
  return size.guide || std::ranges::all_of(size.plan.tables, [&](const TablePlan& plan) {
           return plan.bytes < kLeastBytesSaved || file_bytes(path_of(purpose.moves, plan)) > 0;
         });
}

double GuideStore::work_to_make(const Purpose& purpose, const Size& size) const {
  if (size.guide) return 0;
  double work = 0;
  for (const TablePlan& plan : size.plan.tables) {
    const bool is_saved = file_bytes(path_of(purpose.moves, plan)) > 0;
    work += is_saved ? kWorkToReadByte * plan.bytes : work_to_build(purpose.moves, plan);
  }
  return work;
}

std::optional<GuideStore::Choice> GuideStore::choose(const MoveSet& moves, const Goal& goal,
                                                     size_t memory,
                                                     std::span<const Effect* const> states,
                                                     int length, double rival, Progress& progress,
                                                     const Stop& stop) {
  const std::lock_guard lock(mutex_);
  if (rival < kWorkWorthGuiding && purpose_for(moves, goal).sizes.empty()) return std::nullopt;
  const std::shared_ptr<const Guide> quick = quick_guide(moves, goal);
  std::map<int, double> states_by_bound;
  for (const Effect* state : states) ++states_by_bound[quick->lower_bound(*state, length)];
  Purpose& purpose = purpose_for(moves, goal);
  const StringCounts counts(moves);
  const auto most = static_cast<double>(
      memory >= kUsualGuideBytes ? memory : memory - std::min(memory / 2, kBytesBesideGuide));

  std::optional<Choice> best;
  double least_searching = rival;
  double best_making = 0;
  for (const double bytes : sizes_within(purpose, most, rival)) {
    const Size& size = size_for(purpose, bytes);
    const double making = work_to_make(purpose, size);
    double searching = 0;
    for (const auto& [bound, count] : states_by_bound)
      searching += count * work_when_guided(size.plan, counts, length, bound);
    if (!is_saved(purpose, size) && kLikelyError * searching > rival) continue;
    // It would have saved as large a share of the searches so far.
    const double saving =
        least_searching - searching + purpose.spent * (1 - searching / least_searching);
    if (searching >= least_searching || seconds_for(making) > stop.seconds_left() / 2 ||
        kShareOfMaking * (making - best_making) > saving)
      continue;
    best = {bytes, making, searching};
    least_searching = searching;
    best_making = making;
  }
  if (best && kGreatestError * best->searching > rival &&
      is_saved(purpose, size_for(purpose, best->bytes))) {
    const std::shared_ptr<const Guide> chosen = guide(moves, goal, best->bytes, progress, stop);
    least_searching = chosen ? work_by_trial(*chosen, states, length, rival) : HUGE_VAL;
    if (least_searching >= rival) return std::nullopt;
    best = {best->bytes, 0, least_searching};
  }
  if (best) best->is_long = best->searching > kWorkWorthGuiding || rival > kWorkNeverJoined;
  purpose.spent += std::min(least_searching, kProbesPerSecond * stop.seconds_left());
  return best;
}

std::optional<PruningTable> GuideStore::table(const MoveSet& moves, const TablePlan& plan,
                                              Progress& progress, const Stop& stop) const {
  Progress quiet;
  if (!is_worth_saving(moves, plan)) return build_table(moves, plan, quiet, stop);
  const uint64_t name = name_of(moves, plan);
  if (auto block = read(name, progress)) return PruningTable(plan, std::move(block));

  Progress& told = plan.bytes >= kLeastBytesSaved ? progress : quiet;
  told.note(fmt::format("building a distance table of {} in about {}{}", format_bytes(plan.bytes),
                        format_seconds(seconds_for(work_to_build(moves, plan))), where_kept()));
  std::optional<PruningTable> built = build_table(moves, plan, told, stop);
  if (!built) return built;
  keep(name, built->bytes(), told);
  told.end_level("the table", "ready");
  return built;
}

std::shared_ptr<const Guide> GuideStore::guide(const MoveSet& moves, const Goal& goal, double bytes,
                                               Progress& progress, const Stop& stop) {
  const std::lock_guard lock(mutex_);
  Size& size = size_for(purpose_for(moves, goal), bytes);
  if (size.guide) return size.guide;
  purpose_for(moves, goal).spent = 0;
  // The memory is for one large guide at a time.
  for (Purpose& purpose : purposes_) {
    for (auto& [other_bytes, other] : purpose.sizes) {
      if (bytes > kQuickBytes && other_bytes > kQuickBytes) other.guide.reset();
    }
  }
  return size.guide = guide_by(moves, goal, size.plan, progress, stop);
}

std::shared_ptr<const Guide> GuideStore::guide_by(const MoveSet& moves, const Goal& goal,
                                                  const GuidePlan& plan, Progress& progress,
                                                  const Stop& stop) const {
  std::vector<PruningTable> tables;
  for (const TablePlan& planned : plan.tables) {
    std::optional<PruningTable> made = table(moves, planned, progress, stop);
    if (!made) return nullptr;
    tables.push_back(std::move(*made));
  }
  return std::make_shared<Guide>(moves, goal, plan, std::move(tables));
}

const HeldMoves* GuideStore::held(const MoveSet& moves) {
  if (!HeldMoves::can_hold(moves)) return nullptr;
  const std::lock_guard lock(mutex_);
  const auto known =
      std::ranges::find_if(held_, [&](const HeldMoves& one) { return one.stands_for(moves); });
  return known != held_.end() ? &*known : &held_.emplace_back(moves);
}

std::shared_ptr<const Guide> GuideStore::quick_guide(const MoveSet& moves, const Goal& goal) {
  Progress quiet;
  return guide(moves, goal, kQuickBytes, quiet, Stop());
}

}  // namespace twistbook
