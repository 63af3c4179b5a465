// The job that chooses its own searches, to shorten a method's solves.
#pragma once

#include "disk.h"

namespace twistbook::service {

struct GrowResult : Reply {
  /// A new process, and how much shorter one of the measured solves became.
  struct Find {
    std::string stage;
    std::string moves;
    std::string process;
    int saved = 0;
  };
  /// Mean lengths on states that did not guide the searches. There are none if no state was solved.
  struct Method {
    std::string name;
    std::size_t states = 0;
    std::optional<std::size_t> beam;
    std::optional<double> before;
    std::optional<double> after;
    std::vector<Coverage> stages;
    std::vector<Find> finds;
  };
  struct Prospect {
    std::string search;
    double saving = 0;  ///< in moves, as foretold
    double seconds = 0;
  };

  std::vector<Method> methods;
  std::uint64_t added = 0;
  Texts searches;
  std::string ended;  ///< time, disk, exhausted, interrupted or dry_run
  std::string next;
  std::vector<Prospect> prospects;  ///< best first
  double seconds = 0;
  bool is_ease = false;  ///< whether the means are costs, and not lengths
};

/// What `grow` shares with `cluster`.
struct GrowFields {
  Texts method;
};

struct GrowRequest : Common, GrowFields, SpanFields, CostFields, DiskFields {
  using Result = GrowResult;
  static constexpr const char* kName = "grow";
  static constexpr const char* kHelp = "Search for whatever shortens a method's solves most";

  Seconds time;
  Text shard;
  bool dry_run = false;
  bool track = false;
  bool in_all = false;  ///< whether `time` counts what this library has had already
};

void declare(Form& form, GrowRequest& request);
GrowResult run(const GrowRequest& request, Call& call);
void write(const GrowResult::Find& find, Record& record);
void write(const GrowResult::Method& method, Record& record);
void write(const GrowResult::Prospect& prospect, Record& record);
void write(const GrowResult& result, Record& record);

}  // namespace twistbook::service
