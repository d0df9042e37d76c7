// A cycle is cut into *units*, whose cells never touch another unit's. Those may still keep each
// other steady, by crowding the cells between them, so the parts are found by trial.

#include <map>

#include "analysis/classifier.h"

namespace petri {
namespace {

/// Every way of sharing out this many units can be tried.
constexpr std::size_t maxUnitsInSearch = 10;
constexpr std::size_t maxUnitsGrown = 100;

/// For each phase, its cells.
using Unit = std::vector<Shape>;
using Units = std::vector<const Unit*>;

/// Cells within `reach` share a unit. An oscillator's cells are those of its envelope, as on
/// Catagolue; a spaceship's are those of the same or the next generation.
std::vector<Unit> unitsOf(const Cycle& cycle, int reach, int dimensions) {
  const int range = cycle.reach / 2;
  std::vector<std::size_t> starts{0};
  for (const Shape& phase : cycle.phases) {
    starts.push_back(starts.back() + phase.size());
  }
  Unions unions;
  unions.reset(starts.back() + cycle.envelope.size());
  const auto join = [&](ShapeView a, std::size_t firstOfA, ShapeView b, std::size_t firstOfB,
                        int within) {
    forEachNear(a, b, within, dimensions,
                [&](std::size_t i, std::size_t j) { unions.join(firstOfA + i, firstOfB + j); });
  };
  join(cycle.envelope, starts.back(), cycle.envelope, starts.back(), reach);
  for (std::int64_t phase = 0; phase < cycle.period(); ++phase) {
    const Shape& cells = cycle.phases[phase];
    if (cycle.moves()) {
      join(cells, starts[phase], cells, starts[phase], reach);
      join(cells, starts[phase], cycle.at(phase + 1), starts[(phase + 1) % cycle.period()], range);
    } else {
      join(cells, starts[phase], cycle.envelope, starts.back(), 0);
    }
  }
  std::map<std::uint32_t, std::size_t> numbers;
  std::vector<Unit> units;
  for (std::int64_t phase = 0; phase < cycle.period(); ++phase) {
    for (std::size_t i = 0; i < cycle.phases[phase].size(); ++i) {
      const auto [number, isNew] =
          numbers.try_emplace(unions.rootOf(starts[phase] + i), units.size());
      if (isNew) {
        units.emplace_back(cycle.period());
      }
      units[number->second][phase].push_back(cycle.phases[phase][i]);
    }
  }
  return units;
}

class Splitter {
public:
  Splitter(const Cycle& cycle, Classifier& classifier) : cycle_(cycle), classifier_(classifier) {}

  std::vector<Shape> split() {
    std::vector<Shape> parts;
    const int dimensions = classifier_.rule().dimensions();
    for (const Unit& unit : unitsOf(cycle_, cycle_.reach, dimensions)) {
      parts.push_back(unit[0]);
    }
    if (parts.size() > 1) {
      return parts;
    }
    const std::vector<Unit> all = unitsOf(cycle_, cycle_.reach / 2, dimensions);
    Units units;
    for (const Unit& unit : all) {
      units.push_back(&unit);
    }
    for (std::size_t i = 0; units.size() > 1 && i < units.size(); ++i) {
      Units rest = units;
      rest.erase(rest.begin() + i);
      if (standsAlone({units[i]}) && standsAlone(rest)) {
        return {cellsOf({units[i]}, 0), cellsOf(rest, 0)};
      }
    }
    if (units.size() <= maxUnitsInSearch) {
      return units.size() > 2 ? search(units) : parts;
    }
    const bool isTried = classifier_.splitsLargeCycles() && units.size() <= maxUnitsGrown;
    return isTried ? splitByGrowing(units).value_or(parts) : parts;
  }

private:
  static Shape cellsOf(const Units& units, std::int64_t phase) {
    Shape cells;
    for (const Unit* unit : units) {
      cells.insert(cells.end(), (*unit)[phase].begin(), (*unit)[phase].end());
    }
    std::sort(cells.begin(), cells.end());
    return cells;
  }

  bool standsAlone(const Units& units) { return !cellsOf(units, 0).empty() && !firstFault(units); }

  /// A generation, and a place that is then first not as it is in the cycle, when these run alone.
  std::optional<std::pair<std::int64_t, Point>> firstFault(const Units& units) {
    const Shape start = cellsOf(units, 0);
    const Point offset = classifier_.load(start);
    Shape now;
    for (std::int64_t generation = 1; generation <= cycle_.period(); ++generation) {
      classifier_.universe().step();
      const Shape due = generation == cycle_.period() ? moved(start, offset + cycle_.displacement)
                                                      : moved(cellsOf(units, generation), offset);
      if (!classifier_.universe().read(now)) {
        return std::pair(generation, placeOf(start[0]));
      }
      const auto [one, other] = std::mismatch(now.begin(), now.end(), due.begin(), due.end());
      if (one != now.end() || other != due.end()) {
        const bool isExtra = other == due.end() || (one != now.end() && *one < *other);
        return std::pair(generation, placeOf(isExtra ? *one : *other) - offset);
      }
    }
    return std::nullopt;
  }

  /// Grows a part from each unit in turn, by taking in those around each fault until there is none.
  /// That parts two pulsars, where no search could.
  std::optional<std::vector<Shape>> splitByGrowing(const Units& units) {
    for (std::size_t first = 0; first < units.size(); ++first) {
      Units part{units[first]};
      Units rest = units;
      rest.erase(rest.begin() + first);
      for (std::size_t before = 0; part.size() > before && !cellsOf(part, 0).empty();) {
        before = part.size();
        const auto fault = firstFault(part);
        if (!fault && standsAlone(rest)) {
          return {{cellsOf(part, 0), cellsOf(rest, 0)}};
        }
        std::erase_if(rest, [&](const Unit* unit) {
          const bool isNeeded = fault && isBeside((*unit)[fault->first - 1], fault->second);
          if (isNeeded) {
            part.push_back(unit);
          }
          return isNeeded;
        });
      }
    }
    return std::nullopt;
  }

  bool isBeside(ShapeView cells, Point place) const {
    return std::any_of(cells.begin(), cells.end(), [&](Cell cell) {
      return distance({placeOf(cell), {1, 1, 1}}, {place, {1, 1, 1}}) <= cycle_.reach / 2;
    });
  }

  /// Some still lifes split into three or four parts, though not into two.
  std::vector<Shape> search(const Units& units) {
    const unsigned all = (1U << units.size()) - 1;
    const auto chosen = [&](unsigned set) {
      Units some;
      for (; set != 0; set &= set - 1) {
        some.push_back(units[std::countr_zero(set)]);
      }
      return some;
    };
    std::vector<unsigned> steady;
    std::vector<std::vector<unsigned>> best(all + 1);
    for (unsigned set = 1; set <= all; ++set) {
      for (const unsigned part : steady) {
        const std::vector<unsigned>& others = best[set ^ part];
        if ((set & part) == part && !others.empty() && others.size() >= best[set].size()) {
          best[set] = others;
          best[set].push_back(part);
        }
      }
      if (best[set].empty() && (set == all || standsAlone(chosen(set)))) {
        steady.push_back(set);
        best[set] = {set};
      }
    }
    std::vector<Shape> parts;
    for (const unsigned part : best[all]) {
      parts.push_back(cellsOf(chosen(part), 0));
    }
    return parts;
  }

  const Cycle& cycle_;
  Classifier& classifier_;
};

} // namespace

std::vector<Shape> splitCycle(const Cycle& cycle, Classifier& classifier) {
  return Splitter(cycle, classifier).split();
}

} // namespace petri
