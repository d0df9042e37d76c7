#pragma once

#include <unordered_map>

#include "engine/engine.h"

namespace petri {

/// The tiles of unbounded space, each linked to those around it.
template <int dimensions> class TileStore {
public:
  using Shape = kernel::TileShape<dimensions>;
  static constexpr int itself = Shape::around / 2;

  /// The cells follow this in memory: for each of two phases, each plane's rows.
  struct alignas(64) Tile {
    /// The cells of the tiles around, in reading order. Where there is none, they are empty ones.
    std::array<std::uint64_t*, Shape::around> around;
    Point index;
    /// The last round for which it was put on a list of work.
    std::atomic<std::uint64_t> listedFor = 0;
    /// It may not sleep before this round.
    std::uint64_t restlessUntil = 0;
    std::array<bool, 2> occupied{};

    std::uint64_t* cells() { return reinterpret_cast<std::uint64_t*>(this + 1); }
  };

  explicit TileStore(int planes)
      : tileBytes_(sizeof(Tile) + sizeof(std::uint64_t) * 2 * planes * Shape::rows),
        nothing_(tileBytes_) {}

  std::size_t size() const { return tiles_.size(); }
  std::size_t tileBytes() const { return tileBytes_ + 64; } // With its entries in maps and lists.
  auto begin() const { return tiles_.begin(); }
  auto end() const { return tiles_.end(); }

  Tile* find(Point index) const {
    const auto found = tiles_.find(index);
    return found != tiles_.end() ? found->second : nullptr;
  }

  /// Null if there is none.
  Tile* neighbour(const Tile& tile, int direction) const {
    Tile* other = reinterpret_cast<Tile*>(tile.around[direction]) - 1;
    return other != nothing() ? other : nullptr;
  }

  static Point offsetOf(int direction) {
    return {direction % 3 - 1, direction / 3 % 3 - 1, dimensions == 3 ? direction / 9 - 1 : 0};
  }

  /// There is none at the index yet.
  Tile* make(Point index) {
    if (spare_.empty()) {
      const std::size_t count = std::clamp<std::size_t>(size(), 16, (4 << 20) / tileBytes_);
      const Buffer& chunk = chunks_.emplace_back(count * tileBytes_);
      for (std::size_t i = count; i-- > 0;) {
        spare_.push_back(chunk.data() + i * tileBytes_);
      }
    }
    Tile* tile = new (spare_.back()) Tile{{}, index};
    tiles_.emplace(index, tile);
    spare_.pop_back();
    for (int direction = 0; direction < Shape::around; ++direction) {
      Tile* other = direction == itself ? tile : find(index + offsetOf(direction));
      tile->around[direction] = (other != nullptr ? other : nothing())->cells();
      if (other != nullptr) {
        other->around[Shape::around - 1 - direction] = tile->cells();
      }
    }
    return tile;
  }

  /// Both its phases are empty, so its memory can be used again as it is.
  void remove(Tile* tile) {
    for (int direction = 0; direction < Shape::around; ++direction) {
      if (Tile* other = neighbour(*tile, direction)) {
        other->around[Shape::around - 1 - direction] = nothing()->cells();
      }
    }
    tiles_.erase(tile->index);
    spare_.push_back(tile);
  }

private:
  Tile* nothing() const { return reinterpret_cast<Tile*>(nothing_.data()); }

  std::size_t tileBytes_;
  Buffer nothing_;
  std::vector<Buffer> chunks_;
  std::vector<void*> spare_;
  std::unordered_map<Point, Tile*, PointHash> tiles_;
};

} // namespace petri
