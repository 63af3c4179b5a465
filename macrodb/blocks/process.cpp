#include "macrodb/blocks/process.h"

#include <bit>
#include <cctype>

#include "puzzle/canonical.h"

namespace twistbook {
namespace {

/// With no i, l, o or u, which are misread.
constexpr std::string_view kIdDigits = "0123456789abcdefghjkmnpqrstvwxyz";
/// So that no spreadsheet takes an id for a number.
constexpr char kIdLetter = 'p';
/// These catch a slip of the hand, and the id of another puzzle.
constexpr size_t kCheckDigits = 2;

/// For each turn, the fewest of the first layers that hold it and that no symmetry leads out of.
std::vector<uint8_t> closed_layer_counts(const Puzzle& puzzle) {
  std::vector<uint8_t> counts;
  size_t needed = 0;
  for (size_t turn = 0; turn < puzzle.turn_count(); ++turn) {
    for (const Symmetry& symmetry : puzzle.symmetries())
      needed = std::max(needed, puzzle.moves()[symmetry.turn_image[turn]].layer + 1);
    if (turn + 1 == puzzle.turn_count() || puzzle.moves()[turn + 1].layer >= needed)
      counts.resize(turn + 1, static_cast<uint8_t>(needed));
  }
  return counts;
}

Moves openings_of(const Puzzle& puzzle, Image image) {
  Moves openings;
  for (size_t turn = 0; turn < puzzle.turn_count(); ++turn) {
    const auto lessens = [&](const Symmetry& symmetry) { return symmetry.turn_image[turn] < turn; };
    if (image == Image::as_found || std::ranges::none_of(puzzle.symmetries(), lessens))
      openings.push_back(static_cast<MoveId>(turn));
  }
  return openings;
}

}  // namespace

ProcessCodec::ProcessCodec(const Puzzle& puzzle)
    : group_(SymmetryGroup::whole(puzzle)), layers_by_move_(closed_layer_counts(puzzle)) {
  for (const Image image : {Image::least, Image::as_found}) {
    const Moves openings = openings_of(puzzle, image);
    auto& packings = packings_.at(static_cast<size_t>(image));
    packings.try_emplace(0, group_.puzzle(), 0, openings);
    for (const size_t layers : layers_by_move_)
      packings.try_emplace(layers, group_.puzzle(), layers, openings);
  }
  const Layout& layout = puzzle.layout();
  const std::vector<Symmetry>& symmetries = puzzle.symmetries();
  for (size_t first = 0; first < symmetries.size(); first += Weights().size()) {
    for (const Piece& piece : layout.pieces()) {
      size_t next = first;
      for (uint64_t& weight : piece_weights_.emplace_back())
        weight = mix(
            layout.piece_of(symmetries[next++ % symmetries.size()].forward[piece.first_sticker]));
    }
  }
}

/// The sums for a set's images are the same numbers in another order, so their least is the same.
uint64_t ProcessCodec::family_of(const PieceSet& moved) const {
  const size_t pieces = puzzle().layout().pieces().size();
  // The moved pieces from the front, and the others from the back.
  std::array<uint16_t, kMaxStickers> sorted;
  size_t count = 0;
  for (size_t piece = 0; piece < pieces; ++piece) {
    sorted[count] = sorted[pieces - 1 - (piece - count)] = static_cast<uint16_t>(piece);
    count += moved[piece] ? 1 : 0;
  }
  // The others say as much, and may be fewer.
  const std::span<const uint16_t> all = std::span(sorted).first(pieces);
  const std::span<const uint16_t> summed =
      2 * count <= pieces ? all.first(count) : all.subspan(count);
  uint64_t least = UINT64_MAX;
  for (size_t first = 0; first < piece_weights_.size(); first += pieces) {
    Weights sums{};
    for (const uint16_t piece : summed) {
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += piece_weights_[first + piece][i];
    }
    for (const uint64_t sum : sums) least = std::min(least, sum);
  }
  return Place::first_with(count).family | mix(least) >> (64 - Place::kPiecesShift);
}

Place ProcessCodec::place_of(const Effect& effect) const {
  return place_of(effect, top_bits(group_.classify(effect).key()));
}

Place ProcessCodec::place_of(const Effect& effect, uint32_t class_hash) const {
  const PieceSet moved = puzzle().layout().moved_by(effect);
  return {family_of(moved),
          Place::spot_of(Shape::hash_of(puzzle().layout(), effect, moved)) | class_hash};
}

Shelf ProcessCodec::shelf_of(std::span<const MoveId> moves) const {
  LayerSet turned = 0;
  LayerSet quartered = 0;
  MoveId greatest = 0;
  for (const MoveId move : moves) {
    turned |= puzzle().layer_of(move);
    quartered |= puzzle().inverse(move) != move ? puzzle().layer_of(move) : 0;
    greatest = std::max(greatest, move);
  }
  const int layers = std::popcount(turned);
  const int breadth = layers <= 2 ? 0 : layers == 3 || std::popcount(quartered) <= 2 ? 1 : 2;
  return {static_cast<uint8_t>(puzzle().length_of(moves, Metric::htm)),
          moves.empty() ? uint8_t{0} : layers_by_move_.at(greatest), static_cast<uint8_t>(breadth)};
}

Process ProcessCodec::process_of(const Word& word) const {
  const Word least = group_.least(word);
  return pack(least, place_of(puzzle().effect_of(least)), Image::least);
}

Process ProcessCodec::pack(const Word& word, const Place& place, Image image) const {
  const Shelf shelf = shelf_of(word);
  return {place, packings_.at(static_cast<size_t>(image)).at(shelf.layers).pack(word), shelf};
}

std::optional<Word> ProcessCodec::unpack(const Process& process, Image image) const {
  const auto& packings = packings_.at(static_cast<size_t>(image));
  const auto packing = packings.find(process.shelf.layers);
  if (packing == packings.end()) return std::nullopt;
  return packing->second.unpack(process.string, process.shelf.length);
}

std::string ProcessCodec::id_of(const Word& word) const {
  const Word least = group_.least(word);
  BigNumber number{};
  for (size_t at = least.size(); at-- > 0;)
    multiply_and_add(number, puzzle().turn_count() + 1, least[at] + 1U);
  std::string id(1, kIdLetter);
  uint64_t check = hash_bytes(least, static_cast<uint64_t>(puzzle().fingerprint()));
  for (size_t digit = 0; digit < kCheckDigits; ++digit, check /= kIdDigits.size())
    id += kIdDigits[check % kIdDigits.size()];
  while (number != BigNumber{}) id += kIdDigits[divide(number, kIdDigits.size())];
  return id;
}

std::optional<Word> ProcessCodec::word_with_id(std::string_view id) const {
  std::string small(id);
  for (char& letter : small) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  BigNumber number{};
  for (size_t at = small.size(); at-- > 1 + kCheckDigits;)
    multiply_and_add(number, kIdDigits.size(), kIdDigits.find(small[at]));
  Word word;
  while (number != BigNumber{}) {
    const uint64_t digit = divide(number, puzzle().turn_count() + 1);
    if (digit == 0 || word.size() == Word::kCapacity) return std::nullopt;
    const auto move = static_cast<MoveId>(digit - 1);
    if ((barred_after(puzzle(), word) & puzzle().layer_of(move)) != 0) return std::nullopt;
    word.push_back(move);
  }
  return id_of(word) == small ? std::optional(word) : std::nullopt;
}

int64_t ProcessCodec::old_id_of(const Word& word) const {
  return static_cast<int64_t>(hash_bytes(word, static_cast<uint64_t>(puzzle().fingerprint())) >>
                              11);
}

std::optional<Word> ProcessCodec::read(std::string_view moves) const {
  Word word;
  LayerSet barred = 0;
  while (!moves.empty()) {
    const std::string_view name = moves.substr(0, moves.find(' '));
    const std::optional<MoveId> move = puzzle().find_move(name);
    if (!move || *move >= puzzle().turn_count() || word.size() == Word::kCapacity)
      return std::nullopt;
    if ((barred & puzzle().layer_of(*move)) != 0) return std::nullopt;
    barred = barred_after(puzzle(), barred, *move);
    word.push_back(*move);
    moves.remove_prefix(std::min(moves.size(), name.size() + 1));
  }
  return word;
}

}  // namespace twistbook
