#pragma once

// MagicaVoxel's models. Their y grows upwards, so that from above a pattern is not seen mirrored.

#include <functional>
#include <iosfwd>
#include <string_view>

#include "petri/geometry.h"

namespace petri {

inline constexpr std::int64_t maxVoxSide = 256;

/// Takes a cube's place in the model, and the index of its colour.
using VoxelVisitor = std::function<void(Point place, std::uint8_t colour)>;

/// `visitVoxels` is called twice. The palette is 256 colours as RGBA, from index 1, or else empty.
void writeVoxels(std::ostream& out, Point size,
                 const std::function<void(const VoxelVisitor&)>& visitVoxels,
                 std::string_view palette);

} // namespace petri
