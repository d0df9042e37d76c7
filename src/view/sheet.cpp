// A contact sheet: a film's frames in rows, each above its generation.

#include <cmath>

#include "base/arithmetic.h"
#include "pattern/lettering.h"
#include "view/film.h"
#include "view/svg.h"

namespace petri {
namespace {

constexpr int defaultPanelSide = 240;
constexpr int gutter = 12;
constexpr int captionHeight = 28;

/// In pixels.
struct SheetLayout {
  SheetLayout(Point film, int wantedColumns)
      : panel(film),
        columns(std::min<std::int64_t>(
            wantedColumns > 0 ? wantedColumns : std::llround(std::ceil(std::sqrt(film.z))),
            film.z)),
        // A caption needs some width, however small its panel is.
        pitch{std::max<std::int64_t>(film.x, 5 * captionHeight) + gutter,
              film.y + captionHeight + gutter},
        size{columns * pitch.x + gutter, ceilDiv(film.z, columns) * pitch.y + gutter, 1} {
    if (size.x * size.y > Picture::mostPixels) {
      throw Error(
          Subject::Size,
          fmt::format("the sheet would be {}x{}, and the limit is 2^26 pixels", size.x, size.y));
    }
  }

  Point cornerOf(std::int64_t frame) const {
    return {(pitch.x + gutter - panel.x) / 2 + frame % columns * pitch.x,
            gutter + frame / columns * pitch.y};
  }
  /// The middle of its top.
  Point captionOf(std::int64_t frame) const {
    return cornerOf(frame) + Point{panel.x / 2, panel.y + 8};
  }

  Point panel;
  std::int64_t columns;
  Point pitch;
  Point size;
};

std::string captionFor(const BigInt& generation) {
  const std::string digits = generation.toString();
  if (digits.size() > 18) {
    return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 6), digits.size() - 1);
  }
  return (digits.size() <= 7 ? "gen " : "") + digits;
}

Colour captionColour(const Look& look) {
  const Colour grey{128, 128, 128};
  const Colour opposite = isDark(look.theme.background) ? Colour{255, 255, 255} : Colour{};
  return look.transparent ? grey : mixed(grey, opposite, 0.6);
}

void putPixel(Image& sheet, Point place, Colour colour, std::uint8_t alpha) {
  sheet.pixels[place.y * sheet.width + place.x] = colour;
  if (!sheet.alphas.empty()) {
    sheet.alphas[place.y * sheet.width + place.x] = alpha;
  }
}

void paintCaption(Image& sheet, const std::string& text, Point middle, Colour colour) {
  const std::shared_ptr<RunList> letters = letteringOf(text);
  const std::int64_t scale = text.size() <= 11 ? 2 : 1;
  const Point corner = middle - Point{letters->bounds()->box().size.x * scale / 2};
  letters->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t at = 0; at < run.length * scale * scale; ++at) {
        const Point within{run.first.x * scale + at / scale, run.first.y * scale + at % scale};
        putPixel(sheet, corner + within, colour, 255);
      }
    }
  });
}

Image paintSheet(Film& film, const SheetLayout& layout, const Look& look) {
  const std::size_t pixels = layout.size.x * layout.size.y;
  Image sheet{static_cast<int>(layout.size.x), static_cast<int>(layout.size.y),
              std::vector(pixels, look.theme.background),
              std::vector<std::uint8_t>(look.transparent ? pixels : 0)};
  do {
    const Image panel = film.shoot();
    const Point corner = layout.cornerOf(film.frame());
    for (std::int64_t at = 0; at < std::ssize(panel.pixels); ++at) {
      putPixel(sheet, corner + Point{at % panel.width, at / panel.width}, panel.pixels[at],
               look.transparent ? panel.alphas[at] : 255);
    }
    paintCaption(sheet, captionFor(film.generation()), layout.captionOf(film.frame()),
                 captionColour(look));
  } while (film.advance());
  return sheet;
}

std::string drawSheet(Film& film, const SheetLayout& layout, const Look& look) {
  std::string elements;
  do {
    const Point corner = layout.cornerOf(film.frame());
    const Point caption = layout.captionOf(film.frame());
    elements += fmt::format(
        R"(<svg x="{}" y="{}" width="{}" height="{}">{}</svg><text x="{}" y="{}" fill="{}" )"
        R"(text-anchor="middle" font-family="sans-serif" font-size="14">{}</text>)"
        "\n",
        corner.x, corner.y, layout.panel.x, layout.panel.y, film.draw(), caption.x, caption.y + 12,
        hexOf(captionColour(look)), captionFor(film.generation()));
    requireSmallSvg(elements.size());
  } while (film.advance());
  return elements;
}

} // namespace

Rendering renderSheet(const RenderJob& job, std::ostream& out, Medium medium) {
  Shot shot = job.shot;
  Look& look = shot.look;
  if (look.width == 0 && look.height == 0 && look.scale == 0) {
    look.width = look.height = defaultPanelSide;
  }
  const RenderJob panels{job.universe, shot, job.monitor};
  Film film(panels, {.defaultSteps = 11, .maxFrames = 1024});
  const SheetLayout layout(film.size(), shot.columns);
  if (medium == Medium::Svg) {
    writeSvg(out, layout.size.x, layout.size.y, look, drawSheet(film, layout, look));
  } else {
    job.makeRoom(volumeOf(layout.size) * (sizeof(Colour) + (look.transparent ? 5 : 0)));
    writePng(out, paintSheet(film, layout, look));
  }
  return {{layout.size.x, layout.size.y, film.size().z}};
}

} // namespace petri
