#include "session/viewer.h"

#include <algorithm>
#include <utility>

#include "base/boxes.h"
#include "view/facets.h"

namespace petri::session {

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
  const Point size = picture_.size();
  if (size.z != 1 || picture_.shading() != Shading::Age) {
    return std::nullopt;
  }
  return size.x * size.y;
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

const Picture& Viewer::solid(const Universe& universe) {
  Box box = universe.grid().box();
  if (!universe.grid().isBounded()) {
    const Box cells = nearBounds(universe).value_or(Box{{}, {1, 1, 1}});
    box = widened(cells, 4, 3);
    if (cells_.size.z > 1 && cells_.contains(cells) && volumeOf(cells_) < 2 * volumeOf(box)) {
      box = cells_;
    }
  }
  const bool isSmall = volumeOf(box) <= 1 << 24 && Picture::zoomToFit(box, Facet::maxSide) == 0;
  return show(universe, box, isSmall ? 0 : Picture::zoomToFit(box, 200));
}

} // namespace petri::session
