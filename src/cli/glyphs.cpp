#include "glyphs.h"

#include <cstdlib>
#include <fmt/format.h>
#include <utf8/checked.h>

namespace petri::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// The nearest of xterm's cube of colours and its greys.
int nearestOf256(Colour colour) {
  const auto level = [](int value) { return value < 48 ? 0 : std::max((value - 35) / 40, 1); };
  const auto [min, max] = std::minmax({colour.red, colour.green, colour.blue});
  if (max < 48 || max - min < 12) {
    return 232 + std::clamp(((min + max) / 2 - 3) / 10, 0, 23);
  }
  return 16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue);
}

/// A line of text, which changes colour only where it must.
class Line {
public:
  explicit Line(ColourDepth depth) : depth_(depth) {}

  void add(std::string_view glyph, Colour ink, Colour paper) {
    choose(48, paper, paper_);
    if (glyph != " ") {
      choose(38, ink, ink_);
    }
    text_ += glyph;
  }

  std::string finish() { return text_ + (depth_ == ColourDepth::None ? "" : "\x1b[0m"); }

private:
  void choose(int code, Colour colour, std::optional<Colour>& current) {
    if (current != colour && depth_ == ColourDepth::Exact) {
      text_ += fmt::format("\x1b[{};2;{};{};{}m", code, colour.red, colour.green, colour.blue);
    } else if (current != colour && depth_ == ColourDepth::Of256) {
      text_ += fmt::format("\x1b[{};5;{}m", code, nearestOf256(colour));
    }
    current = colour;
  }

  ColourDepth depth_;
  std::string text_;
  std::optional<Colour> ink_;
  std::optional<Colour> paper_;
};

void addHalves(Line& line, const Picture& picture, const Palette& palette, std::int64_t top,
               bool isPlain) {
  const std::int64_t bottom = top + picture.size().x;
  const Colour upper = palette[picture.shades()[top]];
  const Colour lower = palette[picture.shades()[bottom]];
  constexpr std::array glyphs{" ", "▀", "▄", "█"};
  const int living = (picture.states()[top] != 0 ? 1 : 0) + (picture.states()[bottom] != 0 ? 2 : 0);
  if (isPlain || upper == lower) {
    line.add(glyphs[living], upper, living == 0 ? upper : palette[0]);
  } else if (living == 2) {
    line.add(glyphs[2], lower, upper);
  } else {
    line.add(glyphs[1], upper, lower);
  }
}

/// A character has one colour, so it takes its youngest cell's, and shows no trails.
void addBraille(Line& line, const Picture& picture, const Palette& palette, std::int64_t corner) {
  constexpr std::array dots{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  int raised = 0;
  std::uint8_t shade = 255;
  for (int dot = 0; dot < 8; ++dot) {
    const std::int64_t at = corner + dot / 2 * picture.size().x + dot % 2;
    if (picture.states()[at] != 0) {
      raised |= dots[dot];
      shade = std::min(shade, picture.shades()[at]);
    }
  }
  constexpr char32_t blankBraille = 0x2800;
  std::string glyph;
  utf8::append(blankBraille + raised, std::back_inserter(glyph));
  line.add(raised != 0 ? glyph : " ", palette[shade], palette[0]);
}

} // namespace

ColourDepth terminalColourDepth() {
  if (!environment("NO_COLOR").empty()) {
    return ColourDepth::None;
  }
  const std::string_view depth = environment("COLORTERM");
  return depth == "truecolor" || depth == "24bit" ? ColourDepth::Exact : ColourDepth::Of256;
}

std::vector<std::string> linesOf(const Picture& picture, const Palette& palette, bool braille,
                                 ColourDepth depth) {
  const Point size = picture.size();
  const Point glyph = pixelsPerGlyph(braille);
  std::vector<std::string> lines;
  for (std::int64_t y = 0; y + glyph.y <= size.y; y += glyph.y) {
    Line line(depth);
    for (std::int64_t x = 0; x + glyph.x <= size.x; x += glyph.x) {
      if (braille) {
        addBraille(line, picture, palette, y * size.x + x);
      } else {
        addHalves(line, picture, palette, y * size.x + x, depth == ColourDepth::None);
      }
    }
    lines.push_back(line.finish());
  }
  return lines;
}

} // namespace petri::cli
