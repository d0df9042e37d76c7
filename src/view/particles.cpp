#include <algorithm>

#include "base/arithmetic.h"
#include "petri/error.h"
#include "petri/view.h"

namespace petri {
namespace {

/// One plane of cells with a border of one, which follows the grid's edges.
class Plane {
public:
  explicit Plane(const Box& box)
      : box_(box), stride_(box.size.x + 2), states_(stride_ * (box.size.y + 2)) {}

  void read(const Universe& universe, std::int64_t z) {
    for (std::int64_t y = -1; y <= box_.size.y; ++y) {
      const Point first = box_.first + Point{0, y, z};
      const Point west = universe.grid().resolve(first).value_or(first) - Point{1};
      const std::span<State> cells(&states_[(y + 1) * stride_], stride_);
      universe.readRow(west, cells);
      if (universe.grid().isBounded()) {
        cells.front() = universe.get(west);
        cells.back() = universe.get(west + Point{stride_ - 1});
      }
    }
  }

  const State* row(std::int64_t y) const { return &states_[(y + 1) * stride_ + 1]; }

private:
  Box box_;
  std::int64_t stride_;
  std::vector<State> states_;
};

} // namespace

void Particles::update(const Universe& universe, const Box& box) {
  if (universe.grid().dimensions() != 3 || !universe.grid().box().contains(box)) {
    throw Error(Subject::Size, "particles need a 3D universe and a box within its grid");
  }
  const std::vector<Point> neighbours = universe.rule().neighbours();
  const BigInt most = std::min(universe.population(), BigInt(box.size.x) * box.size.y * box.size.z);
  const std::int64_t keepEvery =
      std::max<std::int64_t>(ceilDiv(most.toInt64().value_or(0), maxPoints_), 1);
  std::int64_t seen = 0;
  points_.clear();
  states_.clear();
  std::vector<Plane> planes(3, Plane(box));
  planes[1].read(universe, -1);
  planes[2].read(universe, 0);
  std::vector<std::uint8_t> counts(box.size.x);
  for (std::int64_t z = 0; z < box.size.z; ++z) {
    std::rotate(planes.begin(), planes.begin() + 1, planes.end());
    planes[2].read(universe, z + 1);
    for (std::int64_t y = 0; y < box.size.y; ++y) {
      std::fill(counts.begin(), counts.end(), 0);
      for (const Point offset : neighbours) {
        std::transform(counts.begin(), counts.end(),
                       planes[offset.z + 1].row(y + offset.y) + offset.x, counts.begin(),
                       [](std::uint8_t count, State state) -> std::uint8_t {
                         return count + (state == 1 ? 1 : 0);
                       });
      }
      const State* cells = planes[1].row(y);
      for (std::int64_t x = 0; x < box.size.x; ++x) {
        if (cells[x] != 0 && (keepEvery == 1 || seen++ % keepEvery == 0)) {
          const Point at = Box::centred(box.size).first + Point{x, y, z};
          points_.insert(points_.end(), {static_cast<float>(at.x), static_cast<float>(at.y),
                                         static_cast<float>(at.z), static_cast<float>(counts[x])});
          states_.push_back(cells[x]);
        }
      }
    }
  }
}

} // namespace petri
