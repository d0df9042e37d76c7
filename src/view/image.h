#pragma once

#include <algorithm>
#include <fmt/format.h>
#include <iosfwd>

#include "petri/view.h"

namespace petri {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
  /// For each pixel, or empty if all are opaque.
  std::vector<std::uint8_t> alphas;

  /// Four bytes for each pixel.
  std::vector<std::uint8_t> rgba() const {
    std::vector<std::uint8_t> bytes(4 * pixels.size());
    for (std::size_t at = 0; at < pixels.size(); ++at) {
      bytes[4 * at] = pixels[at].red;
      bytes[4 * at + 1] = pixels[at].green;
      bytes[4 * at + 2] = pixels[at].blue;
      bytes[4 * at + 3] = alphas.empty() ? 0xff : alphas[at];
    }
    return bytes;
  }
};

inline std::string hexOf(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

inline bool isDark(Colour colour) { return colour.green < 128; }

inline Colour mixed(Colour from, Colour to, double share) {
  const auto channel = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::min(a + (b - a) * share, 255.0));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

void writePng(std::ostream& out, const Image& image);

} // namespace petri
