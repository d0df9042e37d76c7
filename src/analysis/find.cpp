// Finds a pattern among a universe's cells. Each of its phases in each orientation is a *template*:
// its cells, and a halo of dead ones that touch them. Every cell of the universe is tried as the
// first of those templates whose own first cell has as many neighbours.

#include <map>
#include <set>

#include "analysis/objects.h"
#include "universe/setup.h"

namespace petri {
namespace {

constexpr std::int64_t maxSoughtCells = 100'000;
constexpr std::size_t maxTemplateCells = 1 << 22;

/// Places count from its first cell.
struct Template {
  Shape cells;
  Shape halo;
  Point displacement;
};

class Finder {
public:
  Finder(const Universe& universe, ShapeView sought)
      : universe_(universe), rule_(universe.rule()),
        isNear_(rule_.isKnown() && rule_.family() == Rule::Family::Near) {
    Cycle motion{.phases = {Shape(sought.begin(), sought.end())}};
    const bool isRunnable = isNear_ && (!rule_.fillsEmptySpace() || rule_.states() == 2);
    if (isRunnable && isStoredAsAnalysed(universe)) {
      Classifier classifier(rule_, kernel::routinesFor(""));
      if (const Cycle* cycle = classifier.cycleOf(sought, longestObjectPeriod)) {
        motion = *cycle;
        kind_.apgcode = classifier.codeOf(motion);
        kind_.name = commonName(kind_.apgcode, rule_);
        kind_.period = motion.period();
      }
    }
    // Other rules are matched in every orientation of the square or cube.
    const Rule alike = isNear_ ? rule_ : Rule::fromCounts({}, {}, rule_.dimensions());
    for (const Symmetry& symmetry : symmetriesOf(alike)) {
      for (const Shape& phase : motion.phases) {
        addTemplate(phase, symmetry, motion.displacement);
      }
    }
  }

  std::vector<PlacedObject> findAll(const Monitor& monitor) {
    std::vector<PlacedObject> found;
    universe_.visitCells(isNear_, [&](std::span<const ListedCell> cells) {
      requireNotStopped(monitor);
      for (const ListedCell& cell : cells) {
        for (const Template& wanted : templates_[cell.neighbours]) {
          if (liesAt(wanted.cells, cell.place) && liesAt(wanted.halo, cell.place)) {
            found.push_back(objectAt(wanted, cell.place));
          }
        }
      }
    });
    return found;
  }

private:
  void addTemplate(ShapeView phase, const Symmetry& symmetry, Point displacement) {
    Shape cells = imageOf(phase, symmetry);
    cells = moved(cells, Point{} - placeOf(cells[0]));
    if (!known_.insert(cells).second) {
      return;
    }
    cellsHeld_ += cells.size();
    if (cellsHeld_ > maxTemplateCells) {
      throw Error(Subject::Pattern, "the pattern to find has over 2^22 cells in all its forms");
    }
    std::set<Cell> halo;
    for (const Point offset : touchingOffsets(rule_.dimensions())) {
      for (const Cell cell : cells) {
        halo.insert(cellAt(placeOf(cell) + offset));
      }
    }
    for (const Cell cell : cells) {
      halo.erase(cellAt(placeOf(cell)));
    }
    int neighbours = 0;
    for (const Point offset : isNear_ ? rule_.neighbours() : std::vector<Point>()) {
      neighbours += std::binary_search(cells.begin(), cells.end(), cellAt(offset, 1)) ? 1 : 0;
    }
    templates_[neighbours].push_back({cells, {halo.begin(), halo.end()}, symmetry(displacement)});
  }

  bool liesAt(ShapeView cells, Point place) const {
    return std::all_of(cells.begin(), cells.end(), [&](Cell cell) {
      return universe_.get(place + placeOf(cell)) == stateOf(cell);
    });
  }

  PlacedObject objectAt(const Template& found, Point place) const {
    PlacedObject object = kind_;
    object.displacement = object.period ? std::optional(found.displacement) : std::nullopt;
    object.box = boxOf(found.cells);
    object.box.first = object.box.first + place;
    object.population = std::ssize(found.cells);
    object.dimensions = rule_.dimensions();
    return object;
  }

  const Universe& universe_;
  const Rule& rule_;
  bool isNear_;
  /// What all the finds have in common.
  PlacedObject kind_;
  std::set<Shape> known_;
  std::size_t cellsHeld_ = 0;
  std::map<int, std::vector<Template>> templates_;
};

} // namespace

std::vector<PlacedObject> findIn(const Universe& universe, const Pattern& sought,
                                 const Monitor& monitor) {
  if (sought.dimensions != universe.grid().dimensions()) {
    throw Error(Subject::Pattern, "the pattern to find must have the universe's dimensions");
  }
  if (const BigInt count = sought.cells->population(); count == 0 || count > maxSoughtCells) {
    throw Error(Subject::Pattern, "the pattern to find must have from 1 to 100,000 cells");
  }
  requireState(universe.rule(), sought.cells->highestState());
  requireFewObjectCells(universe.population());
  return Finder(universe, centredShapeOf(*sought.cells)).findAll(monitor);
}

} // namespace petri
