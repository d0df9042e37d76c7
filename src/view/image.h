#pragma once

#include <iosfwd>

#include "petri/view.h"

namespace petri {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

void writePng(std::ostream& out, const Image& image);

} // namespace petri
