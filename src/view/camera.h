#pragma once

#include "base/boxes.h"
#include "petri/render.h"
#include "universe/parts.h"
#include "view/eye.h"
#include "view/tiling.h"

namespace petri {

/// Colours for states, other than their rule's.
using StateColours = std::vector<std::pair<State, Colour>>;

inline Palette recoloured(Palette palette, Shading shading, const StateColours& colours) {
  for (const auto& [state, colour] : colours) {
    palette[state] = shading == Shading::States ? colour : palette[state];
  }
  return palette;
}

/// Makes images of a fixed box of cells, in 2D or 3D.
class Camera {
public:
  /// Chooses the image's size and scale, and reads no cells yet. Throws if a limit is passed. One
  /// that `circles` leaves room for the box from every side.
  Camera(const Universe& universe, const Box& frame, const Look& look, bool circles = false);

  int width() const { return look_.width; }
  int height() const { return look_.height; }
  std::size_t imagePixels() const { return static_cast<std::size_t>(look_.width) * look_.height; }
  /// About the most memory that it takes to shoot an image, with that image.
  double bytes() const;

  /// Whether an image depends on earlier generations.
  bool showsAges() const { return showsAges_; }
  /// Takes in the cells as newborn.
  void begin(const Universe& universe) { picture_.reset(universe, cells_, zoom_); }
  /// Begins with the ages that another camera has seen.
  void takeOver(const Camera& other, const Universe& universe) {
    picture_ = other.picture_;
    picture_.reframe(universe, cells_, zoom_);
  }
  /// Advances a universe that it has begun on, and watches as much as the ages need.
  void advance(Universe& universe, const BigInt& generations, const Monitor& monitor = {});
  /// `turn` is in degrees, beyond the look's yaw.
  Image shoot(const Universe& universe, double turn = 0) const;
  /// The same as SVG's elements, with no background.
  std::string draw(const Universe& universe, double turn = 0) const;
  /// At most 255 colours that stand for all that an image can have.
  std::vector<Colour> colours(const Rule& rule) const;
  /// In a flat image, the pixel of a place among the cells, and the pixels from one cell to the
  /// next.
  Spot pixelOf(double x, double y) const;
  double cellPixels() const { return std::ldexp(scale_, -zoom_); }
  void recolour(StateColours colours) { stateColours_ = std::move(colours); }

private:
  void planFlat(const Universe& universe);
  void planSolid(const Universe& universe, bool circles);
  void setSize(double width, double height);
  int gap() const;
  Framing framing(const Universe& universe) const;
  Palette flatPalette(const Rule& rule, const Theme& theme) const;
  void coverImage(const Universe& universe, Point pixels);
  void paintFlat(const Palette& palette, Image& image) const;
  void paintTiles(const Palette& palette, Image& image) const;
  Image shootOn(Colour background, const Universe& universe, double turn) const;

  Look look_;
  bool isFlat_;
  Tiling tiling_;
  Box cells_;
  /// Where the image's first pixel lies in the tiling of the picture's pixels, and their parity.
  Spot corner_{};
  std::int64_t parity_ = 0;
  StateColours stateColours_;
  int zoom_ = 0;
  /// The image's pixels to one of the picture's.
  double scale_ = 1;
  double middle_ = 0;
  bool showsAges_ = false;
  Picture picture_;
};

/// The box with some room around it, for a trail or just for the eye.
Box withMargin(const Box& cells, int dimensions);

} // namespace petri
