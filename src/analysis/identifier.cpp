// Any question about a pattern may be the costly one, so each is asked after a short run, and again
// whenever the run has doubled.

#include "analysis/identifier.h"

#include <fmt/format.h>

#include "analysis/growth.h"
#include "analysis/growth_finder.h"
#include "analysis/growth_rate.h"
#include "analysis/long_period.h"
#include "analysis/measures.h"
#include "analysis/names.h"
#include "analysis/remains.h"
#include "analysis/stabiliser.h"

namespace petri {
namespace {

constexpr std::int64_t maxCells = 1'000'000;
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
      estimateGrowthByHashLife(pattern_, generations_, monitor_, identity_);
    }
    if (identity_.kind != Kind::Unknown) {
      identity_.reason.clear();
    } else if (monitor_.isStopped()) {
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
  bool isOpen() const {
    return identity_.kind == Kind::Unknown && identity_.growth != Growth::Quadratic &&
           !monitor_.isStopped();
  }
  bool isLarge() const { return std::ssize(cells_) >= largePopulation; }

  bool awaitsCollision() const {
    return stabiliser_ && stabiliser_->generation() < growth_->collision();
  }

  void stepThrough() {
    const std::int64_t last = std::min(generations_, maxSteppedGenerations);
    const bool hasHashLife = generations_ > last || isLarge();
    const std::int64_t paidFor = std::clamp(
        last, minGenerationsOfWork, hasHashLife ? defaultGenerationsOfWork : maxSteppedGenerations);
    Budget budget{0, 2 * std::ssize(cells_) + maxCells, workPerGeneration * paidFor,
                  populationForLifting};
    growth_.emplace(cells_, classifier_, budget.work / 3, monitor_);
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
          growth_->collision());
    } else if (isOpen() && isTelling) {
      estimateGrowth(*stabiliser_, identity_);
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
    if (monitor_.isStopped()) {
      stabiliser_.reset();
      return false;
    }
    if (outcome == Outcome::Settled) {
      describeRemains(stabiliser_->groups());
      return false;
    }
    seekScatteredObjects();
    if (isOpen()) {
      growth_->seek(*stabiliser_, identity_);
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
        describeCycle(*cycle, classifier_, identity_);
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
    forgetGrowth(identity_);
    if (!cells_.empty() && *identity_.period <= maxCellsInCycle / std::ssize(cells_)) {
      if (const Cycle* cycle = classifier_.cycleOf(cells_, *identity_.period)) {
        describeCycle(*cycle, classifier_, identity_);
      }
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
    if (monitor_.isStopped() || life.span > generations_) {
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
      describeCycle(*whole, classifier_, identity_);
      return;
    }
    const Cycle& part = *groups[0].cycle;
    const std::int64_t laps = period / part.period();
    const auto [x, y, z] = part.displacement;
    describeMotion(part.moves() ? Kind::Spaceship : Kind::Oscillator, period,
                   {x * laps, y * laps, z * laps}, identity_);
    identity_.objects = remainsOf(groups, classifier_);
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
  std::optional<GrowthFinder> growth_;
};

} // namespace

Identity identifyUnbounded(const Pattern& pattern, std::int64_t generations,
                           const Monitor& monitor) {
  return Identifier(pattern, generations, monitor).run();
}

} // namespace petri
