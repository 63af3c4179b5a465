// docs/contributing/storage.md has the layout.
#include "macrodb/blocks/block.h"

#include <bit>

#include "macrodb/blocks/bytes.h"

namespace twistbook {
namespace {

/// In the number that begins each place, below its gap.
constexpr uint64_t kHasNewFamily = 1;
constexpr uint64_t kHasManyRows = 2;
constexpr int kFlagBits = 2;
/// The most that the seal, the label, the counts and two places can take.
constexpr size_t kSpareBytes = 32 + 2 * 20;
constexpr size_t kMostBytesOfEra = 5;

size_t bits_to_tell_apart(size_t count) { return static_cast<size_t>(std::bit_width(count - 1)); }

size_t bytes_for_eras(size_t rows, size_t eras) {
  return (rows * bits_to_tell_apart(eras) + 7) / 8;
}

size_t bytes_in(const BigNumber& number) {
  size_t top = number.size() - 1;
  while (top > 0 && number[top] == 0) --top;
  return 8 * top + (static_cast<size_t>(std::bit_width(number[top])) + 7) / 8;
}

}  // namespace

std::string sort_key(const Place& place, const BigNumber& string) {
  std::string key;
  const auto append = [&](uint64_t part) {
    for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(part >> shift);
  };
  append(place.family);
  append(place.spot);
  std::ranges::for_each(std::span(string).first((bytes_in(string) + 7) / 8), append);
  return key;
}

bool BlockWriter::try_adding(const Process& process) {
  const size_t width = std::max(width_, bytes_in(process.string));
  const bool is_new_era = std::ranges::find(eras_, process.era) == eras_.end();
  const size_t eras = eras_.size() + (is_new_era ? 1 : 0);
  const size_t rows = rows_.size() + 1;
  if (kSpareBytes + places_.size() + eras * kMostBytesOfEra + bytes_for_eras(rows, eras) +
          rows * width >
      kBlockBytes)
    return false;
  if (!empty() && rows_.back().place != process.place) close_place();
  if (is_new_era) eras_.push_back(process.era);
  width_ = width;
  rows_.push_back(process);
  return true;
}

void BlockWriter::close_place() {
  const Place& place = rows_.back().place;
  const Place before = rows_placed_ > 0 ? rows_[rows_placed_ - 1].place : Place();
  const size_t count = rows_.size() - rows_placed_;
  const bool has_new_family = place.family != before.family;
  append_number(places_, (place.spot - (has_new_family ? 0 : before.spot)) << kFlagBits |
                             (has_new_family ? kHasNewFamily : 0) | (count > 1 ? kHasManyRows : 0));
  if (has_new_family) append_number(places_, place.family - before.family);
  if (count > 1) append_number(places_, count);
  rows_placed_ = rows_.size();
  ++place_count_;
}

std::string BlockWriter::take(const BlockLabel& label, Key puzzle) {
  close_place();
  std::string bytes;
  for (const uint64_t number : std::initializer_list<uint64_t>{
           static_cast<uint64_t>(label.pile), label.number, label.shelf.length, label.shelf.layers,
           label.shelf.breadth, static_cast<uint64_t>(label.image), width_, eras_.size(),
           place_count_})
    append_number(bytes, number);
  for (const uint32_t era : eras_) append_number(bytes, era);
  bytes += places_;

  const size_t eras_at = bytes.size();
  const size_t strings_at = eras_at + bytes_for_eras(rows_.size(), eras_.size());
  const size_t bits = bits_to_tell_apart(eras_.size());
  bytes.resize(strings_at + rows_.size() * width_);
  for (size_t row = 0; row < rows_.size(); ++row) {
    std::memcpy(&bytes[strings_at + row * width_], rows_[row].string.data(), width_);
    const auto era = static_cast<size_t>(std::ranges::find(eras_, rows_[row].era) - eras_.begin());
    size_t at = eras_at + row * bits / 8;
    for (size_t left = era << (row * bits % 8); left != 0; left >>= 8, ++at)
      bytes[at] = static_cast<char>(static_cast<uint8_t>(bytes[at]) | left);
  }
  rows_.clear();
  eras_.clear();
  places_.clear();
  width_ = 1;
  place_count_ = rows_placed_ = 0;
  return sealed(bytes, puzzle);
}

std::optional<Block> Block::read(std::string bytes, Key puzzle) {
  const std::optional<std::string_view> contents = unsealed(bytes, puzzle);
  if (!contents || bytes.size() > kBlockBytes) return std::nullopt;
  ByteReader reader(*contents);
  const auto byte = [&] { return static_cast<uint8_t>(reader.number(UINT8_MAX)); };
  const auto word = [&] { return static_cast<uint32_t>(reader.number(UINT32_MAX)); };
  Block block;
  block.label_ = {static_cast<int64_t>(reader.number(INT32_MAX)),
                  word(),
                  {byte(), byte(), byte()},
                  static_cast<Image>(reader.number(1))};
  block.width_ = reader.number(sizeof(BigNumber));
  block.eras_.resize(reader.number(kBlockBytes));
  block.places_.resize(reader.number(kBlockBytes));
  block.ends_.resize(block.places_.size());
  std::ranges::generate(block.eras_, word);

  Place place;
  size_t rows = 0;
  for (size_t at = 0; at < block.places_.size(); ++at) {
    const uint64_t gap = reader.number();
    const Place before = place;
    if ((gap & kHasNewFamily) != 0) place = {place.family + reader.number(), 0};
    place.spot += gap >> kFlagBits;
    const size_t count = (gap & kHasManyRows) != 0 ? reader.number(kBlockBytes) : 1;
    rows += count;
    if (count == 0 || rows > kBlockBytes || (at > 0 && place <= before) ||
        place.pieces() > kMaxStickers || place.spot >> Place::kSpotBits != 0)
      return std::nullopt;
    block.places_[at] = place;
    block.ends_[at] = static_cast<uint16_t>(rows);
  }
  if (!reader.is_sound() || rows == 0 || block.width_ == 0 || block.eras_.empty())
    return std::nullopt;
  block.eras_at_ = bytes.size() - reader.left();
  block.strings_at_ = block.eras_at_ + bytes_for_eras(rows, block.eras_.size());
  if (block.strings_at_ + rows * block.width_ != bytes.size()) return std::nullopt;
  block.bytes_ = std::move(bytes.append(sizeof(uint64_t), '\0'));
  return block;
}

size_t Block::era_number(size_t row) const {
  const size_t bits = bits_to_tell_apart(eras_.size());
  uint32_t around = 0;
  std::memcpy(&around, &bytes_[eras_at_ + row * bits / 8], sizeof around);
  return std::min<size_t>(around >> (row * bits % 8) & ((1U << bits) - 1), eras_.size() - 1);
}

Process Block::row(size_t place, size_t row) const {
  Process process{places_[place], {lowest_bits(row)}, label_.shelf, eras_[era_number(row)]};
  if (width_ > sizeof(uint64_t))
    std::memcpy(process.string.data(), &bytes_[strings_at_ + row * width_], width_);
  return process;
}

std::vector<Process> Block::rows() const {
  std::vector<Process> all;
  all.reserve(size());
  for (size_t place = 0; place < places_.size(); ++place) {
    while (all.size() < ends_[place]) all.push_back(row(place, all.size()));
  }
  return all;
}

}  // namespace twistbook
