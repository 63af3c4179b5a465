#include "macrodb/committed_pages.h"

#include <algorithm>
#include <bit>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "base/text_file.h"
#include "macrodb/library.h"

// The layouts are those of https://www.sqlite.org/fileformat2.html.
namespace twistbook {
namespace {

constexpr size_t kLogHeaderBytes = 32;
constexpr size_t kFrameHeaderBytes = 24;

/// With zeros past the end of the file.
std::string read_at(std::ifstream& file, uint64_t offset, size_t size) {
  std::string bytes(size, '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset))
      .read(bytes.data(), static_cast<std::streamsize>(size));
  return bytes;
}

uint64_t word_at(std::string_view bytes, size_t offset) {
  return big_endian(bytes.substr(offset, 4));
}

/// Runs through a whole log, so that a frame counts only if all before it do.
struct LogChecksum {
  bool is_big_endian;
  uint32_t first = 0;
  uint32_t second = 0;

  void add(std::string_view bytes) {
    const auto word = [&](size_t at) {
      const auto value = static_cast<uint32_t>(word_at(bytes, at));
      return is_big_endian ? value : __builtin_bswap32(value);
    };
    for (size_t at = 0; at < bytes.size(); at += 8) {
      first += word(at) + second;
      second += word(at + 4) + first;
    }
  }
  bool matches(std::string_view stated) const {
    return word_at(stated, 0) == first && word_at(stated, 4) == second;
  }
};

class CommittedPages {
 public:
  explicit CommittedPages(const std::string& path)
      : file_(path, Database::Mode::bytes), log_(path + "-wal", std::ios::binary) {
    const std::string header = file_.file_part(0, 18);
    const uint64_t stated = big_endian(std::string_view(header).substr(16));
    if (header.starts_with("SQLite format 3") && stated >= 512 && std::has_single_bit(stated))
      page_size_ = stated;
    count_ = (file_bytes(path) + page_size_ - 1) / page_size_;
    read_log(file_bytes(path + "-wal"));
  }

  uint64_t count() const { return count_; }

  /// Counted from 1.
  std::string page(uint64_t number) {
    const auto newer = logged_.find(number);
    return newer != logged_.end() ? read_at(log_, newer->second, page_size_)
                                  : file_.file_part((number - 1) * page_size_, page_size_);
  }

  /// None if the list is not as long as the header says, since a damaged one may name pages in use.
  std::set<uint64_t> free_pages() {
    const std::string header = page(1);
    std::set<uint64_t> free;
    for (uint64_t trunk = word_at(header, 32);
         trunk != 0 && trunk <= count_ && free.insert(trunk).second;) {
      const std::string list = page(trunk);
      for (size_t i = 0; i < std::min<uint64_t>(word_at(list, 4), page_size_ / 4 - 2); ++i)
        free.insert(word_at(list, 8 + 4 * i));
      trunk = word_at(list, 0);
    }
    return free.size() == word_at(header, 36) ? free : std::set<uint64_t>();
  }

 private:
  void read_log(uint64_t bytes) {
    const std::string header = read_at(log_, 0, kLogHeaderBytes);
    LogChecksum sum{(word_at(header, 0) & 1) != 0};
    sum.add(header.substr(0, 24));
    std::map<uint64_t, uint64_t> uncommitted;
    const size_t frame_size = kFrameHeaderBytes + page_size_;
    for (uint64_t at = kLogHeaderBytes; at + frame_size <= bytes; at += frame_size) {
      const std::string frame = read_at(log_, at, frame_size);
      sum.add(frame.substr(0, 8));
      sum.add(frame.substr(kFrameHeaderBytes));
      const bool has_salt = frame.substr(8, 8) == header.substr(16, 8);
      if (!has_salt || !sum.matches(frame.substr(16, 8))) return;
      uncommitted[word_at(frame, 0)] = at + kFrameHeaderBytes;
      // A commit says how many pages there then are.
      if (word_at(frame, 4) == 0) continue;
      for (const auto& [number, offset] : std::exchange(uncommitted, {})) logged_[number] = offset;
      count_ = word_at(frame, 4);
    }
  }

  Database file_;
  std::ifstream log_;
  size_t page_size_ = kLibraryPageBytes;
  uint64_t count_ = 0;
  std::map<uint64_t, uint64_t> logged_;  ///< where in the log each page's last version is
};

}  // namespace

uint64_t big_endian(std::string_view bytes) {
  uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);
  return value;
}

void for_each_committed_page(const std::string& path,
                             const std::function<void(std::string_view)>& visit, const Stop& stop) {
  // The log lies beside the file itself, and not beside a link to it.
  CommittedPages pages(std::filesystem::weakly_canonical(path));
  const std::set<uint64_t> free = pages.free_pages();
  for (uint64_t number = 1; number <= pages.count() && !stop.requested(); ++number) {
    if (!free.contains(number)) visit(pages.page(number));
  }
}

}  // namespace twistbook
