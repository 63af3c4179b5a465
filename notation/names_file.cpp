#include "notation/names_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

Renaming read_renaming(const TomlTable& notation, std::string_view key) {
  Renaming renaming;
  const std::optional<TomlTable> table = notation.table(key);
  if (!table) return renaming;
  for (const std::string& name : table->keys())
    table->at(name, [&] { check_move_name(renaming[name] = table->text(name)); });
  return renaming;
}

}  // namespace

void check_move_name(const std::string& name) {
  if (name.size() > kMaxMoveName || !std::ranges::all_of(name, is_name_character) ||
      std::ranges::none_of(name, is_letter))
    reject("a move's name is made of letters, and any digits or _, up to {}", kMaxMoveName);
}

void read_spellings(const TomlTable& owner, Puzzle& puzzle) {
  const std::optional<TomlTable> table = owner.table("spellings");
  if (!table) return;
  for (const std::string& name : table->keys())
    table->at(name,
              [&] { puzzle.add_spelling(name, parse_stored_moves(puzzle, table->text(name))); });
}

void read_notation(const TomlTable& entry, Puzzle& puzzle) {
  entry.allow_only({"name", "faces", "moves", "spellings"});
  const NotationSpec notation{entry.text("name"), read_renaming(entry, "faces"),
                              read_renaming(entry, "moves")};
  for (const auto& [face, name] : notation.faces) {
    if (std::ranges::count(puzzle.spec().facets, face, &Facet::face) == 0)
      entry.reject_at("faces", fmt::format("there is no face {}", face));
    if (name != in_capitals(name) || !std::ranges::all_of(name, is_letter))
      entry.reject_at("faces", "a face is named in capital letters");
  }
  entry.at("name", [&] { read_spellings(entry, puzzle.add_notation(notation)); });
}

}  // namespace twistbook
