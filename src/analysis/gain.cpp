#include "analysis/gain.h"

#include "analysis/measures.h"
#include "analysis/names.h"

namespace petri {
namespace {

/// A larger group of a short period is a wick or a wave, which is another object after each lap.
constexpr std::size_t maxCellsOfObject = 200;
constexpr std::int64_t maxPeriodOfWick = 16;
constexpr std::size_t maxCellsSplit = 3000;

std::vector<Shape> sortedPartsOf(const Inventory& inventory, Point offset) {
  std::vector<Shape> parts;
  parts.reserve(inventory.groups.size() + inventory.leftovers.size());
  for (const Group& group : inventory.groups) {
    parts.push_back(moved(group.at(0), offset));
  }
  for (const Shape& leftover : inventory.leftovers) {
    parts.push_back(moved(leftover, offset));
  }
  std::sort(parts.begin(), parts.end());
  return parts;
}

std::vector<Shape> without(const std::vector<Shape>& parts, const std::vector<Shape>& others) {
  std::vector<Shape> rest;
  std::set_difference(parts.begin(), parts.end(), others.begin(), others.end(),
                      std::back_inserter(rest));
  return rest;
}

} // namespace

Gain::Gain(const Inventory& before, const Inventory& after, Point step, Classifier& classifier) {
  const std::vector<Shape> old = sortedPartsOf(before, step);
  const std::vector<Shape> now = sortedPartsOf(after, {});
  count(without(now, old), 1, classifier);
  count(without(old, now), -1, classifier);
  std::erase_if(counts_, [](const auto& entry) { return entry.second == 0; });
  std::erase_if(others_, [](const auto& entry) { return entry.second == 0; });
}

void Gain::count(const std::vector<Shape>& parts, int sign, Classifier& classifier) {
  Shape all;
  for (const Shape& part : parts) {
    all.insert(all.end(), part.begin(), part.end());
  }
  std::sort(all.begin(), all.end());
  const Inventory inventory(all, classifier);
  for (const Group& group : inventory.groups) {
    Cycle& cycle = *group.cycle;
    const std::size_t size = cycle.phases[0].size();
    // Objects that follow close on each other are one group too, but it splits.
    const auto splits = [&] {
      return size <= maxCellsSplit && classifier.objectsOf(cycle).size() > 1;
    };
    if (size > maxCellsOfObject && cycle.period() <= maxPeriodOfWick && !splits()) {
      others_[cycle.phases[0]] += sign;
      continue;
    }
    const std::string speed = cycle.moves() ? speedOf(cycle.displacement, cycle.period()) : "";
    for (const std::uint32_t object : classifier.objectsOf(cycle)) {
      counts_[{object, speed, directionOf(cycle.displacement)}] += sign;
    }
    for (const Shape& phase : cycle.phases) {
      cells_ += sign * static_cast<double>(phase.size()) / static_cast<double>(cycle.period());
    }
  }
  for (const Shape& leftover : inventory.leftovers) {
    others_[moved(leftover, Point{} - placeOf(leftover[0]))] += sign;
  }
}

std::int64_t Gain::otherCells() const {
  std::int64_t total = 0;
  for (const auto& [cells, count] : others_) {
    total += count * std::ssize(cells);
  }
  return total;
}

bool Gain::isGrowth() const {
  return (!counts_.empty() || otherCells() > 0) &&
         std::all_of(counts_.begin(), counts_.end(),
                     [](const auto& entry) { return entry.second > 0; });
}

std::vector<Emission> Gain::emissions(const Classifier& classifier) const {
  std::vector<Emission> list;
  for (const auto& [stream, count] : counts_) {
    const auto& [object, speed, direction] = stream;
    const std::string& code = classifier.codeOfObject(object);
    list.push_back({code, commonName(code, classifier.rule()), static_cast<std::uint64_t>(count),
                    speed, direction});
  }
  std::sort(list.begin(), list.end(), [](const Emission& a, const Emission& b) {
    return std::tie(b.count, a.apgcode, a.direction) < std::tie(a.count, b.apgcode, b.direction);
  });
  return list;
}

std::optional<double> Gain::cells() const {
  return others_.empty() ? std::optional(cells_) : std::nullopt;
}

} // namespace petri
