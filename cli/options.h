#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace twistbook::cli {

/// The command line, as typed. Each command reads the fields that it declares.
struct Options {
  std::string command;
  std::optional<std::string> db;
  std::optional<std::string> puzzle;
  bool json = false;
  std::optional<int> threads;
  std::string metric = "htm";
  std::optional<std::string> moves;
  std::optional<std::string> time;
  std::optional<std::string> memory;
  std::optional<std::string> method;

  /// What follows the command: moves, cycles or files.
  std::vector<std::string> words;
  std::optional<std::string> like;
  std::optional<std::string> state;
  std::optional<std::string> input;
  std::optional<std::string> log;
  std::optional<std::string> write_log;

  std::optional<int> depth;
  std::optional<std::string> keep;
  std::optional<int> max_pieces;
  std::string per_effect = "8";
  bool count_only = false;
  std::optional<std::string> shard;
  bool dry_run = false;
  bool force = false;

  std::optional<int> limit;
  std::optional<std::string> face_order;
  std::optional<std::string> letters;
  std::optional<std::string> buffer;
  std::optional<std::string> scheme;
  std::optional<std::string> ignore;
  std::optional<std::string> orient;
  std::optional<std::string> free;
  std::optional<std::string> rank;
  std::optional<std::string> hands;
  bool with_inverse = false;
  bool with_mirror = false;

  std::vector<std::string> sheets;
  std::optional<std::string> sheet;
  std::optional<std::string> format;
  std::optional<std::string> which_case;
  std::optional<std::string> labels;
  bool rows_first = false;
  bool replace = false;

  bool stored_only = false;
  bool no_grow = false;
  std::optional<int> beam;
  std::optional<std::string> cross;
  std::optional<int> sample;
  std::optional<std::string> skeleton;
  std::optional<std::string> inverse;
  std::optional<std::string> stage;
  std::optional<int> extra;

  std::optional<std::string> seed;
  int count = 1;

  bool repair = false;
  std::optional<std::string> output;

  std::optional<int> port;
  bool api_only = false;
  /// Set for a request to the server: no option names a file, and `upload` is the one to import.
  bool is_remote = false;
  std::string_view upload;

  int shards = 0;
  std::optional<std::string> dir;
  std::vector<std::string> sbatch_options;
  int rounds = 20;
  int round = 0;
};

/// Nothing if the arguments only asked for help, the manual or the version, which has then been printed.
std::optional<Options> parse_command_line(int argc, const char* const* argv);

}  // namespace twistbook::cli
