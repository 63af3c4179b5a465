// Sorts people's algorithms by the case that each one solves.
#pragma once

#include "solver/hands/shortlist.h"

namespace twistbook {

/// An algorithm as a sheet has it.
struct Example {
  std::string sheet;
  std::string name;
  Moves moves;
  /// How many people use it, if the sheet says. Otherwise a case's first counts most.
  std::optional<double> users = {};
};

/// An example as a search would give it: with no free turn at either end, and with the rotation
/// that undoes any that it makes.
struct Taught {
  size_t example;  ///< its place in the list that it came from
  Moves moves;
  double weight;  ///< by its users; those of a case add up to about 1
};

/// Cases that are searched together, and what people use for each.
struct Topic {
  CaseSet set;
  std::vector<std::vector<Taught>> taught;  ///< by case
};

/// A sheet whose names go with the cases of a built-in set is taken to be of that set. Any other
/// algorithm stands for its exact effect. One that changes nothing is left out.
std::vector<Topic> topics_of(const Puzzle& puzzle, const std::vector<Example>& examples);

using CaseTest = std::function<bool(const Case&, const std::vector<Taught>&)>;
std::vector<Topic> only_cases(std::vector<Topic> topics, const CaseTest& is_kept);
/// Deals the cases into `folds` parts, each with its inverse, and keeps one part or all the others.
std::vector<Topic> only_fold(std::vector<Topic> topics, size_t fold, size_t folds);
std::vector<Topic> without_fold(std::vector<Topic> topics, size_t fold, size_t folds);
size_t count_cases(const std::vector<Topic>& topics);

}  // namespace twistbook
