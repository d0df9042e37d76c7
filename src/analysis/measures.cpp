#include "analysis/measures.h"

#include <fmt/format.h>
#include <map>
#include <unordered_set>

#include "analysis/catagolue_codes.h"
#include "analysis/names.h"
#include "analysis/symmetry_name.h"
#include "base/text.h"
#include "rule/neighbourhood.h"

namespace petri {
namespace {

/// For a dead and for a live cell, which sets of live neighbours occur. A set has a bit for each
/// neighbour in a rule that is not totalistic, and is otherwise just their number.
std::array<std::bitset<512>, 2> surroundingsIn(const Cycle& cycle, const Rule& rule) {
  std::array<std::bitset<512>, 2> seen{1, 0};
  const std::vector<Point> neighbours = rule.neighbours();
  std::unordered_map<Cell, std::pair<State, unsigned>> places;
  for (const Shape& phase : cycle.phases) {
    places.clear();
    for (const Cell cell : phase) {
      places[withoutState(cell)].first = stateOf(cell);
      for (std::size_t i = 0; stateOf(cell) == 1 && i < neighbours.size(); ++i) {
        places[cellAt(placeOf(cell) - neighbours[i])].second +=
            rule.isTotalistic() ? 1 : tableBit(neighbours[i]);
      }
    }
    for (const auto& [place, facts] : places) {
      if (facts.first <= 1) {
        seen[facts.first].set(facts.second);
      }
    }
  }
  return seen;
}

Rule countingRule(const Rule& rule, const std::array<std::bitset<512>, 2>& seen, bool ifUnseen) {
  std::array<std::vector<int>, 2> lists;
  for (int alive = 0; alive < 2; ++alive) {
    const std::vector<int> own = alive != 0 ? rule.survival() : rule.birth();
    for (int count = 0; count <= std::ssize(rule.neighbours()); ++count) {
      if (seen[alive][count] ? std::binary_search(own.begin(), own.end(), count) : ifUnseen) {
        lists[alive].push_back(count);
      }
    }
  }
  return Rule::fromCounts(lists[0], lists[1], rule.dimensions(), rule.neighbourhood(),
                          rule.states());
}

Rule tableRule(const Classifier& classifier, const std::array<std::bitset<512>, 2>& seen,
               bool ifUnseen) {
  const Neighbourhood shape = classifier.rule().neighbourhood();
  Rule::Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    const bool isSeen = std::any_of(classifier.symmetries().begin(), classifier.symmetries().end(),
                                    [&](const Symmetry& symmetry) {
                                      return seen[(index & centreBit) != 0 ? 1 : 0]
                                                 [symmetry.ofBlock(index, shape) & ~centreBit];
                                    });
    table[index] = isSeen ? classifier.rule().table()[index] : ifUnseen;
  }
  return Rule::fromTable(table, classifier.rule().states());
}

Shape changesBetween(ShapeView before, ShapeView after) {
  Shape changed;
  std::set_symmetric_difference(before.begin(), before.end(), after.begin(), after.end(),
                                std::back_inserter(changed));
  return changed;
}

double heatOf(const Cycle& cycle) {
  std::size_t changes = 0;
  for (std::int64_t generation = 0; generation < cycle.period(); ++generation) {
    Shape changed = changesBetween(cycle.phases[generation], cycle.at(generation + 1));
    changes += std::unique(changed.begin(), changed.end(),
                           [](Cell a, Cell b) { return a >> 8 == b >> 8; }) -
               changed.begin();
  }
  return static_cast<double>(changes) / static_cast<double>(cycle.period());
}

Shape placesCoveredBy(const Cycle& cycle) {
  if (!cycle.envelope.empty()) {
    return cycle.envelope;
  }
  Shape places;
  for (std::int64_t generation = 0; generation <= cycle.period(); ++generation) {
    for (const Cell cell : cycle.at(generation)) {
      places.push_back(withoutState(cell));
    }
  }
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

/// The least period of each place in a round of shapes.
std::unordered_map<Cell, std::int64_t> periodsOfPlaces(const std::vector<Shape>& shapes) {
  const std::int64_t count = std::ssize(shapes);
  std::unordered_map<Cell, std::int64_t> periods;
  for (const Shape& shape : shapes) {
    for (const Cell cell : shape) {
      periods.try_emplace(withoutState(cell), count);
    }
  }
  // A period loses a prime factor for each shift by that share which leaves the place the same.
  for (std::int64_t rest = count, prime = 2; rest > 1; ++prime) {
    for (std::int64_t shift = count; rest % prime == 0; rest /= prime) {
      shift /= prime;
      std::unordered_set<Cell> differing;
      for (std::int64_t index = 0; index + shift < count; ++index) {
        for (const Cell cell : changesBetween(shapes[index], shapes[index + shift])) {
          differing.insert(withoutState(cell));
        }
      }
      for (auto& [place, period] : periods) {
        period /= differing.contains(place) ? 1 : prime;
      }
    }
  }
  return periods;
}

/// A *site* is a place of an oscillator. A spaceship is seen from a frame that moves with it, in
/// the shortest hops that are whole cells, and has a site for each place and generation of a hop.
std::map<std::int64_t, Shape> sitesByPeriod(const Cycle& cycle) {
  const auto [x, y, z] = cycle.displacement;
  const std::int64_t hops = std::gcd(std::gcd(cycle.period(), x), std::gcd(y, z));
  const std::int64_t length = cycle.period() / hops;
  std::map<std::int64_t, Shape> sites;
  std::vector<Shape> shapes(hops);
  for (std::int64_t first = 0; first < length; ++first) {
    for (std::int64_t hop = 0; hop < hops; ++hop) {
      shapes[hop] = moved(cycle.phases[first + hop * length],
                          {-x / hops * hop, -y / hops * hop, -z / hops * hop});
    }
    for (const auto& [place, period] : periodsOfPlaces(shapes)) {
      sites[period * length].push_back(place);
    }
  }
  for (auto& [period, places] : sites) {
    std::sort(places.begin(), places.end());
  }
  return sites;
}

} // namespace

std::string speedOf(Point displacement, std::int64_t period) {
  std::vector<std::int64_t> steps;
  std::int64_t divisor = period;
  for (int axis = 0; axis < 3; ++axis) {
    if (displacement[axis] != 0) {
      steps.push_back(std::abs(displacement[axis]));
      divisor = std::gcd(divisor, steps.back());
    }
  }
  std::sort(steps.rbegin(), steps.rend());
  std::vector<std::string> texts;
  for (std::int64_t& step : steps) {
    step /= divisor;
    texts.push_back(std::to_string(step));
  }
  const std::string per = period == divisor ? "c" : fmt::format("c/{}", period / divisor);
  if (steps.front() != steps.back()) {
    return fmt::format("({}){} oblique", join(texts, ","), per);
  }
  constexpr std::array directions{"orthogonal", "diagonal", "space diagonal"};
  return fmt::format("{}{} {}", steps[0] == 1 ? "" : std::to_string(steps[0]), per,
                     directions[steps.size() - 1]);
}

std::string directionOf(Point displacement) {
  std::vector<std::string> words;
  const auto add = [&](std::int64_t step, const char* less, const char* more) {
    if (step != 0) {
      words.emplace_back(step < 0 ? less : more);
    }
  };
  add(displacement.y, "north", "south");
  add(displacement.x, "west", "east");
  add(displacement.z, "down", "up");
  return join(words, "-");
}

void describeMotion(Kind kind, std::int64_t period, Point displacement, Identity& identity) {
  identity.kind = kind;
  identity.period = period;
  identity.displacement = displacement;
  identity.speed = displacement != Point{} ? speedOf(displacement, period) : "";
}

void notePopulation(std::int64_t count, Identity& identity) {
  const auto [min, max] = identity.population.value_or(std::array{count, count});
  identity.population = {std::min(min, count), std::max(max, count)};
}

void describeActivity(const Cycle& cycle, Identity& identity) {
  identity.heat = heatOf(cycle);
  if (cycle.period() == 1 && !cycle.moves()) {
    return;
  }
  const std::map<std::int64_t, Shape> sites = sitesByPeriod(cycle);
  std::size_t all = 0;
  for (const auto& [period, cells] : sites) {
    all += cells.size();
  }
  const auto countOf = [&](std::int64_t period) {
    return sites.contains(period) ? std::ssize(sites.at(period)) : 0;
  };
  // A spaceship leaves every cell behind, so all that it covers in a period are its rotor.
  identity.stator = cycle.moves() ? 0 : countOf(1);
  identity.rotor = std::ssize(placesCoveredBy(cycle)) - *identity.stator;
  const auto active = static_cast<double>(*identity.rotor + *identity.stator);
  identity.volatility = static_cast<double>(*identity.rotor) / active;
  identity.strictVolatility =
      static_cast<double>(countOf(cycle.period())) / static_cast<double>(all);
  identity.temperature = *identity.heat / active;
  if (cycle.moves()) {
    return;
  }
  const Point corner = boxOf(placesCoveredBy(cycle)).first;
  for (const auto& [period, cells] : sites) {
    std::vector<Point>& places = identity.periodMap.emplace_back(CellsOfPeriod{period}).cells;
    for (const Cell cell : cells) {
      places.push_back(placeOf(cell) - corner);
    }
  }
}

std::array<Rule, 2> rulesFor(const Cycle& cycle, const Classifier& classifier) {
  const auto seen = surroundingsIn(cycle, classifier.rule());
  if (classifier.rule().isTotalistic()) {
    return {countingRule(classifier.rule(), seen, false),
            countingRule(classifier.rule(), seen, true)};
  }
  return {tableRule(classifier, seen, false), tableRule(classifier, seen, true)};
}

void describeCycle(const Cycle& cycle, const Classifier& classifier, Identity& identity) {
  const Rule& rule = identity.rule;
  if (cycle.period() > 1 && cycle.isStill() && !rule.fillsEmptySpace()) {
    describeCycle({{cycle.phases[0]}, {}, cycle.box, cycle.envelope, {}, cycle.reach}, classifier,
                  identity);
    return;
  }
  const Kind resting = cycle.period() == 1 ? Kind::StillLife : Kind::Oscillator;
  describeMotion(cycle.moves() ? Kind::Spaceship : resting, cycle.period(), cycle.displacement,
                 identity);
  std::size_t cellsInAll = 0;
  for (const Shape& phase : cycle.phases) {
    notePopulation(std::ssize(phase), identity);
    cellsInAll += phase.size();
  }
  describeSymmetry(cycle, rule, identity);
  if (!rule.fillsEmptySpace()) {
    describeActivity(cycle, identity);
  }
  // An apgcode is chosen from the spellings of every phase in every orientation.
  constexpr std::size_t maxCellsSpelt = 1 << 22;
  if (cellsInAll > maxCellsSpelt) {
    return;
  }
  identity.apgcode = classifier.codeOf(cycle);
  identity.catagolueCode = catagolueCodeIfOther(identity.apgcode, rule);
  identity.name = commonName(identity.apgcode, rule);
  if (!rule.fillsEmptySpace() && rule.family() == Rule::Family::Near) {
    identity.rules = rulesFor(cycle, classifier);
  }
}

} // namespace petri
