// Whose solve it is, in human style: their hands, their practice and their letters.
#pragma once

#include "solver/hands/hands.h"
#include "solver/solve/method/method.h"

namespace twistbook {

class Person {
 public:
  /// Each more gives four times as many strings to choose from, for the steps by eye.
  static constexpr int kMostPractice = 2;

  /// `hands` is empty for two, or is one-handed, or names a model for every stage.
  Person(const Method& method, const std::string& hands);

  bool is_one_handed() const { return is_one_handed_; }
  /// For a stage by eye.
  const Hands& hands_for(const Stage& stage) const { return by_name_.at(stage.habits.hands); }
  /// For the others.
  const Hands& hands() const { return *hands_; }
  /// Of the method and the models, which decide what strings there are.
  uint64_t hash() const { return hash_; }

  int practice = 0;
  std::vector<size_t> buffers;  ///< in place of a blindfold method's own
  std::string scheme;           ///< as `LetterScheme` takes it

 private:
  bool is_one_handed_;
  std::map<std::string, Hands> by_name_;
  std::unique_ptr<Hands> hands_;
  uint64_t hash_;
};

}  // namespace twistbook
