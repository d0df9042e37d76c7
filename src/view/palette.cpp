#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "petri/error.h"
#include "petri/view.h"
#include "view/colour_names.h"
#include "view/shades.h"

namespace petri {
namespace {

constexpr Colour rgb(unsigned code) {
  return {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
          static_cast<std::uint8_t>(code)};
}

// The last keeps to blue against amber, and to steps in brightness, which every kind of colour
// blindness leaves distinct.
constexpr std::array<std::pair<std::string_view, Theme>, 3> themes{{
    {"green",
     {rgb(0x070b09),
      rgb(0x39ff78),
      rgb(0x00b43c),
      rgb(0x2c4f24),
      {rgb(0x149eb4), rgb(0x2c5cc8), rgb(0x5a309a), rgb(0x381a48)},
      {rgb(0x0d5c8c), rgb(0x1ad966), rgb(0xfff280)}}},
    {"light",
     {rgb(0xfbfaf5),
      rgb(0x0f9d4f),
      rgb(0x12301f),
      rgb(0xc5e3c4),
      {rgb(0x2f8fd0), rgb(0x8796e0), rgb(0xc3b0e6), rgb(0xe9dff2)},
      {rgb(0x2f7fd0), rgb(0x2fb86a), rgb(0xf59e1b)}}},
    {"colour-blind",
     {rgb(0x070a12),
      rgb(0xfff3b0),
      rgb(0xe69f00),
      rgb(0x173f6b),
      {rgb(0x56b4e9), rgb(0x2580c4), rgb(0x17508c), rgb(0x122848)},
      {rgb(0x1f5fb0), rgb(0xb8c4cc), rgb(0xffc21f)}}},
}};

/// The colour at a share of the way along evenly spaced stops.
Colour along(std::span<const Colour> stops, double share) {
  const double position = share * static_cast<double>(stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  const auto channel = [&](std::uint8_t Colour::* part) {
    const int from = stops[stop].*part;
    return static_cast<std::uint8_t>(std::lround(
        from + (stops[stop + 1].*part - from) * (position - static_cast<double>(stop))));
  };
  return {channel(&Colour::red), channel(&Colour::green), channel(&Colour::blue)};
}

/// A rule chose its colours against a background of its own.
Colour legible(Colour colour, Colour background) {
  const int distance = std::abs(colour.red - background.red) +
                       std::abs(colour.green - background.green) +
                       std::abs(colour.blue - background.blue);
  return distance >= 100 ? colour : along(std::array{colour, rgb(0x808080)}, 0.3);
}

Colour colourOf(int shade, Shading shading, int states, const Theme& theme) {
  using Pair = std::array<Colour, 2>;
  if (shading == Shading::Heat) {
    return along(theme.heat, shade / 255.0);
  }
  if (shade == 0) {
    return theme.background;
  }
  if (shading == Shading::Density) {
    // A lone cell must show at any zoom, and few patterns are more than half full.
    const Colour faint = along(Pair{theme.background, theme.old}, 0.55);
    return along(std::array{faint, theme.old, theme.young},
                 std::min(std::sqrt((shade - 1) / 127.0), 1.0));
  }
  if (shading == Shading::States) {
    return shade == 1 ? theme.young
                      : along(theme.embers, std::min((shade - 2.0) / std::max(states - 3, 2), 1.0));
  }
  if (shade <= shades::justDied) {
    return along(Pair{theme.background, theme.trail}, 1.0 * shade / shades::justDied);
  }
  return along(Pair{theme.young, theme.old},
               std::min(1.0 * (shade - shades::newborn) / (shades::oldest - shades::newborn), 1.0));
}

Colour readColour(std::string_view text) {
  if (const std::optional<Colour> colour = colourNamed(text)) {
    return *colour;
  }
  throw Error(Subject::Other, "a colour looks like #39ff78 or teal, not " + quote(text));
}

Theme themeOf(const std::vector<std::string_view>& texts) {
  if (texts.size() < 2 || texts.size() > 4) {
    throw Error(Subject::Other, "own colours are two to four, with commas between them: the "
                                "background, young cells, old cells and trails");
  }
  const std::array ends{readColour(texts[0]), readColour(texts[1])};
  const auto faded = [&](double share) { return along(ends, share); };
  const Colour old = texts.size() > 2 ? readColour(texts[2]) : ends[1];
  const Colour trail = texts.size() > 3 ? readColour(texts[3]) : faded(0.25);
  return {ends[0],
          ends[1],
          old,
          trail,
          {faded(0.6), faded(0.45), faded(0.3), faded(0.15)},
          {texts.size() > 3 ? trail : faded(0.6), old, ends[1]}};
}

} // namespace

Theme Theme::named(std::string_view name) {
  if (name.find_first_of("#,") != std::string_view::npos) {
    return themeOf(split(name, ','));
  }
  std::vector<std::string> names;
  for (const auto& [known, theme] : themes) {
    if (nameKey(known) == nameKey(name)) {
      return theme;
    }
    names.emplace_back(known);
  }
  throw Error(Subject::Other,
              "there is no theme " + quote(name) + "; choose from " + join(names, ", "));
}

Palette paletteFor(Shading shading, const Rule& rule, const Theme& theme) {
  Palette palette;
  for (int shade = 0; shade < 256; ++shade) {
    const auto own = shading == Shading::States && shade > 0 ? rule.colourOf(shade) : std::nullopt;
    palette[shade] =
        own ? legible(rgb(*own), theme.background) : colourOf(shade, shading, rule.states(), theme);
  }
  return palette;
}

} // namespace petri
