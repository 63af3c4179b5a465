// The job that searches for strings and stores them.
#pragma once

#include "disk.h"

namespace twistbook {
struct SearchJob;
}

namespace twistbook::service {

struct SearchResult : Reply {
  struct Level {
    int length = 0;
    std::optional<std::uint64_t> strings;  ///< not counted for a method
    std::optional<std::uint64_t> effects;
  };
  struct Estimate {
    double seconds = 0;
    double memory_bytes = 0;
    double rows = 0;
    double disk_bytes = 0;
    double free_disk_bytes = 0;
    int measured_to = 0;
    std::string warning;  ///< unless it fits on the disk
  };
  /// An effect that the library had, and now has a shorter string for.
  struct Shortened {
    std::string cycles;
    std::string moves;
    int was = 0;
    int now = 0;
  };
  struct Gains {
    std::uint64_t added = 0;
    std::map<int, std::uint64_t> added_by_length;
    std::uint64_t shortened = 0;
    std::vector<Shortened> examples;
  };

  /// Of a count that has reached every state.
  struct Whole {
    std::uint64_t total = 0;
    double mean = 0;
    int longest = 0;
    std::uint64_t at_longest = 0;
    Texts farthest;  ///< scrambles for a few of those
  };

  bool complete = false;
  bool can_resume = true;
  std::optional<Whole> whole;
  std::vector<Level> levels;  ///< those that are finished
  std::optional<std::uint64_t> probes;
  std::optional<std::vector<Coverage>> stages;
  std::optional<Gains> gains;
  std::optional<Estimate> estimate;
  double seconds = 0;
};

/// What makes two searches the same, however they are shared out.
struct SearchFields : Common, DiskFields {
  Number depth;
  Text keep;
  Number max_pieces;
  Text moves;
  Text per_effect;
  bool count_only = false;
  Seconds time;
  bool alike = false;
};

struct SearchRequest : SearchFields {
  using Result = SearchResult;
  static constexpr const char* kName = "search";
  static constexpr const char* kHelp = "Find strings and store them; repeat the command to resume";

  Text shard;
  bool dry_run = false;
  Text method;
  Text ignore;
};

void declare_search(Form& form, SearchFields& fields);
SearchJob read_search_job(const SearchFields& fields, const Call& call);

void declare(Form& form, SearchRequest& request);
SearchResult run(const SearchRequest& request, Call& call);
void write(const SearchResult::Level& level, Record& record);
void write(const SearchResult::Estimate& estimate, Record& record);
void write(const SearchResult::Shortened& example, Record& record);
void write(const SearchResult::Gains& gains, Record& record);
void write(const SearchResult& result, Record& record);

}  // namespace twistbook::service
