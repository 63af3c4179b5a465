#include "puzzle/definition.h"

#include <algorithm>

#include "puzzle/cycles.h"
#include "puzzle/error.h"
#include "puzzle/text.h"

namespace twistbook {
namespace {

size_t require_sticker(const Layout& layout, const std::string& name) {
  const auto sticker = layout.find_sticker(name);
  if (!sticker) reject("there is no sticker {}", name);
  return *sticker;
}

/// The effect of renaming faces by cycles such as "(F U B D)".
Effect permute_faces(const Layout& layout, const std::string& cycles) {
  std::map<char, char> renamed;
  for (const std::string& cycle : split(cycles, "()")) {
    const std::vector<std::string> faces = split(cycle, " ");
    for (size_t i = 0; i < faces.size(); ++i) {
      if (faces[i].size() != 1 || !renamed.emplace(faces[i][0], faces[(i + 1) % faces.size()][0]).second) {
        reject("'{}' must be one face letter, used once", faces[i]);
      }
    }
  }
  Effect effect(layout.stickers());
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    std::string name = layout.sticker_name(sticker);
    for (char& face : name) face = renamed.contains(face) ? renamed[face] : face;
    effect.send(sticker, require_sticker(layout, name));
  }
  return effect;
}

Effect combine_layers(const PuzzleSpec& spec, const std::string& moves) {
  Effect effect(spec.layout.stickers());
  for (std::string name : split(moves, " ")) {
    const bool reversed = name.ends_with('\'');
    if (reversed) name.pop_back();
    const auto layer = std::ranges::find(spec.layers, name, &LayerSpec::name);
    if (layer == spec.layers.end()) reject("move '{}' is not defined above", name);
    effect = effect.then(reversed ? layer->effect.inverse() : layer->effect);
  }
  return effect;
}

Effect read_effect(const PuzzleSpec& spec, const TomlTable& entry) {
  Effect effect;
  if (entry.has("faces")) {
    entry.at("faces", [&] { effect = permute_faces(spec.layout, entry.text("faces")); });
  } else if (entry.has("equals")) {
    entry.at("equals", [&] { effect = combine_layers(spec, entry.text("equals")); });
  } else {
    entry.at("cycles", [&] { effect = parse_cycles(spec.layout, entry.text("cycles")); });
  }
  return effect;
}

LayerSpec read_layer(const PuzzleSpec& spec, const TomlTable& entry, int face_turns) {
  LayerSpec layer{entry.text("name"), split(entry.text_or("aliases", ""), ", "), read_effect(spec, entry),
                  face_turns};
  for (const std::string& name : split(layer.name + "," + join(layer.aliases, ","), ",")) {
    if (!std::ranges::all_of(name, is_letter)) entry.reject_at("name", "a move's name is made of letters");
  }
  if (layer.name.empty()) entry.reject_at("name", "a move needs a name");
  return layer;
}

void read_layout(const TomlTable& root, PuzzleSpec& spec) {
  const auto orbits = root.table("orbits");
  if (!orbits || orbits->keys().empty()) root.reject_at("orbits", "a puzzle needs [orbits] of pieces");
  for (const std::string& name : orbits->keys()) {
    orbits->at(name, [&] { spec.layout.add_orbit(name, split(orbits->text(name), ", \n")); });
  }
  if (spec.layout.pieces().empty()) root.reject_at("orbits", "a puzzle needs pieces");
  if (const auto sets = root.table("sets")) {
    for (const std::string& name : sets->keys()) {
      sets->at(name, [&] { spec.layout.add_set(name, spec.layout.parse_pieces(sets->text(name))); });
    }
  }
  spec.frame_is_centres = root.has("centres");
  if (const char* key = spec.frame_is_centres ? "centres" : "held"; root.has(key)) {
    root.at(key, [&] { spec.frame = spec.layout.parse_pieces(root.text(key)); });
  }
  root.at("facelets", [&] {
    for (const std::string& name : split(root.text_or("facelets", ""), " \n")) {
      spec.facelets.push_back(require_sticker(spec.layout, name));
    }
  });
}

void read_moves(const TomlTable& root, PuzzleSpec& spec) {
  std::vector<std::string> names;
  for (const TomlTable& entry : root.tables("move")) {
    entry.allow_only({"name", "aliases", "cycles", "equals", "face_turns"});
    spec.layers.push_back(read_layer(spec, entry, entry.number_or("face_turns", 1, 1, 2)));
    names.push_back(spec.layers.back().name);
  }
  if (names.empty()) root.reject_at("move", "a puzzle needs at least one [[move]]");
  spec.default_moves = root.text_or("default_moves", join(names, ","));
  for (const TomlTable& entry : root.tables("rotation")) {
    entry.allow_only({"name", "aliases", "faces", "cycles", "equals"});
    spec.rotations.push_back(read_effect(spec, entry));
    if (entry.has("name")) spec.layers.push_back(read_layer(spec, entry, 0));
  }
  for (const TomlTable& entry : root.tables("mirror")) {
    entry.allow_only({"faces"});
    spec.mirrors.push_back(read_effect(spec, entry));
  }
}

}  // namespace

std::shared_ptr<const Puzzle> parse_definition(const DataFile& file) {
  const TomlTable root = TomlTable::parse(file);
  root.allow_only({"name", "default_moves", "default_method", "centres", "held", "facelets", "orbits", "sets",
                   "move", "rotation", "mirror"});
  PuzzleSpec spec;
  spec.name = root.text("name");
  spec.source = file.text;
  spec.default_method = root.text_or("default_method", "");
  read_layout(root, spec);
  read_moves(root, spec);
  std::shared_ptr<const Puzzle> puzzle;
  root.at("move", [&] { puzzle = std::make_shared<const Puzzle>(std::move(spec)); });
  return puzzle;
}

std::shared_ptr<const Puzzle> load_puzzle(const std::string& name_or_file) {
  return parse_definition(find_data_file("puzzles", name_or_file, "puzzle"));
}

}  // namespace twistbook
