// The tile engine keeps unbounded space as small bit-sliced tiles, and steps only those near a
// change, so its cost follows the activity and not the extent.
//
// tile_store.h holds the tiles, each linked to those around it, and tile_field.h steps them in
// rounds. This file only fits that field to the engine's interface. Between calls every tile is
// at the same whole generation, and a tile that is missing is empty.

#include "engine/tiles/tile_engine.h"

#include "engine/sparse/block_engine.h"
#include "engine/tiles/tile_field.h"

namespace petri {
namespace {

template <int dimensions> class TileEngine final : public BlockEngine {
  using Field = TileField<dimensions>;
  using Shape = typename Field::Shape;
  using Tile = typename Field::Tile;

public:
  explicit TileEngine(const EngineSetup& setup)
      : BlockEngine(setup, {}, Shape::size, sizeof(Tile) + 16 * Shape::rows), field_(setup) {}

  std::string_view name() const override { return "tiles"; }

  BigInt advance(const BigInt& maxGenerations, const Stop& stop) override {
    const std::int64_t wanted = maxGenerations.toInt64().value_or(maxCoordinate);
    field_.prepare(roundDepthFor(wanted));
    if (field_.listed() == 0 && wanted >= 2 * field_.depth()) {
      // Nothing will ever change again, and whole cycles of two rounds can be skipped.
      return maxGenerations - maxGenerations.remainder(2 * field_.depth());
    }
    std::int64_t done = 0;
    for (std::size_t work = 0; work < workPerCall && done + field_.depth() <= wanted && !stop;
         done += field_.depth()) {
      work += field_.listed() + 1;
      try {
        field_.runRound();
      } catch (const std::exception&) {
        if (done == 0) {
          throw;
        }
        break; // The rounds so far must be counted, and the next call will try this one again.
      }
    }
    return done;
  }

  void edit(const std::optional<Box>& /*born*/, const std::function<void()>& writes) override {
    field_.edit(writes);
  }

  double occupiedTiles() const override { return static_cast<double>(field_.tiles().size()); }

  BigInt population() const override {
    std::uint64_t total = 0;
    for (Tile* tile : field_.tiles()) {
      total += field_.populationOf(*tile);
    }
    return total;
  }

  std::optional<Bounds> bounds() const override {
    std::optional<Box> all;
    for (Tile* tile : field_.tiles()) {
      const Point first = Field::firstCell(tile->index);
      if (!tile->occupied[field_.phase()] || (all && all->contains(Box{first, Shape::size}))) {
        continue;
      }
      for (int row = 0; row < Shape::rows; ++row) {
        if (const std::uint64_t cells = occupied(field_.rowOf(*tile, row), field_.planes());
            cells != 0) {
          const int left = std::countr_zero(cells);
          const Box box{first + Point{left, row % Shape::size.y, row / Shape::size.y},
                        {64 - std::countl_zero(cells) - left, 1, 1}};
          all = all ? hull(*all, box) : box;
        }
      }
    }
    return boundsOf(all);
  }

  void visitRuns(const RunVisitor& visit) const override {
    std::vector<PlacedBlock<Tile*>> tiles;
    tiles.reserve(field_.tiles().size());
    for (Tile* tile : field_.tiles()) {
      tiles.push_back({Field::firstCell(tile->index), tile});
    }
    RunBatcher batcher(visit);
    visitBlocks(
        std::move(tiles), Shape::size, field_.planes(),
        [&](Tile* tile, int row) { return field_.rowOf(*tile, row); }, batcher);
    batcher.flush();
  }

  void readRegion(Region& region) const override {
    const Box cells = region.cells();

    const auto draw = [&](Tile& tile) {
      const Point first = Field::firstCell(tile.index);
      if (!tile.occupied[field_.phase()] || !overlap(cells, {first, Shape::size})) {
        return;
      }
      if (region.isOnePixel({first, Shape::size})) {
        region.addCount(first, static_cast<double>(field_.populationOf(tile)));
        return;
      }
      for (int row = 0; row < Shape::rows; ++row) {
        region.addRow(first + Point{0, row % Shape::size.y, row / Shape::size.y},
                      field_.rowOf(tile, row), field_.planes());
      }
    };
    const Point min = Field::indexOf(cells.first);
    const Point max = Field::indexOf(cells.last());
    const Point count = max - min + Point{1, 1, 1};
    if (1.0 * count.x * count.y * count.z > 1.0 * field_.tiles().size()) {
      for (Tile* tile : field_.tiles()) {
        draw(*tile);
      }
      return;
    }
    for (std::int64_t i = 0; i < count.x * count.y * count.z; ++i) {
      if (Tile* tile = field_.tiles().find(
              min + Point{i % count.x, i / count.x % count.y, i / count.x / count.y})) {
        draw(*tile);
      }
    }
  }

private:
  static constexpr std::size_t workPerCall = dimensions == 2 ? 10'000 : 500;
  RowBits readBlockRow(Point block, int row) const override {
    Tile* tile = field_.tiles().find(block);
    return tile != nullptr ? field_.rowOf(*tile, row) : RowBits{};
  }

  void paint(Point block, int row, std::uint64_t cells, State state) override {
    field_.paint(block, row, cells, state);
  }

  /// A change of depth wakes every tile, so a depth that divides what is wanted is kept if it can
  /// be.
  int roundDepthFor(std::int64_t wanted) const {
    constexpr int maxExtraRounds = 8;
    constexpr int minRoundsInLongRequest = 4;
    const int current = field_.depth();
    const int deepest = field_.maxDepth();
    if (wanted % current == 0 && wanted / current - wanted / deepest <= maxExtraRounds) {
      return current;
    }
    if (wanted >= minRoundsInLongRequest * deepest) {
      return deepest;
    }
    int depth = deepest;
    while (wanted % depth != 0 && (depth != current || wanted < depth)) {
      --depth;
    }
    return depth;
  }

  Field field_;
};

} // namespace

std::unique_ptr<Engine> makeTileEngine(const EngineSetup& setup) {
  if (setup.rule.dimensions() == 3) {
    return std::make_unique<TileEngine<3>>(setup);
  }
  return std::make_unique<TileEngine<2>>(setup);
}

} // namespace petri
