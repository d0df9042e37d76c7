// Meshes for printing.
//
// To join cubes that meet only at an edge or a corner, every cube grows by an overlap. Their union
// is then made of the cells of a finer lattice, whose layers are in turn thin, around a plane of
// the coarse one, and thick. A fine cell is solid if it meets any cube or strut. So two of them
// never meet at an edge alone, and the surface is a manifold whose triangles share whole sides.

#include <ostream>

#include "base/little_endian.h"
#include "universe/parts.h"
#include "view/struts.h"

namespace petri {
namespace {

/// As a share of a cube's side. A joint at a corner is twice as thick.
constexpr double cubeOverlap = 0.15;

/// Of the eight cubes around a corner, those on the higher side along each axis.
constexpr std::array<unsigned, 3> higherCubes{0xaa, 0xcc, 0xf0};

/// The fine faces that belong to a corner, given its cubes and rods. Each lies between a cell that
/// is thin along its axis, and the thick one beside it. Layer 2i is the thin one around the plane
/// i.
template <class Visit> void visitFacesAt(Point corner, unsigned cubes, unsigned rods, Visit visit) {
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const unsigned beside = side % 2 != 0 ? higherCubes[axis] : ~higherCubes[axis];
    // At the corner, then along its edges on u and on v, and then between those.
    const std::array met{cubes, cubes & higherCubes[u], cubes & higherCubes[v],
                         cubes & higherCubes[u] & higherCubes[v]};
    const std::array rodsMet{rods, rods & 2U << 2 * u, rods & 2U << 2 * v, 0U};
    for (int cell = 0; cell < 4; ++cell) {
      const bool isCovered = (met[cell] & beside) != 0 || (cell == 0 && (rods >> side & 1) != 0);
      if ((met[cell] | rodsMet[cell]) != 0 && !isCovered) {
        Point first = corner + corner;
        first[axis] += side % 2;
        first[u] += cell % 2;
        first[v] += cell / 2;
        visit(Face{first, axis, side % 2 != 0});
      }
    }
  }
}

template <class Visit> void forEachFineFace(const Solid& solid, const Struts& struts, Visit visit) {
  for (std::int64_t row = 0; row < (solid.size.y + 1) * (solid.size.z + 1); ++row) {
    unsigned cubes = 0;
    for (Point corner{0, row % (solid.size.y + 1), row / (solid.size.y + 1)};
         corner.x <= solid.size.x; ++corner.x) {
      cubes = (cubes & higherCubes[0]) >> 1;
      for (int index = 1; index < 8; index += 2) {
        const Point cube = corner + Point{0, (index >> 1 & 1) - 1, (index >> 2) - 1};
        cubes |= solid.at(cube) != 0 ? 1U << index : 0;
      }
      if (const unsigned rods = struts.at(corner); (cubes | rods) != 0 && cubes != 0xff) {
        visitFacesAt(corner, cubes, rods, visit);
      }
    }
  }
}

} // namespace

void writeStl(std::ostream& out, const Solid& solid, double side, const Struts* struts,
              const Monitor& monitor) {
  const bool isLoose = struts == nullptr;
  std::int64_t faces = solid.countFaces();
  if (!isLoose) {
    faces = 0;
    forEachFineFace(solid, *struts, [&](const Face& /*face*/) { ++faces; });
  }
  // The outermost cubes do not grow beyond the box, so the model keeps its size and a flat foot.
  const auto millimetresAt = [&](std::int64_t plane, int axis) {
    const std::int64_t coarse = plane / 2;
    const double fine = coarse + (plane % 2 != 0 ? cubeOverlap : -cubeOverlap);
    return side * (isLoose ? plane : std::clamp<double>(fine, 0, solid.size[axis]));
  };
  std::string bytes = "Petri";
  bytes.resize(80, '\0');
  appendLittle(bytes, 4, {2 * faces});
  const auto writeFace = [&](const Face& face) {
    const std::array<Point, 4> corners = face.corners();
    const double outwards = face.isHigh ? 1 : -1;
    for (int half = 0; half < 2; ++half) {
      for (int axis = 0; axis < 3; ++axis) {
        appendFloat(bytes, axis == face.axis ? outwards : 0);
      }
      for (const Point corner : {corners[0], corners[half + 1], corners[half + 2]}) {
        for (int axis = 0; axis < 3; ++axis) {
          appendFloat(bytes, millimetresAt(corner[axis], axis));
        }
      }
      appendLittle(bytes, 2, {0});
    }
    if (bytes.size() > 1 << 16) {
      requireNotStopped(monitor);
      out << bytes;
      bytes.clear();
    }
  };
  if (isLoose) {
    // Cube by cube, so that where two touch along an edge alone, a reader joins each to itself.
    solid.forEachFace([&](const Face& face, std::uint8_t /*colour*/) { writeFace(face); });
  } else {
    forEachFineFace(solid, *struts, writeFace);
  }
  out << bytes;
}

} // namespace petri
