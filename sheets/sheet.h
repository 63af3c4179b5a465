// The way into this folder: from a file's bytes to the cells that should hold algorithms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "notation/move_text.h"

namespace twistbook {

/// A cell that ought to hold an algorithm.
struct SheetCell {
  size_t row = 0;
  size_t column = 0;
  std::string name;
  std::string text;
  std::string cycles = {};  ///< what the sheet says it does, if it says
  std::string sheet = {};   ///< if the file names it
  std::string tab = {};
  std::string problem = {};          ///< why it is bad, if the rest of the sheet shows that
  std::optional<double> users = {};  ///< how many people use it, if the sheet says
  std::string puzzle = {};           ///< if the file names it
  std::string group = {};            ///< what it is listed under, which may be a set's name
  std::string case_name = {};        ///< the part of its row that names the case, if `name` is more

  /// What the algorithm is held to.
  const std::string& checked_name() const { return case_name.empty() ? name : case_name; }
};

/// Things of one kind that were neither stored nor refused.
struct PassedOver {
  std::string what;
  size_t count = 0;
  std::string first;  ///< where
};

/// A target that heads a row or a column of a blindfold table.
struct TableHeading {
  std::string sticker;
  std::string letter;  ///< its owner's, if the table shows one
};

/// How a blindfold table was laid out.
struct TableShape {
  std::string sheet;  ///< if the file names it
  std::string tab;
  bool rows_first;
  std::vector<TableHeading> columns = {};
  std::vector<TableHeading> rows = {};
};

/// What a file holds, before any of it is replayed.
struct SheetFile {
  std::vector<SheetCell> cells;
  std::string puzzle;  ///< the one that its cells name; a built-in one by its own name
  std::vector<std::string> reading;  ///< what it was taken to be
  std::vector<PassedOver> passed_over;
  std::vector<TableShape> tables;
  std::string doubt;  ///< why no reading can be chosen, if two make sense

  void decide(const std::string& decision);
  void pass_over(std::string_view what, const std::string& place);
};

/// What the text before a colon is, where it also spells moves.
enum class Labels { undecided, names, setups };

struct SheetSettings {
  std::optional<size_t> buffer;
  std::string scheme;
  bool rows_first =
      false;  ///< whether a table's row is the first target, and its column the second
  Labels labels = Labels::undecided;
};

/// Reads a text list, Markdown, CSV, TSV, JSON or .xlsx, whichever `bytes` is. `path` breaks ties,
/// and is for messages.
SheetFile read_sheet(const Puzzle& puzzle, const std::string& path, const std::string& bytes,
                     const SheetSettings& settings);

}  // namespace twistbook
