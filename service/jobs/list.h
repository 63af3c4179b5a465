// The job that browses a library.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ListResult : Reply {
  struct Process {
    std::string id;
    std::string moves;
    int length = 0;
    std::string cycles;
    std::string shape;
    Number cost;
    Text which_case;
  };
  struct Missing {
    std::string name;
    std::string cycles;  ///< that would solve it
  };

  std::vector<Process> processes;  ///< best first
  bool has_more = false;
  std::optional<std::vector<Missing>> missing;
  std::size_t missing_count = 0;
  std::uint64_t unread = 0;  ///< about so many processes, which may solve some of those cases
  std::string output;        ///< the file, if one was written
};

struct ListRequest : Common, OutputFields {
  using Result = ListResult;
  static constexpr const char* kName = "list";
  static constexpr const char* kHelp = "Browse the library's processes";

  Text id;
  Number pieces;
  Text kinds;
  Text shape;
  Text keep;
  Text moves;
  Number max_length;
  Text which_case;
  Number since;
  Text rank;
  Text hands;
  Number limit;
  bool missing = false;
  Text method;
  Text stage;
};

void declare(Form& form, ListRequest& request);
ListResult run(const ListRequest& request, Call& call);
void write(const ListResult::Process& process, Record& record);
void write(const ListResult::Missing& one, Record& record);
void write(const ListResult& result, Record& record);

}  // namespace twistbook::service
