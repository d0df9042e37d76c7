#include <algorithm>

#include "base/arithmetic.h"
#include "petri/error.h"
#include "petri/view.h"
#include "view/shades.h"

namespace petri {
namespace {

static_assert(Picture::memory == shades::oldest - shades::newborn + 1);

/// The liveliest of two states: 1 before 2, and 0 last.
State livelier(State a, State b) { return std::min<State>(a - 1, b - 1) + 1; }

/// Written without branches or tables, so that the compiler vectorises it.
void ageRow(std::uint8_t* row, const State* cells, int width) {
  for (int x = 0; x < width; ++x) {
    const std::uint8_t ifAlive =
        std::clamp<std::uint8_t>(row[x] + 1, shades::newborn, shades::oldest);
    const std::uint8_t ifDead = std::clamp<std::uint8_t>(row[x], 1, shades::newborn) - 1;
    row[x] = cells[x] != 0 ? ifAlive : ifDead;
  }
}

} // namespace

void Picture::reset(const Universe& universe) {
  const Grid& grid = universe.grid();
  if (grid.dimensions() != 2 || !grid.isBounded()) {
    throw Error(Subject::Size, "a picture needs a bounded 2D grid");
  }
  const std::int64_t scale = ceilDiv(std::max(grid.size().x, grid.size().y), maxSide_);
  first_ = grid.box().first;
  scale_ = static_cast<int>(scale);
  width_ = static_cast<int>(ceilDiv(grid.size().x, scale));
  height_ = static_cast<int>(ceilDiv(grid.size().y, scale));
  shades_.assign(static_cast<std::size_t>(width_) * height_, 0);
  cells_.resize(scale > 1 ? width_ * scale : 0);
  pixels_.resize(width_ * scale);
  age(universe);
}

void Picture::reframe(const Universe& universe) {
  const Picture old = *this;
  reset(universe);
  if (scale_ != 1 || old.scale_ != 1) {
    return;
  }
  const Point shift = first_ - old.first_;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (const Point was = shift + Point{x, y};
          Box{{}, {old.width_, old.height_, 1}}.contains(was)) {
        shades_[y * width_ + x] = old.shades_[was.y * old.width_ + was.x];
      }
    }
  }
}

void Picture::readPixels(const Universe& universe, int y) {
  const Point first = first_ + Point{0, std::int64_t{y} * scale_};
  universe.readRow(first, pixels_);
  if (scale_ == 1) {
    return;
  }
  for (int row = 1; row < scale_; ++row) {
    universe.readRow(first + Point{0, row}, cells_);
    std::transform(cells_.begin(), cells_.end(), pixels_.begin(), pixels_.begin(),
                   [](State a, State b) { return livelier(a, b); });
  }
  const State* cell = pixels_.data();
  for (int x = 0; x < width_; ++x) {
    State liveliest = 0;
    for (const State* end = cell + scale_; cell < end; ++cell) {
      liveliest = livelier(liveliest, *cell);
    }
    pixels_[x] = liveliest;
  }
}

void Picture::age(const Universe& universe) {
  for (int y = 0; y < height_; ++y) {
    readPixels(universe, y);
    std::uint8_t* row = &shades_[static_cast<std::size_t>(y) * width_];
    if (universe.rule().states() > 2) {
      std::copy_n(pixels_.begin(), width_, row);
    } else {
      ageRow(row, pixels_.data(), width_);
    }
  }
}

void Picture::touch(const Universe& universe, Point cell) {
  const Point at = cell - first_;
  const Point pixel{floorDiv(at.x, scale_), floorDiv(at.y, scale_)};
  if (!Box{{}, {width_, height_, 1}}.contains(pixel)) {
    return;
  }
  readPixels(universe, static_cast<int>(pixel.y));
  const State state = pixels_[pixel.x];
  shades_[pixel.y * width_ + pixel.x] =
      state != 0 && universe.rule().states() == 2 ? shades::newborn : state;
}

} // namespace petri
