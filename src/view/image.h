#pragma once

#include <algorithm>
#include <iosfwd>

#include "petri/view.h"

namespace petri {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

inline Colour mixed(Colour from, Colour to, double share) {
  const auto channel = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::min(a + (b - a) * share, 255.0));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

void writePng(std::ostream& out, const Image& image);

} // namespace petri
