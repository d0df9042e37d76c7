#include "analysis/remains.h"

#include "analysis/names.h"
#include "base/arithmetic.h"

namespace petri {
namespace {

Shape cellsOf(std::span<const Group> groups, std::int64_t generation) {
  Shape cells;
  for (const Group& group : groups) {
    const Shape own = group.at(generation);
    cells.insert(cells.end(), own.begin(), own.end());
  }
  std::sort(cells.begin(), cells.end());
  return cells;
}

/// For each period among the groups, the population of those that have it, at each phase.
std::map<std::int64_t, std::vector<std::int64_t>> populationsOf(std::span<const Group> groups) {
  std::map<std::int64_t, std::vector<std::int64_t>> sums;
  for (const Group& group : groups) {
    const std::int64_t period = group.cycle->period();
    std::vector<std::int64_t>& sum = sums.try_emplace(period, period).first->second;
    for (std::int64_t phase = 0; phase < period; ++phase) {
      sum[phase] += std::ssize(group.cycle->phases[floorMod(phase - group.generation, period)]);
    }
  }
  return sums;
}

} // namespace

Life lifeOf(ShapeView cells, std::span<const Group> groups, std::int64_t end,
            Classifier& classifier, const std::atomic<bool>* stop) {
  const auto sums = populationsOf(groups);
  const Point back = Point{} - classifier.load(cells);
  SmallUniverse& universe = classifier.universe();
  Life life;
  Shape now;
  for (std::int64_t generation = 0; generation < end && (stop == nullptr || !*stop); ++generation) {
    life.populations.push_back(universe.population());
    std::int64_t foretold = 0;
    for (const auto& [period, sum] : sums) {
      foretold += sum[generation % period];
    }
    const bool matches = foretold == life.populations.back() && universe.read(now) &&
                         moved(now, back) == cellsOf(groups, generation);
    life.span = matches ? life.span : generation + 1;
    universe.step();
  }
  life.populations.push_back(universe.population());
  life.populations.resize(life.span + 1);
  return life;
}

std::vector<Find> remainsOf(std::span<const Group> groups, Classifier& classifier) {
  std::map<std::string, std::uint64_t> counts;
  for (const Group& group : groups) {
    for (const std::uint32_t object : classifier.objectsOf(*group.cycle)) {
      ++counts[classifier.codeOfObject(object)];
    }
  }
  return findsOf(counts, classifier.rule());
}

} // namespace petri
