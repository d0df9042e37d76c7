#pragma once

// Pictures as SVG's elements, in the pixels of the image that they stand for.

#include "view/eye.h"
#include "view/tiling.h"

namespace petri {

/// Shades as squares of `cell` pixels, less a gap. Those of the background's colour are left out.
std::string squaresAsSvg(const Picture& picture, const Palette& palette, Colour background,
                         int cell, int gap);
/// For cells of any shape, whose corners are given in pixels.
std::string polygonsAsSvg(const Picture& picture, const Palette& palette, Colour background,
                          const std::function<std::vector<Spot>(Point cell)>& cornersOfCell);
/// By the painter's algorithm. The look has the image's size.
std::string cubesAsSvg(const Universe& universe, const Picture& picture, const Look& look,
                       const Framing& framing);
/// A file of that size, on the look's background.
void writeSvg(std::ostream& out, std::int64_t width, std::int64_t height, const Look& look,
              const std::string& elements);

/// Throws if that much SVG would be more than a browser can show.
void requireSmallSvg(std::size_t bytes);

} // namespace petri
