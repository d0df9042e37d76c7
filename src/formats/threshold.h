#pragma once

// How a picture becomes cells: one for each pixel, by a threshold.

#include <functional>

#include "formats/source.h"

namespace petri {

struct Pixel {
  /// 0 is black, and 255 white.
  std::uint8_t grey = 0;
  std::uint8_t alpha = 255;
};

struct Pixels {
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// Gives each row in turn. It is called more than once.
  std::function<void(const std::function<void(std::span<const Pixel>)>&)> visitRows;
  /// Whether the file itself says that what is dark is the figure.
  bool isDarkAlive = false;
};

/// Throws unless a picture of that size is within the limits.
void requireModestPicture(std::int64_t width, std::int64_t height, const Place& place);

Pattern readPixels(const Source& in, const Pixels& pixels);

} // namespace petri
