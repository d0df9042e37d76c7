#include <algorithm>

#include "pattern/tree.h"
#include "petri/error.h"
#include "petri/view.h"
#include "view/shades.h"

namespace petri {
namespace {

static_assert(Picture::memory == shades::oldest - shades::newborn + 1);

/// Written without branches or tables, so that the compiler vectorises it.
void ageAll(std::uint8_t* ages, const State* cells, std::size_t count) {
  for (std::size_t x = 0; x < count; ++x) {
    const std::uint8_t ifAlive =
        std::clamp<std::uint8_t>(ages[x] + 1, shades::newborn, shades::oldest);
    const std::uint8_t ifDead = std::clamp<std::uint8_t>(ages[x], 1, shades::newborn) - 1;
    ages[x] = cells[x] != 0 ? ifAlive : ifDead;
  }
}

void matchAll(std::uint8_t* ages, const State* cells, std::size_t count, std::uint8_t unseen) {
  for (std::size_t x = 0; x < count; ++x) {
    const std::uint8_t ifAlive = ages[x] >= shades::newborn ? ages[x] : unseen;
    const std::uint8_t ifDead = ages[x] < shades::newborn ? ages[x] : 0;
    ages[x] = cells[x] != 0 ? ifAlive : ifDead;
  }
}

std::int64_t indexIn(const Box& box, Point pixel) {
  const Point at = pixel - box.first;
  return (at.z * box.size.y + at.y) * box.size.x + at.x;
}

} // namespace

int Picture::zoomToFit(const Box& cells, std::int64_t side) {
  const std::int64_t longest = std::max({cells.size.x, cells.size.y, cells.size.z});
  int zoom = 0;
  // Pixels of several cells are not aligned with the box, so it may take one more.
  while (zoom < 60 && ((longest - 1) >> zoom) + (zoom > 0 ? 1 : 0) >= side) {
    ++zoom;
  }
  return zoom;
}

void Picture::reset(const Universe& universe, const Box& cells, int zoom) {
  *this = Picture();
  reframe(universe, cells, zoom);
}

void Picture::reframe(const Universe& universe, const Box& cells, int zoom) {
  const Point first = universe.pixelOf(cells.first, zoom);
  const Box pixels{first, universe.pixelOf(cells.last(), zoom) - first + Point{1, 1, 1}};
  const auto [width, height, depth] = pixels.size;
  if (std::min({width, height, depth}) < 1 || 1.0 * width * height * depth > mostPixels) {
    throw Error(Subject::Size, "a picture has from 1 to 2^26 pixels");
  }
  std::vector<State> states(width * height * depth);
  universe.readRegion(pixels, zoom, states);
  std::vector<std::uint8_t> ages(states.size());
  const std::int64_t left = std::max(first.x, pixels_.first.x);
  const std::int64_t shared = std::min(pixels.last().x, pixels_.last().x) + 1 - left;
  for (std::int64_t row = 0; zoom == zoom_ && shared > 0 && row < height * depth; ++row) {
    const Point pixel{left, first.y + row % height, first.z + row / height};
    if (pixels_.contains(pixel)) {
      std::copy_n(&ages_[indexIn(pixels_, pixel)], shared, &ages[indexIn(pixels, pixel)]);
    }
  }
  // A cell that comes into view has most likely been there all along.
  matchAll(ages.data(), states.data(), ages.size(), shades::newborn + seen_);
  pixels_ = pixels;
  zoom_ = zoom;
  dimensions_ = universe.grid().dimensions();
  shading_ = universe.rule().states() > 2 ? Shading::States : Shading::Age;
  shading_ = zoom > 0 ? Shading::Density : shading_;
  ages_ = std::move(ages);
  states_ = std::move(states);
}

void Picture::age(const Universe& universe) {
  universe.readRegion(pixels_, zoom_, states_);
  ageAll(ages_.data(), states_.data(), ages_.size());
  seen_ = std::min(seen_ + 1, memory - 1);
}

void Picture::refresh(const Universe& universe) {
  universe.readRegion(pixels_, zoom_, states_);
  matchAll(ages_.data(), states_.data(), ages_.size(), shades::newborn);
}

void Picture::touch(Point cell) {
  if (zoom_ == 0 && pixels_.contains(cell)) {
    ages_[indexIn(pixels_, cell)] = 0;
  }
}

Point Picture::corner() const {
  const std::int64_t side = std::int64_t{1} << zoom_;
  const auto [x, y, z] = pixels_.first;
  return Point{x * side, y * side, z * side} + (zoom_ > 0 ? treeOrigin(dimensions_) : Point{});
}

} // namespace petri
