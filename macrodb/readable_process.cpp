// This is compiled twice: into the program, and as the loadable extension, which calls whatever
// SQLite has loaded it.
#include "macrodb/readable_process.h"

#ifndef TWISTBOOK_EXTENSION
#define SQLITE_CORE
#endif
#include <sqlite3ext.h>

#include "base/error.h"
#include "base/text.h"
#include "macrodb/blocks/scan.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "puzzle/moves.h"

SQLITE_EXTENSION_INIT1

namespace twistbook {
namespace {

enum class Field : char {
  id,
  puzzle,
  moves,
  length,
  qtm,
  stm,
  rotation,
  pieces,
  pieces_changed,
  kinds,
  shape,
  layers_turned,
  run,
  old_id,
  fingerprint,  ///< of the puzzle, since two may have one name
};
constexpr const char* kDeclaration =
    "CREATE TABLE x (id TEXT, puzzle TEXT, moves TEXT, length INTEGER, qtm INTEGER, stm INTEGER, "
    "rotation TEXT, pieces TEXT, pieces_changed INTEGER, kinds TEXT, shape TEXT, "
    "layers_turned INTEGER, run INTEGER, old_id INTEGER HIDDEN, fingerprint INTEGER HIDDEN, "
    "PRIMARY KEY (id, fingerprint)) WITHOUT ROWID";

/// Carries SQLite's own status out through our code.
struct SqlFailure : std::runtime_error {
  SqlFailure(const std::string& message, int code) : std::runtime_error(message), status(code) {}
  int status;
};

class ReadableTable : public sqlite3_vtab {
 public:
  ReadableTable(sqlite3* connection, const char* schema)
      : sqlite3_vtab{}, connection_(connection), schema_(schema) {}

  std::string ask(std::string_view sql, int64_t number, std::string_view bytes = {}) const {
    const std::string text = replaced(sql, "main.", '"' + replaced(schema_, "\"", "\"\"") + "\".");
    sqlite3_stmt* statement = nullptr;
    int status = sqlite3_prepare_v2(connection_, text.c_str(), -1, &statement, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    if (status == SQLITE_OK) {
      sqlite3_bind_int64(statement, 1, number);
      if (!bytes.empty())
        sqlite3_bind_blob(statement, 2, bytes.data(), static_cast<int>(bytes.size()), nullptr);
      status = sqlite3_step(statement);
    }
    if (status == SQLITE_DONE) return "";
    if (status != SQLITE_ROW) throw SqlFailure(sqlite3_errmsg(connection_), status);
    const auto* value = static_cast<const char*>(sqlite3_column_blob(statement, 0));
    return {value != nullptr ? value : "", static_cast<size_t>(sqlite3_column_bytes(statement, 0))};
  }

  int64_t ask_number(std::string_view sql, int64_t number) const {
    return parse_number<int64_t>(ask(sql, number)).value_or(0);
  }

  BlockSource source() const {
    return {[this](std::string_view sql, int64_t number, std::string_view bytes) {
              return ask(sql, number, bytes);
            },
            [](std::string_view detail) { throw SqlFailure(std::string(detail), SQLITE_CORRUPT); }};
  }

  /// With their names in the library.
  std::vector<std::pair<std::string, const Puzzle*>> puzzles() {
    if (ask_number("SELECT 1 FROM main.sqlite_schema WHERE name = 'process' AND ?", 1) != 0)
      throw SqlFailure("this library is half upgraded: run any twistbook command on it",
                       SQLITE_ERROR);
    std::vector<std::pair<std::string, const Puzzle*>> all;
    for (int64_t id = 0; (id = ask_number("SELECT min(id) FROM main.puzzle WHERE id > ?", id));) {
      const std::string name = ask("SELECT name FROM main.puzzle WHERE id = ?", id);
      const Key fingerprint = ask_number("SELECT fingerprint FROM main.puzzle WHERE id = ?", id);
      std::shared_ptr<const Puzzle>& puzzle = parsed_[fingerprint];
      if (!puzzle)
        puzzle = parse_stored_definition(
            {name, ask("SELECT definition FROM main.puzzle WHERE id = ?", id)}, fingerprint);
      if (puzzle->fingerprint() != fingerprint)
        throw SqlFailure("a puzzle's definition has changed", SQLITE_CORRUPT);
      all.emplace_back(name, puzzle.get());
    }
    return all;
  }

  /// No exception may pass through SQLite.
  int status_of(const std::function<void()>& action) noexcept {
    try {
      action();
      return SQLITE_OK;
    } catch (const std::exception& failure) {
      sqlite3_free(zErrMsg);
      zErrMsg = sqlite3_mprintf("%s", failure.what());
      const auto* own = dynamic_cast<const SqlFailure*>(&failure);
      return own != nullptr ? own->status : SQLITE_ERROR;
    }
  }

 private:
  sqlite3* connection_;
  std::string schema_;
  std::map<Key, std::shared_ptr<const Puzzle>> parsed_;
};

/// What a query says of some columns. SQLite checks each row again, so these only save reading.
struct Conditions {
  std::map<Field, std::string> texts;
  int64_t shortest = 0;
  int64_t longest = 2 * Word::kCapacity;
  std::optional<size_t> pieces;
  std::optional<Key> fingerprint;

  /// Nothing if no process of this puzzle can meet them.
  std::optional<Selection> selection(const std::string& name, const ProcessCodec& codec) const {
    const Layout& layout = codec.puzzle().layout();
    if (fingerprint && fingerprint != codec.puzzle().fingerprint()) return std::nullopt;
    Selection wanted;
    if (pieces) wanted.change_between(*pieces, *pieces);
    for (const auto& [field, text] : texts) {
      if (field == Field::puzzle && text != name) return std::nullopt;
      if (field == Field::id) {
        const std::optional<Word> word = codec.word_with_id(text);
        if (!word) return std::nullopt;
        const Place place = codec.process_of(*word).place;
        wanted.from = std::max(wanted.from, place);
        wanted.to = std::min(wanted.to, place.next());
        wanted.reads = [shelf = codec.shelf_of(*word)](const Pile& pile) {
          return pile.shelf == shelf;
        };
      }
      try {
        if (field == Field::kinds) wanted.have_kinds(Shape(layout, text));
        if (field == Field::shape) wanted.have_cycles(Shape(layout, text));
      } catch (const Error&) {
        return std::nullopt;
      }
    }
    return wanted;
  }
};

class ReadableCursor : public sqlite3_vtab_cursor {
 public:
  ReadableCursor() : sqlite3_vtab_cursor{} {}

  ReadableTable& table() const { return *static_cast<ReadableTable*>(pVtab); }
  bool is_done() const { return !scan_; }

  void begin(Conditions conditions) {
    scan_.reset();
    reader_.reset();
    conditions_ = std::move(conditions);
    puzzles_left_ = table().puzzles();
    std::ranges::reverse(puzzles_left_);
    next();
  }

  void next() {
    while (!scan_ || !scan_->next()) {
      scan_.reset();
      if (!next_length()) return;
    }
    word_ = scan_->word();
    if (reader_) effect_ = reader_->codec().puzzle().effect_of(word_);
  }

  void give(Field field, sqlite3_context* context) {
    if (!scan_ || !reader_) return;
    const ProcessCodec& codec = reader_->codec();
    const Puzzle& puzzle = codec.puzzle();
    const Layout& layout = puzzle.layout();
    const auto number = [&](auto value) {
      sqlite3_result_int64(context, static_cast<int64_t>(value));
    };
    const auto text = [&](const std::string& value) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): it is SQLite's own constant
      sqlite3_result_text(context, value.c_str(), -1, SQLITE_TRANSIENT);
    };
    switch (field) {
      case Field::id:
        return text(codec.id_of(word_));
      case Field::puzzle:
        return text(puzzle_name_);
      case Field::moves:
        return text(format_moves(puzzle, word_));
      case Field::length:
        return number(puzzle.length_of(word_, Metric::htm));
      case Field::qtm:
        return number(puzzle.length_of(word_, Metric::qtm));
      case Field::stm:
        return number(puzzle.length_of(word_, Metric::stm));
      case Field::rotation:
        return text(net_rotation(puzzle));
      case Field::pieces:
        return text(names_of_moved(layout));
      case Field::pieces_changed:
        return number(scan_->process().place.pieces());
      case Field::kinds:
        return text(Shape(layout, effect_).kinds());
      case Field::shape:
        return text(Shape(layout, effect_).cycles());
      case Field::layers_turned:
        return number(std::popcount(layers_of(puzzle, word_)));
      case Field::old_id:
        return number(codec.old_id_of(word_));
      case Field::fingerprint:
        return number(puzzle.fingerprint());
      case Field::run:
        if (const int64_t run = run_of(scan_->process().era); run != 0) number(run);
    }
  }

 private:
  bool next_length() {
    while (!reader_ || ++selection_.length > conditions_.longest) {
      reader_.reset();
      if (puzzles_left_.empty()) return false;
      puzzle_name_ = puzzles_left_.back().first;
      reader_.emplace(table().source(), *puzzles_left_.back().second);
      puzzles_left_.pop_back();
      const std::optional<Selection> wanted = conditions_.selection(puzzle_name_, reader_->codec());
      selection_ = wanted.value_or(Selection());
      selection_.length = static_cast<int>(wanted ? conditions_.shortest - 1 : conditions_.longest);
    }
    scan_.emplace(*reader_, selection_);
    return true;
  }

  std::string net_rotation(const Puzzle& puzzle) const {
    const Symmetry* rotation = puzzle.net_rotation(effect_);
    return rotation != nullptr && rotation->notation ? format_moves(puzzle, *rotation->notation)
                                                     : "";
  }

  std::string names_of_moved(const Layout& layout) const {
    std::string names;
    for (const size_t piece : layout.members(layout.moved_by(effect_)))
      names.append(names.empty() ? "" : " ").append(layout.pieces()[piece].name);
    return names;
  }

  int64_t run_of(int64_t era) {
    const auto [known, is_new] = runs_.try_emplace(era);
    if (is_new) known->second = table().ask_number("SELECT run FROM main.era WHERE first = ?", era);
    return known->second;
  }

  Conditions conditions_;
  std::vector<std::pair<std::string, const Puzzle*>> puzzles_left_;
  std::string puzzle_name_;
  std::optional<BlockReader> reader_;
  Selection selection_;
  std::optional<Scan> scan_;
  Word word_;
  Effect effect_;
  std::map<int64_t, int64_t> runs_;  ///< by era
};

/// The plan has two letters for each condition that is of use: its column, and how it compares.
int plan_query(sqlite3_vtab* /*table*/, sqlite3_index_info* query) {
  std::string plan;
  query->estimatedCost = 1e9;
  for (int at = 0; at < query->nConstraint; ++at) {
    const auto& condition = query->aConstraint[at];
    const auto field = static_cast<Field>(condition.iColumn);
    const int op = condition.op;
    const bool is_equal = op == SQLITE_INDEX_CONSTRAINT_EQ;
    const bool is_below = op == SQLITE_INDEX_CONSTRAINT_LE || op == SQLITE_INDEX_CONSTRAINT_LT;
    const bool is_above = op == SQLITE_INDEX_CONSTRAINT_GE || op == SQLITE_INDEX_CONSTRAINT_GT;
    const bool is_filed_by = field == Field::id || field == Field::puzzle ||
                             field == Field::length || field == Field::pieces_changed ||
                             field == Field::kinds || field == Field::shape ||
                             field == Field::fingerprint;
    const bool is_range = field == Field::length && (is_below || is_above);
    if (condition.usable == 0 || !is_filed_by || (!is_equal && !is_range) ||
        in_capitals(sqlite3_vtab_collation(query, at)) != "BINARY")
      continue;
    plan += {static_cast<char>('a' + condition.iColumn), is_equal ? '=' : is_below ? '<' : '>'};
    query->aConstraintUsage[at].argvIndex = static_cast<int>(plan.size() / 2);
    query->estimatedCost /= field == Field::id ? 1e6 : 10;
  }
  query->idxStr = sqlite3_mprintf("%s", plan.c_str());
  query->needToFreeIdxStr = 1;
  return SQLITE_OK;
}

Conditions read_conditions(std::string_view plan, std::span<sqlite3_value*> values) {
  Conditions conditions;
  for (size_t at = 0; at < values.size(); ++at) {
    const auto field = static_cast<Field>(plan[2 * at] - 'a');
    const char op = plan[2 * at + 1];
    const int type = sqlite3_value_type(values[at]);
    if (field == Field::fingerprint) {
      if (type == SQLITE_INTEGER) conditions.fingerprint = sqlite3_value_int64(values[at]);
    } else if (field != Field::length && field != Field::pieces_changed) {
      if (type == SQLITE_TEXT)
        conditions.texts[field] = reinterpret_cast<const char*>(sqlite3_value_text(values[at]));
    } else if (type == SQLITE_INTEGER) {
      const auto number = std::clamp<int64_t>(sqlite3_value_int64(values[at]), 0, kMaxStickers);
      if (field == Field::pieces_changed) conditions.pieces = number;
      if (field == Field::length && op != '<')
        conditions.shortest = std::max(conditions.shortest, number);
      if (field == Field::length && op != '>')
        conditions.longest = std::min(conditions.longest, number);
    }
  }
  return conditions;
}

ReadableCursor& cursor_of(sqlite3_vtab_cursor* cursor) {
  return *static_cast<ReadableCursor*>(cursor);
}

sqlite3_module readable_module() {
  sqlite3_module module{};
  module.xCreate = module.xConnect = [](sqlite3* connection, void*, int, const char* const* words,
                                        sqlite3_vtab** table, char**) {
    const int status = sqlite3_declare_vtab(connection, kDeclaration);
    if (status != SQLITE_OK) return status;
    sqlite3_vtab_config(connection, SQLITE_VTAB_INNOCUOUS);
    *table = new ReadableTable(connection, words[1]);
    return SQLITE_OK;
  };
  module.xDestroy = module.xDisconnect = [](sqlite3_vtab* table) {
    delete static_cast<ReadableTable*>(table);
    return SQLITE_OK;
  };
  module.xBestIndex = plan_query;
  module.xOpen = [](sqlite3_vtab*, sqlite3_vtab_cursor** cursor) {
    *cursor = new ReadableCursor;
    return SQLITE_OK;
  };
  module.xClose = [](sqlite3_vtab_cursor* cursor) {
    delete &cursor_of(cursor);
    return SQLITE_OK;
  };
  module.xFilter = [](sqlite3_vtab_cursor* cursor, int, const char* plan, int count,
                      sqlite3_value** values) {
    return cursor_of(cursor).table().status_of([&] {
      cursor_of(cursor).begin(read_conditions(plan, {values, static_cast<size_t>(count)}));
    });
  };
  module.xNext = [](sqlite3_vtab_cursor* cursor) {
    return cursor_of(cursor).table().status_of([&] { cursor_of(cursor).next(); });
  };
  module.xEof = [](sqlite3_vtab_cursor* cursor) { return cursor_of(cursor).is_done() ? 1 : 0; };
  module.xColumn = [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int column) {
    return cursor_of(cursor).table().status_of(
        [&] { cursor_of(cursor).give(static_cast<Field>(column), context); });
  };
  return module;
}

}  // namespace

int add_readable_process(sqlite3* connection) {
  static const sqlite3_module kModule = readable_module();
  return sqlite3_create_module(connection, "twistbook_extension", &kModule, nullptr);
}

}  // namespace twistbook

#ifdef TWISTBOOK_EXTENSION
extern "C" [[gnu::visibility("default")]] int sqlite3_extension_init(
    sqlite3* connection, char** /*error*/, const sqlite3_api_routines* routines) {
  SQLITE_EXTENSION_INIT2(routines)
  return twistbook::add_readable_process(connection);
}
#endif
