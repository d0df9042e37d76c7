#pragma once

// What all formats share that give every cell of a box: grids of characters, matrices, pictures.

#include <functional>

#include "formats/source.h"
#include "pattern/run_list.h"

namespace petri {

/// Collects a box's cells, which come in reading order.
class RasterBuilder {
public:
  explicit RasterBuilder(const Source& in) : in_(in) {}

  /// `at` is the place for an error.
  void add(Point cell, State state, const char* at) {
    if (state != 0) {
      cells_->append({cell, 1, state});
      in_.requireRoom(cells_->bytes(), at);
    }
  }

  /// The size's z is 0 in 2D.
  void finish(Point size, Pattern& pattern) const {
    pattern.cells = cells_;
    pattern.declaredSize = size;
    pattern.dimensions = size.z > 0 ? 3 : 2;
  }

private:
  const Source& in_;
  std::shared_ptr<RunList> cells_ = std::make_shared<RunList>();
};

/// The box to write, counted from the cells' origin: a bounded grid, or else the cells with any
/// margins that they came with.
Box rasterBoxOf(const Pattern& pattern);

/// Gives each row of a box that holds all the cells.
void forEachRasterRow(const Cells& cells, const Box& box,
                      const std::function<void(std::span<const State>)>& visit);
/// Packs a row at a bit for each cell, with the first in the highest bit.
void packRow(std::span<const State> row, std::string& bits);
/// Throws if a file of that many bits to a cell would be too large.
void requireModestRaster(const Box& box, int bitsPerCell);

} // namespace petri
