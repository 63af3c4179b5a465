// A puzzle that is a solid cut by planes. Its pieces, their names and its moves follow from that.
#pragma once

#include "notation/vectors.h"
#include "puzzle/puzzle.h"

namespace twistbook {

struct NamedDirection {
  std::string name;
  Vector direction;
};

class Solid {
 public:
  /// Each face lies one unit out. Each axis is cut at each of `cuts` on both sides of the centre.
  Solid(std::vector<NamedDirection> faces, std::vector<NamedDirection> axes,
        const std::vector<double>& cuts);

  const std::vector<NamedDirection>& faces() const { return faces_; }
  const std::vector<NamedDirection>& axes() const { return axes_; }

  /// Adds the pieces that are like the one of this name, and a set of them for each face. Those
  /// with one sticker look like the others on their face.
  void add_orbit(const std::string& name, const std::string& example, Layout& layout);
  /// Throws if some piece is in no orbit.
  void require_all_added() const;

  // These need every piece to have been added.
  /// A clockwise turn of some layers, counted from 1 at the outside.
  Effect turn(const Vector& axis, int turns_in_circle, size_t first_layer, size_t last_layer) const;
  Effect reflection(const Vector& across) const;
  /// There is an ink for each face.
  std::vector<Facet> net(const std::vector<std::string>& inks) const;

 private:
  struct Sticker {
    size_t face;
    Polygon outline;
    Vector centre;
  };
  struct Part {
    std::vector<Sticker> stickers;
    std::vector<std::string> layers = {};  ///< that tell it from others on the same faces
    bool is_added = false;

    Vector centre() const;
  };

  std::vector<Sticker> cut_faces() const;
  size_t layer_of(const Vector& point, const Vector& axis) const;
  void put_clockwise(Part& part) const;
  void name_layers();
  /// The usual spelling first.
  std::vector<std::string> spellings_of(const Part& part, size_t sticker,
                                        const std::string& between) const;
  std::string name_of(const Part& part) const { return spellings_of(part, 0, between_).front(); }
  Effect effect_of(const std::function<Vector(const Vector&)>& carry) const;

  std::vector<NamedDirection> faces_;
  std::vector<NamedDirection> axes_;
  std::vector<double> depths_;  ///< from the outside in, and on out
  std::string between_;         ///< the faces of a name, if some have two letters
  std::vector<Part> parts_;
  std::vector<Sticker> added_;  ///< as the layout numbers them
};

/// Faces are named in capitals, and the layers under them in small letters.
std::string in_small_letters(std::string face);
/// The sum of some faces' directions, as in "D R B". One with a prime is taken away.
Vector direction_of(const std::vector<NamedDirection>& faces, const std::string& names);

}  // namespace twistbook
