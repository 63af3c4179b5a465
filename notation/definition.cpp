#include "notation/definition.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/cell_twists.h"
#include "notation/cycles.h"
#include "notation/foreign.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "notation/names_file.h"
#include "notation/solid_file.h"
#include "puzzle/move_set.h"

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
      if (faces[i].size() != 1 ||
          !renamed.emplace(faces[i][0], faces[(i + 1) % faces.size()][0]).second) {
        reject("'{}' must be one face letter, used once", faces[i]);
      }
    }
  }
  Effect effect(layout.stickers());
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    if (layout.face_of(sticker) == ' ') continue;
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

/// What an entry does: one thing, or in a solid perhaps one about each axis, with that axis's name.
std::vector<NamedEffect> read_effects(const PuzzleSpec& spec, const SolidFile* solid,
                                      const TomlTable& entry, bool is_rotation) {
  if (!entry.has("axis")) {
    for (const char* key : {"layers", "turns"}) {
      if (entry.has(key)) entry.reject_at(key, fmt::format("'{}' needs an 'axis'", key));
    }
    return {{"", read_effect(spec, entry)}};
  }
  if (solid == nullptr) entry.reject_at("axis", "'axis' needs a [solid]");
  entry.forbid_with("axis", {"cycles", "faces", "equals"}, "the solid says what it does");
  std::vector<NamedEffect> effects;
  for (const NamedDirection& axis : solid->axes_of(entry))
    effects.push_back({axis.name, solid->turn_of(entry, axis.direction, is_rotation)});
  return effects;
}

/// In its names * stands for the axis, and ~ for that in small letters.
LayerSpec read_layer(const PuzzleSpec& spec, const TomlTable& entry, const NamedEffect& about,
                     int face_turns) {
  const auto for_axis = [&](const std::string& text) {
    return about.name.empty()
               ? text
               : replaced(replaced(text, "*", about.name), "~", in_small_letters(about.name));
  };
  LayerSpec layer{for_axis(entry.text("name")),
                  split(for_axis(entry.text_or("aliases", "")), ", "),
                  about.effect,
                  face_turns,
                  {},
                  entry.text_or("inverse", "")};
  for (const std::string& name :
       split(layer.name + "," + layer.inverse_name + "," + join(layer.aliases, ","), ","))
    entry.at("name", [&] { check_move_name(name); });
  if (layer.name.empty()) entry.reject_at("name", "a move needs a name");
  if (layer.effect.is_identity())
    entry.reject_at("name", fmt::format("move {} changes nothing", layer.name));
  for (const LayerSpec& earlier : spec.layers) {
    if (earlier.name == layer.name)
      entry.reject_at("name", fmt::format("move {} is defined twice", layer.name));
  }
  return layer;
}

void read_orbit(const TomlTable& orbits, const std::string& name, Layout& layout) {
  const std::optional<TomlTable> entry = orbits.has_table(name) ? orbits.table(name) : std::nullopt;
  if (!entry) return layout.add_orbit(name, split(orbits.text(name), ", \n"));
  entry->allow_only({"pieces", "twists", "paired"});
  if (entry->flag("paired"))
    entry->forbid_with("paired", {"twists"}, "a paired piece has twists of its own");
  layout.add_orbit(name, split(entry->text("pieces"), ", \n"),
                   entry->flag("paired") ? PieceKind::paired : PieceKind::numbered,
                   static_cast<size_t>(entry->number_or("twists", 1, 1, kMaxStickers)));
}

void make_pieces_alike(Layout& layout, const std::string& list) {
  const std::vector<size_t> members = layout.members(layout.parse_pieces(list));
  const Piece& first = layout.pieces()[members.front()];
  for (const size_t member : members) {
    const Piece& piece = layout.pieces()[member];
    if (piece.orbit != first.orbit)
      reject("{} and {} are in different orbits", first.name, piece.name);
    for (size_t step = 0; step < piece.size; ++step)
      layout.make_alike(first.first_sticker + step, piece.first_sticker + step);
  }
}

void read_looks(const TomlTable& root, Layout& layout) {
  for (const std::string& list : root.texts("alike"))
    root.at("alike", [&] { make_pieces_alike(layout, list); });
  if (!root.has("unoriented")) return;
  root.at("unoriented", [&] {
    for (const size_t member : layout.members(layout.parse_pieces(root.text("unoriented")))) {
      const Piece& piece = layout.pieces()[member];
      for (size_t step = 1; step < piece.size; ++step)
        layout.make_alike(piece.first_sticker, piece.first_sticker + step);
    }
  });
}

std::vector<size_t> read_stickers(const TomlTable& root, std::string_view key,
                                  const Layout& layout) {
  std::vector<size_t> stickers;
  root.at(key, [&] {
    for (const std::string& name : split(root.text_or(key, ""), " \n")) {
      stickers.push_back(require_sticker(layout, name));
      if (std::ranges::count(stickers, stickers.back()) > 1)
        reject("sticker {} is listed twice", name);
    }
  });
  return stickers;
}

void read_layout(const TomlTable& root, SolidFile* solid, PuzzleSpec& spec) {
  const auto orbits = root.table("orbits");
  if (!orbits || orbits->keys().empty())
    root.reject_at("orbits", "a puzzle needs [orbits] of pieces");
  if (solid != nullptr) solid->read_orbits(*orbits, spec);
  for (const std::string& name : solid == nullptr ? orbits->keys() : std::vector<std::string>())
    orbits->at(name, [&] { read_orbit(*orbits, name, spec.layout); });
  if (spec.layout.pieces().empty()) root.reject_at("orbits", "a puzzle needs pieces");
  if (const auto sets = root.table("sets")) {
    for (const std::string& name : sets->keys()) {
      sets->at(name,
               [&] { spec.layout.add_set(name, spec.layout.parse_pieces(sets->text(name))); });
    }
  }
  read_looks(root, spec.layout);
  spec.frame_is_centres = root.has("centres");
  if (const char* key = spec.frame_is_centres ? "centres" : "held"; root.has(key)) {
    root.at(key, [&] { spec.frame = spec.layout.parse_pieces(root.text(key)); });
  }
  for (const auto& [key, list] : {std::pair{"facelets", &spec.facelets},
                                  {"numbering", &spec.numbering},
                                  {"lettering", &spec.lettering}})
    *list = read_stickers(root, key, spec.layout);
  read_stickers(root, "cubies", spec.layout);
  spec.cubies = split(root.text_or("cubies", ""), " \n");
}

void read_moves(const TomlTable& root, const SolidFile* solid, PuzzleSpec& spec) {
  spec.cells = join(split(root.text_or("cells", ""), ", "), "");
  if (root.has("cells"))
    root.at("cells", [&] { spec.layers = CellTwists::checked(spec.layout, spec.cells).layers(); });
  for (const TomlTable& entry : root.tables("move")) {
    entry.allow_only({"name", "aliases", "inverse", "cycles", "equals", "face_turns", "axis",
                      "layers", "turns"});
    for (const NamedEffect& effect : read_effects(spec, solid, entry, false))
      spec.layers.push_back(
          read_layer(spec, entry, effect, entry.number_or("face_turns", 1, 1, 2)));
  }
  std::vector<std::string> names;
  names.reserve(spec.layers.size());
  for (const LayerSpec& layer : spec.layers) names.push_back(layer.name);
  if (names.empty()) root.reject_at("move", "a puzzle needs at least one [[move]]");
  spec.default_moves = root.text_or("default_moves", join(names, ","));
  for (const TomlTable& entry : root.tables("rotation")) {
    entry.allow_only({"name", "aliases", "inverse", "faces", "cycles", "equals", "axis", "turns",
                      "named_later"});
    const bool is_later = entry.flag("named_later");
    for (const NamedEffect& effect : read_effects(spec, solid, entry, true)) {
      if (!is_later) spec.rotations.push_back(effect.effect);
      if (!entry.has("name") && !is_later) continue;
      spec.layers.push_back(read_layer(spec, entry, effect, 0));
      spec.layers.back().is_named_later = is_later;
    }
  }
  for (const TomlTable& entry : root.tables("mirror")) {
    entry.allow_only({solid != nullptr ? "across" : "faces"});
    spec.mirrors.push_back(solid != nullptr ? solid->mirror_of(entry) : read_effect(spec, entry));
  }
}

/// It needs the spellings, so that its choices can be checked.
void check_scramble_rule(const TomlTable& rule, const Puzzle& puzzle) {
  rule.at("parts", [&] {
    for (const std::string& part : puzzle.spec().scramble_rule.parts) {
      if (split(part, "|").empty()) reject("a part has no moves");
      for (const std::string& choice : split(part, "|")) {
        const Moves moves = parse_stored_moves(puzzle, choice);
        for (const Puzzle* other : puzzle.other_notations()) {
          if (parse_moves(*other, choice) != moves)
            reject("{} is other moves in the notation {}", choice, other->notation());
        }
      }
    }
  });
}

ScrambleRule read_scramble_rule(const TomlTable& rule) {
  rule.allow_only({"moves", "parts", "times"});
  if (rule.has("moves")) rule.forbid_with("moves", {"parts", "times"}, "a scramble has one rule");
  return {static_cast<size_t>(rule.number_or("moves", 0, 1, 1000)), rule.texts("parts"),
          static_cast<size_t>(rule.number_or("times", 1, 1, 100))};
}

/// The built-in puzzles by their names and aliases, in capitals.
std::map<std::string, std::string> read_puzzle_aliases() {
  std::map<std::string, std::string> puzzles;
  for (const std::string& name : builtin_names("puzzles")) {
    const TomlTable root = TomlTable::parse(find_data_file("puzzles", name, "puzzle"));
    for (const std::string& alias : split(name + "," + root.text_or("aliases", ""), ","))
      puzzles.emplace(in_capitals(trim(alias)), name);
  }
  return puzzles;
}

std::shared_ptr<const Puzzle> parse_own_format(const DataFile& file) {
  const TomlTable root = TomlTable::parse(file);
  root.allow_only({"name",           "default_moves",
                   "default_method", "scramble_method",
                   "sheet_method",   "small_move_sets",
                   "cubies",         "numbering",
                   "lettering",      "centres",
                   "held",           "facelets",
                   "orbits",         "sets",
                   "alike",          "unoriented",
                   "cells",          "move",
                   "rotation",       "mirror",
                   "solid",          "spellings",
                   "scramble",       "notation",
                   "aliases"});
  PuzzleSpec spec;
  spec.name = root.text("name");
  spec.source = file.text;
  spec.default_method = root.text_or("default_method", "");
  spec.scramble_method = root.text_or("scramble_method", spec.default_method);
  spec.sheet_method = root.text_or("sheet_method", spec.default_method);
  spec.small_move_sets = root.texts("small_move_sets");
  const std::optional<TomlTable> shape = root.table("solid");
  const auto solid = shape ? std::make_unique<SolidFile>(*shape) : nullptr;
  const std::optional<TomlTable> rule = root.table("scramble");
  if (rule) spec.scramble_rule = read_scramble_rule(*rule);
  read_layout(root, solid.get(), spec);
  read_moves(root, solid.get(), spec);
  std::shared_ptr<Puzzle> puzzle;
  root.at("move", [&] { puzzle = std::make_shared<Puzzle>(std::move(spec)); });
  root.at("default_moves", [&] {
    puzzle->set_default_turns(parse_stored_move_list(*puzzle, puzzle->spec().default_moves));
  });
  read_spellings(root, *puzzle);
  for (const TomlTable& entry : root.tables("notation")) read_notation(entry, *puzzle);
  if (rule) check_scramble_rule(*rule, *puzzle);
  return puzzle;
}

}  // namespace

// By content, since a library keeps the text but not the file's name.
DefinitionFormat format_of(const DataFile& file) {
  for (const std::string_view line : lines_of(file.text)) {
    const std::string_view text = trim(line);
    if (text.empty() || text.front() == '#') continue;
    if (text.front() == '{' || text.front() == '/' || file.origin.ends_with(".json"))
      return DefinitionFormat::kpuzzle;
    const bool is_toml = text.front() == '[' || text.find('=') != std::string_view::npos;
    if (!is_toml && !file.origin.ends_with(".toml")) return DefinitionFormat::tws;
    break;
  }
  return DefinitionFormat::own;
}

std::shared_ptr<const Puzzle> parse_definition(const DataFile& file, DerivedMoves derived) {
  if (trim(file.text).empty()) reject("{}, line 1: the file is empty", file.origin);
  const DefinitionFormat format = format_of(file);
  if (format == DefinitionFormat::kpuzzle) return parse_kpuzzle(file, derived);
  return format == DefinitionFormat::tws ? parse_tws(file) : parse_own_format(file);
}

std::shared_ptr<const Puzzle> parse_stored_definition(const DataFile& file, Key fingerprint) {
  std::shared_ptr<const Puzzle> stored = parse_definition(file);
  if (stored->fingerprint() != fingerprint) return parse_definition(file, DerivedMoves::names);
  if (!is_builtin_puzzle(stored->name())) return stored;
  const DataFile latest = find_data_file("puzzles", stored->name(), "puzzle");
  if (latest.text == file.text) return stored;
  std::shared_ptr<const Puzzle> builtin = parse_definition(latest);
  const auto is_still_read = [&](const auto& typed) {
    return count_moves(*builtin, typed.first) && parse_moves(*builtin, typed.first) == typed.second;
  };
  return builtin->fingerprint() == fingerprint &&
                 std::ranges::all_of(stored->typed_names(), is_still_read)
             ? builtin
             : stored;
}

std::string full_puzzle_name(const std::string& name) {
  if (name.empty() || is_builtin_puzzle(name)) return name;
  static const std::map<std::string, std::string> puzzles = read_puzzle_aliases();
  if (const auto known = puzzles.find(in_capitals(trim(replaced(name, "×", "x"))));
      known != puzzles.end())
    return known->second;
  return name.size() == 3 && name[1] == 'x' && name[0] == name[2] ? name + name.substr(1) : name;
}

bool is_builtin_puzzle(const std::string& name) {
  return std::ranges::count(builtin_names("puzzles"), name) > 0;
}

const std::string& default_puzzle() {
  const EmbeddedFile& file =
      *std::ranges::find(embedded_files(), "default.toml", &EmbeddedFile::path);
  static const std::string name =
      TomlTable::parse({std::string(file.path), std::string(file.text)}).text("puzzle");
  return name;
}

std::shared_ptr<const Puzzle> load_puzzle(const std::string& name_or_file) {
  return parse_definition(find_data_file("puzzles", name_or_file, "puzzle"));
}

}  // namespace twistbook
