#include "session/embedded_view.h"

#include <algorithm>

#include "session/viewer.h"

namespace petri::session {

Box EmbeddedView::frameFor(const Universe& universe, const Look& look) const {
  const int dimensions = universe.grid().dimensions();
  if (universe.grid().isBounded()) {
    return universe.grid().box();
  }
  const Box cells = nearBounds(universe).value_or(frame_.value_or(Box{{}, {1, 1, 1}}));
  const Box roomy = widened(withMargin(cells, dimensions), dimensions == 2 ? 2 : 3, dimensions);
  if (!frame_) {
    return roomy;
  }
  if (frame_->contains(cells)) {
    return *frame_;
  }
  const auto fitsIn = [](Point a, Point b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; };
  if (fitsIn(cells.size + Point{2, 2, 0}, frame_->size)) {
    const Point spare = frame_->size - cells.size;
    return {cells.first - Point{spare.x / 2, spare.y / 2, spare.z / 2}, frame_->size};
  }
  const Box grown = hull(*frame_, roomy);
  const Point max = dimensions == 2 ? Point{look.width / 4, look.height / 4, 1} : Point{64, 64, 64};
  return fitsIn(grown.size, max) ? grown : *frame_;
}

Image EmbeddedView::show(Universe& universe, int generations, const Look& look) {
  const Box frame = frameFor(universe, look);
  if (frame != frame_ || size_ != Point{look.width, look.height}) {
    Camera camera(universe, frame, look);
    camera_ ? camera.takeOver(*camera_, universe) : camera.begin(universe);
    camera_ = std::move(camera);
    frame_ = frame;
    size_ = {look.width, look.height};
  }
  camera_->advance(universe, generations);
  return camera_->shoot(universe);
}

} // namespace petri::session
