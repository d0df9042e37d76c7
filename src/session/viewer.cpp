#include "session/viewer.h"

#include <algorithm>
#include <utility>

#include "base/boxes.h"
#include "view/facets.h"

namespace petri::session {
namespace {

/// In 3D.
constexpr std::int64_t maxCellsAged = 1 << 21;

} // namespace

std::optional<Box> nearBounds(const Universe& universe) {
  std::optional<Bounds> bounds = universe.bounds();
  const BigInt reach = maxCoordinate / 2;
  for (int axis = 0; bounds && axis < 3; ++axis) {
    bounds->min[axis] = std::clamp(bounds->min[axis], 0 - reach, reach);
    bounds->max[axis] = std::clamp(bounds->max[axis], 0 - reach, reach);
  }
  return bounds ? std::optional(bounds->box()) : std::nullopt;
}

void Viewer::catchUp(const Universe& universe) {
  const News news = std::exchange(news_, News::None);
  if (news == News::Replaced) {
    picture_.reset(universe, cells_, picture_.zoom());
  } else if (news == News::Leapt) {
    picture_.age(universe);
  } else if (news == News::Edited) {
    picture_.refresh(universe);
  }
}

std::optional<std::int64_t> Viewer::costOfTrace() const {
  const auto [x, y, z] = picture_.size();
  if (z == 0 || (z > 1 && x * y * z > maxCellsAged) || picture_.shading() != Shading::Age) {
    return std::nullopt;
  }
  return x * y * z;
}

const Picture& Viewer::show(const Universe& universe, const Box& cells, int zoom) {
  if (news_ == News::Replaced) {
    picture_.reset(universe, cells, zoom);
    news_ = News::None;
  } else {
    catchUp(universe);
    if (cells != cells_ || zoom != picture_.zoom()) {
      picture_.reframe(universe, cells, zoom);
    }
  }
  cells_ = cells;
  return picture_;
}

Box Viewer::solidBox(const Universe& universe) const {
  if (universe.grid().isBounded()) {
    return universe.grid().box();
  }
  const Box cells = boundsOrOrigin(universe);
  const Box roomy = widened(cells, 4, 3);
  const bool isStillGood =
      cells_.size.z > 1 && cells_.contains(cells) && volumeOf(cells_) < 2 * volumeOf(roomy);
  return isStillGood ? cells_ : roomy;
}

const Picture& Viewer::solid(const Universe& universe) {
  const Box box = solidBox(universe);
  const bool isSmall = volumeOf(box) <= 1 << 24 && Picture::zoomToFit(box, Facet::maxSide) == 0;
  return show(universe, box, isSmall ? 0 : Picture::zoomToFit(box, 200));
}

const Picture& Viewer::around(const Universe& universe, const Box& layer) {
  const Box whole = solidBox(universe);
  const Box three{layer.first - Point{0, 0, 1}, layer.size + Point{0, 0, 2}};
  return show(universe, volumeOf(whole) <= maxCellsAged ? whole : three, 0);
}

} // namespace petri::session
