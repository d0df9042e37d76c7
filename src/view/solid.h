#pragma once

#include <iosfwd>

#include "petri/view.h"

namespace petri {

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
};

/// Cubes are `side` millimetres. Throws, before writing, if there would be too many triangles.
void writeStl(std::ostream& out, const Solid& solid, double side, const Monitor& monitor);
void writeVox(std::ostream& out, const Solid& solid);

} // namespace petri
