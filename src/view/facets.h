#pragma once

#include <limits>

#include "petri/render.h"

namespace petri {

/// A pixel of a 3D picture, or one face of it, packed for a GPU. A whole pixel has in place of
/// `side` how deep in shade it lies, and in `shadows` a bit for each side on which it touches
/// another.
struct Facet {
  static constexpr int maxSide = 1024;

  Point place() const { return {packedPlace & 1023, packedPlace >> 10 & 1023, packedPlace >> 20}; }
  int neighbours() const { return neighboursAndSide & 31; }
  /// Twice the axis that it faces along, plus 1 if it faces the higher end.
  int side() const { return neighboursAndSide >> 5; }
  /// How many cells, from 0 to 3, crowd a corner. Bit 0 of a corner's number is along the axis
  /// after the face's own, and bit 1 along the axis after that.
  int shadow(int corner) const { return shadows >> 2 * corner & 3; }

  std::uint32_t packedPlace;
  State state;
  std::uint8_t age;
  std::uint8_t neighboursAndSide;
  std::uint8_t shadows;
};

/// Lists what there is to draw in a 3D picture of at most `Facet::maxSide` pixels a side. Pixels
/// outside `kept` are cut away.
struct Facets {
  /// One for each pixel that is not empty. Beyond `max`, buried ones go, and then an even share.
  std::vector<Facet> points() const;
  /// One for each face that touches no other pixel. Nothing if there are more than `max`.
  std::optional<std::vector<Facet>> faces() const;
  /// The same one by one, however many there are.
  void visitFaces(const std::function<void(const Facet&)>& visit) const;

  const Universe& universe;
  const Picture& picture;
  Box kept{{}, {Facet::maxSide, Facet::maxSide, Facet::maxSide}};
  std::size_t max = std::numeric_limits<std::size_t>::max();
};

/// The pixels of a picture of that size that are left by cuts, as a `Look` has them.
Box keptBy(const std::array<double, 3>& cuts, Point size);

/// The number of neighbours from which a cell looks as crowded as can be.
int crowdedCount(const Rule& rule);

inline Look::Colouring colouringOf(const Look& look) {
  return look.byAge ? Look::Colouring::Age : look.colouring;
}

/// The colours of facets, as the app gives them.
class Tints {
public:
  /// The most colours that live cells have.
  static constexpr int maxLevels = 27;

  /// For a picture of that size.
  Tints(const Rule& rule, const Look& look, Point size = {1, 1, 1});

  Colour operator()(const Facet& facet) const {
    return facet.state > 1 ? dying_[facet.state] : living_[levelOf(facet)];
  }
  /// The colours of live cells, and which of them a cell has.
  std::span<const Colour> living() const { return living_; }
  int levelOf(const Facet& facet) const;

private:
  Look::Colouring colouring_;
  Point size_;
  std::vector<Colour> living_;
  Palette dying_;
};

} // namespace petri
