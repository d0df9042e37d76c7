// The objects among a universe's cells, and where they lie.
//
// The cells are first cut into *districts* that are too far apart to belong to one object, so that
// each fits the coordinates of a `Shape`. The separator then sorts each district.

#include "analysis/objects.h"

#include <fmt/format.h>

#include "base/boxes.h"
#include "pattern/run_list.h"
#include "rule/phases.h"

namespace petri {
namespace {

constexpr std::int64_t maxObjectCells = 1 << 24;
constexpr int districtBits = 6;

/// The cells, and as ghosts those that lie a little beyond any joined edge, so that an object which
/// lies across one is whole.
std::vector<ListedCell> cellsWithGhosts(const Universe& universe) {
  std::vector<ListedCell> cells;
  universe.visitCells(false, [&](std::span<const ListedCell> some) {
    cells.insert(cells.end(), some.begin(), some.end());
  });
  const Grid& grid = universe.grid();
  if (cells.empty() || grid.edges() == Edges::Dead || grid == Grid::unbounded(grid.dimensions())) {
    return cells;
  }
  const std::int64_t margin = grid.dimensions() == 2 ? 32 : 8;
  const Box all = grid.box();
  Box own = universe.bounds()->box();
  for (int axis = 0; axis < 3; ++axis) {
    if (grid.size()[axis] > 0) {
      own.first[axis] = all.first[axis];
      own.size[axis] = all.size[axis];
    }
  }
  const Box outer = widened(own, margin, grid.dimensions());
  if (volumeOf(outer) - volumeOf(own) > 1 << 28) {
    throw Error(Subject::Size, "the grid's edges are too long to look for objects across them");
  }
  for (std::int64_t row = 0; row < outer.size.y * outer.size.z; ++row) {
    Point place = rowStart(outer, row);
    for (; place.x <= outer.last().x; ++place.x) {
      if (own.contains(place)) {
        place.x = own.last().x;
      } else if (const State state = universe.get(place); state != 0) {
        cells.push_back({place, state});
      }
    }
  }
  return cells;
}

/// Cells share a district if their buckets touch.
std::vector<std::vector<ListedCell>> districtsOf(const std::vector<ListedCell>& cells,
                                                 const Rule& rule) {
  const auto bucketOf = [](const ListedCell& cell) {
    const auto [x, y, z] = cell.place;
    return Point{x >> districtBits, y >> districtBits, z >> districtBits};
  };
  std::unordered_map<Point, std::size_t, PointHash> numbers;
  for (const ListedCell& cell : cells) {
    numbers.try_emplace(bucketOf(cell), numbers.size());
  }
  Unions unions;
  unions.reset(numbers.size());
  const std::vector<Point> around = touchingOffsets(rule.dimensions());
  for (const auto& [bucket, number] : numbers) {
    for (const Point offset : around) {
      if (const auto other = numbers.find(bucket + offset); other != numbers.end()) {
        unions.join(number, other->second);
      }
    }
  }
  std::vector<std::vector<ListedCell>> districts(numbers.size());
  for (const ListedCell& cell : cells) {
    districts[unions.rootOf(numbers[bucketOf(cell)])].push_back(cell);
  }
  std::erase_if(districts,
                [](const std::vector<ListedCell>& district) { return district.empty(); });
  return districts;
}

class ObjectLister {
public:
  ObjectLister(const Universe& universe, const Monitor& monitor)
      : grid_(universe.grid()), monitor_(monitor),
        classifier_(universe.rule(), kernel::routinesFor("")) {}

  void add(std::span<const ListedCell> district) {
    constexpr std::size_t maxJoined = 8;
    constexpr std::size_t maxJoinedCells = 400;
    const Shape cells = enter(district);
    classifier_.tidy();
    separator_.sort(cells, 0,
                    {longestObjectPeriod, maxJoined, true, maxJoinedCells, monitor_.stop});
    requireNotStopped(monitor_);
    for (const Group& group : separator_.groups()) {
      addParts(*group.cycle, group.place);
    }
    for (Shape leftover : separator_.leftovers()) {
      std::erase_if(leftover, [&](Cell cell) { return isGhost(placeOf(cell)); });
      if (!leftover.empty()) {
        keep({}, leftover, {});
      }
    }
  }

  std::vector<PlacedObject> take() {
    std::sort(objects_.begin(), objects_.end(),
              [](const auto& a, const auto& b) { return readsBefore(a.first, b.first); });
    std::vector<PlacedObject> all;
    all.reserve(objects_.size());
    for (auto& [first, object] : objects_) {
      all.push_back(std::move(object));
    }
    return all;
  }

private:
  /// Moves `origin_` to the middle of a district, and gives its cells from there.
  Shape enter(std::span<const ListedCell> cells) {
    Box box{cells[0].place, {1, 1, 1}};
    for (const ListedCell& cell : cells) {
      box = hull(box, {cell.place, {1, 1, 1}});
    }
    requireFitsShape(box);
    origin_ = roundedDown(box.first - Box::centred(box.size).first, Lattice::Blocks) +
              evenCellOf(grid_, classifier_.lattice());
    origin_.z -= origin_.z & 1;
    Shape shape(cells.size());
    std::transform(cells.begin(), cells.end(), shape.begin(), [&](const ListedCell& cell) {
      return cellAt(cell.place - origin_, cell.state);
    });
    std::sort(shape.begin(), shape.end());
    return shape;
  }

  bool isGhost(Point place) const { return !grid_.box().contains(place + origin_); }

  void addParts(Cycle& cycle, Point place) {
    if (const std::vector<std::uint32_t>& objects = classifier_.objectsOf(cycle);
        objects.size() > 1) {
      for (const Shape& part : splitCycle(cycle, classifier_)) {
        addParts(*classifier_.cycleOf(part, cycle.period()), place + classifier_.anchorOf(part));
      }
    } else if (!isGhost(place + placeOf(cycle.phases[0][0]))) {
      const std::string& code = classifier_.codeOfObject(objects[0]);
      const auto [name, isNew] = names_.try_emplace(code);
      name->second = isNew ? commonName(code, classifier_.rule()) : name->second;
      keep({code, name->second, cycle.period(), cycle.displacement}, cycle.phases[0], place);
    }
  }

  void keep(PlacedObject object, ShapeView cells, Point offset) {
    object.box = boxOf(cells);
    object.box.first = object.box.first + offset + origin_;
    object.population = std::ssize(cells);
    object.dimensions = grid_.dimensions();
    objects_.emplace_back(placeOf(cells[0]) + offset + origin_, std::move(object));
  }

  Grid grid_;
  const Monitor& monitor_;
  Classifier classifier_;
  Separator separator_{classifier_};
  /// Where the district in hand has its own.
  Point origin_;
  std::unordered_map<std::string, std::string> names_;
  /// Each with its first cell.
  std::vector<std::pair<Point, PlacedObject>> objects_;
};

} // namespace

std::vector<Point> touchingOffsets(int dimensions) {
  const Offsets offsets(Neighbourhood::Moore, dimensions);
  return {offsets.items.begin(), offsets.items.begin() + offsets.count};
}

void requireFewObjectCells(const BigInt& population) {
  if (population > maxObjectCells) {
    throw Error(Subject::Size, fmt::format("objects are sought among up to 2^24 cells, and there "
                                           "are {}; crop the pattern first",
                                           population.toString()));
  }
}

bool isStoredAsAnalysed(const Universe& universe) {
  const bool isInverted = universe.rule().fillsEmptySpace() && universe.grid().isBounded();
  return !isInverted &&
         universe.generation().remainder(strideOf(universe.rule(), universe.grid())) == 0;
}

std::vector<PlacedObject> objectsIn(const Universe& universe, const Monitor& monitor) {
  requireRunnable(universe.rule());
  if (!isStoredAsAnalysed(universe)) {
    throw Error(
        Subject::Rule,
        universe.rule().fillsEmptySpace()
            ? "under B0, objects are told apart only at an even generation in unbounded space"
            : fmt::format("under this rule, objects are told apart only at a generation that is a "
                          "multiple of {}",
                          phasesOf(universe.rule()).size()));
  }
  requireFewObjectCells(universe.population());
  ObjectLister lister(universe, monitor);
  for (const std::vector<ListedCell>& district :
       districtsOf(cellsWithGhosts(universe), universe.rule())) {
    lister.add(district);
  }
  return lister.take();
}

} // namespace petri
