// Any question about a pattern may be the costly one, so each is asked after a short run, and again
// whenever the run has doubled.

#include "analysis/identifier.h"

#include <fmt/format.h>
#include <utility>

#include "analysis/catagolue_codes.h"
#include "analysis/growth.h"
#include "analysis/growth_rate.h"
#include "analysis/long_period.h"
#include "analysis/measures.h"
#include "analysis/names.h"
#include "analysis/remains.h"
#include "analysis/stabiliser.h"
#include "analysis/symmetry_name.h"

namespace petri {
namespace {

constexpr std::int64_t maxCells = 1'000'000;
/// An apgcode is chosen from the spellings of every phase in every orientation.
constexpr std::size_t maxCellsSpelt = 1 << 22;
constexpr std::int64_t populationForLifting = 3000;
constexpr std::int64_t firstStage = 256;
/// Only HashLife goes further than this.
constexpr std::int64_t maxSteppedGenerations = 1'000'000;
constexpr std::int64_t workPerGeneration = 300;
constexpr std::int64_t minGenerationsOfWork = 10'000;
constexpr std::int64_t defaultGenerationsOfWork = 100'000;
/// A pattern of this many cells has its period sought by HashLife, this far ahead of the run.
constexpr std::int64_t largePopulation = 10'000;
constexpr std::int64_t leadOfHashLife = 2;
/// A methuselah rises too, so a shorter run is no sign of growth, unless it is past all bounds.
constexpr std::int64_t minGenerationsOfEstimate = 10'000;
constexpr std::int64_t minGenerationsOfQuadratic = 1500;
constexpr std::int64_t minCellsOfBreeder = 20'000;

bool isWithinReach(const Cells& cells) {
  const Bounds bounds = *cells.bounds();
  const auto fits = [&](int axis) {
    return bounds.max[axis] - bounds.min[axis] < shapeSpace.size[axis] / 2;
  };
  return cells.population() <= maxCells && fits(0) && fits(1) && fits(2);
}

class Identifier {
public:
  Identifier(const Pattern& pattern, std::int64_t generations, const Monitor& monitor)
      : pattern_(pattern), generations_(generations), monitor_(monitor),
        identity_{.rule = *pattern.rule}, classifier_(identity_.rule, kernel::routinesFor("")) {}

  Identity run() {
    if (isWithinReach(*pattern_.cells)) {
      cells_ = centredShapeOf(*pattern_.cells, pattern_.position.value_or(Point{}),
                              classifier_.lattice());
      stepThrough();
    }
    const bool hasLongBudget = generations_ > maxSteppedGenerations;
    if (isOpen() && (hasLongBudget || isLarge() || cells_.empty())) {
      seekLongPeriod(generations_);
      if (longPeriods_->reached() >= generations_ && !awaitsCollision()) {
        identity_.reason.clear(); // HashLife has gone on where stepping gave up.
      }
    }
    if (isOpen() && hasLongBudget) {
      estimateGrowthByHashLife();
    }
    if (identity_.kind != Kind::Unknown) {
      identity_.reason.clear();
    } else if (isStopped()) {
      identity_.reason = "it was stopped";
    } else if (identity_.reason.empty() && identity_.growth == Growth::Quadratic) {
      identity_.reason = "it grows faster than any gun or puffer";
    } else if (identity_.reason.empty() && cells_.empty() &&
               longPeriods_->reached() < generations_) {
      identity_.reason =
          "it is too large to follow, so only a period was sought, and none was found";
    } else if (identity_.reason.empty()) {
      identity_.reason = fmt::format("it showed no period in {} generations", generations_);
    }
    if (identity_.apgcode.empty() && !cells_.empty()) {
      constexpr std::int64_t maxAge = 1000;
      const std::int64_t age = identity_.growth ? 2 * identity_.period.value_or(0) : 0;
      identity_.name = commonName(cells_, std::clamp<std::int64_t>(age, 1, maxAge), classifier_);
    }
    return std::move(identity_);
  }

private:
  bool isStopped() const { return monitor_.stop != nullptr && *monitor_.stop; }
  bool isOpen() const {
    return identity_.kind == Kind::Unknown && identity_.growth != Growth::Quadratic && !isStopped();
  }
  bool isLarge() const { return std::ssize(cells_) >= largePopulation; }

  void forgetEstimate() {
    identity_.growth.reset();
    identity_.growthRate.reset();
    identity_.growthExponent.reset();
  }

  void stepThrough() {
    const std::int64_t last = std::min(generations_, maxSteppedGenerations);
    const bool hasHashLife = generations_ > last || isLarge();
    const std::int64_t paidFor = std::clamp(
        last, minGenerationsOfWork, hasHashLife ? defaultGenerationsOfWork : maxSteppedGenerations);
    Budget budget{0, 2 * std::ssize(cells_) + maxCells, workPerGeneration * paidFor,
                  populationForLifting};
    workLeftForDrives_ = workLeftForCounting_ = budget.work / 3;
    for (std::int64_t stage = firstStage; isOpen() && budget.generations < last; stage *= 2) {
      budget.generations = std::min(stage, last);
      seekCycle(budget.generations);
      if (isOpen() && !runStage(budget)) {
        break;
      }
      const bool isTooLongToKeep = isLarge() || stage > maxCellsInCycle / std::ssize(cells_);
      if (isOpen() && isTooLongToKeep && !hasSpread()) {
        seekLongPeriod(std::min(leadOfHashLife * stage, generations_));
      }
    }
    const bool isTelling = stabiliser_ && (stabiliser_->generation() >= minGenerationsOfEstimate ||
                                           stabiliser_->populations().back() > budget.population);
    if (isOpen() && awaitsCollision()) {
      identity_.reason = fmt::format(
          "it grows steadily so far, but parts of it may yet collide, at generation {} or so",
          collision_);
    } else if (isOpen() && isTelling) {
      estimateGrowth(sampledPopulations(), Stabiliser::interval, identity_);
    }
  }

  /// Says whether there is any use in going on.
  bool runStage(const Budget& budget) {
    if (!stabiliser_) {
      stabiliser_.emplace(classifier_).start().add(cells_, {});
    }
    Outcome outcome = Outcome::Grows;
    do {
      outcome = stabiliser_->run(budget, monitor_.stop);
    } while (outcome == Outcome::Grows && !stabiliser_->hasSpent(budget));
    if (isStopped()) {
      stabiliser_.reset();
      return false;
    }
    if (outcome == Outcome::Settled) {
      describeRemains(stabiliser_->groups());
      return false;
    }
    seekScatteredObjects();
    if (isOpen()) {
      seekGrowth();
    }
    if (isOpen() && stabiliser_->populations().back() > budget.population) {
      identity_.reason = fmt::format("it grew past {} cells", budget.population);
      return false;
    }
    if (isOpen() && stabiliser_->work() >= budget.work) {
      identity_.reason =
          fmt::format("the work allowed ran out at generation {}", stabiliser_->generation());
      return false;
    }
    return true;
  }

  /// What has spread far is most unlikely to come back. If it does, the stabiliser will find out.
  bool hasSpread() {
    constexpr std::int64_t slack = 100;
    if (!stabiliser_) {
      return false;
    }
    Shape now;
    if (!stabiliser_->read(now) || now.empty()) {
      return true;
    }
    const Point first = boxOf(cells_).size;
    const Point size = boxOf(now).size;
    return size.x + size.y + size.z > 2 * (first.x + first.y + first.z) + slack;
  }

  void seekCycle(std::int64_t longest) {
    if ((!isLarge() || longest <= firstStage) && !hasSpread()) {
      if (const Cycle* cycle = classifier_.cycleOf(cells_, longest)) {
        describe(*cycle);
      }
    }
  }

  void seekLongPeriod(std::int64_t longest) {
    if (!longPeriods_) {
      longPeriods_.emplace(pattern_, monitor_);
    }
    if (!longPeriods_->seek(longest, identity_)) {
      return;
    }
    forgetEstimate();
    if (!cells_.empty() && *identity_.period <= maxCellsInCycle / std::ssize(cells_)) {
      if (const Cycle* cycle = classifier_.cycleOf(cells_, *identity_.period)) {
        describe(*cycle);
      }
    }
  }

  void describe(const Cycle& cycle) {
    const Rule& rule = identity_.rule;
    if (cycle.period() > 1 && cycle.isStill() && !rule.fillsEmptySpace()) {
      describe(Cycle{{cycle.phases[0]}, {}, cycle.box, cycle.envelope, {}, cycle.reach});
      return;
    }
    const Kind resting = cycle.period() == 1 ? Kind::StillLife : Kind::Oscillator;
    describeMotion(cycle.moves() ? Kind::Spaceship : resting, cycle.period(), cycle.displacement,
                   identity_);
    std::size_t cellsInAll = 0;
    for (const Shape& phase : cycle.phases) {
      notePopulation(std::ssize(phase), identity_);
      cellsInAll += phase.size();
    }
    describeSymmetry(cycle, rule, identity_);
    if (!rule.fillsEmptySpace()) {
      describeActivity(cycle, identity_);
    }
    if (cellsInAll > maxCellsSpelt) {
      return;
    }
    identity_.apgcode = classifier_.codeOf(cycle);
    identity_.catagolueCode = catagolueCodeIfOther(identity_.apgcode, rule);
    identity_.name = commonName(identity_.apgcode, rule);
    if (!rule.fillsEmptySpace() && rule.family() == Rule::Family::Near) {
      identity_.rules = rulesFor(cycle, classifier_);
    }
  }

  /// The stabiliser cannot tell an object of many scattered clusters, such as a Cordership.
  void seekScatteredObjects() {
    Shape now;
    const std::int64_t generation = stabiliser_->generation();
    if (!lagOfGrowth(stabiliser_->populations(), 0) || !stabiliser_->read(now)) {
      return;
    }
    Inventory inventory(now, classifier_);
    if (inventory.isAtRest()) {
      for (Group& group : inventory.groups) {
        group.generation = generation;
      }
      describeRemains(inventory.groups);
    }
  }

  void describeRemains(std::span<const Group> groups) {
    const Life life = lifeOf(cells_, groups, stabiliser_->generation(), classifier_, monitor_.stop);
    if (isStopped() || life.span > generations_) {
      return;
    }
    const bool isOne =
        !groups.empty() && std::all_of(groups.begin(), groups.end(), [&](const Group& group) {
          return group.keepsPaceWith(groups[0]);
        });
    if (life.span == 0 && isOne) {
      describeEnsemble(groups);
      return;
    }
    for (const std::int64_t count : life.populations) {
      notePopulation(count, identity_);
    }
    identity_.kind = groups.empty() ? Kind::Dies : Kind::Settles;
    identity_.lifespan = life.span;
    identity_.finalPopulation = life.populations.back();
    identity_.objects = remainsOf(groups, classifier_);
  }

  /// Parts that each repeat, with a joint period too long to have been run through yet.
  void describeEnsemble(std::span<const Group> groups) {
    constexpr std::int64_t maxPeriodRun = 100'000;
    std::int64_t period = 1;
    for (const Group& group : groups) {
      period = std::lcm(period, group.cycle->period());
      if (period > std::int64_t{1} << 40) {
        identity_.reason = "its parts repeat, but together their period is beyond 2^40";
        return;
      }
    }
    const bool canRun = period <= std::min(maxPeriodRun, maxCellsInCycle / std::ssize(cells_));
    if (const Cycle* whole = canRun ? classifier_.cycleOf(cells_, period) : nullptr) {
      describe(*whole);
      return;
    }
    const Cycle& part = *groups[0].cycle;
    const std::int64_t laps = period / part.period();
    const auto [x, y, z] = part.displacement;
    describeMotion(part.moves() ? Kind::Spaceship : Kind::Oscillator, period,
                   {x * laps, y * laps, z * laps}, identity_);
    identity_.objects = remainsOf(groups, classifier_);
  }

  /// Adds to the populations of single generations. In these a period shows sooner than in the
  /// stabiliser's samples, unless it has their interval as a factor, but they cost more.
  void countSingleGenerations() {
    if (!singleStepped_) {
      singleStepped_ = classifier_.makeUniverse(1);
      singleStepped_->add(cells_, {});
    }
    const Box home = boxOf(cells_);
    while (populations_.size() % std::max(classifier_.stride(), 2) != 0 ||
           (std::ssize(populations_) < stabiliser_->generation() && workLeftForCounting_ > 0 &&
            !isStopped())) {
      populations_.push_back(singleStepped_->population());
      homePopulations_.push_back(singleStepped_->populationAround(home));
      workLeftForCounting_ -= singleStepped_->step();
    }
  }

  /// A large gun hides its growth in its own ups and downs, and a small one shows it soon.
  bool mayGrowSteadily(const Identity& estimate) const {
    constexpr std::int64_t fewGenerations = 2048;
    constexpr std::size_t manyCells = 300;
    constexpr double tolerance = 0.3;
    return stabiliser_->generation() < fewGenerations || cells_.size() > manyCells ||
           std::abs(estimate.growthExponent.value_or(0) - 1) < tolerance;
  }

  std::vector<double> sampledPopulations() const {
    return {stabiliser_->populations().begin(), stabiliser_->populations().end()};
  }

  /// Says whether it found one. The series ends with the cells of `source`.
  bool seekDrive(std::optional<std::int64_t> lag, std::span<const std::int64_t> series,
                 std::int64_t interval, const auto& source) {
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
    const auto [width, height, depth] = boxOf(cells_).size;
    const std::int64_t wait =
        drive->steps.size() > 1 ? generationsPerCell * std::max({width, height, depth}) : 0;
    const std::int64_t generation = std::ssize(series) * interval;
    collision_ = std::max(drive->collision ? generation + *drive->collision : 0, wait);
    if (collision_ <= generation) {
      describe(*drive, rateOfGrowth(series, 1, *lag, interval));
    }
    return true;
  }

  bool awaitsCollision() const { return stabiliser_ && stabiliser_->generation() < collision_; }

  void seekGrowth() {
    constexpr std::int64_t interval = Stabiliser::interval;
    const std::span<const std::int64_t> series = stabiliser_->populations();
    if (const std::optional<std::int64_t> lag = lagOfGrowth(series, 2);
        lag && stabiliser_->generation() >= minGenerationsOfQuadratic) {
      identity_.growth = Growth::Quadratic;
      identity_.growthRate = rateOfGrowth(series, 2, *lag, interval);
      return;
    }
    // An untidy breeder is known by fitting t² at two stages in a row.
    Identity estimate;
    estimateGrowth(sampledPopulations(), interval, estimate);
    const bool fits = estimate.growth == Growth::Quadratic &&
                      series.back() - std::ssize(cells_) >= minCellsOfBreeder;
    if (std::exchange(hasFittedQuadratic_, fits) && fits) {
      estimateGrowth(sampledPopulations(), interval, identity_);
      return;
    }
    if (awaitsCollision() || seekDrive(lagOfGrowth(series, 1), series, interval, *stabiliser_) ||
        workLeftForCounting_ <= 0 || !mayGrowSteadily(estimate)) {
      return;
    }
    countSingleGenerations();
    // Where a gun stands, the cells repeat with its own period, whatever that of its ships.
    if (!seekDrive(lagOfGrowth(populations_, 1), populations_, 1, *singleStepped_)) {
      const std::optional<std::int64_t> lag = lagOfGrowth(homePopulations_, 0);
      if (lag && !speedsUp(populations_, *lag)) {
        seekDrive(lag, populations_, 1, *singleStepped_);
      }
    }
  }

  /// The samples are all of one phase of a ship, so the objects give a truer rate where they can.
  void describe(const Drive& drive, double sampledRate) {
    const Point step = drive.steps[0];
    describeMotion(step == Point{} ? Kind::Gun : Kind::Puffer, drive.period, step, identity_);
    identity_.emits = drive.gain.emissions(classifier_);
    identity_.growth = Growth::Linear;
    const std::optional<double> cells = drive.gain.cells();
    identity_.growthRate = cells ? *cells / static_cast<double>(drive.period) : sampledRate;
  }

  void estimateGrowthByHashLife() {
    constexpr std::uint64_t minSamples = 32;
    const auto step = static_cast<std::int64_t>(std::bit_floor(generations_ / minSamples));
    Universe universe({.pattern = pattern_}, {.threads = 1});
    std::vector<double> series;
    for (std::int64_t done = step; done <= generations_; done += step) {
      if (universe.advance(step, {.stop = monitor_.stop}) < step) {
        return;
      }
      series.push_back(universe.population().toDouble());
    }
    forgetEstimate();
    identity_.reason.clear();
    estimateGrowth(series, static_cast<double>(step), identity_);
  }

  const Pattern& pattern_;
  std::int64_t generations_;
  const Monitor& monitor_;
  Identity identity_;
  Classifier classifier_;
  /// Empty if the pattern is too large to list.
  Shape cells_;
  std::optional<Stabiliser> stabiliser_;
  std::optional<LongPeriodFinder> longPeriods_;
  std::int64_t workLeftForDrives_ = 0;
  std::unique_ptr<SmallUniverse> singleStepped_;
  std::vector<std::int64_t> populations_;
  /// Of the place where it started.
  std::vector<std::int64_t> homePopulations_;
  std::int64_t workLeftForCounting_ = 0;
  /// Steady growth is no answer before this generation.
  std::int64_t collision_ = 0;
  bool hasFittedQuadratic_ = false;
};

} // namespace

Identity identifyUnbounded(const Pattern& pattern, std::int64_t generations,
                           const Monitor& monitor) {
  return Identifier(pattern, generations, monitor).run();
}

} // namespace petri
