#include <algorithm>

#include "petri/error.h"
#include "petri/view.h"
#include "view/shades.h"

namespace petri {
namespace {

static_assert(Picture::memory == shades::oldest - shades::newborn + 1);

/// Written without branches or tables, so that the compiler vectorises it.
void ageAll(std::uint8_t* image, const State* cells, int count) {
  for (int x = 0; x < count; ++x) {
    const std::uint8_t ifAlive =
        std::clamp<std::uint8_t>(image[x] + 1, shades::newborn, shades::oldest);
    const std::uint8_t ifDead = std::clamp<std::uint8_t>(image[x], 1, shades::newborn) - 1;
    image[x] = cells[x] != 0 ? ifAlive : ifDead;
  }
}

} // namespace

void Picture::reset(const Universe& universe, const Box& cells) {
  if (universe.grid().dimensions() != 2 || cells.size.x < 1 || cells.size.y < 1) {
    throw Error(Subject::Size, "a picture needs a 2D universe and a box with a cell in it");
  }
  for (zoom_ = 0; (std::max(cells.size.x, cells.size.y) - 1) >> zoom_ >= maxSide_;) {
    ++zoom_;
  }
  const Point first = universe.pixelOf(cells.first, zoom_);
  pixels_ = {first, universe.pixelOf(cells.last(), zoom_) - first + Point{1, 1, 1}};
  shades_.assign(pixels_.size.x * pixels_.size.y, 0);
  states_.resize(shades_.size());
  age(universe);
}

void Picture::reframe(const Universe& universe, const Box& cells) {
  const Picture old = *this;
  reset(universe, cells);
  for (int y = 0; y < height() && zoom_ == old.zoom_; ++y) {
    for (int x = 0; x < width(); ++x) {
      if (const Point pixel = pixels_.first + Point{x, y}; old.pixels_.contains(pixel)) {
        const Point was = pixel - old.pixels_.first;
        shades_[y * width() + x] = old.shades_[was.y * old.width() + was.x];
      }
    }
  }
}

void Picture::age(const Universe& universe) {
  universe.readRegion(pixels_, zoom_, states_);
  if (universe.rule().states() > 2) {
    shades_ = states_;
  } else {
    ageAll(shades_.data(), states_.data(), width() * height());
  }
}

void Picture::touch(const Universe& universe, Point cell) {
  const Point pixel = universe.pixelOf(cell, zoom_);
  if (!pixels_.contains(pixel)) {
    return;
  }
  State state = 0;
  universe.readRegion({pixel, {1, 1, 1}}, zoom_, {&state, 1});
  const Point at = pixel - pixels_.first;
  shades_[at.y * width() + at.x] =
      state != 0 && universe.rule().states() == 2 ? shades::newborn : state;
}

} // namespace petri
