// Points and polygons in space.
#pragma once

#include <array>
#include <cmath>
#include <vector>

namespace twistbook {

/// A definition gives its directions to six digits, and a solid is about one unit across.
constexpr double kNearlyNothing = 1e-4;

struct Vector {
  double x = 0;
  double y = 0;
  double z = 0;

  Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator-(const Vector& other) const { return *this + other * -1; }
  Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  double dot(const Vector& other) const { return x * other.x + y * other.y + z * other.z; }
  Vector cross(const Vector& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  double length() const { return std::sqrt(dot(*this)); }
  Vector unit() const { return *this * (1 / length()); }
  /// Clockwise, as seen from where the unit vector `axis` points.
  Vector turned(const Vector& axis, double angle) const {
    const Vector along = axis * dot(axis);
    return along + (*this - along) * std::cos(angle) + cross(axis) * std::sin(angle);
  }
};

/// Flat and convex, with its corners in order.
struct Polygon {
  std::vector<Vector> corners;

  /// The part that lies at least so far in a direction.
  Polygon beyond(const Vector& direction, double distance) const {
    Polygon part;
    for (size_t at = 0; at < corners.size(); ++at) {
      const Vector& from = corners[at];
      const Vector& to = corners[(at + 1) % corners.size()];
      const double first = from.dot(direction) - distance;
      const double second = to.dot(direction) - distance;
      if (first >= 0) part.corners.push_back(from);
      if ((first >= 0) != (second >= 0))
        part.corners.push_back(from + (to - from) * (first / (first - second)));
    }
    return part;
  }

  double area() const {
    double sum = 0;
    for (size_t at = 2; at < corners.size(); ++at) sum += area_of_triangle(at);
    return sum;
  }

  Vector centre() const {
    Vector sum;
    for (size_t at = 2; at < corners.size(); ++at)
      sum = sum + (corners[0] + corners[at - 1] + corners[at]) * area_of_triangle(at);
    return sum * (1 / (3 * area()));
  }

 private:
  double area_of_triangle(size_t last) const {
    return (corners[last - 1] - corners[0]).cross(corners[last] - corners[0]).length() / 2;
  }
};

}  // namespace twistbook
