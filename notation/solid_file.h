// The keys of a definition that give a puzzle by its shape.
#pragma once

#include "base/data_file.h"
#include "notation/solid.h"

namespace twistbook {

class SolidFile {
 public:
  /// `table` is the definition's [solid].
  explicit SolidFile(const TomlTable& table);

  /// Each key names an orbit, by one of its pieces.
  void read_orbits(const TomlTable& orbits, PuzzleSpec& spec);
  /// Those that an entry stands for: every one if its axis is *, and else one that has no name.
  std::vector<NamedDirection> axes_of(const TomlTable& entry) const;
  Effect turn_of(const TomlTable& entry, const Vector& axis, bool is_rotation) const;
  Effect mirror_of(const TomlTable& entry) const;

 private:
  Solid solid_;
  int turns_in_circle_;
  std::vector<std::string> inks_;
};

}  // namespace twistbook
