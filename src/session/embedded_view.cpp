#include "session/embedded_view.h"

#include <algorithm>

#include "session/pictures.h"
#include "view/image.h"

namespace petri::session {
namespace {

constexpr double defaultEmbeddedSpeed = 10;
constexpr double maxEmbeddedSpeed = 10'000;
/// Time beyond this is not made up for, so a slow pattern only plays slowly.
constexpr double maxSecondsOwed = 0.1;

/// The cells that fill an image, with that many pixels to each.
Box boxAround(const Performer::Cue& cue, double cell, const Look& look, Tiling tiling) {
  cell = cell >= 1 ? std::round(cell) : std::exp2(std::round(std::log2(cell)));
  const double rows =
      std::max(look.height / cell / riseOf(tiling) - (tiling != Tiling::Squares ? 1 : 0), 1.0);
  const double columns = std::max(
      look.width / cell - rows * shearOf(tiling) - (tiling != Tiling::Squares ? 1 : 0), 1.0);
  const auto whole = [](double place) { return std::llround(std::clamp(place, -0x1p58, 0x1p58)); };
  return {{whole(cue.x - std::floor(columns) / 2), whole(cue.y - std::floor(rows) / 2)},
          {whole(std::floor(columns)), whole(std::floor(rows)), 1}};
}

} // namespace

Box EmbeddedView::frameFor(const Universe& universe, const Look& look, double pixelRatio) const {
  const int dimensions = universe.grid().dimensions();
  const std::optional<Performer::Cue> cue = performer_ ? performer_->cue() : std::nullopt;
  if (cue && !performer_->script().follows && (cue->zoom || camera_)) {
    return boxAround(*cue, cue->zoom ? *cue->zoom * pixelRatio : camera_->cellPixels(), look,
                     tilingOf(universe.rule()));
  }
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
  return fitsIn(grown.size, max) || (performer_ && performer_->script().follows) ? grown : *frame_;
}

Look EmbeddedView::lookFor(const Order& order) const {
  Look look{Theme::named(order.theme.value_or("green")), order.width, order.height};
  if (performer_ && performer_->script().colours && !order.theme) {
    look.theme = Colours{.own = ownColoursOf(*performer_->script().colours)}.toTheme();
  }
  look.plain = performer_ && performer_->script().hasLines.value_or(false);
  return look;
}

std::int64_t EmbeddedView::generationsDue(const Order& order) {
  const std::optional<Speed> own = performer_ ? performer_->speed() : std::nullopt;
  const double speed =
      std::clamp(order.speed.value_or(own ? *own->rate * static_cast<double>(own->step)
                                          : defaultEmbeddedSpeed),
                 0.0, maxEmbeddedSpeed);
  owed_ = std::min(owed_ + order.seconds * speed, std::max(speed * maxSecondsOwed, 1.5));
  const auto due = static_cast<std::int64_t>(owed_);
  owed_ -= static_cast<double>(due);
  return performer_ ? std::min(due, performer_->allowance()) : due;
}

void EmbeddedView::aim(const Universe& universe, const Look& look, double pixelRatio) {
  const Box frame = frameFor(universe, look, pixelRatio);
  if (frame != frame_ || size_ != Point{look.width, look.height}) {
    Camera camera(universe, frame, look);
    camera_ ? camera.takeOver(*camera_, universe) : camera.begin(universe);
    camera.recolour(performer_ ? performer_->script().stateColours : StateColours());
    camera_ = std::move(camera);
    frame_ = frame;
    size_ = {look.width, look.height};
  }
}

EmbeddedView::Frame EmbeddedView::show(Universe& universe, const Order& order) {
  if (!camera_) {
    performer_ = Performer::of(universe);
    start_ =
        performer_ && performer_->script().loop ? std::optional(universe.snapshot()) : std::nullopt;
  }
  const Look look = lookFor(order);
  bool hasChanged = order.seconds == 0 || size_ != Point{look.width, look.height};
  if (performer_) {
    hasChanged = hasChanged || performer_->isPausing();
    performer_->update(universe.generation(), order.seconds);
  }
  if (camera_ && performer_ && performer_->isAtLoop() &&
      start_->generation < universe.generation() && order.seconds > 0) {
    universe.setUp({start_});
    performer_->update(universe.generation(), 0);
    camera_->begin(universe);
    hasChanged = true;
  }
  const std::int64_t generations = generationsDue(order);
  Frame frame{.ink = isDark(look.theme.background) ? "#fff" : "#000",
              .ground = hexOf(look.theme.background)};
  if (!hasChanged && generations == 0) {
    return frame;
  }
  aim(universe, look, order.pixelRatio);
  camera_->advance(universe, generations);
  if (performer_) {
    performer_->update(universe.generation(), 0);
    aim(universe, look, order.pixelRatio);
    frame.labels = performer_->labels(camera_->cellPixels() / order.pixelRatio);
    for (Label& label : frame.labels) {
      const Spot pixel = camera_->pixelOf(label.x, label.y);
      label = {pixel[0],    pixel[1],     label.size * order.pixelRatio,
               label.alpha, label.colour, label.text};
    }
    frame.caption = performer_->caption();
    frame.isStopped = generations > 0 && performer_->isAtStop();
    frame.starts = performer_->script().starts;
    frame.note = performer_->script().note;
  }
  frame.pixels = rgbaOf(camera_->shoot(universe).pixels);
  return frame;
}

} // namespace petri::session
