#include "view/solid.h"

#include <deque>
#include <utility>

#include "base/little_endian.h"
#include "formats/vox.h"
#include "petri/error.h"
#include "rule/neighbourhood.h"

namespace petri {
namespace {

constexpr std::int64_t maxFaces = 10'000'000;

// What a cube's byte means once its colour is lost.
constexpr std::uint8_t unvisitedCube = 1;
constexpr std::uint8_t visited = 2;

void forgetColours(Solid& solid) {
  for (std::uint8_t& cube : solid.cubes) {
    cube = std::min(cube, unvisitedCube);
  }
}

Point placeAt(const Solid& solid, std::int64_t index) {
  return {index % solid.size.x, index / solid.size.x % solid.size.y,
          index / solid.size.x / solid.size.y};
}

/// Flood fill, breadth first: marks as visited all that is joined to a place and has its byte.
template <class Visit>
void flood(Solid& solid, std::int64_t first, Neighbourhood joins, Visit visit) {
  const Offsets offsets(joins, 3);
  const std::uint8_t wanted = std::exchange(solid.cubes[first], visited);
  for (std::deque open{first}; !open.empty(); open.pop_front()) {
    const Point place = placeAt(solid, open.front());
    visit(Point{place.x, solid.size.y - 1 - place.y, place.z});
    for (const Point offset : std::span(offsets.items.data(), offsets.count)) {
      const auto [x, y, z] = place + offset;
      const std::int64_t index = (z * solid.size.y + y) * solid.size.x + x;
      if (Box{{}, solid.size}.contains(place + offset) && solid.cubes[index] == wanted) {
        solid.cubes[index] = visited;
        open.push_back(index);
      }
    }
  }
}

} // namespace

std::int64_t Solid::countFaces() const {
  std::int64_t faces = 0;
  forEachFace([&](const Face& /*face*/, std::uint8_t /*colour*/) {
    if (++faces > maxFaces) {
      throw Error(Subject::Size, "the mesh would pass the limit of 10 million faces of cubes");
    }
  });
  return faces;
}

void Solid::addBase(std::uint8_t colour) {
  const Point larger = size + Point{2, 2, 1};
  std::vector<std::uint8_t> based(larger.x * larger.y * larger.z);
  std::fill_n(based.begin(), larger.x * larger.y, colour);
  for (std::int64_t row = 0; row < size.y * size.z; ++row) {
    std::copy_n(&cubes[row * size.x], size.x,
                &based[((row / size.y + 1) * larger.y + row % size.y + 1) * larger.x + 1]);
  }
  size = larger;
  cubes = std::move(based);
}

void Solid::fillHollows() {
  forgetColours(*this);
  const Box inside{{1, 1, 1}, size - Point{2, 2, 2}};
  for (std::int64_t index = 0; index < std::ssize(cubes); ++index) {
    if (cubes[index] == 0 && !inside.contains(placeAt(*this, index))) {
      flood(*this, index, Neighbourhood::VonNeumann, [](Point /*place*/) {});
    }
  }
  for (std::uint8_t& cube : cubes) {
    cube = cube == visited ? 0 : unvisitedCube;
  }
}

std::int64_t Solid::countPieces(bool joinsCorners,
                                const std::function<void(Point, std::int64_t)>& visit) {
  forgetColours(*this);
  std::int64_t pieces = 0;
  for (std::int64_t index = 0; index < std::ssize(cubes); ++index) {
    if (cubes[index] == unvisitedCube) {
      flood(*this, index, joinsCorners ? Neighbourhood::Moore : Neighbourhood::VonNeumann,
            [&](Point place) {
              if (visit) {
                visit(place, pieces);
              }
            });
      ++pieces;
    }
  }
  return pieces;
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
