#include "view/solid.h"

#include <cstring>
#include <fmt/format.h>
#include <ostream>

#include "base/little_endian.h"
#include "formats/vox.h"
#include "petri/error.h"
#include "view/camera.h"

namespace petri {
namespace {

constexpr std::int64_t maxTriangles = 20'000'000;

/// Cube by cube, so that where two touch along an edge alone, a reader joins each to itself.
template <class Visit> void forEachFace(const Solid& solid, Visit visit) {
  solid.forEach([&](Point place, std::uint8_t /*colour*/) {
    for (int side = 0; side < 6; ++side) {
      Point normal;
      normal[side / 2] = side % 2 != 0 ? 1 : -1;
      if (solid.at(place + normal) == 0) {
        visit(place, side / 2, normal);
      }
    }
  });
}

void appendVector(std::string& bytes, Point point, double scale) {
  for (int axis = 0; axis < 3; ++axis) {
    const auto number = static_cast<float>(scale * point[axis]);
    std::uint32_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    appendLittle(bytes, 4, {bits});
  }
}

} // namespace

void writeStl(std::ostream& out, const Solid& solid, double side, const Monitor& monitor) {
  std::int64_t triangles = 0;
  forEachFace(solid, [&](Point /*place*/, int /*axis*/, Point /*normal*/) {
    triangles += 2;
    if (triangles > maxTriangles) {
      throw Error(Subject::Size,
                  fmt::format("the mesh would pass the limit of {} triangles", maxTriangles));
    }
  });
  std::string bytes = "Petri";
  bytes.resize(80, '\0');
  appendLittle(bytes, 4, {triangles});
  forEachFace(solid, [&](Point place, int axis, Point normal) {
    const int isHigh = normal[axis] > 0 ? 1 : 0;
    Point u;
    Point v;
    u[(axis + 2 - isHigh) % 3] = 1;
    v[(axis + 1 + isHigh) % 3] = 1;
    place[axis] += isHigh;
    // Anticlockwise as seen from outside.
    for (const std::array corners : {std::array{u, u + v}, std::array{u + v, v}}) {
      appendVector(bytes, normal, 1);
      for (const Point corner : {place, place + corners[0], place + corners[1]}) {
        appendVector(bytes, corner, side);
      }
      appendLittle(bytes, 2, {0});
    }
    if (bytes.size() > 1 << 16) {
      requireGoing(monitor);
      out << bytes;
      bytes.clear();
    }
  });
  out << bytes;
}

void writeVox(std::ostream& out, const Solid& solid) {
  std::string colours;
  for (int index = 1; index <= 256; ++index) {
    const Colour colour = solid.palette[index % 256];
    appendLittle(colours, 1, {colour.red, colour.green, colour.blue, 255});
  }
  writeVoxels(out, solid.size, [&](const VoxelVisitor& visit) { solid.forEach(visit); }, colours);
}

} // namespace petri
