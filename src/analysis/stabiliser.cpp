#include "analysis/stabiliser.h"

namespace petri {
namespace {

/// From this generation, and then at each doubling, longer periods are looked for.
constexpr std::int64_t firstInspection = 128 * Stabiliser::interval;
/// A period of the population counts only if the samples hold this many of it.
constexpr std::int64_t minRepeats = 8;
/// A soup that passes the limit on population sooner has exploded, however steadily it grew.
constexpr std::int64_t minGenerationsOfGrowth = 16 * Stabiliser::interval;

constexpr std::int64_t maxLiftedPeriod = 16;
constexpr std::size_t maxLiftedShips = 64;

/// A lag of this many samples shows the periods that have a factor of 5, such as 15 and 30.
constexpr std::size_t fivefoldLag = 5;
// After each failed proof the next tries periods 4 times as long and joins twice as many clusters,
// and waits twice as long. These say after how many failures each stops growing.
constexpr int maxPeriodBackoff = 8;
constexpr int maxJoinBackoff = 3;
constexpr int maxWaitBackoff = 16;
// How many clusters a proof may join, for each of the cues.
constexpr std::size_t firstMaxJoined = 3;
constexpr std::size_t fivefoldMaxJoined = 8;
constexpr std::size_t inspectionMaxJoined = 24;

/// The least lag at which the second half of a series always gains the same, above 0 or else 0.
std::optional<std::int64_t> lagOfConstantGain(std::span<const std::int64_t> series, bool grows) {
  const std::int64_t count = std::ssize(series);
  for (std::int64_t lag = 1; minRepeats * lag <= count; ++lag) {
    const std::int64_t gain = series[count - 1] - series[count - 1 - lag];
    std::int64_t index = count - 1;
    while ((grows ? gain > 0 : gain == 0) && 2 * index >= count &&
           series[index] - series[index - lag] == gain) {
      --index;
    }
    if (2 * index < count) {
      return lag;
    }
  }
  return std::nullopt;
}

} // namespace

Stabiliser::Stabiliser(Classifier& classifier)
    : classifier_(classifier), universe_(classifier.makeUniverse(0)) {}

SmallUniverse& Stabiliser::start() {
  lifted_.clear();
  populations_.clear();
  generation_ = work_ = nextLook_ = failures_ = 0;
  nextInspection_ = firstInspection;
  universe_->clear();
  return *universe_;
}

void Stabiliser::advance(std::span<Stabiliser* const> all) {
  std::array<SmallUniverse*, SmallUniverse::maxTogether> universes{};
  std::array<std::int64_t, SmallUniverse::maxTogether> work{};
  for (std::size_t i = 0; i < all.size(); ++i) {
    universes[i] = all[i]->universe_.get();
  }
  const int depth = universes[0]->depth();
  for (std::int64_t done = 0; done < interval; done += depth) {
    for (Stabiliser* each : all) {
      each->watchLiftedShips();
      each->generation_ += depth;
    }
    universes[0]->stepTogether({universes.data(), all.size()}, work);
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i]->work_ += work[i];
  }
}

bool Stabiliser::read(Shape& cells) const {
  bool isNear = universe_->read(cells);
  for (const auto& [ship, safeUntil] : lifted_) {
    isNear = isNear && shapeSpace.contains(ship.boxAt(generation_));
    const Shape own = ship.at(generation_);
    cells.insert(cells.end(), own.begin(), own.end());
  }
  std::sort(cells.begin(), cells.end());
  return isNear;
}

void Stabiliser::liftShips() {
  loners_.clear();
  universe_->findLoners(classifier_.reach() * (universe_->depth() + 2) + 2, loners_);
  for (const Shape& cells : loners_) {
    const Group ship{classifier_.cycleOf(cells, maxLiftedPeriod), classifier_.anchorOf(cells),
                     generation_};
    if (ship.cycle != nullptr && ship.cycle->moves() && lifted_.size() < maxLiftedShips &&
        std::none_of(lifted_.begin(), lifted_.end(),
                     [&](const Lifted& other) { return ship.meeting(other.ship, generation_); })) {
      universe_->remove(cells);
      lifted_.push_back({ship, generation_ + universe_->depth()});
    }
  }
}

void Stabiliser::watchLiftedShips() {
  const std::int64_t next = generation_ + universe_->depth();
  for (auto entry = lifted_.begin(); entry != lifted_.end();) {
    if (entry->safeUntil < next) {
      // Both may close the gap by the rule's range in a generation.
      const std::int64_t gap = universe_->distanceTo(entry->ship.boxAt(generation_));
      entry->safeUntil = generation_ + (gap - classifier_.reach() - 1) / classifier_.reach();
    }
    if (entry->safeUntil >= next) {
      ++entry;
      continue;
    }
    const Group ship = entry->ship;
    const Point first = ship.boxAt(generation_).first;
    universe_->add(moved(ship.cycle->at(generation_ - ship.generation), ship.place - first), first);
    lifted_.erase(entry);
    for (Lifted& other : lifted_) {
      other.safeUntil = 0;
    }
    entry = lifted_.begin();
  }
}

std::int64_t Stabiliser::population() const {
  std::int64_t total = universe_->population();
  for (const auto& [ship, safeUntil] : lifted_) {
    total += std::ssize(ship.cycle->phases[(generation_ - ship.generation) % ship.cycle->period()]);
  }
  return total;
}

bool Stabiliser::isSteady(std::size_t lag) const {
  const std::size_t last = populations_.size() - 1;
  return last >= 2 * lag && populations_[last] == populations_[last - lag] &&
         populations_[last] == populations_[last - 2 * lag];
}

/// How hard to look, if there is reason to.
std::optional<Effort> Stabiliser::cue(bool isInspection) const {
  if (const auto lag = isInspection ? lagOfConstantGain(populations_, false) : std::nullopt) {
    return Effort{std::max(generation_ / 4, *lag * interval), inspectionMaxJoined};
  }
  if (generation_ >= nextLook_ && (universe_->isAsleep() || isSteady(1))) {
    return Effort{std::min(interval << 2 * std::min(failures_, maxPeriodBackoff), generation_),
                  firstMaxJoined << std::min(failures_, maxJoinBackoff)};
  }
  return generation_ >= nextLook_ && isSteady(fivefoldLag)
             ? std::optional(Effort{fivefoldLag * interval, fivefoldMaxJoined})
             : std::nullopt;
}

bool Stabiliser::hasSettled(const Effort& effort) {
  const bool isSeparated = universe_->read(cells_) && separator_.sort(cells_, generation_, effort);
  work_ += std::ssize(cells_);
  if (!isSeparated) {
    nextLook_ = generation_ + (interval << std::min(++failures_, maxWaitBackoff));
    return false;
  }
  std::vector<Group>& groups = separator_.groups();
  const std::size_t unlifted = groups.size();
  for (const Lifted& entry : lifted_) {
    groups.push_back(entry.ship);
  }
  std::optional<std::int64_t> first;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (std::size_t j = 0; groups[i].cycle->moves() && j < unlifted; ++j) {
      if (i < unlifted && groups[i].keepsPaceWith(groups[j])) {
        continue;
      }
      if (const std::optional<std::int64_t> when = groups[i].meeting(groups[j], generation_)) {
        first = std::min(first.value_or(*when), *when);
      }
    }
  }
  nextLook_ = first.value_or(0) + 2 * interval;
  return !first;
}

std::optional<Outcome> Stabiliser::review(const Budget& budget) {
  populations_.push_back(population());
  if (populations_.back() > budget.population) {
    return lagOfConstantGain(populations_, true) && generation_ >= minGenerationsOfGrowth
               ? Outcome::Grows
               : Outcome::Explodes;
  }
  const bool isLast = generation_ >= budget.generations || work_ >= budget.work;
  const bool isDue = generation_ >= nextInspection_ || isLast;
  nextInspection_ *= generation_ >= nextInspection_ ? 2 : 1;
  if (const std::optional<Effort> effort = cue(isDue); effort && hasSettled(*effort)) {
    return Outcome::Settled;
  }
  if (isDue && lagOfConstantGain(populations_, true)) {
    return Outcome::Grows;
  }
  if (isLast) {
    return Outcome::Unsettled;
  }
  if (lifted_.size() < maxLiftedShips && populations_.back() <= budget.populationForLifting) {
    liftShips();
  }
  return std::nullopt;
}

Outcome Stabiliser::run(const Budget& budget, const std::atomic<bool>* stop) {
  while (stop == nullptr || !*stop) {
    advance(std::array{this});
    if (const std::optional<Outcome> outcome = review(budget)) {
      return *outcome;
    }
  }
  return Outcome::Unsettled;
}

} // namespace petri
