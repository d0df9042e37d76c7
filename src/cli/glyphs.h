#pragma once

#include "petri/petri.h"

namespace petri::cli {

enum class ColourDepth { None, Of256, Exact };

/// What the environment says that the terminal should get.
ColourDepth terminalColourDepth();

/// A picture's pixels to a character: half blocks, or else braille.
constexpr Point pixelsPerGlyph(bool braille) { return braille ? Point{2, 4, 1} : Point{1, 2, 1}; }

/// The lines of text that show the first layer of a picture.
std::vector<std::string> linesOf(const Picture& picture, const Palette& palette, bool braille,
                                 ColourDepth depth);

} // namespace petri::cli
