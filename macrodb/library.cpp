#include "macrodb/library.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <stdexcept>

#include "base/budget.h"
#include "base/disk.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/text_file.h"
#include "macrodb/blocks/catalogue.h"
#include "macrodb/committed_pages.h"
#include "macrodb/repacking.h"
#include "notation/definition.h"

namespace twistbook {
namespace {

namespace fs = std::filesystem;

constexpr int32_t kApplicationId = 0x5477426b;  // "TwBk"
constexpr const char* kUpgrading = "upgrading";
/// Enough to wait out another program's commit, but not its search.
constexpr double kSecondsToWaitForMigration = 5;

std::optional<std::string_view> schema_script(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == fmt::format("schema/{}.sql", name)) return file.text;
  }
  return std::nullopt;
}

/// db/schema/N.sql turns format N - 1 into format N.
std::optional<std::string_view> migration_to(int format) {
  return schema_script(std::to_string(format));
}

/// Call it inside a transaction.
void run_schema_scripts(Database& database) {
  for (auto format = static_cast<int>(database.integer("PRAGMA user_version")) + 1;
       const auto script = migration_to(format); ++format)
    database.run_script(fmt::format("{}; PRAGMA user_version = {}", *script, format));
}

void drop_repacked_rows(Database& database) {
  database.run_script(std::string(schema_script("6-packed").value_or("")));
}

void create_tables(Database& database) {
  database.transaction([&] {
    run_schema_scripts(database);
    drop_repacked_rows(database);
  });
}

void add_empty_catalogue(Database& database, int64_t puzzle, Key fingerprint) {
  database.run("INSERT OR IGNORE INTO catalogue VALUES (?, ?)", puzzle,
               Blob{write_catalogue({}, fingerprint)});
}

void check_format(const std::string& path, int64_t format) {
  if (format < 1) report_damage(path, "it has no format number");
  if (format > library_format()) {
    throw NewerFormat(
        fmt::format("{} has library format {}, newer than this twistbook's {}: upgrade twistbook",
                    path, format, library_format()));
  }
}

/// Before any statement, which might change another program's file just by reading it.
void check_header(const std::string& path, const Database& unread) {
  constexpr size_t kHeaderBytes = 100;
  const std::string header = unread.file_part(0, kHeaderBytes);
  const auto number_at = [&](size_t offset, size_t bytes) {
    return static_cast<uint32_t>(big_endian(std::string_view(header).substr(offset, bytes)));
  };
  const bool is_sqlite = header.starts_with("SQLite format 3");
  if (is_sqlite && file_bytes(path) < kHeaderBytes) report_damage(path, "it is cut short");
  if (!is_sqlite || number_at(68, 4) != kApplicationId)
    fail(ErrorKind::storage, "{} is not a twistbook library", path);
  check_format(path, number_at(60, 4));
  // While there is a log, the pages that the file lacks may be in it.
  const uint64_t page_bytes = number_at(16, 2) == 1 ? 65536 : number_at(16, 2);
  if (file_bytes(path + "-wal") == 0 && file_bytes(path) < page_bytes * number_at(28, 4))
    report_damage(path, "it is cut short");
}

Database::Mode mode_for(const std::string& path) {
  const bool folder_writable = access(fs::path(path).parent_path().c_str(), W_OK) == 0;
  if (folder_writable && access(path.c_str(), W_OK) == 0) return Database::Mode::read_write;
  // Side files made by a reader would be write-protected too, and would then block the owner.
  return fs::exists(path + "-wal") && fs::exists(path + "-shm") ? Database::Mode::read_beside_writer
                                                                : Database::Mode::read_unlocked;
}

}  // namespace

int library_format() {
  int format = 0;
  while (migration_to(format + 1)) ++format;
  return format;
}

Library::Library(const std::string& path, Notify notify, Older older)
    : path_(path.empty() ? fs::path() : fs::weakly_canonical(fs::absolute(path))),
      notify_(std::move(notify)),
      turn_(path_ + "-lock") {
  open();
  if (is_up_to_date() || older == Older::left) return;
  notify_(format() < library_format()
              ? fmt::format("upgrading {} from library format {}", path_, format())
              : fmt::format("the upgrade of {} is not finished, so it goes on", path_));
  if (older == Older::copied || !migrate_in_place()) migrate_copy();
}

bool Library::is_up_to_date() {
  return format() == library_format() && !has_rows_to_repack(*database_);
}

/// The first turn at writing migrates the file.
bool Library::migrate_in_place() {
  for (std::string refusal;; heed_budget("waiting for the library to be upgraded")) {
    const auto start = Clock::now();
    if (try_writing(kUpgrading, refusal, kSecondsToWaitForMigration)) return true;
    // Another program that is doing it will be done sooner than a copy would.
    if (seconds_since(start) >= kSecondsToWaitForMigration &&
        turn_.holder().starts_with(kUpgrading))
      continue;
    notify_("it is read through a copy: " + refusal);
    return false;
  }
}

void Library::migrate() {
  if (is_up_to_date()) return;
  // It has the turn, or else the file is a copy.
  ++writers_;
  try {
    commit([&] {
      check_format(path_, format());
      run_schema_scripts(*database_);
      for (Query row(*database_, "SELECT id, fingerprint FROM puzzle"); row.next();)
        add_empty_catalogue(*database_, row.integer(0), row.integer(1));
    });
    repack_rows(*this);
    commit([&] { drop_repacked_rows(*database_); });
  } catch (...) {
    --writers_;
    throw;
  }
  --writers_;
  if (on_disk_) give_back_free_pages();
}

void Library::give_back_free_pages() {
  const UnderBudget whole(nullptr);
  try {
    database_->run_script("VACUUM");
    database_->try_checkpoint();
  } catch (const Error&) {
    notify_(fmt::format("{} could not be made smaller, so new processes will fill its spare room",
                        path_));
  }
}

void Library::migrate_copy() {
  if (disk_allowance(fs::temp_directory_path(), 0) < bytes())
    throw NoRoom(fmt::format(
        "{} has an older format and cannot be upgraded where it is, and there is no room for a "
        "copy in {}: let twistbook write to it once, or set TMPDIR to a larger disk",
        path_, fs::temp_directory_path().string()));
  auto copy = std::make_unique<Database>(path_, Database::Mode::temporary);
  copy->copy_from(*database_);
  database_ = std::move(copy);
  on_disk_ = false;
  migrate();
}

void Library::open() {
  database_.reset();
  if (fs::exists(path_) && !fs::is_regular_file(path_))
    fail(ErrorKind::storage, "{} is not a twistbook library: it is not a plain file", path_);
  on_disk_ = file_bytes(path_) > 0;
  if (!on_disk_) {
    database_ = std::make_unique<Database>(path_, Database::Mode::memory);
    return create_tables(*database_);
  }
  if (access(path_.c_str(), R_OK) != 0)
    fail(ErrorKind::storage, "cannot read {}: {}", path_, std::strerror(errno));
  why_unwritable_.clear();
  try {
    if (Attachment::clear_the_way(path_)) {
      const Database::Mode mode = mode_for(path_);
      connect(mode);
      // Another handle of this process, such as Python's sqlite3, may have lent it a lost index.
      const bool lacks_index = mode != Database::Mode::read_unlocked &&
                               fs::exists(path_ + "-wal") && !fs::exists(path_ + "-shm");
      if (!lacks_index && database_->is_attached()) return;
    }
    why_unwritable_ = fmt::format(
        "{} is open elsewhere in this process, by a handle that lost its lock in a fork or when "
        "the file was copied, so a write would be lost: close that handle first",
        path_);
  } catch (const NoRoom& error) {
    // Locks need a side file, and reading must not.
    why_unwritable_ = error.what();
  }
  connect(Database::Mode::read_unlocked);
}

void Library::connect(Database::Mode mode) {
  database_.reset();
  database_ = std::make_unique<Database>(path_, mode);
  check_header(path_, *database_);
  check_format(path_, database_->integer("PRAGMA user_version"));
  database_->run_script(
      "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA cache_size = -8192");
}

/// Built under another name and then moved, so that a crash leaves a whole library or none.
void Library::create() {
  const std::string draft = path_ + "-new";
  for (const std::string& stale :
       {draft, draft + "-journal", draft + "-wal", path_ + "-wal", path_ + "-shm"})
    fs::remove(stale);
  {
    Database fresh(draft, Database::Mode::create);
    fresh.run_script(fmt::format("PRAGMA page_size = {}; PRAGMA application_id = {}",
                                 kLibraryPageBytes, kApplicationId));
    create_tables(fresh);
    fresh.run_script("PRAGMA journal_mode = WAL");
  }
  fs::rename(draft, path_);
}

void Library::prepare_for_writing() {
  if (is_prepared_) return;
  if (file_bytes(path_) == 0) create();
  if (!on_disk_) open();
  if (!why_unwritable_.empty()) fail(ErrorKind::storage, "{}", why_unwritable_);
  // Some builds of SQLite would write zeros over every page that a merge frees.
  database_->run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST");
  migrate();
  is_prepared_ = true;
}

int64_t Library::find_puzzle(const Puzzle& puzzle) {
  return database_->integer("SELECT id FROM puzzle WHERE fingerprint = ?", puzzle.fingerprint());
}

int64_t Library::add_puzzle(const Puzzle& puzzle) {
  if (const int64_t known = find_puzzle(puzzle)) return known;
  database_->run("INSERT INTO puzzle (fingerprint, name, definition) VALUES (?, ?, ?)",
                 puzzle.fingerprint(), puzzle.name(), puzzle.spec().source);
  const int64_t id = find_puzzle(puzzle);
  add_empty_catalogue(*database_, id, puzzle.fingerprint());
  return id;
}

std::vector<std::shared_ptr<const Puzzle>> Library::stored_puzzles() {
  std::vector<std::shared_ptr<const Puzzle>> puzzles;
  for (Query row(*database_,
                 "SELECT name, definition, fingerprint FROM puzzle ORDER BY name, fingerprint");
       row.next();) {
    try {
      const DataFile file{std::string(row.text(0)), std::string(row.text(1))};
      puzzles.push_back(parse_stored_definition(file, row.integer(2)));
    } catch (const Error& error) {
      database_->report_damage(fmt::format("a puzzle's definition is broken: {}", error.what()));
    }
    if (puzzles.back()->fingerprint() != row.integer(2))
      database_->report_damage("a puzzle's definition has changed");
  }
  return puzzles;
}

}  // namespace twistbook
