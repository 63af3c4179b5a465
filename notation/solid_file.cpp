#include "notation/solid_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

constexpr size_t kMostDirections = 64;
constexpr int kMostTurnsInCircle = 60;

std::vector<double> read_numbers(const std::string& text) {
  std::vector<double> numbers;
  for (const std::string& word : split(text, ", ")) {
    const std::optional<double> number = parse_decimal(word);
    if (!number || !(std::abs(*number) < 1e6)) reject("'{}' is not a number", word);
    numbers.push_back(*number);
  }
  if (numbers.empty() || numbers.size() > kMostDirections)
    reject("give from 1 to {} numbers", kMostDirections);
  return numbers;
}

std::vector<NamedDirection> read_directions(const TomlTable& table,
                                            const std::function<Vector(const std::string&)>& read) {
  std::vector<NamedDirection> directions;
  for (const std::string& name : table.keys()) {
    table.at(name, [&] {
      if (name.empty() || name != in_capitals(name) || !std::ranges::all_of(name, is_letter))
        reject("a face or an axis is named in capital letters");
      if (directions.size() == kMostDirections) reject("there are over {}", kMostDirections);
      directions.push_back({name, read(table.text(name))});
    });
  }
  return directions;
}

Solid read_solid(const TomlTable& table) {
  table.allow_only({"faces", "axes", "cuts", "turns", "inks"});
  const std::optional<TomlTable> listed = table.table("faces");
  if (!listed || listed->keys().empty()) table.reject_at("faces", "a solid needs faces");
  const std::vector<NamedDirection> faces = read_directions(*listed, [](const std::string& text) {
    const std::vector<double> numbers = read_numbers(text);
    const Vector direction =
        numbers.size() == 3 ? Vector{numbers[0], numbers[1], numbers[2]} : Vector();
    if (direction.length() < kNearlyNothing)
      reject("a face's direction is three numbers, not all 0");
    return direction.unit();
  });
  const std::optional<TomlTable> own = table.table("axes");
  const std::vector<NamedDirection> axes =
      own ? read_directions(*own,
                            [&](const std::string& text) { return direction_of(faces, text); })
          : faces;
  std::vector<Solid> made;
  table.at("cuts", [&] { made.emplace_back(faces, axes, read_numbers(table.text("cuts"))); });
  return std::move(made.front());
}

}  // namespace

SolidFile::SolidFile(const TomlTable& table)
    : solid_(read_solid(table)),
      turns_in_circle_(table.number_or("turns", 4, 2, kMostTurnsInCircle)),
      inks_(split(table.text("inks"), ", \n")) {
  if (inks_.size() != solid_.faces().size())
    table.reject_at("inks", "'inks' needs a colour for each face");
}

void SolidFile::read_orbits(const TomlTable& orbits, PuzzleSpec& spec) {
  for (const std::string& name : orbits.keys())
    orbits.at(name, [&] { solid_.add_orbit(name, orbits.text(name), spec.layout); });
  orbits.at("", [&] { solid_.require_all_added(); });
  spec.facets = solid_.net(inks_);
}

std::vector<NamedDirection> SolidFile::axes_of(const TomlTable& entry) const {
  if (entry.text("axis") == "*") return solid_.axes();
  Vector direction;
  entry.at("axis", [&] { direction = direction_of(solid_.faces(), entry.text("axis")); });
  return {{"", direction}};
}

Effect SolidFile::turn_of(const TomlTable& entry, const Vector& axis, bool is_rotation) const {
  const int turns = entry.number_or("turns", turns_in_circle_, 2, kMostTurnsInCircle);
  Effect effect;
  entry.at("axis", [&] {
    const std::vector<std::string> layers = split(entry.text_or("layers", "1"), "- ");
    const auto first = layers.empty() ? std::nullopt : parse_number<size_t>(layers.front());
    const auto last = layers.empty() ? std::nullopt : parse_number<size_t>(layers.back());
    if (!first || !last || layers.size() > 2) reject("'layers' is a number, or two as in 1-2");
    effect = solid_.turn(axis, turns, *first, is_rotation ? SIZE_MAX : *last);
  });
  return effect;
}

Effect SolidFile::mirror_of(const TomlTable& entry) const {
  Effect effect;
  entry.at("across",
           [&] { effect = solid_.reflection(direction_of(solid_.faces(), entry.text("across"))); });
  return effect;
}

}  // namespace twistbook
