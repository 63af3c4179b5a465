// Fills a library for a method.
#pragma once

#include "solver/grow/stored_search.h"
#include "solver/solve/method/plan.h"

namespace twistbook {

struct GrowthReport {
  bool complete = true;  ///< false if it was stopped
  int deepest = 0;       ///< the longest length that any stage has been searched to
};

/// Searches for a string for each case of each stage, and stores them. `limits` gives the depth,
/// the memory, the strings for each effect and how often to save; its filter is not used.
GrowthReport grow_method(ProcessTable& processes, const Method& method, SearchJob limits,
                         Progress& progress, const Stop& stop);

/// The same for the table of one span, whose class has this key.
void grow_span(ProcessTable& processes, const Method& method, const Plan::Span& span, Key key,
               const SearchJob& limits, Progress& progress, const Stop& stop);

/// Whether every stage has been searched this deep, or has needed no more.
bool is_grown_to(Library& library, const Method& method, int depth);

/// Whether the library has what a first solve needs.
bool has_starter(Library& library, const Method& method);

/// Gives it that, if it lacks it and can be written, and returns whether it did. Stages that have
/// every case are left alone, and the others get what some seconds of search find.
bool grow_starter(ProcessTable& processes, const Method& method, size_t memory, Progress& progress,
                  const Stop& stop);

/// The search that stores what a table of insertions holds.
SearchJob insertion_job(const MoveSet& moves, const InsertionLimits& limits, size_t memory);

}  // namespace twistbook
