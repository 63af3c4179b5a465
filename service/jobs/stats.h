// The job that says what a library holds, and how well a method does with it.
#pragma once

#include "holdings.h"

namespace twistbook::service {

/// How a method did on random states.
struct Sample {
  struct Lengths {
    double mean = 0;
    int longest = 0;
    std::map<int, std::size_t> histogram;
  };
  struct Costly {
    int length = 0;
    std::string moves;
    std::string setup;
    std::size_t processes = 0;
  };
  struct Stage {
    std::string name;
    std::vector<Costly> costliest;
    Lengths lengths;
  };

  std::size_t states = 0;
  std::size_t unsolved = 0;
  std::string metric;
  std::vector<Stage> stages;
  std::optional<Lengths> whole;  ///< unless none was solved
  std::optional<double> cost;    ///< the mean, if they are ranked by ease
};

struct StatsResult : Reply {
  struct Mean {
    std::string puzzle;
    std::string method;
    double before = 0;
    double after = 0;
  };
  struct Run {
    std::int64_t id = 0;
    std::string started;
    std::string job;
    double seconds = 0;
    std::uint64_t added = 0;
    std::vector<Mean> means;
  };
  /// One of several methods, on the same states as the others.
  struct Compared {
    std::string name;
    Sample sample;
    double seconds = 0;  ///< for each state
  };

  std::vector<Run> runs;  ///< oldest first
  std::vector<Compared> methods;
  Holdings library;
  std::optional<std::vector<Coverage>> stages;
  std::optional<Sample> sample;
};

struct StatsRequest : Common, EffortFields {
  using Result = StatsResult;
  static constexpr const char* kName = "stats";
  static constexpr const char* kHelp = "Say what the library holds";

  Texts method;
  Text input;
  Text plot;
  Number sample;
  Text seed;
};

void declare(Form& form, StatsRequest& request);
StatsResult run(const StatsRequest& request, Call& call);
void write(const Sample::Costly& costly, Record& record);
void write(const Sample::Stage& stage, Record& record);
void write(const Sample& sample, Record& record);
void write(const StatsResult::Mean& mean, Record& record);
void write(const StatsResult::Run& run, Record& record);
void write(const StatsResult::Compared& method, Record& record);
void write(const StatsResult& result, Record& record);

}  // namespace twistbook::service
