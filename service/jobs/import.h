// The job that checks a sheet of algorithms, and stores the good ones.
#pragma once

#include "common.h"

namespace twistbook::service {

struct ImportResult : Reply {
  struct Bad {
    std::size_t row = 0;
    std::size_t column = 0;
    std::string tab;
    std::string place;  ///< those three in words
    std::string name;
    std::string text;
    std::string message;
    std::string cycles;  ///< what it does, if it can be read
    std::string sheet = {};
    std::string claim = {};    ///< the cycles that the file says it does
    std::string follows = {};  ///< the last good algorithm before it in that sheet
  };
  struct Heading {
    std::string sticker;
    std::string letter;
  };
  /// How a blindfold table was laid out.
  struct Table {
    std::string sheet;
    bool rows_first = false;
    std::vector<Heading> columns = {};
    std::vector<Heading> rows = {};
  };
  /// Things of one kind that were neither stored nor refused.
  struct PassedOver {
    std::string what;
    std::size_t count = 0;
    std::string first;
  };
  /// An algorithm that the library had, and that the file has no good cell for.
  struct Stored {
    std::string sheet;
    std::string name;
    std::string text;
  };
  /// What one of the algorithms costs, with no free turn at its ends.
  struct Ease {
    std::string place;
    std::string name;
    std::string text;
    int cost = 0;
    std::optional<FoundString> easier;  ///< if one is clearly so
  };

  std::size_t algorithms = 0;  ///< that the file has
  std::size_t imported = 0;
  std::vector<Bad> bad;
  std::uint64_t added = 0;
  std::vector<Stored> dropped;  ///< by `replace`; in a dry run, those that would be
  std::vector<Stored> kept;     ///< in spite of it, since a bad cell may stand for them
  bool was_stored = false;
  std::string puzzle;
  Texts sheets;
  Texts reading;  ///< what the file was taken to be
  std::vector<PassedOver> passed_over;
  std::optional<std::vector<Ease>> ease;
  std::vector<Table> tables;
  std::string file_puzzle;  ///< that the file says it is for
};

struct ImportRequest : Common, LetterFields {
  using Result = ImportResult;
  static constexpr const char* kName = "import";
  static constexpr const char* kHelp = "Check a sheet of algorithms, and store the good ones";

  Text name;      ///< of the file
  Text contents;  ///< its bytes, if they are not to be read from there
  bool rows_first = false;
  Text labels;
  Text sheet;
  bool replace = false;
  bool dry_run = false;
  bool easier = false;
  Text hands;
};

void declare(Form& form, ImportRequest& request);
ImportResult run(const ImportRequest& request, Call& call);
void write(const ImportResult::Bad& bad, Record& record);
void write(const ImportResult::Heading& heading, Record& record);
void write(const ImportResult::Table& table, Record& record);
void write(const ImportResult::PassedOver& kind, Record& record);
void write(const ImportResult::Stored& stored, Record& record);
void write(const ImportResult::Ease& ease, Record& record);
void write(const ImportResult& result, Record& record);

}  // namespace twistbook::service
