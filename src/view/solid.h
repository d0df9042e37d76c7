#pragma once

#include <iosfwd>

#include "petri/view.h"

namespace petri {

/// A square of a lattice.
struct Face {
  /// Anticlockwise as seen from outside.
  std::array<Point, 4> corners() const {
    Point u;
    Point v;
    u[(axis + (isHigh ? 1 : 2)) % 3] = 1;
    v[(axis + (isHigh ? 2 : 1)) % 3] = 1;
    return {first, first + u, first + u + v, first + v};
  }

  Point first;
  /// It looks along this axis, to the higher end or the lower.
  int axis;
  bool isHigh;
};

/// A box of cubes to be written as a model. Its y grows downwards as a universe's does, and in a
/// model upwards, so that from above it is not seen mirrored.
struct Solid {
  Point size;
  /// In reading order: 0 where there is no cube, and else an index into the palette.
  std::vector<std::uint8_t> cubes;
  Palette palette;

  std::uint8_t at(Point place) const {
    return Box{{}, size}.contains(place)
               ? cubes[(place.z * size.y + size.y - 1 - place.y) * size.x + place.x]
               : 0;
  }

  /// Gives each cube's place in the model, and its colour.
  template <class Visit> void forEach(const Visit& visit) const {
    for (std::int64_t row = 0; row < size.y * size.z; ++row) {
      for (std::int64_t x = 0; x < size.x; ++x) {
        if (const std::uint8_t cube = cubes[row * size.x + x]; cube != 0) {
          visit(Point{x, size.y - 1 - row % size.y, row / size.y}, cube);
        }
      }
    }
  }

  /// Gives each face that no other cube covers, with its cube's colour.
  template <class Visit> void forEachFace(const Visit& visit) const {
    forEach([&](Point place, std::uint8_t colour) {
      for (int side = 0; side < 6; ++side) {
        Point normal;
        normal[side / 2] = side % 2 != 0 ? 1 : -1;
        if (at(place + normal) == 0) {
          visit(Face{place + Point{normal.x > 0, normal.y > 0, normal.z > 0}, side / 2,
                     side % 2 != 0},
                colour);
        }
      }
    });
  }

  /// Throws if there are more than a mesh may have.
  std::int64_t countFaces() const;
  /// Puts a plate under the first layer, which is one cube thick and reaches one beyond the box.
  void addBase(std::uint8_t colour);
  /// Fills each hollow that no face opens to the outside. Colours are lost.
  void fillHollows();
  /// The sets of cubes that hold together by their faces, or by their edges and corners too.
  /// `visit` is given each cube's place in the model, and its piece from 0. Colours are lost.
  std::int64_t countPieces(bool joinsCorners,
                           const std::function<void(Point, std::int64_t)>& visit = {});
};

class Struts;

/// Cubes are `side` millimetres. If there are struts, each cube also grows a little, so that those
/// which meet only at an edge or a corner overlap.
void writeStl(std::ostream& out, const Solid& solid, double side, const Struts* struts,
              const Monitor& monitor);
/// Cubes are `side` metres. glTF's up is y, and `isStack` says that the solid's z is to go there.
void writeGltf(std::ostream& out, const Solid& solid, double side, bool isStack, bool isBinary);
void writeVox(std::ostream& out, const Solid& solid);

} // namespace petri
