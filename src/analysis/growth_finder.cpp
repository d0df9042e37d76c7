#include "analysis/growth_finder.h"

#include <cmath>
#include <utility>

#include "analysis/growth_rate.h"
#include "analysis/measures.h"

namespace petri {
namespace {

constexpr std::int64_t minGenerationsOfQuadratic = 1500;
constexpr std::int64_t minCellsOfBreeder = 20'000;

/// A large gun hides its growth in its own ups and downs, and a small one shows it soon.
bool mayGrowSteadily(std::size_t cells, std::int64_t generation, const Identity& estimate) {
  constexpr std::int64_t fewGenerations = 2048;
  constexpr std::size_t manyCells = 300;
  constexpr double tolerance = 0.3;
  return generation < fewGenerations || cells > manyCells ||
         std::abs(estimate.growthExponent.value_or(0) - 1) < tolerance;
}

/// The samples are all of one phase of a ship, so the objects give a truer rate where they can.
void describeDrive(const Drive& drive, double sampledRate, Classifier& classifier,
                   Identity& identity) {
  const Point step = drive.steps[0];
  describeMotion(step == Point{} ? Kind::Gun : Kind::Puffer, drive.period, step, identity);
  identity.emits = drive.gain.emissions(classifier);
  identity.growth = Growth::Linear;
  const std::optional<double> cells = drive.gain.cells();
  identity.growthRate = cells ? *cells / static_cast<double>(drive.period) : sampledRate;
}

} // namespace

/// In the populations of single generations a period shows sooner than in the stabiliser's samples,
/// unless it has their interval as a factor, but they cost more.
void GrowthFinder::countSingleGenerations(std::int64_t last) {
  if (!singleStepped_) {
    singleStepped_ = classifier_.makeUniverse(1);
    singleStepped_->add(start_, {});
  }
  const Box home = boxOf(start_);
  while (populations_.size() % std::max(classifier_.stride(), 2) != 0 ||
         (std::ssize(populations_) < last && workLeftForCounting_ > 0 && !monitor_.isStopped())) {
    populations_.push_back(singleStepped_->population());
    homePopulations_.push_back(singleStepped_->populationAround(home));
    workLeftForCounting_ -= singleStepped_->step();
  }
}

/// Says whether it found one. The series ends with the cells of `source`.
bool GrowthFinder::seekDrive(std::optional<std::int64_t> lag, std::span<const std::int64_t> series,
                             std::int64_t interval, const auto& source, Identity& identity) {
  Shape now;
  if (!lag || workLeftForDrives_ <= 0 || series.back() <= series[series.size() - 1 - *lag] ||
      !source.read(now)) {
    return false;
  }
  const std::optional<Drive> drive =
      findDrive(now, *lag * interval, classifier_, workLeftForDrives_, monitor_.stop);
  if (!drive) {
    return false;
  }
  // The streams of several sources may cross, and then collide only now and then. So the slowest
  // of the usual puffers is given time to go from one side of the pattern to the other and back.
  constexpr std::int64_t generationsPerCell = 24;
  const auto [width, height, depth] = boxOf(start_).size;
  const std::int64_t wait =
      drive->steps.size() > 1 ? generationsPerCell * std::max({width, height, depth}) : 0;
  const std::int64_t generation = std::ssize(series) * interval;
  collision_ = std::max(drive->collision ? generation + *drive->collision : 0, wait);
  if (collision_ <= generation) {
    describeDrive(*drive, rateOfGrowth(series, 1, *lag, interval), classifier_, identity);
  }
  return true;
}

void GrowthFinder::seek(const Stabiliser& run, Identity& identity) {
  constexpr std::int64_t interval = Stabiliser::interval;
  const std::span<const std::int64_t> series = run.populations();
  if (const std::optional<std::int64_t> lag = lagOfGrowth(series, 2);
      lag && run.generation() >= minGenerationsOfQuadratic) {
    identity.growth = Growth::Quadratic;
    identity.growthRate = rateOfGrowth(series, 2, *lag, interval);
    return;
  }
  // An untidy breeder is known by fitting t² at two stages in a row.
  Identity estimate;
  estimateGrowth(run, estimate);
  const bool fits = estimate.growth == Growth::Quadratic &&
                    series.back() - std::ssize(start_) >= minCellsOfBreeder;
  if (std::exchange(hasFittedQuadratic_, fits) && fits) {
    estimateGrowth(run, identity);
    return;
  }
  if (run.generation() < collision_ ||
      seekDrive(lagOfGrowth(series, 1), series, interval, run, identity) ||
      workLeftForCounting_ <= 0 || !mayGrowSteadily(start_.size(), run.generation(), estimate)) {
    return;
  }
  countSingleGenerations(run.generation());
  // Where a gun stands, the cells repeat with its own period, whatever that of its ships.
  if (!seekDrive(lagOfGrowth(populations_, 1), populations_, 1, *singleStepped_, identity)) {
    const std::optional<std::int64_t> lag = lagOfGrowth(homePopulations_, 0);
    if (lag && !speedsUp(populations_, *lag)) {
      seekDrive(lag, populations_, 1, *singleStepped_, identity);
    }
  }
}

void forgetGrowth(Identity& identity) {
  identity.growth.reset();
  identity.growthRate.reset();
  identity.growthExponent.reset();
}

void estimateGrowth(const Stabiliser& run, Identity& identity) {
  const std::vector<double> series(run.populations().begin(), run.populations().end());
  estimateGrowth(series, Stabiliser::interval, identity);
}

void estimateGrowthByHashLife(const Pattern& pattern, std::int64_t generations,
                              const Monitor& monitor, Identity& identity) {
  constexpr std::uint64_t minSamples = 32;
  const auto step = static_cast<std::int64_t>(std::bit_floor(generations / minSamples));
  Universe universe({.pattern = pattern}, {.threads = 1});
  std::vector<double> series;
  for (std::int64_t done = step; done <= generations; done += step) {
    if (universe.advance(step, {.stop = monitor.stop}) < step) {
      return;
    }
    series.push_back(universe.population().toDouble());
  }
  forgetGrowth(identity);
  identity.reason.clear();
  estimateGrowth(series, static_cast<double>(step), identity);
}

} // namespace petri
