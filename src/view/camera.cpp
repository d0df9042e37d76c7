#include "view/camera.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "base/arithmetic.h"
#include "petri/error.h"
#include "universe/parts.h"
#include "view/cubes.h"
#include "view/shades.h"
#include "view/svg.h"

namespace petri {
namespace {

constexpr int minGappedCell = 4;
constexpr int defaultSide = 720;
/// Unless asked, cells do not share pixels until an image would be larger than this.
constexpr int largeSide = 2048;
constexpr int maxDefaultCell = 24;
constexpr int maxSide = 16384;

} // namespace

Camera::Camera(const Universe& universe, const Box& frame, const Look& look, bool circles)
    : look_(look), isFlat_(universe.grid().dimensions() == 2 || look.slice),
      tiling_(tilingOf(universe.rule())), cells_(frame) {
  if (look.width < 0 || look.height < 0 || !std::isfinite(look.scale + look.yaw + look.pitch) ||
      look.scale < 0 || look.scale > maxSide) {
    throw Error(Subject::Size,
                "a picture needs a positive size, a scale from 0 to 16384 and finite angles");
  }
  isFlat_ ? planFlat(universe) : planSolid(universe, circles);
  showsAges_ = isFlat_ ? zoom_ == 0 && universe.rule().states() == 2
                       : colouringOf(look) == Look::Colouring::Age;
}

void Camera::setSize(double width, double height) {
  width = look_.width > 0 ? look_.width : std::ceil(width);
  height = look_.height > 0 ? look_.height : std::ceil(height);
  if (std::max(width, height) > maxSide || width * height > Picture::mostPixels) {
    throw Error(Subject::Size,
                fmt::format("the picture would be {:.0f}x{:.0f}, and the limit is {} "
                            "pixels a side and 2^26 in all",
                            width, height, maxSide));
  }
  look_.width = static_cast<int>(width);
  look_.height = static_cast<int>(height);
}

void Camera::planFlat(const Universe& universe) {
  cells_.size.z = 1;
  const auto pixelsAt = [&](int zoom) {
    return universe.pixelOf(cells_.last(), zoom) - universe.pixelOf(cells_.first, zoom) +
           Point{1, 1, 1};
  };
  // Hexagons and triangles stick out of their rows and columns.
  const auto extentOf = [&](Point pixels) -> Spot {
    const auto [x, y] = Spot{static_cast<double>(pixels.x), static_cast<double>(pixels.y)};
    return {x + y * shearOf(tiling_) + (tiling_ == Tiling::Triangles ? 1 : 0),
            (y + (tiling_ == Tiling::Hexagons ? 1.0 / 3 : 0)) * riseOf(tiling_)};
  };
  const bool isSized = look_.width > 0 || look_.height > 0;
  // The largest cell with which the frame fits, within `otherwise` on a side that is not given.
  const auto cellWithin = [&](int otherwise) {
    const Spot extent = extentOf(pixelsAt(zoom_));
    return static_cast<std::int64_t>(
        std::min((look_.width > 0 ? look_.width : otherwise) / extent[0],
                 (look_.height > 0 ? look_.height : otherwise) / extent[1]));
  };
  if (look_.scale > 0) {
    zoom_ = std::clamp(-std::ilogb(look_.scale), 0, 60);
    scale_ = std::ldexp(look_.scale, zoom_);
    if (scale_ != std::floor(scale_)) {
      throw Error(Subject::Size, "in 2D a scale is a whole number, or 0.5, 0.25 and so on");
    }
  } else {
    const int unsized = cellWithin(largeSide) > 0 ? largeSide : defaultSide;
    while (zoom_ < 60 && cellWithin(isSized ? maxSide : unsized) == 0) {
      ++zoom_;
    }
    const std::int64_t cell = cellWithin(isSized ? maxSide : defaultSide);
    scale_ = std::clamp<double>(cell, 1, isSized ? maxSide : maxDefaultCell);
  }
  const Point pixels = pixelsAt(zoom_);
  setSize(scale_ * extentOf(pixels)[0], scale_ * extentOf(pixels)[1]);
  coverImage(universe, pixels);
}

/// Widens the cells, which take up that many of the picture's pixels, to all that the image covers.
void Camera::coverImage(const Universe& universe, Point pixels) {
  const double rows = look_.height / scale_ / riseOf(tiling_);
  const Spot lengths{look_.width / scale_ + rows * shearOf(tiling_), rows};
  Spot middle{};
  for (int axis = 0; axis < 2; ++axis) {
    const std::int64_t spare = static_cast<std::int64_t>(std::ceil(lengths[axis])) - pixels[axis] +
                               (tiling_ == Tiling::Squares ? 0 : 4);
    middle[axis] = static_cast<double>(spare - spare % 2 + pixels[axis]) / 2;
    const std::int64_t side = std::int64_t{1} << zoom_;
    if (1.0 * (pixels[axis] + spare) * side > 2.0 * maxCoordinate) {
      throw Error(Subject::Size, "the picture would reach beyond 2^60 cells from the origin");
    }
    cells_.first[axis] -= spare / 2 * side;
    cells_.size[axis] = (pixels[axis] + spare - 1) * side + 1;
  }
  if (tiling_ != Tiling::Squares) {
    const Spot centre = spotOf(tiling_, middle[0], middle[1]);
    corner_ = {centre[0] - look_.width / scale_ / 2, centre[1] - look_.height / scale_ / 2};
    const Point place = cells_.first - universe.grid().box().first;
    parity_ = (place.x ^ place.y) & 1;
  }
}

Spot Camera::pixelOf(double x, double y) const {
  const Spot spot = spotOf(tiling_, std::ldexp(x - static_cast<double>(cells_.first.x), -zoom_),
                           std::ldexp(y - static_cast<double>(cells_.first.y), -zoom_));
  return {(spot[0] - corner_[0]) * scale_, (spot[1] - corner_[1]) * scale_};
}

void Camera::planSolid(const Universe& universe, bool circles) {
  const auto [x, y, z] = cells_.size;
  const bool isSmall = 1.0 * x * y * z <= 1 << 24 && std::max({x, y, z}) <= Facet::maxSide;
  zoom_ = isSmall ? 0 : Picture::zoomToFit(cells_, 257);
  const Point pixels = universe.pixelOf(cells_.last(), zoom_) -
                       universe.pixelOf(cells_.first, zoom_) + Point{1, 1, 1};
  Eye::Outline outline;
  for (int turn = 0; turn < (circles ? 360 : 1); ++turn) {
    Eye(pixels, look_.yaw + turn, look_.pitch).widen(outline);
  }
  constexpr double room = 1.08;
  const std::array extent{room * 2 * outline.side, room * (outline.bottom - outline.top)};
  middle_ = (outline.top + outline.bottom) / 2;
  const int otherwise = look_.width > 0 || look_.height > 0 ? maxSide : defaultSide;
  scale_ = look_.scale > 0 ? std::ldexp(look_.scale, zoom_)
                           : std::min((look_.width > 0 ? look_.width : otherwise) / extent[0],
                                      (look_.height > 0 ? look_.height : otherwise) / extent[1]);
  setSize(std::max(scale_ * extent[0] - 1e-6, 1.0), std::max(scale_ * extent[1] - 1e-6, 1.0));
}

double Camera::bytes() const {
  // A pixel has a state and an age, and one of many cells is summed first.
  const int bytesPerPixel = zoom_ > 0 ? 2 + sizeof(float) : 2;
  const double pixels = std::ldexp(volumeOf(cells_), -zoom_ * (isFlat_ ? 2 : 3));
  // A transparent image is made from two, and is written from a copy with four bytes to a pixel.
  const std::size_t imageBytes = look_.transparent ? 2 * sizeof(Colour) + 5 : sizeof(Colour);
  return static_cast<double>(bytesPerPixel + (look_.particles ? sizeof(Facet) : 0)) * pixels +
         static_cast<double>(imagePixels() * imageBytes +
                             (isFlat_ ? 0 : bytesToPaintCubes(imagePixels())));
}

void Camera::advance(Universe& universe, const BigInt& generations, const Monitor& monitor) {
  const BigInt watched = showsAges_ ? std::min<BigInt>(generations, Picture::memory) : 0;
  if (generations > watched) {
    advanceFully(universe, generations - watched, monitor);
    picture_.refresh(universe);
  }
  for (int done = 0; done < watched; ++done) {
    advanceFully(universe, 1, monitor);
    picture_.age(universe);
  }
}

int Camera::gap() const { return scale_ >= minGappedCell ? 1 : 0; }

Framing Camera::framing(const Universe& universe) const {
  return {scale_, middle_, cells_ == universe.grid().box()};
}

Palette Camera::flatPalette(const Rule& rule, const Theme& theme) const {
  Palette palette =
      recoloured(paletteFor(picture_.shading(), rule, theme), picture_.shading(), stateColours_);
  if (look_.plain && scale_ >= minGappedCell) {
    // Dead cells are a little grey, so the gaps between them make the grid.
    const auto greyed = [](int part) { return static_cast<std::uint8_t>(part + (128 - part) / 5); };
    palette[0] = {greyed(palette[0].red), greyed(palette[0].green), greyed(palette[0].blue)};
  }
  if (look_.plain && picture_.shading() == Shading::Age) {
    std::fill_n(&palette[1], shades::justDied, palette[0]);
    std::fill(palette.begin() + shades::newborn, palette.end(), look_.theme.young);
  }
  return palette;
}

void Camera::paintFlat(const Palette& palette, Image& image) const {
  const auto cell = static_cast<int>(scale_);
  const int gap = this->gap();
  const std::int64_t columns = picture_.size().x;
  for (int y = 0; y < image.height; ++y) {
    const std::uint8_t* shades = &picture_.shades()[y / cell * columns];
    for (int x = 0; x < image.width && y % cell < cell - gap; x += cell) {
      std::fill_n(&image.pixels[y * image.width + x], std::min(cell - gap, image.width - x),
                  palette[*shades++]);
    }
  }
}

void Camera::paintTiles(const Palette& palette, Image& image) const {
  const std::int64_t columns = picture_.size().x;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      // Upright edges fall on whole or half pixels, so a sample at the middle would be on the
      // fence.
      const Spot spot{corner_[0] + (x + 0.25) / scale_, corner_[1] + (y + 0.5) / scale_};
      const auto [cell, depth] = tileAt(tiling_, spot, parity_);
      if (Box{{}, picture_.size()}.contains(cell) && 2 * depth * scale_ >= gap()) {
        image.pixels[y * image.width + x] = palette[picture_.shades()[cell.y * columns + cell.x]];
      }
    }
  }
}

Image Camera::shootOn(Colour background, const Universe& universe, double turn) const {
  Look look = look_;
  look.yaw += turn;
  look.theme.background = background;
  Image image{look.width, look.height, std::vector(imagePixels(), background)};
  if (tiling_ != Tiling::Squares) {
    paintTiles(flatPalette(universe.rule(), look.theme), image);
  } else if (isFlat_) {
    paintFlat(flatPalette(universe.rule(), look.theme), image);
  } else {
    paintCubes(universe, picture_, look, framing(universe), image);
  }
  return image;
}

Image Camera::shoot(const Universe& universe, double turn) const {
  if (!look_.transparent) {
    return shootOn(look_.theme.background, universe, turn);
  }
  // Triangulation matting: how much a pixel differs on black and on white is how much shows
  // through.
  Image image = shootOn({}, universe, turn);
  const Image onWhite = shootOn({255, 255, 255}, universe, turn);
  image.alphas.resize(image.pixels.size());
  for (std::size_t at = 0; at < image.pixels.size(); ++at) {
    Colour& pixel = image.pixels[at];
    const int alpha = std::clamp(255 - onWhite.pixels[at].green + pixel.green, 0, 255);
    image.alphas[at] = static_cast<std::uint8_t>(alpha);
    pixel = alpha > 0 ? mixed({}, pixel, 255.0 / alpha) : look_.theme.background;
  }
  return image;
}

std::string Camera::draw(const Universe& universe, double turn) const {
  if (tiling_ != Tiling::Squares) {
    return polygonsAsSvg(
        picture_, flatPalette(universe.rule(), look_.theme), look_.theme.background,
        [&](Point cell) {
          std::vector<Spot> corners = cornersOf(tiling_, cell, parity_, gap() / scale_ / 2);
          for (auto& [x, y] : corners) {
            x = (x - corner_[0]) * scale_;
            y = (y - corner_[1]) * scale_;
          }
          const auto isSeen = [&](Spot at) {
            return at[0] >= 0 && at[0] <= width() && at[1] >= 0 && at[1] <= height();
          };
          return std::any_of(corners.begin(), corners.end(), isSeen) ? corners
                                                                     : std::vector<Spot>();
        });
  }
  if (isFlat_) {
    return squaresAsSvg(picture_, flatPalette(universe.rule(), look_.theme), look_.theme.background,
                        static_cast<int>(scale_), gap());
  }
  Look look = look_;
  look.yaw += turn;
  return cubesAsSvg(universe, picture_, look, framing(universe));
}

std::vector<Colour> Camera::colours(const Rule& rule) const {
  if (!isFlat_) {
    return cubeColours(rule, look_);
  }
  const Palette palette = flatPalette(rule, look_.theme);
  std::vector<Colour> distinct{look_.theme.background};
  distinct.insert(distinct.end(), palette.begin(), palette.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  distinct.resize(std::min<std::size_t>(distinct.size(), 255));
  return distinct;
}

Box withMargin(const Box& cells, int dimensions) {
  const std::int64_t longest = std::max({cells.size.x, cells.size.y, cells.size.z});
  return widened(cells, dimensions == 2 ? 2 + std::min(longest / 40, maxCoordinate / 64) : 0, 2);
}

} // namespace petri
