#include "notation/marked_moves.h"

#include <algorithm>

#include "base/text.h"

namespace twistbook {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// Where the bracket at `start` closes.
size_t find_closer(std::string_view line, size_t start) {
  int depth = 0;
  for (size_t at = start; at < line.size(); ++at) {
    depth += line[at] == '(' || line[at] == '[' ? 1 : line[at] == ')' || line[at] == ']' ? -1 : 0;
    if (depth == 0) return at;
  }
  return kNowhere;
}

/// "3", "3/4", "8-2", "-3" or "4c", inside brackets.
bool is_count(const Puzzle& puzzle, std::string_view inside) {
  const size_t first = inside.find_first_not_of(" +-=");
  return first != kNowhere && is_digit(inside[first]) && !looks_like_moves(puzzle, inside);
}

/// How many bytes at the front repeat or reverse the group before them.
size_t amount_size(std::string_view text) {
  const size_t sign = text.find_first_of("*^") == 0 ? 1 : 0;
  const size_t end = std::min(text.find_first_not_of("0123456789'", sign), text.size());
  return end > sign ? end : 0;
}

std::string mark_name(std::string_view mark) { return join(split(mark, "[]\\"), ""); }

}  // namespace

size_t MarkedMoves::mark_size(std::string_view text) {
  const size_t start = text.starts_with('[') ? 1 : 0;
  const size_t signs = std::min(text.find_first_not_of("@#$*&%\\", start), text.size());
  if (signs == start) return 0;
  const size_t end = std::min(text.find_first_not_of("0123456789", signs), text.size());
  if (start == 0) return end;
  return text.substr(end).starts_with(']') ? end + 1 : 0;
}

MarkedMoves MarkedMoves::parse(const Puzzle& puzzle, std::string_view line, Brackets brackets) {
  MarkedMoves result;
  result.read(puzzle, line, 0, brackets, false);
  return result;
}

void MarkedMoves::read(const Puzzle& puzzle, std::string_view line, size_t start, Brackets brackets,
                       bool on_inverse) {
  // Padded, so that a mistake is reported at its place in the line.
  const auto take_moves = [&](size_t end) {
    const std::string padded = std::string(start, ' ').append(line.substr(start, end - start));
    if (!trim(padded).empty()) parts_.push_back({parse_moves(puzzle, padded), "", on_inverse});
  };
  for (size_t at = start; at < line.size();) {
    if (const size_t size = mark_size(line.substr(at))) {
      take_moves(at);
      parts_.push_back({{}, mark_name(line.substr(at, size)), on_inverse, parts_.empty()});
      start = at += size;
      continue;
    }
    const size_t closer = line[at] == '(' || line[at] == '[' ? find_closer(line, at) : kNowhere;
    if (closer == kNowhere) {
      ++at;
      continue;
    }
    const size_t amount = amount_size(line.substr(closer + 1));
    const bool is_side =
        line[at] == '(' && line[closer] == ')' && amount == 0 && brackets == Brackets::inverse_side;
    if (is_count(puzzle, line.substr(at + 1, closer - at - 1))) {
      take_moves(at);
      start = closer + 1;
    } else if (is_side) {
      take_moves(at);
      read(puzzle, line.substr(0, closer), at + 1, Brackets::grouping, true);
      start = closer + 1;
    }
    at = closer + 1 + amount;
  }
  take_moves(line.size());
}

void MarkedMoves::append(const MarkedMoves& more) {
  parts_.insert(parts_.end(), more.parts_.begin(), more.parts_.end());
}

bool MarkedMoves::has_mark(std::string_view mark, bool inner_only) const {
  return std::ranges::any_of(parts_, [&, name = mark_name(mark)](const Part& part) {
    return !name.empty() && part.mark == name && !(inner_only && part.starts_line);
  });
}

void MarkedMoves::fill(std::string_view mark, const MarkedMoves& insertion) {
  const auto place = std::ranges::find(parts_, mark_name(mark), &Part::mark);
  std::vector<Part> inserted = insertion.parts_;
  for (Part& part : inserted) part.on_inverse = place->on_inverse;
  parts_.insert(parts_.erase(place), inserted.begin(), inserted.end());
}

std::vector<SidedMoves> MarkedMoves::in_order() const {
  std::vector<SidedMoves> all;
  all.reserve(parts_.size());
  for (const Part& part : parts_) all.push_back({part.moves, part.on_inverse});
  return all;
}

Moves MarkedMoves::joined(const Puzzle& puzzle) const {
  auto [normal, inverse] = sides_of(in_order());
  append_cancelling(puzzle, normal, invert(puzzle, inverse));
  return normal;
}

}  // namespace twistbook
