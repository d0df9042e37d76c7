#pragma once

#include "view/eye.h"

namespace petri {

/// Paints a 3D picture as lit cubes or balls.
void paintCubes(const Universe& universe, const Picture& picture, const Look& look,
                const Framing& framing, Image& image);
/// What that takes besides an image of so many pixels.
std::size_t bytesToPaintCubes(std::size_t pixels);

/// At most 255 colours that stand well for all that `paintCubes` can use.
std::vector<Colour> cubeColours(const Rule& rule, const Look& look);

} // namespace petri
