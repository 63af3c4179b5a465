#include "notation/solid.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

/// A solid with a corner further out than this is open on some side.
constexpr double kFurthestCorner = 10;

Polygon face_polygon(const std::vector<NamedDirection>& faces, const NamedDirection& face) {
  const Vector& normal = face.direction;
  const Vector other = std::abs(normal.x) < 0.5 ? Vector{1, 0, 0} : Vector{0, 1, 0};
  const Vector side = normal.cross(other).unit() * (4 * kFurthestCorner);
  Polygon polygon;
  for (int quarter = 0; quarter < 4; ++quarter)
    polygon.corners.push_back(normal + side.turned(normal, quarter * std::numbers::pi / 2));
  for (const NamedDirection& rival : faces) {
    if (&rival != &face) polygon = polygon.beyond(rival.direction * -1, -1);
  }
  const auto is_far = [](const Vector& corner) { return corner.length() > kFurthestCorner; };
  if (polygon.area() < kNearlyNothing || std::ranges::any_of(polygon.corners, is_far))
    reject("the faces do not close round face {}", face.name);
  return polygon;
}

/// The usual order first. A piece of more faces than this is spelt only clockwise.
std::vector<std::vector<std::string>> orders_of(std::vector<std::string> words) {
  constexpr size_t kMostReordered = 3;
  std::vector<std::vector<std::string>> orders = {words};
  std::ranges::sort(words);
  for (bool more = words.size() <= kMostReordered; more;
       more = std::ranges::next_permutation(words).found) {
    if (words != orders.front()) orders.push_back(words);
  }
  return orders;
}

}  // namespace

std::string in_small_letters(std::string face) {
  for (char& letter : face) letter = static_cast<char>(letter - 'A' + 'a');
  return face;
}

Vector direction_of(const std::vector<NamedDirection>& faces, const std::string& names) {
  Vector sum;
  for (std::string name : split(names, ", ")) {
    const bool is_reversed = name.ends_with('\'');
    if (is_reversed) name.pop_back();
    const auto face = std::ranges::find(faces, name, &NamedDirection::name);
    if (face == faces.end()) reject("there is no face {}", name);
    sum = sum + face->direction * (is_reversed ? -1 : 1);
  }
  if (sum.length() < kNearlyNothing) reject("'{}' points nowhere", names);
  return sum.unit();
}

Vector Solid::Part::centre() const {
  Vector sum;
  for (const Sticker& sticker : stickers) sum = sum + sticker.centre;
  return sum * (1 / static_cast<double>(stickers.size()));
}

Solid::Solid(std::vector<NamedDirection> faces, std::vector<NamedDirection> axes,
             const std::vector<double>& cuts)
    : faces_(std::move(faces)), axes_(std::move(axes)) {
  std::set<double, std::greater<>> depths;
  for (const double cut : cuts) depths.insert({cut, -cut});
  depths_.assign(depths.begin(), depths.end());
  if (std::ranges::any_of(faces_, [](const NamedDirection& face) { return face.name.size() > 1; }))
    between_ = "_";

  std::map<std::vector<size_t>, Part> by_layers;
  for (Sticker& sticker : cut_faces()) {
    std::vector<size_t> layers;
    layers.reserve(axes_.size());
    for (const NamedDirection& axis : axes_)
      layers.push_back(layer_of(sticker.centre, axis.direction));
    by_layers[layers].stickers.push_back(std::move(sticker));
  }
  for (auto& entry : by_layers) put_clockwise(parts_.emplace_back(std::move(entry.second)));
  name_layers();
  std::ranges::sort(parts_, {}, [&](const Part& part) {
    std::vector<size_t> own;
    own.reserve(part.stickers.size());
    for (const Sticker& sticker : part.stickers) own.push_back(sticker.face);
    return std::pair(own, part.layers);
  });
}

std::vector<Solid::Sticker> Solid::cut_faces() const {
  std::vector<Sticker> stickers;
  stickers.reserve(faces_.size());
  for (size_t face = 0; face < faces_.size(); ++face)
    stickers.push_back({face, face_polygon(faces_, faces_[face]), {}});
  for (const NamedDirection& axis : axes_) {
    for (const double depth : depths_) {
      for (const Sticker& whole : std::exchange(stickers, {})) {
        for (const double side : {1, -1}) {
          Polygon part = whole.outline.beyond(axis.direction * side, depth * side);
          if (part.area() > kNearlyNothing) stickers.push_back({whole.face, std::move(part), {}});
        }
      }
      if (stickers.size() > kMaxStickers) reject("a puzzle has at most {} stickers", kMaxStickers);
    }
  }
  for (Sticker& sticker : stickers) sticker.centre = sticker.outline.centre();
  return stickers;
}

size_t Solid::layer_of(const Vector& point, const Vector& axis) const {
  return 1 + static_cast<size_t>(std::ranges::count_if(
                 depths_, [&](double depth) { return point.dot(axis) < depth; }));
}

/// From its earliest face. A piece of two stickers that lies off the middle of its edge can never
/// be flipped, so it starts from the one that it keeps in every place.
void Solid::put_clockwise(Part& part) const {
  std::vector<Sticker>& stickers = part.stickers;
  std::ranges::sort(stickers, {}, &Sticker::face);
  const Vector out = part.centre().unit();
  const Vector first = faces_[stickers.front().face].direction;
  const auto handedness = [&](const Sticker& sticker) {
    return first.cross(faces_[sticker.face].direction).dot(out);
  };
  if (stickers.size() == 2 && handedness(stickers[1]) < -kNearlyNothing)
    std::swap(stickers[0], stickers[1]);
  std::ranges::sort(std::span(stickers).subspan(1), {}, [&](const Sticker& sticker) {
    const Vector own = faces_[sticker.face].direction;
    return std::atan2(handedness(sticker), first.dot(out) * own.dot(out) - first.dot(own));
  });
}

void Solid::name_layers() {
  std::map<std::set<size_t>, std::vector<Part*>> by_faces;
  for (Part& part : parts_) {
    std::set<size_t> own;
    for (const Sticker& sticker : part.stickers) own.insert(sticker.face);
    by_faces[own].push_back(&part);
  }
  for (const auto& [own, rivals] : by_faces) {
    for (const NamedDirection& axis : rivals.size() > 1 ? axes_ : std::vector<NamedDirection>()) {
      const bool is_own =
          std::ranges::any_of(own, [&](size_t face) { return faces_[face].name == axis.name; });
      for (Part* part : rivals) {
        const bool is_near =
            2 * layer_of(part->stickers.front().centre, axis.direction) <= depths_.size() + 1;
        if (is_near && !is_own) part->layers.push_back(in_small_letters(axis.name));
      }
    }
  }
}

std::vector<std::string> Solid::spellings_of(const Part& part, size_t sticker,
                                             const std::string& between) const {
  const size_t size = part.stickers.size();
  std::vector<std::string> others;
  for (size_t step = 1; step < size; ++step)
    others.push_back(faces_[part.stickers[(sticker + step) % size].face].name);
  std::vector<std::string> spellings;
  for (const std::vector<std::string>& faces : orders_of(others)) {
    for (const std::vector<std::string>& layers : orders_of(part.layers)) {
      std::vector<std::string> words = {faces_[part.stickers[sticker].face].name};
      words.insert(words.end(), faces.begin(), faces.end());
      words.insert(words.end(), layers.begin(), layers.end());
      spellings.push_back(join(words, between));
    }
  }
  return spellings;
}

void Solid::add_orbit(const std::string& name, const std::string& example, Layout& layout) {
  const auto first = std::ranges::find_if(parts_, [&](const Part& part) {
    return !part.is_added && std::ranges::count(spellings_of(part, 0, between_), example) > 0;
  });
  if (first == parts_.end()) {
    require_all_added();
    reject("every piece is in an orbit already");
  }
  // Faces may be run together, unless that spells two things.
  std::map<std::string, int> uses;
  for (const Part& part : between_.empty() ? std::span<const Part>() : parts_) {
    for (size_t sticker = 0; sticker < part.stickers.size(); ++sticker) {
      for (const std::string& spelling : spellings_of(part, sticker, "")) ++uses[spelling];
    }
  }
  std::vector<std::vector<SpeltSticker>> pieces;
  std::vector<std::string> names;
  const size_t start = added_.size();
  bool is_plain = between_.empty();
  for (Part& part : parts_) {
    if (part.stickers.size() != first->stickers.size() ||
        std::abs(part.centre().length() - first->centre().length()) > kNearlyNothing)
      continue;
    part.is_added = true;
    is_plain = is_plain && part.layers.empty();
    names.push_back(name_of(part));
    std::vector<SpeltSticker>& piece = pieces.emplace_back();
    for (const Sticker& sticker : part.stickers) {
      SpeltSticker spelt{between_.empty() ? faces_[sticker.face].name.front() : ' ',
                         spellings_of(part, piece.size(), between_)};
      std::ranges::copy_if(spellings_of(part, piece.size(), ""), std::back_inserter(spelt.names),
                           [&](const std::string& spelling) { return uses[spelling] == 1; });
      piece.push_back(std::move(spelt));
      added_.push_back(sticker);
    }
  }
  is_plain ? layout.add_orbit(name, names) : layout.add_orbit(name, pieces);

  std::map<size_t, PieceSet> by_face;
  for (size_t sticker = start; sticker < added_.size(); ++sticker)
    by_face[added_[sticker].face].set(layout.piece_of(sticker));
  for (const auto& [face, own] : by_face) {
    if (own.count() > 1) layout.add_set(faces_[face].name + "-" + name, own);
    const std::vector<size_t> alike =
        first->stickers.size() == 1 ? layout.members(own) : std::vector<size_t>();
    for (const size_t piece : alike)
      layout.make_alike(layout.pieces()[alike.front()].first_sticker,
                        layout.pieces()[piece].first_sticker);
  }
}

void Solid::require_all_added() const {
  const auto left = std::ranges::find(parts_, false, &Part::is_added);
  if (left != parts_.end())
    reject("each orbit is named by one of its pieces, and {} is in none yet", name_of(*left));
}

Effect Solid::effect_of(const std::function<Vector(const Vector&)>& carry) const {
  Effect effect(added_.size());
  std::bitset<kMaxStickers> reached;
  for (size_t sticker = 0; sticker < added_.size(); ++sticker) {
    const Vector place = carry(added_[sticker].centre);
    const auto there = std::ranges::find_if(added_, [&](const Sticker& other) {
      const Vector gap = other.centre - place;
      return gap.dot(gap) < kNearlyNothing * kNearlyNothing;
    });
    if (there == added_.end()) break;
    effect.send(sticker, static_cast<size_t>(there - added_.begin()));
    reached.set(effect[sticker]);
  }
  if (reached.count() != added_.size()) reject("this leaves the solid in another shape");
  return effect;
}

Effect Solid::turn(const Vector& axis, int turns_in_circle, size_t first_layer,
                   size_t last_layer) const {
  return effect_of([&](const Vector& point) {
    const size_t layer = layer_of(point, axis);
    return layer >= first_layer && layer <= last_layer
               ? point.turned(axis, 2 * std::numbers::pi / turns_in_circle)
               : point;
  });
}

Effect Solid::reflection(const Vector& across) const {
  return effect_of([&](const Vector& point) { return point - across * (2 * point.dot(across)); });
}

/// Each face hinges on the neighbour by which it is nearest to the first. The front, which is
/// towards +z, is at the bottom.
std::vector<Facet> Solid::net(const std::vector<std::string>& inks) const {
  const auto normal = [&](size_t face) { return faces_[face].direction; };
  std::vector<size_t> order = {0};
  std::map<size_t, size_t> hinged_on = {{0, 0}};
  for (size_t done = 0; done < order.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    const size_t from = order[done];
    const Polygon outline = face_polygon(faces_, faces_[from]);
    for (size_t face = 0; face < faces_.size(); ++face) {
      const bool shares_edge = outline.beyond(normal(face), 0.99).area() > 10 * kNearlyNothing;
      if (shares_edge && hinged_on.emplace(face, from).second) order.push_back(face);
    }
  }
  const Vector sideways = normal(0).cross({0, 0, 1});
  const Vector right = sideways.length() > kNearlyNothing ? sideways.unit() : Vector{1, 0, 0};
  const Vector down = right.cross(normal(0));
  std::vector<Facet> facets;
  for (const Sticker& sticker : added_) {
    Facet& facet =
        facets.emplace_back(Facet{{}, {}, faces_[sticker.face].name, inks.at(sticker.face), 0});
    std::vector<Vector> corners = sticker.outline.corners;
    for (const Vector& corner : corners)
      facet.corners_in_space.push_back({corner.x, corner.y, corner.z});
    for (size_t face = sticker.face; hinged_on[face] != face;
         face = hinged_on[face], ++facet.folds) {
      const Vector to = normal(hinged_on[face]);
      const double cosine = to.dot(normal(face));
      const Vector hinge = (to + normal(face)) * (1 / (1 + cosine));
      for (Vector& corner : corners)
        corner = hinge + (corner - hinge).turned(to.cross(normal(face)).unit(), std::acos(cosine));
    }
    for (const Vector& corner : corners)
      facet.corners.push_back({corner.dot(right), corner.dot(down)});
  }
  return facets;
}

}  // namespace twistbook
