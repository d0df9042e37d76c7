#include "analysis/small_universe.h"

#include "base/bits.h"
#include "engine/tiles/tile_field.h"
#include "petri/edit.h"
#include "petri/universe.h"
#include "universe/census_soups.h"
#include "universe/parts.h"

namespace petri {
namespace {

/// A soup's changes are few and scattered, so shallow rounds wake far fewer rows.
constexpr int defaultDepth = 4;

template <int dimensions> class TileUniverse final : public SmallUniverse {
  using Field = TileField<dimensions>;
  using Tile = typename Field::Tile;
  static constexpr Point side = Field::Shape::size;
  static constexpr int rows = Field::Shape::rows;

public:
  TileUniverse(const Rule& rule, const kernel::Routines& routines, int depth)
      : field_({rule, Grid::unbounded(dimensions), pool_, routines, ~std::uint64_t{0}}),
        lattice_(latticeOf(rule)), depth_(depth != 0 ? depth : defaultDepth) {}

  int depth() const override { return depth_; }

  Point cornerFor(Point size) const override {
    return {(side.x - size.x) / 2, (side.y - size.y) / 2, (side.z - size.z) / 2};
  }

  void clear() override { field_.clear(); }

  void add(ShapeView cells, Point offset) override {
    for (const Cell cell : cells) {
      paint(placeOf(cell) + offset, 1, stateOf(cell));
    }
  }

  void addRows(std::span<const std::uint64_t> cells, Point size) override {
    Point corner = cornerFor(size);
    corner.x = std::max<std::int64_t>(corner.x, 0);
    corner = lattice_ == Lattice::Cells ? corner : roundedDown(corner, Lattice::Blocks);
    const std::uint64_t* word = cells.data();
    for (std::int64_t z = 0; z < size.z; ++z) {
      for (std::int64_t y = 0; y < size.y; ++y) {
        for (std::int64_t x = 0; x < size.x; x += side.x) {
          paint(corner + Point{x, y, z}, *word++, 1);
        }
      }
    }
  }

  void remove(ShapeView cells) override {
    for (const Cell cell : cells) {
      paint(placeOf(cell), 1, 0);
    }
  }

  std::int64_t step() override {
    const std::int64_t work = prepare();
    field_.runRound();
    return work;
  }

  std::size_t bestTogether() const override { return field_.stepsBands() ? maxTogether : 1; }

  void stepTogether(std::span<SmallUniverse* const> all, std::span<std::int64_t> work) override {
    if (!field_.stepsBands()) {
      SmallUniverse::stepTogether(all, work);
      return;
    }
    std::array<Field*, maxTogether> fields{};
    for (std::size_t i = 0; i < all.size(); ++i) {
      auto& dish = static_cast<TileUniverse&>(*all[i]);
      work[i] += dish.prepare();
      fields[i] = &dish.field_;
    }
    Field::runRounds({fields.data(), all.size()});
  }

  bool isAsleep() const override { return !isPainted_ && field_.awake().empty(); }

  std::int64_t population() const override {
    std::int64_t total = 0;
    for (Tile* tile : field_.tiles()) {
      total += isOccupied(tile) ? field_.populationOf(*tile) : 0;
    }
    return total;
  }

  std::int64_t populationAround(const Box& box) const override {
    std::int64_t total = 0;
    for (Tile* tile : field_.tiles()) {
      total += isOccupied(tile) && overlap(box, boxOf(tile)) ? field_.populationOf(*tile) : 0;
    }
    return total;
  }

  bool read(Shape& cells) const override {
    cells.clear();
    for (Tile* tile : field_.tiles()) {
      if (isOccupied(tile)) {
        if (!shapeSpace.contains(boxOf(tile))) {
          return false;
        }
        append(*tile, cells);
      }
    }
    if (!std::is_sorted(cells.begin(), cells.end())) {
      std::sort(cells.begin(), cells.end());
    }
    return true;
  }

  std::int64_t distanceTo(const Box& box) const override {
    std::int64_t min = maxCoordinate;
    for (Tile* tile : field_.tiles()) {
      min = std::min(min, isOccupied(tile) ? distance(box, boxOf(tile)) : min);
    }
    return min;
  }

  void findLoners(std::int64_t room, std::vector<Shape>& loners) const override {
    constexpr std::uint64_t maxCells = dimensions == 2 ? 18 : 32;
    for (Tile* tile : field_.awake()) {
      if (!isOccupied(tile) || field_.populationOf(*tile) > maxCells || isHemmedIn(*tile)) {
        continue;
      }
      const Box box = cellsBox(*tile);
      if (std::max({box.size.x, box.size.y, box.size.z}) <= 10 && shapeSpace.contains(box) &&
          hasRoom(box, *tile, room)) {
        append(*tile, loners.emplace_back());
      }
    }
  }

private:
  /// For a round, whose work it returns.
  std::int64_t prepare() {
    if (std::exchange(isPainted_, false)) {
      field_.prepare(depth_);
    }
    return 1 + std::ssize(field_.awake()) * (dimensions == 3 ? 40 : 1);
  }

  static Box boxOf(const Tile* tile) { return {Field::firstCell(tile->index), side}; }
  bool isOccupied(const Tile* tile) const { return tile->occupied[field_.phase()]; }

  /// A ship between two occupied tiles would soon have to be put back.
  bool isHemmedIn(const Tile& tile) const {
    const auto has = [&](int direction) {
      const Tile* other = field_.tiles().neighbour(tile, Field::Store::itself + direction);
      return other != nullptr && isOccupied(other);
    };
    return (has(-1) && has(1)) || (has(-3) && has(3));
  }

  /// The room is less than a tile's side, so only the tiles around the box's own can be within it.
  bool hasRoom(const Box& box, const Tile& tile, std::int64_t room) const {
    for (int direction = 0; direction < Field::Shape::around; ++direction) {
      const Tile* other = field_.tiles().neighbour(tile, direction);
      if (other != nullptr && other != &tile && isOccupied(other) &&
          distance(box, boxOf(other)) <= room) {
        return false;
      }
    }
    return true;
  }

  /// Gives each row that is not empty, with the place of its first column and its cells.
  template <class Visit> void forEachRow(Tile& tile, Visit visit) const {
    const std::uint64_t* words = field_.rowsOf(tile, field_.phase());
    const Point first = Field::firstCell(tile.index);
    for (int start = 0; start < rows; start += 64) {
      // With no branch on a row, which could not be foreseen.
      std::uint64_t used = 0;
      for (int plane = 0; plane < field_.planes(); ++plane) {
        for (int row = std::min(rows - start, 64); row-- > 0;) {
          used |= std::uint64_t{words[plane * rows + start + row] != 0} << row;
        }
      }
      for (; used != 0; used &= used - 1) {
        const int row = start + std::countr_zero(used);
        visit(first + Point{0, row % side.y, row / side.y}, field_.rowOf(tile, row));
      }
    }
  }

  Box cellsBox(Tile& tile) const {
    std::uint64_t columns = 0;
    Point min{0, maxCoordinate, maxCoordinate};
    Point max{0, -maxCoordinate, -maxCoordinate};
    forEachRow(tile, [&](Point first, const RowBits& bits) {
      columns |= occupied(bits, field_.planes());
      min = {first.x, std::min(min.y, first.y), std::min(min.z, first.z)};
      max = {first.x, std::max(max.y, first.y), first.z};
    });
    min.x += std::countr_zero(columns);
    max.x += 63 - std::countl_zero(columns);
    return {min, max - min + Point{1, 1, 1}};
  }

  void append(Tile& tile, Shape& cells) const {
    const int planes = field_.planes();
    forEachRow(tile, [&](Point first, const RowBits& bits) {
      for (std::uint64_t rest = occupied(bits, planes); rest != 0; rest &= rest - 1) {
        const int x = std::countr_zero(rest);
        cells.push_back(cellAt(first + Point{x}, planes == 1 ? 1 : stateAt(bits, planes, x)));
      }
    });
  }

  /// The cells do not reach beyond the first one's tile.
  void paint(Point first, std::uint64_t cells, State state) {
    const Point index = Field::indexOf(first);
    const Point at = first - Field::firstCell(index);
    field_.paint(index, static_cast<int>(at.z * side.y + at.y), cells << at.x, state);
    isPainted_ = true;
  }

  ThreadPool pool_{1};
  Field field_;
  Lattice lattice_;
  int depth_;
  bool isPainted_ = true;
};

/// For wide rules and tables, which tiles cannot step.
class EngineUniverse final : public SmallUniverse {
public:
  EngineUniverse(const Rule& rule, int depth)
      : universe_(rule, Grid::unbounded(rule.dimensions()), {.threads = 1}),
        depth_(depth != 0 ? depth : 2 * defaultDepth) {}

  int depth() const override { return depth_; }
  Point cornerFor(Point size) const override { return Box::centred(size).first; }

  void clear() override {
    universe_.clear();
    population_.reset();
  }

  void add(ShapeView cells, Point offset) override {
    universe_.paste(patternOf(runsOf(cells), universe_.rule().dimensions()), offset);
    population_.reset();
  }

  void addRows(std::span<const std::uint64_t> rows, Point size) override {
    const std::int64_t words = std::ssize(rows) / (size.y * size.z);
    Shape cells;
    for (std::int64_t word = 0; word < std::ssize(rows); ++word) {
      const Point first{word % words * SoupMaker::cellsPerWord, word / words % size.y,
                        word / words / size.y};
      for (std::uint64_t rest = rows[word]; rest != 0; rest &= rest - 1) {
        cells.push_back(cellAt(first + Point{std::countr_zero(rest)}, 1));
      }
    }
    add(cells, {});
  }

  void remove(ShapeView cells) override {
    for (const Cell cell : cells) {
      universe_.set(placeOf(cell), 0);
    }
    population_.reset();
  }

  std::int64_t step() override {
    constexpr std::int64_t workPerStep = 100;
    constexpr double cellsPerWork = 200;
    universe_.advance(depth_);
    population_.reset();
    if (UniverseParts::memoises(universe_)) {
      return workPerStep + population() * depth_ / 4;
    }
    // The other engine steps a window around all the cells.
    const std::optional<Bounds> bounds = universe_.bounds();
    const double cells = bounds ? volumeOf(bounds->box()) * depth_ : 0;
    return workPerStep + static_cast<std::int64_t>(cells / cellsPerWork);
  }

  bool isAsleep() const override { return false; }

  std::int64_t population() const override {
    if (!population_) {
      population_ = universe_.population().toInt64();
    }
    return *population_;
  }

  std::int64_t populationAround(const Box& box) const override {
    return *universe_.copy(box).cells->population().toInt64();
  }

  bool read(Shape& cells) const override {
    cells.clear();
    const std::optional<Bounds> bounds = universe_.bounds();
    if (bounds && !shapeSpace.contains(bounds->box())) {
      return false;
    }
    universe_.visitCells(false, [&](std::span<const ListedCell> some) {
      for (const ListedCell& cell : some) {
        cells.push_back(cellAt(cell.place, cell.state));
      }
    });
    return true;
  }

  std::int64_t distanceTo(const Box& /*box*/) const override { return 0; }
  void findLoners(std::int64_t /*room*/, std::vector<Shape>& /*loners*/) const override {}

private:
  Universe universe_;
  mutable std::optional<std::int64_t> population_;
  int depth_;
};

} // namespace

std::unique_ptr<SmallUniverse> SmallUniverse::make(const Rule& rule,
                                                   const kernel::Routines& routines, int depth) {
  if (rule.family() == Rule::Family::Wide || rule.family() == Rule::Family::Tabled) {
    return std::make_unique<EngineUniverse>(rule, depth);
  }
  if (rule.dimensions() == 3) {
    return std::make_unique<TileUniverse<3>>(rule, routines, depth);
  }
  return std::make_unique<TileUniverse<2>>(rule, routines, depth);
}

} // namespace petri
