#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "notation/foreign.h"

namespace twistbook {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kDeepestNesting = 32;

/// A value and its place. The parser keeps no places, so a key's is where it next appears in the
/// text.
class Field {
 public:
  Field(const Json& value, const DataFile& file, std::string path, size_t offset)
      : value_(value), file_(file), path_(std::move(path)), offset_(offset) {}

  size_t line() const { return line_at(file_.text, offset_); }
  [[noreturn]] void refuse(const std::string& problem) const {
    reject("{}, line {}: {} {}", file_.origin, line(), path_.empty() ? "the definition" : path_,
           problem);
  }

  bool has(const std::string& key) const {
    return object().contains(key) && !value_[key].is_null();
  }
  Field operator[](const std::string& key) const {
    if (!has(key)) refuse(fmt::format("has no '{}'", key));
    const size_t offset = file_.text.find('"' + key + '"', offset_ + 1);
    return {value_[key], file_, path_ + (path_.empty() ? "" : ".") + key,
            offset != std::string::npos ? offset : offset_};
  }
  std::vector<std::string> keys() const {
    std::vector<std::string> result;
    for (const auto& entry : object().items()) result.push_back(entry.key());
    return result;
  }
  std::vector<Field> objects() const {
    if (!value_.is_array() || value_.size() > kMaxStickers)
      refuse(fmt::format("must be a list of at most {}", kMaxStickers));
    std::vector<Field> result;
    size_t offset = offset_;
    for (const Json& entry : value_) {
      offset = std::min(file_.text.find('{', offset + 1), file_.text.size());
      result.emplace_back(entry, file_, fmt::format("{}[{}]", path_, result.size()), offset);
    }
    return result;
  }

  std::string text() const {
    if (!value_.is_string()) refuse("must be text");
    return value_.get<std::string>();
  }
  size_t count() const {
    if (!value_.is_number_unsigned() || value_ == 0) refuse("must be a whole number above 0");
    if (value_ > kMaxStickers)
      refuse(fmt::format("is too large: a puzzle has at most {} stickers", kMaxStickers));
    return value_.get<size_t>();
  }
  std::vector<size_t> numbers(size_t size, size_t below) const {
    const auto in_range = [&](const Json& entry) {
      return entry.is_number_unsigned() && entry.get<size_t>() < below;
    };
    if (!value_.is_array() || value_.size() != size ||
        !std::all_of(value_.begin(), value_.end(), in_range)) {
      refuse(fmt::format("must be a list of {} numbers from 0 to {}", size, below - 1));
    }
    return value_.get<std::vector<size_t>>();
  }
  /// Any whole numbers, each brought to between 0 and `modulus`.
  std::vector<size_t> residues(size_t size, size_t modulus) const {
    if (!value_.is_array() || value_.size() != size ||
        !std::all_of(value_.begin(), value_.end(),
                     [](const Json& entry) { return entry.is_number_integer(); }))
      refuse(fmt::format("must be a list of {} whole numbers", size));
    const auto whole_turn = static_cast<int64_t>(modulus);
    std::vector<size_t> result;
    for (const Json& entry : value_)
      result.push_back(
          static_cast<size_t>((entry.get<int64_t>() % whole_turn + whole_turn) % whole_turn));
    return result;
  }

 private:
  const Json& object() const {
    if (!value_.is_object()) refuse("must be an object");
    return value_;
  }

  const Json& value_;
  const DataFile& file_;
  std::string path_;
  size_t offset_;
};

Json parse_json(const DataFile& file) {
  try {
    return Json::parse(
        file.text,
        [&](int depth, Json::parse_event_t, Json&) {
          if (depth > kDeepestNesting)
            reject("{}: the JSON nests deeper than {}", file.origin, kDeepestNesting);
          return true;
        },
        /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    const std::string_view cause = error.what();
    reject("{}, line {}: {}", file.origin, line_at(file.text, error.byte - 1),
           cause.substr(cause.find(": ") + 2, 200));
  } catch (const Json::out_of_range&) {
    reject("{}: a number is too large", file.origin);
  }
}

size_t find_orbit(const ForeignPuzzle& puzzle, const Field& parent, const std::string& name) {
  const auto orbit = std::ranges::find(puzzle.orbits, name, &ForeignPuzzle::Orbit::name);
  if (orbit == puzzle.orbits.end()) parent[name].refuse("is not one of the orbits");
  return static_cast<size_t>(orbit - puzzle.orbits.begin());
}

void read_solved(const Field& pattern, ForeignPuzzle::Orbit& orbit) {
  const size_t size = orbit.pieces.size();
  orbit.line = pattern.line();
  orbit.pieces = pattern["pieces"].numbers(size, kMaxStickers);
  if (pattern.has("orientation"))
    orbit.orientations = pattern["orientation"].numbers(size, orbit.twists);
  if (!pattern.has("orientationMod")) return;
  orbit.moduli = pattern["orientationMod"].numbers(size, orbit.twists + 1);
  for (size_t& modulus : orbit.moduli) {
    if (modulus == 0) modulus = orbit.twists;
    if (orbit.twists % modulus != 0)
      pattern["orientationMod"].refuse(fmt::format("must hold divisors of {}, or 0", orbit.twists));
  }
}

ForeignPuzzle::Move read_move(const ForeignPuzzle& puzzle, const std::string& name,
                              const Field& field, std::set<std::string>& undeclared) {
  ForeignPuzzle::Move move{name, field.line(),
                           std::vector<ForeignPuzzle::Change>(puzzle.orbits.size())};
  // If a declared orbit is missing, an unknown name is more likely a slip of the pen.
  const bool has_all = std::ranges::all_of(
      puzzle.orbits, [&](const ForeignPuzzle::Orbit& orbit) { return field.has(orbit.name); });
  for (const std::string& key : field.keys()) {
    if (has_all && std::ranges::count(puzzle.orbits, key, &ForeignPuzzle::Orbit::name) == 0) {
      undeclared.insert(key);
      continue;
    }
    const size_t number = find_orbit(puzzle, field, key);
    const ForeignPuzzle::Orbit& orbit = puzzle.orbits[number];
    const size_t size = orbit.pieces.size();
    ForeignPuzzle::Change& change = move.changes[number];
    change.sources = field[key]["permutation"].numbers(size, size);
    puzzle.require_permutation(change.sources, field[key]["permutation"].line(), 0);
    change.twists = field[key]["orientationDelta"].residues(size, orbit.twists);
  }
  return move;
}

}  // namespace

std::shared_ptr<const Puzzle> parse_kpuzzle(const DataFile& file, DerivedMoves reading) {
  const Json json = parse_json(file);
  const Field root(json, file, "", 0);
  ForeignPuzzle puzzle{file.origin, {}, {}};
  for (const Field& orbit : root["orbits"].objects()) {
    puzzle.orbits.emplace_back(orbit["orbitName"].text(), orbit["numPieces"].count(),
                               orbit["numOrientations"].count(), orbit.line());
  }
  const Field solved = root["defaultPattern"];
  for (const std::string& key : solved.keys())
    read_solved(solved[key], puzzle.orbits[find_orbit(puzzle, solved, key)]);
  const Field moves = root["moves"];
  std::set<std::string> undeclared;
  for (const std::string& name : moves.keys())
    puzzle.moves.push_back(read_move(puzzle, name, moves[name], undeclared));
  for (const std::string& name : undeclared)
    puzzle.remarks.push_back(fmt::format(
        "the moves' {} is passed over, since it is not one of the orbits", on_one_line(name)));
  if (root.has("derivedMoves")) {
    using Kind = ForeignPuzzle::Move::Kind;
    const Field derived = root["derivedMoves"];
    for (const std::string& name : derived.keys()) {
      // As in cubing.js, a move that is defined outright comes first.
      if (moves.has(name)) continue;
      puzzle.moves.push_back({name,
                              derived[name].line(),
                              {},
                              derived[name].text(),
                              reading == DerivedMoves::moves ? Kind::derived : Kind::alias});
    }
  }
  return puzzle.build(file.text);
}

}  // namespace twistbook
