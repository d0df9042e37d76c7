#pragma once

#include <cstring>
#include <utility>

#include "base/buffer.h"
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
    /// For even and odd rounds, a bit for each row that a change can have reached.
    std::array<std::atomic<std::uint64_t>, 2> dirtyRows{};
    /// It may not sleep before this round.
    std::uint64_t awakeUntil = 0;
    std::array<bool, 2> occupied{};
    /// Of each phase, or -1 if it has not been counted since it changed.
    std::array<std::int16_t, 2> population{};
    /// Whether its other phase holds the cells as they were before the edit in hand.
    bool isBackedUp = false;
    /// Whether it is on the list of those that have been painted.
    bool isEdited = false;
    /// Its place in the list of all tiles.
    std::uint32_t rank = 0;

    std::uint64_t* cells() { return reinterpret_cast<std::uint64_t*>(this + 1); }
  };

  explicit TileStore(int planes)
      : tileBytes_(sizeof(Tile) + sizeof(std::uint64_t) * 2 * planes * Shape::rows),
        nothing_(tileBytes_) {}

  std::size_t size() const { return tiles_.size(); }
  std::size_t tileBytes() const { return tileBytes_ + 96; } // With its entries in maps and lists.
  auto begin() const { return tiles_.begin(); }
  auto end() const { return tiles_.end(); }

  Tile* find(Point index) const { return slots_[slotOf(index)]; }

  /// Null if there is none.
  Tile* neighbour(const Tile& tile, int direction) const {
    Tile* other = reinterpret_cast<Tile*>(tile.around[direction]) - 1;
    return other != nothing() ? other : nullptr;
  }

  static Point offsetOf(int direction) {
    return {direction % 3 - 1, direction / 3 % 3 - 1, dimensions == 3 ? direction / 9 - 1 : 0};
  }

  /// There is none at the index yet. If it throws, the tiles are as they were.
  Tile* make(Point index) {
    if (spare_.empty()) {
      addChunk();
    }
    if (4 * (size() + 1) > slots_.size()) {
      rehash(2 * slots_.size());
    }
    Tile* tile = new (spare_.back()) Tile{{}, index};
    tile->rank = static_cast<std::uint32_t>(size());
    tiles_.push_back(tile);
    slots_[slotOf(index)] = tile;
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
    tiles_.back()->rank = tile->rank;
    tiles_[tile->rank] = tiles_.back();
    tiles_.pop_back();
    // Those that had to pass this slot are put in again.
    std::size_t slot = slotOf(tile->index);
    slots_[slot] = nullptr;
    while (Tile* later = std::exchange(slots_[slot = (slot + 1) & (slots_.size() - 1)], nullptr)) {
      slots_[slotOf(later->index)] = later;
    }
    spare_.push_back(tile);
  }

  void clear() {
    for (Tile* tile : tiles_) {
      std::memset(tile->cells(), 0, tileBytes_ - sizeof(Tile));
      spare_.push_back(tile);
    }
    tiles_.clear();
    rehash(fewestSlots);
  }

private:
  static constexpr std::size_t fewestSlots = 128;

  /// The one that holds the tile, or else the empty one that would.
  std::size_t slotOf(Point index) const {
    std::size_t slot = PointHash()(index) & (slots_.size() - 1);
    while (slots_[slot] != nullptr && slots_[slot]->index != index) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
  }

  /// Both lists get room for every tile, so that moving one between them cannot fail.
  void addChunk() {
    const std::size_t count = std::clamp<std::size_t>(size(), 16, (4 << 20) / tileBytes_);
    if (const std::size_t all = size() + count;
        all > tiles_.capacity() || all > spare_.capacity()) {
      tiles_.reserve(all + all / 2);
      spare_.reserve(all + all / 2);
    }
    const Buffer& chunk = chunks_.emplace_back(count * tileBytes_);
    for (std::size_t i = count; i-- > 0;) {
      spare_.push_back(chunk.data() + i * tileBytes_);
    }
  }

  void rehash(std::size_t count) {
    slots_.reserve(count); // If `assign` had to do that and failed, libc++ would leave no slots.
    slots_.assign(count, nullptr);
    for (Tile* tile : tiles_) {
      slots_[slotOf(tile->index)] = tile;
    }
  }

  Tile* nothing() const { return reinterpret_cast<Tile*>(nothing_.data()); }

  std::size_t tileBytes_;
  Buffer nothing_;
  std::vector<Buffer> chunks_;
  std::vector<void*> spare_;
  std::vector<Tile*> tiles_;
  /// Open addressing, at most a quarter full.
  std::vector<Tile*> slots_ = std::vector<Tile*>(fewestSlots);
};

} // namespace petri
