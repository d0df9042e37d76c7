// glTF 2.0: one mesh, with a primitive and a material for each colour, which every importer
// honours. It has no normals, so importers make flat ones.

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <ostream>

#include "base/arithmetic.h"
#include "base/boxes.h"
#include "base/little_endian.h"
#include "base/text.h"
#include "view/solid.h"

namespace petri {
namespace {

// The numbers of the specification.
constexpr int floatType = 5126;
constexpr int unsignedIntType = 5125;
constexpr int vertexBuffer = 34962;
constexpr int indexBuffer = 34963;

constexpr std::size_t bytesPerVertex = 12;

double linearOf(std::uint8_t srgb) {
  const double share = srgb / 255.0;
  return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
}

/// The faces of one colour, as four vertices each, in cubes.
struct Primitive {
  std::string vertices;
  std::optional<Box> box;

  std::int64_t faces() const {
    return static_cast<std::int64_t>(vertices.size() / bytesPerVertex / 4);
  }
};

std::map<std::uint8_t, Primitive> primitivesOf(const Solid& solid) {
  std::map<std::uint8_t, Primitive> primitives;
  solid.forEachFace([&](const Face& face, std::uint8_t colour) {
    Primitive& primitive = primitives[colour];
    for (const Point corner : face.corners()) {
      const Box vertex{corner, {1, 1, 1}};
      primitive.box = hull(primitive.box.value_or(vertex), vertex);
      for (int axis = 0; axis < 3; ++axis) {
        appendFloat(primitive.vertices, corner[axis]);
      }
    }
  });
  return primitives;
}

std::string jsonOf(Point point) { return fmt::format("[{},{},{}]", point.x, point.y, point.z); }

/// The bytes are a multiple of three.
std::string base64Of(const std::string& bytes) {
  using namespace boost::archive::iterators;
  using Digits = base64_from_binary<transform_width<std::string::const_iterator, 6, 8>>;
  return {Digits(bytes.begin()), Digits(bytes.end())};
}

void writeGlb(std::ostream& out, std::string json, const std::string& buffer) {
  json.resize(roundUp(std::ssize(json), 4), ' ');
  constexpr std::int64_t headerBytes = 28;
  std::string start = "glTF";
  appendLittle(start, 4,
               {2, headerBytes + std::ssize(json) + std::ssize(buffer), std::ssize(json)});
  start += "JSON" + json;
  appendLittle(start, 4, {std::ssize(buffer)});
  out << start << "BIN" << '\0' << buffer;
}

} // namespace

void writeGltf(std::ostream& out, const Solid& solid, double side, bool isStack, bool isBinary) {
  std::string buffer;
  std::vector<std::string> accessors;
  std::vector<std::string> materials;
  std::vector<std::string> parts;
  std::int64_t largestFaceCount = 0;
  for (const auto& [index, primitive] : primitivesOf(solid)) {
    const auto [red, green, blue] = solid.palette[index];
    const Point min = primitive.box->first;
    const Point max = primitive.box->last();
    parts.push_back(fmt::format(R"({{"attributes":{{"POSITION":{}}},"indices":{},"material":{}}})",
                                accessors.size(), accessors.size() + 1, materials.size()));
    accessors.push_back(fmt::format(
        R"({{"bufferView":0,"byteOffset":{},"componentType":{},"count":{},"type":"VEC3","min":{},"max":{}}})",
        buffer.size(), floatType, 4 * primitive.faces(), jsonOf(min), jsonOf(max)));
    accessors.push_back(
        fmt::format(R"({{"bufferView":1,"componentType":{},"count":{},"type":"SCALAR"}})",
                    unsignedIntType, 6 * primitive.faces()));
    materials.push_back(fmt::format(
        R"({{"pbrMetallicRoughness":{{"baseColorFactor":[{:.5f},{:.5f},{:.5f},1],"metallicFactor":0,)"
        R"("roughnessFactor":0.6}}}})",
        linearOf(red), linearOf(green), linearOf(blue)));
    buffer += primitive.vertices;
    largestFaceCount = std::max(largestFaceCount, primitive.faces());
  }
  // All the primitives share one list of indices.
  const std::size_t vertexBytes = buffer.size();
  for (std::int64_t first = 0; first < 4 * largestFaceCount; first += 4) {
    appendLittle(buffer, 4, {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  const std::string json = fmt::format(
      R"({{"asset":{{"version":"2.0","generator":"Petri"}},"scene":0,"scenes":[{{"nodes":[0]}}],)"
      R"("nodes":[{{"name":"Cells","mesh":0,"scale":[{0},{0},{0}],"rotation":[{1}]}}],)"
      R"("meshes":[{{"primitives":[{2}]}}],"materials":[{3}],"accessors":[{4}],"bufferViews":[)"
      R"({{"buffer":0,"byteLength":{5},"byteStride":{6},"target":{7}}},)"
      R"({{"buffer":0,"byteOffset":{5},"byteLength":{8},"target":{9}}}],)"
      R"("buffers":[{{"byteLength":{10}{11}}}]}})",
      side, isStack ? "-0.70710678,0,0,0.70710678" : "0,0,0,1", join(parts, ","),
      join(materials, ","), join(accessors, ","), vertexBytes, bytesPerVertex, vertexBuffer,
      buffer.size() - vertexBytes, indexBuffer, buffer.size(),
      isBinary ? "" : R"(,"uri":"data:application/octet-stream;base64,)" + base64Of(buffer) + '"');
  if (isBinary) {
    writeGlb(out, json, buffer);
  } else {
    out << json << '\n';
  }
}

} // namespace petri
