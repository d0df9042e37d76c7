// The window engine runs a grid with an endless axis, such as `:T0,100`, on an engine that was made
// for bounded grids or for unbounded space.
//
// The cells are kept in tiles. For each pass they are copied into the other engine, and back after.
// An engine for bounded grids gets one that is just long enough for nothing to reach its ends. An
// engine for unbounded space gets copies of the cells beyond each edge that wraps, and whatever
// lies beyond the edges afterwards is dropped. The tiles are replaced only when a pass is whole.

#include "engine/window/window_engine.h"

#include "base/arithmetic.h"
#include "engine/tiles/tile_engine.h"
#include "rule/lattice.h"

namespace petri {
namespace {

class WindowEngine final : public ForwardingEngine {
public:
  WindowEngine(const EngineSetup& setup, const InnerEngine& inner)
      : setup_(setup), inner_(inner), rule_(storedRule(setup.rule, setup.grid)) {
    setup_.memory /= 3;
    // The tiles only hold the cells, and need know no more of the rule than its states.
    setup_.rule = Rule::fromCounts({}, {}, setup.rule.dimensions(), Neighbourhood::Moore,
                                   setup.rule.states());
    cells = makeTileEngine(setup_);
  }

  std::string_view name() const override { return inner_.name; }

  BigInt advance(const BigInt& maxGenerations, const Stop& stop) override {
    const std::optional<Bounds> bounds = cells->bounds();
    if (!bounds) {
      setup_.addGenerations(maxGenerations);
      return maxGenerations;
    }
    const Box box = bounds->box();
    const std::int64_t generations =
        std::min({maxGenerations.toInt64().value_or(maxCoordinate), longestPass(box),
                  roomToEdgeOfSpace(setup_.grid, box, rule_.range()) / rule_.range()});
    Point offset;
    EngineSetup setup = setup_;
    setup.rule = rule_;
    setup.grid = inner_.bounded ? windowOn(box, generations * setup.rule.range(), offset)
                                : Grid::unbounded(setup.rule.dimensions());
    // Each cell keeps its parity.
    const Lattice lattice = latticeOf(rule_);
    const Point shift = setup.grid.box().first - setup_.grid.box().first - offset;
    const Point slip = shift - roundedDown(shift, lattice);
    offset =
        offset + (lattice != Lattice::Blocks && setup_.grid.size().x > 0 ? Point{0, slip.x} : slip);
    const std::unique_ptr<Engine> engine = inner_.make(setup);
    for (const Point image : imagesFor(generations * rule_.range())) {
      cells->visitRuns([&](std::span<const Run> runs) { engine->write(runs, offset + image); });
    }
    for (BigInt left = generations; left > 0; left -= engine->advance(left, stop)) {
      if (stop) {
        return 0;
      }
    }
    std::unique_ptr<Engine> result = makeTileEngine(setup_);
    copyCells(*engine, *result, Point{} - offset, setup_.grid.box(), setup.rule.states());
    cells = std::move(result);
    setup_.addGenerations(generations);
    return generations;
  }

private:
  std::int64_t longestPass(const Box& box) const {
    if (!inner_.bounded && setup_.grid.edges() == Edges::Dead) {
      return 1;
    }
    const Point size = setup_.grid.size();
    if (!inner_.bounded) {
      return std::clamp<std::int64_t>(std::max(size.x, size.y) / 2, 8, 256);
    }
    // A longer pass spreads the cost of copying, but widens the window on each endless axis.
    const bool isStrip = size.x > 0 || size.y > 0;
    return std::clamp<std::int64_t>(std::max(box.size.x, box.size.y) / 8, isStrip ? 256 : 2,
                                    isStrip ? 4096 : 256);
  }

  Grid windowOn(const Box& box, std::int64_t reach, Point& offset) const {
    Point size = setup_.grid.size();
    for (int axis = 0; axis < 3; ++axis) {
      if (size[axis] == 0) {
        size[axis] = roundUp(box.size[axis] + 2 * reach + 4, 2);
        offset[axis] = -(box.size[axis] / 2) - box.first[axis];
      }
    }
    const Edges edges = setup_.grid.edges();
    return setup_.grid.dimensions() == 2 ? Grid::flat(size.x, size.y, edges)
                                         : Grid::solid(size, edges);
  }

  std::vector<Point> imagesFor(std::int64_t reach) const {
    const Point period{setup_.grid.size().x, setup_.grid.size().y};
    const bool wraps = !inner_.bounded && setup_.grid.edges() == Edges::Wrap;
    const std::int64_t count = wraps ? ceilDiv(reach, period.x + period.y) : 0;
    std::vector<Point> images;
    for (std::int64_t i = -count; i <= count; ++i) {
      images.push_back({i * period.x, i * period.y});
    }
    return images;
  }

  EngineSetup setup_;
  InnerEngine inner_;
  /// As the cells are stored.
  Rule rule_;
};

} // namespace

std::unique_ptr<Engine> makeWindowEngine(const EngineSetup& setup, const InnerEngine& inner) {
  return std::make_unique<WindowEngine>(setup, inner);
}

} // namespace petri
