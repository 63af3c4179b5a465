// Steps from the library's tables.
#pragma once

#include "solver/solve/steps/easy_tables.h"
#include "solver/solve/steps/step_source.h"
#include "solver/solve/tables/method_index.h"

namespace twistbook {

/// Moves that keep what is solved, and may come before a stored string.
struct Setup {
  Word word;
  Effect undone;
};
/// Shortest first, so the first is no move at all.
using Setups = std::shared_ptr<const std::vector<Setup>>;

/// Those of up to `longest` moves, or fewer if there would be too many.
Setups setups_for(const Step& step, int longest);

/// Whatever draws on one step's table.
class TableSource : public StepSource {
 public:
  TableSource(MethodIndex& index, const Stage& stage) : index_(index), stage_(stage) {}

  std::string lack(const Effect& state) const override;
  [[noreturn]] void report_wrong_offer() const override { index_.report_wrong_string(); }

 protected:
  MethodIndex& index_;
  const Stage& stage_;
};

/// Each stored string for the case that a setup leads to.
class StoredSource : public TableSource {
 public:
  /// The strings of a step that ends the solve are shortest with any setup included, so it needs
  /// none.
  StoredSource(MethodIndex& index, const Stage& stage, const Step& step, Setups setups,
               bool ends_solve)
      : TableSource(index, stage),
        view_(index.view_of(step)),
        setups_(std::move(setups)),
        ends_solve_(ends_solve) {}

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  double work(int /*most*/) const override { return static_cast<double>(setups_->size()); }
  std::optional<std::string> process_of(const Offer& offer) const override;

 private:
  const MethodIndex::View& view_;
  Setups setups_;
  bool ends_solve_;
};

/// The easiest strings for the case that a setup leads to. They compete with the stored ones, and
/// some cases have none.
class EasySource : public StepSource {
 public:
  EasySource(const EasyTable& table, Setups setups) : table_(table), setups_(std::move(setups)) {}

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  double work(int /*most*/) const override { return static_cast<double>(setups_->size()); }
  std::string lack(const Effect& /*state*/) const override { return "no easy string was found"; }

 private:
  const EasyTable& table_;
  Setups setups_;
};

/// The fewest stored strings that take the step in a row.
class ChainSource : public TableSource {
 public:
  ChainSource(MethodIndex& index, const Stage& stage, const Step& step)
      : TableSource(index, stage), step_(step) {}

  void offer(const Question& question, std::vector<Offer>& offers) const override;

 private:
  const Step& step_;
};

/// A whole stage, from the table of another puzzle.
class BorrowedSource : public TableSource {
 public:
  using TableSource::TableSource;

  void offer(const Question& question, std::vector<Offer>& offers) const override;
};

/// The setups alone, which may line a skeleton up so that it leaves few pieces.
class LineUpSource : public StepSource {
 public:
  explicit LineUpSource(Setups setups) : setups_(std::move(setups)) {}

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  double work(int /*most*/) const override { return 0; }
  std::string lack(const Effect& /*state*/) const override { return "no skeleton was found"; }

 private:
  Setups setups_;
};

}  // namespace twistbook
