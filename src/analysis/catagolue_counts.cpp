#include "analysis/catagolue_counts.h"

#include <fmt/format.h>

#include "analysis/growth.h"
#include "analysis/growth_rate.h"
#include "base/digests.h"

namespace petri {
namespace {

/// The code of cells whose population gains as much in each `lap` generations as in the last, as
/// docs/discover.md defines it. Nothing if they gain none.
std::optional<std::string> linearGrowthCodeOf(ShapeView cells, std::int64_t lap,
                                              Classifier& classifier) {
  classifier.load(cells);
  std::vector<std::int64_t> series;
  for (std::int64_t generation = 0; generation < 4 * lap; ++generation) {
    series.push_back(classifier.universe().population());
    classifier.universe().step();
  }
  const auto gain = [&](std::int64_t time, std::int64_t lag) {
    return series[time + lag] - series[time];
  };
  // The first lap is left for the cells to lose what is still burning behind them.
  const auto repeats = [&](std::int64_t lag, std::int64_t period) {
    std::int64_t time = lap;
    while (time < 2 * lap && gain(time, lag) == gain(time + period, lag)) {
      ++time;
    }
    return time == 2 * lap;
  };
  std::int64_t p = 1;
  while (p <= lap && !repeats(p, p)) {
    ++p;
  }
  if (p > lap) {
    return std::nullopt;
  }
  std::int64_t q = 1;
  while (!repeats(p, q)) {
    ++q;
  }
  // The sums are of 32 bits, and wrap.
  std::array<std::uint32_t, 3> moments{};
  for (std::int64_t time = lap; time < lap + p; ++time) {
    const auto step = static_cast<std::uint32_t>(gain(time, q));
    moments = {moments[0] + step, moments[1] + step * step, moments[2] + step * step * step};
  }
  const auto moment = [&](int index) { return static_cast<std::int32_t>(moments[index]); };
  return moment(0) > 0 ? std::optional(fmt::format("yl{}_{}_{}_{}", p, q, moment(0),
                                                   md5(fmt::format("{}#{}", moment(1), moment(2)))))
                       : std::nullopt;
}

/// The places that cells cover in one period, in sets that never affect each other.
class Envelopes {
public:
  Envelopes(const Shape& cells, std::int64_t period, Classifier& classifier) {
    const Point back = Point{} - classifier.load(cells);
    Shape merged;
    for (std::int64_t generation = 0; generation <= period; ++generation) {
      classifier.universe().read(last_);
      for (Cell& cell : last_) {
        cell += shiftBy(back);
      }
      merged.clear();
      std::set_union(places_.begin(), places_.end(), last_.begin(), last_.end(),
                     std::back_inserter(merged));
      places_.swap(merged);
      classifier.universe().step();
    }
    unions_.reset(places_.size());
    forEachNear(places_, places_, classifier.reach(), 2,
                [&](std::size_t i, std::size_t j) { unions_.join(i, j); });
  }

  std::uint32_t setOf(Cell cell) {
    return unions_.rootOf(std::lower_bound(places_.begin(), places_.end(), cell) - places_.begin());
  }
  /// The cells at the end of the period.
  const Shape& last() const { return last_; }

private:
  Shape places_;
  Shape last_;
  Unions unions_;
};

} // namespace

std::optional<std::vector<std::string>> codesOfGrowingSoup(Stabiliser& stabiliser,
                                                           Classifier& classifier) {
  std::int64_t workLeft = 3'000'000;
  const std::optional<std::int64_t> lag = lagOfGrowth(stabiliser.populations(), 1);
  Shape cells;
  const std::optional<Drive> drive =
      lag && stabiliser.read(cells)
          ? findDrive(cells, *lag * Stabiliser::interval, classifier, workLeft)
          : std::nullopt;
  if (!drive || drive->collision) {
    return std::nullopt;
  }
  const Inventory inventory(cells, classifier);
  Envelopes envelopes(cells, drive->period, classifier);
  std::map<std::uint32_t, Shape> growers;
  for (const Shape& leftover : inventory.leftovers) {
    growers[envelopes.setOf(leftover[0])];
  }
  for (const Cell cell : cells) {
    if (const auto grower = growers.find(envelopes.setOf(cell)); grower != growers.end()) {
      grower->second.push_back(cell);
    }
  }
  std::vector<std::string> codes;
  const std::int64_t lap = std::lcm(drive->period, *lag * Stabiliser::interval);
  for (const auto& [set, own] : growers) {
    if (const std::optional<std::string> code = linearGrowthCodeOf(own, lap, classifier)) {
      codes.push_back(*code);
    }
  }
  if (codes.empty()) {
    return std::nullopt;
  }
  for (const Group& group : inventory.groups) {
    const Shape own = group.at(0);
    const bool isTrail = std::any_of(drive->steps.begin(), drive->steps.end(), [&](Point step) {
      return step != Point{} && holds(envelopes.last(), own, step);
    });
    if (!isTrail && !growers.contains(envelopes.setOf(own[0]))) {
      for (const std::uint32_t object : classifier.objectsOf(*group.cycle)) {
        codes.push_back(classifier.codeOfObject(object));
      }
    }
  }
  return codes;
}

std::vector<std::string> codesOfNotableLife(std::int64_t generation, std::int64_t population,
                                            const std::function<std::int64_t()>& lifespan) {
  constexpr std::int64_t longLife = 25'000;
  constexpr std::int64_t longDeath = 500;
  constexpr std::int64_t manyCells = 3000;
  std::vector<std::string> codes;
  // A run ends after its life, so few soups need to be run again.
  if (generation >= (population == 0 ? longDeath : longLife)) {
    const std::int64_t span = lifespan();
    if (span >= longLife) {
      codes.push_back(fmt::format("methuselah_{}k", span / 1000));
    }
    if (population == 0 && span >= longDeath) {
      codes.push_back(fmt::format("messless_{}h", span / 100));
    }
  }
  if (population >= manyCells) {
    codes.push_back(fmt::format("megasized_{}h", population / 100));
  }
  return codes;
}

} // namespace petri
