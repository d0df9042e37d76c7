#include <algorithm>
#include <cmath>

#include "petri/view.h"
#include "view/shades.h"

namespace petri {
namespace {

constexpr Colour background{0x07, 0x0b, 0x09};
constexpr Colour young{0x39, 0xff, 0x78};
constexpr Colour old{0x00, 0xb4, 0x3c};
constexpr Colour moss{0x2c, 0x4f, 0x24};
/// What a dying cell passes through: teal, blue, violet, and nearly dark.
constexpr std::array embers{Colour{0x14, 0x9e, 0xb4}, Colour{0x2c, 0x5c, 0xc8},
                            Colour{0x5a, 0x30, 0x9a}, Colour{0x38, 0x1a, 0x48}};

Colour blend(Colour from, Colour to, double share) {
  const auto channel = [share](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

} // namespace

Palette paletteFor(const Rule& rule) {
  Palette palette;
  palette.fill(background);
  if (rule.states() > 2 || rule.dimensions() == 3) {
    palette[1] = young;
    for (int state = 2; state < rule.states(); ++state) {
      const double along = (state - 2.0) / std::max(rule.states() - 3, 2) * (embers.size() - 1);
      const auto stop = std::min(static_cast<std::size_t>(along), embers.size() - 2);
      palette[state] = blend(embers[stop], embers[stop + 1], along - static_cast<double>(stop));
    }
    return palette;
  }
  for (int shade = 1; shade <= shades::justDied; ++shade) {
    palette[shade] = blend(background, moss, 1.0 * shade / shades::justDied);
  }
  for (int shade = shades::newborn; shade <= shades::oldest; ++shade) {
    palette[shade] =
        blend(young, old, 1.0 * (shade - shades::newborn) / (shades::oldest - shades::newborn));
  }
  return palette;
}

} // namespace petri
