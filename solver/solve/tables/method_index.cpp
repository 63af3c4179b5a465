#include "solver/solve/tables/method_index.h"

#include <algorithm>
#include <deque>

#include "base/allowance.h"
#include "base/budget.h"
#include "base/error.h"
#include "macrodb/ledger.h"
#include "macrodb/runs.h"
#include "puzzle/canonical.h"
#include "search/listing/filter.h"
#include "solver/solve/method/borrowing.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/method/plan.h"

namespace twistbook {
namespace {

/// As many as a search stores for each effect.
constexpr size_t kStringsOfUnindexedCase = 8;
/// A span's own search left it with shortest strings. Once it is this full, reading it again for
/// each new row would cost far more than it gains.
constexpr double kShareThatSettlesSpan = 0.99;
/// What is indexed in this time is saved in a small part of a second.
constexpr double kSecondsBetweenIndexSaves = 2;
/// Fewer are indexed in about a second.
constexpr double kRowsWorthAnnouncing = 100000;
constexpr size_t kPartsOfMemoryForFilters = 4;
constexpr std::string_view kIndexTask = "indexing the library";

}  // namespace

MethodIndex::MethodIndex(ProcessTable& processes, const Method& method, const Stop& stop,
                         bool spans, double most_seconds, Depth depth)
    : processes_(processes), method_(method), cache_(processes), depth_(depth) {
  const Stop patience = stop.within(most_seconds);
  processes.library().database().transaction([&] {
    for (const Stage& stage : method.stages) {
      StepClassifier classifier(stage.moves());
      for (const Step& step : stage.main_steps(method.puzzle().layout()))
        add_step(step, classifier.classify(step));
      for (const Step& step : stage.fallback_steps()) add_step(step, classifier.classify(step));
    }
    if (spans) add_spans();
  });
  count_cases();
  // An update that was left part way is finished first, and then the rows added since are read.
  const int64_t latest = latest_addition(processes.library());
  for (const Piles piles : {Piles::small, Piles::large}) {
    while (rows_left_out_ == 0) {
      std::vector<IndexUpdate> updates = plan_updates(piles, latest);
      if (updates.empty()) break;
      run_updates(updates, stop, piles == Piles::large ? patience : stop);
      unload_large_spans();
    }
  }
  if (spans)
    probe_ = std::make_unique<EffectProbe>(
        processes, *mutex_, std::min(memory_left(), default_memory()) / kPartsOfMemoryForFilters);
  for (const Stage& stage : method.stages) {
    if (stage.supply != Supply::borrowed) continue;
    Lender& lender = lenders_[&stage];
    lender.processes =
        std::make_unique<ProcessTable>(processes.library(), stage.borrowing->method().puzzle());
    lender.index = std::make_unique<MethodIndex>(*lender.processes, stage.borrowing->method(), stop,
                                                 false, patience.seconds_left(), depth);
    rows_left_out_ += lender.index->rows_left_out_;
    rows_put_off_ += lender.index->rows_put_off_;
    lender.index->mutex_ = mutex_;
  }
}

void MethodIndex::add_step(const Step& step, const StepClass& found) {
  heed_budget(kIndexTask);
  auto slot = slots_.find(found.key);
  if (slot == slots_.end())
    slot = slots_
               .emplace(found.key, Slot{{found, cache_.summary(found.key).value_or(StepSummary{})},
                                        step.moves})
               .first;
  views_.emplace(identify(step), View{&slot->second, found.into,
                                      &method_.puzzle().symmetries()[found.into->inverse]});
}

void MethodIndex::add_spans() {
  const std::set<Key> tabled = tabled_spans(processes_.library(), method_.puzzle());
  if (tabled.empty()) return;
  const Plan plan(method_);
  SpanClassifier classifier;
  for (size_t point = 0; point < plan.points().size(); ++point) {
    for (const Plan::Span& span : plan.spans_from(point)) {
      if (span.choice.to == Plan::kEnd) continue;
      const StepClass found = classifier.classify(span.choice.step);
      if (!tabled.contains(found.key)) continue;
      const bool is_new = !slots_.contains(found.key);
      add_step(span.choice.step, found);
      if (is_new) slots_.at(found.key).is_span = true;
    }
  }
}

void MethodIndex::count_cases() {
  std::map<Moves, CaseCounter> counters;
  const bool is_library_large = processes_.has_large_piles();
  for (auto& [key, slot] : slots_) {
    CaseTable& table = slot.table;
    if (table.summary().cases == 0) {
      CaseCounter& counter = counters.try_emplace(slot.moves->moves(), *slot.moves).first->second;
      table.summary().cases = counter.cases(table.step().before, table.step().after);
      table.offer(table.step().after.case_of(method_.puzzle().identity()), Word(), 0);
      table.recount();
      slot.loaded = true;
    }
    slot.is_large_span =
        slot.is_span && is_library_large && table.summary().cases > kMostCasesOfSmallSpan;
    slot.unindexed =
        is_unindexed(method_.moves, table.step().before, table.step().after, table.summary().cases);
  }
}

/// One for the stale tables of each set of moves that were left at one place. Where reading may be
/// put off, late steps go apart from early ones, which have far more to read.
std::vector<IndexUpdate> MethodIndex::plan_updates(Piles piles, int64_t latest) {
  std::map<std::tuple<Moves, Bookmark, size_t>, std::vector<CaseTable*>> stale;
  const bool may_put_off = piles == Piles::large && depth_ == Depth::for_missing_cases;
  bool has_large_span = false;
  for (auto& [key, slot] : slots_) {
    const StepSummary& summary = slot.table.summary();
    Bookmark from = summary.bookmark(piles);
    // Until then its best strings may be among those that it has not read.
    const bool has_read_once = from.addition > 0 && (from.target == 0 || piles == Piles::large);
    const bool is_settled =
        slot.is_span && (has_read_once || slot.is_large_span) &&
        static_cast<double>(summary.filled) >= kShareThatSettlesSpan * summary.cases;
    const bool is_spared = may_put_off && has_read_once && summary.is_full();
    if (slot.unindexed || is_settled || is_spared || from.addition >= latest) continue;
    if (slot.is_large_span &&
        (depth_ == Depth::for_missing_cases || std::exchange(has_large_span, true)))
      continue;
    from.addition = 0;
    if (from.target == 0) from.target = latest;
    const size_t home = may_put_off ? slot.table.step().before.home_pieces().count() : 0;
    stale[{slot.moves->moves(), from, home}].push_back(&slot.table);
  }
  std::vector<IndexUpdate> updates;
  rows_put_off_ = 0;
  for (const auto& [key, tables] : stale) {
    IndexUpdate update(processes_, *slots_.at(tables.front()->step().key).moves, tables, piles,
                       std::get<Bookmark>(key),
                       [this](CaseTable& table) { load(slots_.at(table.step().key)); });
    if (is_put_off(update)) {
      rows_put_off_ = std::max(rows_put_off_, update.rows_left());
    } else {
      updates.push_back(std::move(update));
    }
  }
  return updates;
}

void MethodIndex::run_updates(std::vector<IndexUpdate>& updates, const Stop& stop,
                              const Stop& patience) {
  const auto rows_left = [&] {
    double rows = 0;
    for (const IndexUpdate& update : updates) rows += is_put_off(update) ? 0 : update.rows_left();
    return rows;
  };
  Progress& progress = Budget::progress();
  const std::string title = "indexing the library for " + method_.name;
  if (rows_left() >= kRowsWorthAnnouncing) processes_.library().notify(title);
  progress.begin_level(title, rows_left(), 0);
  auto last_save = Clock::now();
  const auto save_progress = [&] {
    std::ranges::for_each(updates, &IndexUpdate::mark);
    save();
    last_save = Clock::now();
  };
  const auto advance = [&](IndexUpdate& update) {
    if (stop.requested()) give_up(kIndexTask, stop);
    heed_budget(kIndexTask);
    const double before = update.rows_left();
    update.advance();
    progress.advance(before - update.rows_left());
    if (seconds_since(last_save) >= kSecondsBetweenIndexSaves) save_progress();
  };
  try {
    // Some are always read, so that even the most hurried runs finish it between them.
    bool is_first = true;
    for (IndexUpdate& update : updates) {
      while (!update.is_done() && !is_put_off(update) &&
             (std::exchange(is_first, false) || !patience.requested() || stop.requested()))
        advance(update);
    }
  } catch (const OverBudget&) {
    save_progress();
    throw;
  }
  save_progress();
  // Several may be reading the same rows.
  for (const IndexUpdate& update : updates) {
    if (!is_put_off(update)) rows_left_out_ = std::max(rows_left_out_, update.rows_left());
  }
}

void MethodIndex::save() {
  const UnderBudget saving(nullptr);
  Library& library = processes_.library();
  std::string refusal;
  const auto writing = library.try_writing("indexing", refusal);
  if (!writing) return;
  try {
    std::vector<CaseTable*> saved;
    library.write([&] {
      if (!method_.definition.empty()) cache_.save_method(method_.name, method_.definition);
      for (auto& [key, slot] : slots_) {
        // Another process may have saved a fresher index since this one was read.
        const std::optional<StepSummary> stored = cache_.summary(key);
        const auto is_ahead_in = [&](Piles piles) {
          return !stored || stored->bookmark(piles) < slot.table.summary().bookmark(piles);
        };
        if (!is_ahead_in(Piles::small) && !is_ahead_in(Piles::large)) continue;
        cache_.save(slot.table);
        saved.push_back(&slot.table);
      }
    });
    std::ranges::for_each(saved, &CaseTable::forget_changes);
  } catch (const Error& error) {
    library.notify(fmt::format("the method's index was not saved: {}", error.what()));
  }
}

void MethodIndex::unload_large_spans() {
  const auto is_saved = [](const auto& entry) { return !entry.second.changed; };
  for (auto& [key, slot] : slots_) {
    if (!slot.is_large_span || !std::ranges::all_of(slot.table.entries(), is_saved)) continue;
    slot.table = CaseTable(slot.table.step(), slot.table.summary());
    slot.loaded = false;
  }
}

void MethodIndex::load(Slot& slot) {
  if (slot.loaded) return;
  cache_.load(slot.table);
  slot.loaded = true;
}

void MethodIndex::preload(double most_cases) {
  for (auto& [key, slot] : slots_) {
    if (slot.preloaded || slot.unindexed || slot.is_large_span ||
        (!slot.loaded && slot.table.summary().cases > most_cases))
      continue;
    heed_budget("reading the library");
    load(slot);
    slot.flat.reserve(slot.table.entries().size());
    for (const auto& [which_case, entry] : slot.table.entries())
      slot.flat.emplace(which_case, entry.strings);
    slot.preloaded = true;
  }
}

std::span<const Word> MethodIndex::fetch(Slot& slot, Key which_case, const Effect& undone) {
  if (slot.preloaded) {
    const auto found = slot.flat.find(which_case);
    return found != slot.flat.end() ? found->second : std::span<const Word>();
  }
  {
    const std::shared_lock lock(*mutex_);
    if (slot.loaded && !slot.unindexed) {
      const auto found = slot.table.entries().find(which_case);
      return found != slot.table.entries().end() ? found->second.strings : std::span<const Word>();
    }
    if (const auto found = slot.fetched.find(which_case); found != slot.fetched.end())
      return found->second;
  }
  const std::unique_lock lock(*mutex_);
  std::vector<Word> strings(1);
  if (!slot.unindexed) {
    strings = cache_.strings(slot.table.step().key, which_case);
  } else if (!undone.is_identity()) {
    strings = processes_.strings_performing(undone, *slot.moves, kStringsOfUnindexedCase);
  }
  if (strings.empty() && slot.table.summary().is_full())
    processes_.library().database().report_damage("its index has lost a case");
  return slot.fetched.try_emplace(which_case, std::move(strings)).first->second;
}

std::span<const Word> MethodIndex::stored_for(const View& view, const Effect& undone) {
  const Effect image = view.into->image(undone);
  return fetch(*view.slot, view.slot->table.step().after.case_solved_by(image), image);
}

void MethodIndex::report_wrong_string() const {
  processes_.library().database().report_damage("a string in its index does not solve its case");
}

Word MethodIndex::carry_back(const View& view, const Word& word) const {
  return canonical_image(method_.puzzle(), word, *view.back, false);
}

std::vector<Word> MethodIndex::strings_for(const Step& step, const Effect& state) {
  const View& view = view_of(step);
  std::vector<Word> strings;
  for (const Word& word : stored_for(view, state.inverse())) {
    strings.push_back(carry_back(view, word));
    if (!step.after.met_by(state.then(method_.puzzle().effect_of(strings.back()))))
      report_wrong_string();
  }
  return strings;
}

std::optional<std::vector<Word>> MethodIndex::chain_for(const Step& step, const Effect& state) {
  const View& view = view_of(step);
  if (view.slot->unindexed) return std::nullopt;
  {
    const std::unique_lock lock(*mutex_);
    load(*view.slot);
    if (!view.slot->chainer)
      view.slot->chainer = std::make_unique<Chainer>(method_.puzzle(), view.slot->table);
  }
  std::optional<std::vector<Word>> chain = view.slot->chainer->find(view.into->image(state));
  if (!chain) return std::nullopt;
  Effect reached = state;
  for (Word& word : *chain) {
    word = carry_back(view, word);
    reached = reached.then(method_.puzzle().effect_of(word));
  }
  if (!step.after.met_by(reached)) report_wrong_string();
  return chain;
}

StepSummary MethodIndex::summary_of(const Step& step) {
  const Slot& slot = *view_of(step).slot;
  StepSummary best = slot.table.summary();
  if (!slot.unindexed) return best;
  const std::string filter = Filter::keep(*step.moves, step.before.home_pieces()).text();
  Ledger ledger(processes_.library(), method_.puzzle());
  for (const SearchRecord& search : ledger.searches()) {
    const SearchKey& key = search.key;
    if (key.filter != filter || key.moves != step.moves->text() ||
        key.metric != metric_name(step.moves->metric()) || !key.proves())
      continue;
    StepSummary found{best.cases};
    for (const LevelRecord& level : ledger.levels(search.id)) {
      if (!level.finished || level.effects == 0) continue;
      found.filled += level.effects;
      found.longest = level.length;
    }
    if (found.filled > best.filled) best = found;
  }
  return best;
}

std::vector<StageCoverage> MethodIndex::coverage() {
  std::vector<StageCoverage> stages;
  for (const Stage& stage : method_.stages) {
    if (!stage.uses_library()) continue;
    StageCoverage total = stage.borrowing ? lender_of(stage).coverage().front() : StageCoverage();
    total.name = stage.name();
    for (const Step& step : stage.main_steps(method_.puzzle().layout())) {
      const StepSummary summary = summary_of(step);
      total.cases += summary.cases;
      total.missing += summary.cases - static_cast<double>(summary.filled);
      total.longest = std::max(total.longest, summary.longest);
    }
    stages.push_back(total);
  }
  return stages;
}

std::set<Key> tabled_spans(Library& library, const Puzzle& puzzle) {
  std::set<Key> keys;
  for (const GrowthRecord& record : Ledger(library, puzzle).growths()) {
    if (record.name.starts_with(kSpanGrowth)) keys.insert(record.stage);
  }
  return keys;
}

void update_known_indexes(ProcessTable& processes, const Stop& stop, double seconds_to_improve) {
  std::deque<Method> methods;
  for (const DataFile& file : StepCache(processes).methods()) {
    try {
      Method method = parse_method(processes.puzzle(), file);
      const MethodIndex index(processes, method, stop, method.spans);
      methods.push_back(std::move(method));
    } catch (const Error& error) {
      // It may take its stages from a file that has gone.
      if (error.kind() != ErrorKind::bad_input) throw;
    }
  }
  if (!processes.has_large_piles()) return;
  const Stop enough = stop.sooner_by(kSecondsOfGrace).within(seconds_to_improve);
  for (const Method& method : methods) {
    if (enough.requested()) return;
    const MethodIndex index(processes, method, stop, method.spans, enough.seconds_left(),
                            MethodIndex::Depth::for_all);
  }
}

}  // namespace twistbook
