#include "formats/vox.h"

#include <fmt/format.h>
#include <ostream>

#include "base/little_endian.h"
#include "formats/formats.h"
#include "formats/raster.h"
#include "formats/scatter.h"

namespace petri {
namespace {

constexpr std::int64_t chunkHeaderBytes = 12;

std::string chunkHeader(const char* name, std::int64_t content, std::int64_t children = 0) {
  std::string bytes = name;
  appendLittle(bytes, 4, {content, children});
  return bytes;
}

std::int64_t takeInteger(Source& in) {
  return static_cast<std::int64_t>(readLittle(in.takeBytes(4)));
}

void readModel(Source voxels, Point size, Pattern& pattern) {
  if (std::min({size.x, size.y, size.z}) < 1 || std::max({size.x, size.y, size.z}) > maxVoxSide) {
    voxels.fail(nullptr, "a model needs a size, of 1 to 256 cells a side");
  }
  std::vector<bool> isSolid(size.x * size.y * size.z);
  for (std::int64_t count = takeInteger(voxels); count > 0; --count) {
    const std::string_view voxel = voxels.takeBytes(4);
    const auto part = [&](int index) { return static_cast<std::uint8_t>(voxel[index]); };
    const Point cell{part(0), size.y - 1 - part(1), part(2)};
    if (!Box{{}, size}.contains(cell)) {
      voxels.fail(nullptr, fmt::format("the voxel at {},{},{} lies outside its model", part(0),
                                       part(1), part(2)));
    }
    isSolid[(cell.z * size.y + cell.y) * size.x + cell.x] = true;
  }
  RasterBuilder cells(voxels);
  for (std::int64_t row = 0; row < size.y * size.z; ++row) {
    for (Point cell{0, row % size.y, row / size.y}; cell.x < size.x; ++cell.x) {
      cells.add(cell, isSolid[row * size.x + cell.x] ? 1 : 0, nullptr);
    }
  }
  cells.finish(size, pattern);
}

} // namespace

bool isVox(std::string_view bytes) {
  return bytes.starts_with("VOX ") && bytes.size() >= 12 && bytes.substr(8, 4) == "MAIN";
}

Pattern readVox(Source& in) {
  in.takeBytes(8 + chunkHeaderBytes); // All other chunks lie within the main one.
  Pattern pattern;
  Point size;
  std::int64_t models = 0;
  while (!in.atEnd()) {
    const std::string_view name = in.takeBytes(4);
    const std::int64_t length = takeInteger(in);
    takeInteger(in);
    Source content(in.takeBytes(length), in.name(), in.memory());
    if (name == "SIZE") {
      size = {takeInteger(content), takeInteger(content), takeInteger(content)};
    } else if (name == "XYZI" && ++models == 1) {
      readModel(content, size, pattern);
    }
  }
  if (models == 0) {
    in.fail(nullptr, "no pattern found: this file has no model");
  }
  if (models > 1) {
    pattern.warnings.push_back(fmt::format("only the first of the {} models was read", models));
  }
  return pattern;
}

void writeVoxels(std::ostream& out, Point size,
                 const std::function<void(const VoxelVisitor&)>& visitVoxels,
                 std::string_view palette) {
  std::int64_t count = 0;
  visitVoxels([&](Point /*place*/, std::uint8_t /*colour*/) { ++count; });
  std::string model = chunkHeader("SIZE", 12);
  appendLittle(model, 4, {size.x, size.y, size.z});
  model += chunkHeader("XYZI", 4 + 4 * count);
  appendLittle(model, 4, {count});
  const std::string colours =
      palette.empty() ? "" : chunkHeader("RGBA", std::ssize(palette)).append(palette);

  std::string bytes = "VOX ";
  constexpr int version = 150;
  appendLittle(bytes, 4, {version});
  bytes += chunkHeader("MAIN", 0, std::ssize(model) + 4 * count + std::ssize(colours)) + model;
  visitVoxels([&](Point place, std::uint8_t colour) {
    appendLittle(bytes, 1, {place.x, place.y, place.z, colour});
    if (bytes.size() > 1 << 16) {
      out << bytes;
      bytes.clear();
    }
  });
  out << bytes << colours;
}

void writeVox(std::ostream& out, const Pattern& pattern) {
  const auto fits = [](Point size) { return std::max({size.x, size.y, size.z}) <= maxVoxSide; };
  Box box = rasterBoxOf(pattern);
  box = fits(box.size) ? box : rasterBoxOf({.cells = pattern.cells});
  if (!fits(box.size)) {
    throw Error(Subject::Pattern, "a .vox model's limit is 256 cells a side; use .rle3");
  }
  const auto visitVoxels = [&](const VoxelVisitor& visit) {
    forEachRun(pattern, Point{} - box.first, [&](const Run& run) {
      for (std::int64_t x = run.first.x; x < run.first.x + run.length; ++x) {
        visit({x, box.size.y - 1 - run.first.y, run.first.z}, 1);
      }
    });
  };
  writeVoxels(out, box.size, visitVoxels, {});
}

} // namespace petri
