#pragma once

#include <cmath>

#include "pattern/blocks.h"

namespace petri {

/// An image that an engine adds its cells to. Its pixels are 2^zoom cells a side, and pixel 0,0,0
/// starts at `origin`. Whatever falls outside is ignored.
class Region {
public:
  Region(const Box& pixels, int zoom, Point origin, int dimensions, std::span<State> image)
      : pixels_(pixels), zoom_(zoom), origin_(origin), image_(image),
        cellShare_(std::ldexp(1.0, -zoom * dimensions)), shares_(zoom > 0 ? image.size() : 0) {
    std::fill(image.begin(), image.end(), 0);
  }

  int zoom() const { return zoom_; }

  Box cells() const {
    const std::int64_t side = std::int64_t{1} << zoom_;
    const auto scaled = [&](Point at) { return Point{at.x * side, at.y * side, at.z * side}; };
    return {origin_ + scaled(pixels_.first), scaled(pixels_.size)};
  }

  bool isOnePixel(const Box& box) const { return pixelOf(box.first) == pixelOf(box.last()); }

  /// For some cells that share a pixel, at a zoom above 0.
  void addCount(Point cell, double count) {
    if (const Point pixel = pixelOf(cell); pixels_.contains(pixel) && count > 0) {
      shares_[indexOf(pixel - pixels_.first)] += shareOf(count);
    }
  }

  /// For a row of fewer than 64 cells.
  void addRow(Point first, const RowBits& bits, int planes) {
    std::uint64_t cells = occupied(bits, planes);
    const Point at = pixelOf(first) - pixels_.first;
    if (cells == 0 || !isBelow(at.y, pixels_.size.y) || !isBelow(at.z, pixels_.size.z)) {
      return;
    }
    const std::int64_t start = indexOf({0, at.y, at.z});
    const std::int64_t width = pixels_.size.x;
    for (State* row = image_.data() + start; zoom_ == 0 && cells != 0; cells &= cells - 1) {
      if (const int x = std::countr_zero(cells); isBelow(at.x + x, width)) {
        row[at.x + x] = planes == 1 ? 1 : stateAt(bits, planes, x);
      }
    }
    const std::int64_t phase = (first.x - origin_.x) & ((std::int64_t{1} << zoom_) - 1);
    for (const float each = shareOf(1); cells != 0;) {
      const std::int64_t pixel = (phase + std::countr_zero(cells)) >> zoom_;
      const std::int64_t next = ((pixel + 1) << zoom_) - phase;
      const std::uint64_t rest = next < 64 ? cells >> next << next : 0;
      if (isBelow(at.x + pixel, width)) {
        shares_[start + at.x + pixel] += each * static_cast<float>(std::popcount(cells ^ rest));
      }
      cells = rest;
    }
  }

  /// Once every cell has been added.
  void finish() {
    std::transform(shares_.begin(), shares_.end(), image_.begin(), [](float share) {
      return static_cast<State>(std::min(share, 1.0F) * 254 + (share > 0 ? 1.0F : 0.0F));
    });
  }

private:
  static bool isBelow(std::int64_t value, std::int64_t end) {
    return static_cast<std::uint64_t>(value) < static_cast<std::uint64_t>(end);
  }

  Point pixelOf(Point cell) const {
    const Point at = cell - origin_;
    return {at.x >> zoom_, at.y >> zoom_, at.z >> zoom_};
  }
  std::int64_t indexOf(Point at) const {
    return (at.z * pixels_.size.y + at.y) * pixels_.size.x + at.x;
  }
  /// Never so small that a float would lose it.
  float shareOf(double count) const {
    return static_cast<float>(std::max(count * cellShare_, 1e-30));
  }

  Box pixels_;
  int zoom_;
  Point origin_;
  std::span<State> image_;
  double cellShare_;
  std::vector<float> shares_;
};

} // namespace petri
