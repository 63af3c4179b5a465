// Chooses the model of hands for a job.
#pragma once

#include <memory>
#include <mutex>

#include "solver/hands/speller.h"

namespace twistbook {

/// The model that the user named, or else the built-in one that suits each case. Safe to share
/// among threads.
class Models {
 public:
  enum class Solving { sighted, blindfold };

  /// Throws if `named` is neither a built-in model nor a file that can be read.
  Models(const Puzzle& puzzle, const std::optional<std::string>& named);

  /// Unless the job says how it is being solved, an effect on a few pieces is taken for a blindfold
  /// solver's.
  Solving likely_for(const Effect& effect) const;
  const Hands& hands(Solving solving) const;
  const Speller& speller(Solving solving) const;

 private:
  struct Model {
    std::unique_ptr<Hands> hands;
    std::unique_ptr<Speller> speller;
  };

  Model& loaded(Solving solving) const;

  const Puzzle& puzzle_;
  std::optional<std::string> named_;
  std::vector<std::string> builtin_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Model> models_;
};

}  // namespace twistbook
