#include "macrodb/salvage.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "macrodb/committed_pages.h"
#include "macrodb/pile_merging.h"
#include "macrodb/sheet_table.h"
#include "notation/definition.h"
#include "notation/move_text.h"

// The page and record layouts are those of https://www.sqlite.org/fileformat2.html.
namespace twistbook {
namespace {

constexpr size_t kRowsSalvagedAtOnce = 1000000;
constexpr char kIndexInterior = 2;
constexpr char kIndexLeaf = 10;
constexpr char kTableLeaf = 13;
constexpr size_t kBlockColumns = 4;
/// A row of formats 1 to 5.
constexpr size_t kProcessColumns = 10;
constexpr size_t kIdColumn = 3;
constexpr size_t kMovesColumn = 4;
constexpr size_t kAlgorithmColumns = 7;

/// Takes up to `count` bytes from the front.
std::string_view take(std::string_view& bytes, uint64_t count) {
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(taken.size());
  return taken;
}

uint64_t take_varint(std::string_view& bytes) {
  uint64_t value = 0;
  for (int i = 0; i < 8; ++i) {
    const uint64_t byte = big_endian(take(bytes, 1));
    value = value << 7 | (byte & 0x7f);
    if (byte < 0x80) return value;
  }
  return value << 8 | big_endian(take(bytes, 1));
}

std::vector<std::string_view> record_columns(std::string_view record) {
  const size_t before = record.size();
  const uint64_t header_size = take_varint(record);
  std::string_view header = take(record, header_size - (before - record.size()));
  std::vector<std::string_view> columns;
  while (!header.empty() && columns.size() <= kProcessColumns) {
    constexpr std::array<uint64_t, 12> kSizes = {0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};
    const uint64_t type = take_varint(header);
    constexpr uint64_t kTheNumberOne = 9;
    columns.push_back(type == kTheNumberOne
                          ? "\1"
                          : take(record, type < kSizes.size() ? kSizes.at(type) : (type - 12) / 2));
  }
  return columns;
}

class Salvager {
 public:
  Salvager(const std::string& path, const std::shared_ptr<const Puzzle>& hint, Library& target) {
    try {
      puzzles_ = Library(
                     path, [](const std::string&) {}, Library::Older::left)
                     .stored_puzzles();
    } catch (const Error&) {
      target.notify(
          "the file's own puzzle definitions cannot be read, so only built-in puzzles and ‹puzzle› "
          "are "
          "recovered");
    }
    puzzles_.push_back(hint);
    for (const std::string& name : builtin_names("puzzles")) puzzles_.push_back(load_puzzle(name));
    for (const auto& puzzle : puzzles_) tables_.emplace_back(target, *puzzle);
    rows_.resize(tables_.size());
    algorithms_.resize(tables_.size());
  }

  void read_page(std::string_view page) {
    if (page[0] == kIndexLeaf || page[0] == kIndexInterior || page[0] == kTableLeaf)
      read_cells(page);
  }

  uint64_t finish() {
    uint64_t added = 0;
    for (size_t i = 0; i < tables_.size(); ++i) {
      store(i);
      std::vector<Algorithm> in_order;
      for (auto& entry : algorithms_[i]) in_order.push_back(std::move(entry.second));
      SheetTable(tables_[i]).add(in_order);
      added += tables_[i].gains().added();
    }
    return added;
  }

 private:
  void read_cells(std::string_view page) {
    const bool interior = page[0] == kIndexInterior;
    std::string_view pointers = page.substr(interior ? 12 : 8, 2 * big_endian(page.substr(3, 2)));
    while (!pointers.empty()) {
      std::string_view cell = page;
      take(cell, big_endian(take(pointers, 2)) + (interior ? 4 : 0));
      const uint64_t size = take_varint(cell);
      // Its row number.
      if (page[0] == kTableLeaf) take_varint(cell);
      const std::vector<std::string_view> columns = record_columns(take(cell, size));
      if (columns.size() == kBlockColumns) offer_block(columns.back());
      if (columns.size() == kProcessColumns)
        offer(columns[kMovesColumn], static_cast<int64_t>(big_endian(columns[kIdColumn])));
      if (columns.size() == kAlgorithmColumns) offer_algorithm(columns);
    }
  }

  void offer_algorithm(const std::vector<std::string_view>& columns) {
    Algorithm algorithm{std::string(columns[1]), std::string(columns[2]), std::string(columns[3])};
    for (size_t i = 0; i < tables_.size(); ++i) {
      if (SheetTable(tables_[i]).seal_of(algorithm) != static_cast<Key>(big_endian(columns[6])))
        continue;
      algorithm.moves = parse_stored_moves(tables_[i].puzzle(), algorithm.spelling);
      algorithms_[i].emplace(big_endian(columns[4]), std::move(algorithm));
      return;
    }
  }

  void offer_block(std::string_view bytes) {
    for (size_t i = 0; i < tables_.size(); ++i) {
      const auto block = Block::read(std::string(bytes), tables_[i].puzzle().fingerprint());
      if (!block) continue;
      if (block->label().image != Image::least) return;
      for (const Process& process : block->rows()) {
        if (const auto word = tables_[i].codec().unpack(process, Image::least)) keep(i, *word);
      }
      return;
    }
  }

  /// A row's id is a hash of its puzzle and its string, so it vouches for both.
  void offer(std::string_view moves, int64_t id) {
    for (size_t i = 0; i < tables_.size(); ++i) {
      const std::optional<Word> word = tables_[i].codec().read(moves);
      if (word && tables_[i].codec().old_id_of(*word) == id) return keep(i, *word);
    }
  }

  void keep(size_t table, const Word& word) {
    rows_[table].push_back(word);
    if (rows_[table].size() == kRowsSalvagedAtOnce) store(table);
  }

  void store(size_t table) {
    tables_[table].add_words(std::exchange(rows_[table], {}));
    merge_piles(tables_[table], {});
  }

  std::vector<std::shared_ptr<const Puzzle>> puzzles_;
  std::deque<ProcessTable> tables_;
  std::vector<std::vector<Word>> rows_;
  std::vector<std::multimap<uint64_t, Algorithm>> algorithms_;  ///< by position
};

}  // namespace

uint64_t salvage(const std::string& damaged_path, const std::shared_ptr<const Puzzle>& hint,
                 Library& target, const Stop& stop) {
  const Library::Writing writing(target, "repair", stop);
  Salvager salvager(damaged_path, hint, target);
  for_each_committed_page(
      damaged_path, [&](std::string_view page) { salvager.read_page(page); }, stop);
  return salvager.finish();
}

}  // namespace twistbook
