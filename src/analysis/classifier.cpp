#include "analysis/classifier.h"

#include "base/arithmetic.h"
#include "base/split_mix.h"
#include "formats/formats.h"
#include "rule/phases.h"

namespace petri {
namespace {

/// No phase of a cycle is taken to be larger than this, beside the one that it starts from.
constexpr std::int64_t maxGrowthFactor = 20;
constexpr std::int64_t maxGrowthCells = 1000;
constexpr std::size_t minSlots = 1 << 10;
constexpr std::size_t maxEntries = 1 << 14;
constexpr std::size_t maxCellsHeld = 1 << 21;

Point shareOf(Point displacement, std::int64_t generation, std::int64_t period) {
  const auto along = [&](int axis) { return floorDiv(displacement[axis] * generation, period); };
  return {along(0), along(1), along(2)};
}

} // namespace

bool Cycle::isStill() const {
  return !moves() && std::all_of(phases.begin(), phases.end(),
                                 [&](const Shape& phase) { return phase == phases[0]; });
}

Shape Cycle::at(std::int64_t generation) const {
  const std::int64_t laps = floorDiv(generation, period());
  return moved(phases[generation - laps * period()], shareOf(displacement, laps, 1));
}

void requireRunnable(const Rule& rule) {
  if (!rule.isKnown()) {
    throw Error(Subject::Rule, "Petri cannot run the rule " + rule.text());
  }
  if (rule.fillsEmptySpace() && rule.states() > 2) {
    throw Error(Subject::Rule, "a B0 rule with more than two states cannot run in unbounded space");
  }
  storedRule(rule, Grid::unbounded(rule.dimensions()));
}

Classifier::Classifier(const Rule& rule, const kernel::Routines& routines)
    : rule_(rule), routines_(routines), stride_(strideOf(rule, Grid::unbounded(rule.dimensions()))),
      lattice_(latticeOf(rule)), symmetries_(symmetriesOf(rule)), universe_(makeUniverse(1)),
      slots_(minSlots) {}

Point Classifier::load(ShapeView cells) {
  const Box box = boxOf(cells);
  const Point offset = roundedDown(universe_->cornerFor(box.size) - box.first, lattice_);
  universe_->clear();
  universe_->add(cells, offset);
  return offset;
}

Classifier::Entry& Classifier::entryFor(ShapeView cells) {
  const Cell origin = lattice_ == Lattice::Cells ? withoutState(cells[0]) : cellAt(anchorOf(cells));
  std::uint64_t hash = 0;
  for (const Cell cell : cells) {
    hash = (std::rotl(hash, 23) + cell - origin) * goldenGamma;
  }
  // Open addressing with linear probing, since this is looked up for every object of every soup.
  const auto slotFor = [&](std::uint64_t wanted, const auto& isIt) -> auto& {
    std::size_t slot = (wanted >> 32) & (slots_.size() - 1);
    while (slots_[slot].second != nullptr &&
           !(slots_[slot].first == wanted && isIt(*slots_[slot].second))) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
  };
  auto& slot = slotFor(hash, [&](const Entry& entry) {
    return entry.cells[0] - cellAt({}) == cells[0] - origin && isSameShape(entry.cells, cells);
  });
  if (slot.second != nullptr) {
    return *slot.second;
  }
  slot = {hash, &entries_.emplace_back(Entry{moved(cells, Point{} - placeOf(origin))})};
  cellsHeld_ += cells.size();
  if (2 * entries_.size() > slots_.size()) {
    for (const auto& old : std::exchange(slots_, decltype(slots_)(2 * slots_.size()))) {
      if (old.second != nullptr) {
        slotFor(old.first, [](const Entry& /*entry*/) { return false; }) = old;
      }
    }
  }
  return entries_.back();
}

Cycle* Classifier::cycleOf(ShapeView cells, std::int64_t longest) {
  Entry& entry = entryFor(cells);
  if (entry.cycle.phases.empty() && entry.tried < longest) {
    entry.tried = longest;
    if (const std::optional<std::int64_t> period = periodOf(entry.cells, longest)) {
      entry.cycle = record(entry.cells, *period);
    }
  }
  return !entry.cycle.phases.empty() && entry.cycle.period() <= longest ? &entry.cycle : nullptr;
}

std::optional<std::int64_t> Classifier::periodOf(ShapeView cells, std::int64_t longest) {
  load(cells);
  Shape now;
  // Brent's cycle detection, with a landmark at each power of two. A shape that falls into a cycle
  // of which it is no part will never come back, so the search can end there.
  Shape landmark;
  const std::int64_t count = std::ssize(cells);
  for (std::int64_t generation = 1; generation <= std::min(longest, maxCellsInCycle / count);
       ++generation) {
    work_ += universe_->step();
    if (generation % stride_ != 0) {
      continue;
    }
    const std::int64_t population = universe_->population();
    const bool hasExploded = population > maxGrowthFactor * count + maxGrowthCells;
    const bool isLandmark = generation >= 4 && std::has_single_bit<std::uint64_t>(generation);
    if (population == 0 || hasExploded) {
      break;
    }
    if (population != count && population != std::ssize(landmark) && !isLandmark) {
      continue;
    }
    if (!universe_->read(now) || isSameShape(now, landmark, lattice_)) {
      break;
    }
    if (isSameShape(now, cells, lattice_)) {
      return generation;
    }
    if (isLandmark) {
      landmark.swap(now);
    }
  }
  return std::nullopt;
}

Cycle Classifier::record(ShapeView cells, std::int64_t period) {
  const Point back = Point{} - load(cells);
  Cycle cycle{.reach = reach()};
  Shape now;
  for (std::int64_t generation = 0; generation < period; ++generation) {
    universe_->read(now);
    cycle.phases.push_back(moved(now, back));
    cellsHeld_ += now.size();
    work_ += universe_->step();
  }
  universe_->read(now);
  cycle.displacement = placeOf(now[0]) + back - placeOf(cells[0]);
  cycle.box = boxOf(cells);
  for (std::int64_t generation = 0; generation < period; ++generation) {
    const Shape& phase = cycle.phases[generation];
    const Box box = boxOf(phase);
    cycle.box =
        hull(cycle.box, {box.first - shareOf(cycle.displacement, generation, period), box.size});
    for (std::size_t i = 0; !cycle.moves() && i < phase.size(); ++i) {
      cycle.envelope.push_back(withoutState(phase[i]));
    }
  }
  std::sort(cycle.envelope.begin(), cycle.envelope.end());
  cycle.envelope = {cycle.envelope.begin(),
                    std::unique(cycle.envelope.begin(), cycle.envelope.end())};
  return cycle;
}

std::string Classifier::codeOf(const Cycle& cycle) const {
  std::vector<std::vector<Run>> phases;
  for (std::int64_t generation = 0; generation < cycle.period(); generation += stride_) {
    phases.push_back(runsOf(cycle.phases[generation]));
  }
  const bool isStill = cycle.isStill() && !rule_.fillsEmptySpace();
  return apgcodeOf(phases, isStill ? 1 : cycle.period(), cycle.moves(), symmetries_,
                   rule_.dimensions());
}

const std::vector<std::uint32_t>& Classifier::objectsOf(Cycle& cycle) {
  if (!cycle.objects.empty()) {
    return cycle.objects;
  }
  const std::vector<Shape> parts = splitCycle(cycle, *this);
  if (parts.size() == 1) {
    const auto [entry, isNew] = numbers_.try_emplace(codeOf(cycle), codes_.size());
    if (isNew) {
      codes_.push_back(entry->first);
    }
    return cycle.objects = {entry->second};
  }
  for (const Shape& part : parts) {
    const std::vector<std::uint32_t>& objects = objectsOf(*cycleOf(part, cycle.period()));
    cycle.objects.insert(cycle.objects.end(), objects.begin(), objects.end());
  }
  return cycle.objects;
}

bool Classifier::isCrowded() const {
  return entries_.size() > maxEntries || cellsHeld_ > maxCellsHeld;
}

void Classifier::tidy() {
  if (isCrowded()) {
    entries_.clear();
    std::fill(slots_.begin(), slots_.end(), std::pair<std::uint64_t, Entry*>());
    cellsHeld_ = 0;
  }
}

} // namespace petri
