#include "analysis/inventory.h"

namespace petri {
namespace {

constexpr Effort firstEffort{.longestPeriod = 16, .maxJoined = 3, .isThorough = true};
/// Clusters within this distance may be parts of one object with a long period.
constexpr std::int64_t widestGap = 32;
constexpr std::size_t maxCellsOfLongPeriod = 2000;
constexpr std::int64_t longPeriod = 300;

/// The indices of the boxes, in sets that have no wide gap.
std::vector<std::vector<std::size_t>> crowdsOf(const std::vector<Box>& boxes, int dimensions) {
  BoxIndex index;
  index.reset(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    index.add(i, boxes[i]);
  }
  Unions unions;
  unions.reset(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const std::size_t j : index.near(boxes[i], widestGap, dimensions)) {
      if (distance(boxes[i], boxes[j]) <= widestGap) {
        unions.join(i, j);
      }
    }
  }
  std::vector<std::vector<std::size_t>> crowds(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    crowds[unions.rootOf(i)].push_back(i);
  }
  std::erase_if(crowds, [](const auto& crowd) { return crowd.empty(); });
  return crowds;
}

} // namespace

Inventory::Inventory(ShapeView cells, Classifier& classifier) {
  Separator separator(classifier);
  separator.sort(cells, 0, firstEffort);
  const std::vector<Group>& found = separator.groups();
  std::vector<Shape> parts;
  parts.reserve(found.size());
  for (const Group& group : found) {
    parts.push_back(group.at(0));
  }
  parts.insert(parts.end(), separator.leftovers().begin(), separator.leftovers().end());
  std::vector<Box> boxes(parts.size());
  std::transform(parts.begin(), parts.end(), boxes.begin(), boxOf);

  for (const std::vector<std::size_t>& crowd : crowdsOf(boxes, classifier.rule().dimensions())) {
    Shape whole;
    const bool hasLeftover = crowd.back() >= found.size();
    for (std::size_t i = 0; hasLeftover && i < crowd.size(); ++i) {
      whole.insert(whole.end(), parts[crowd[i]].begin(), parts[crowd[i]].end());
    }
    std::sort(whole.begin(), whole.end());
    if (hasLeftover && whole.size() <= maxCellsOfLongPeriod) {
      if (Cycle* cycle = classifier.cycleOf(whole, longPeriod)) {
        groups.push_back({cycle, classifier.anchorOf(whole), 0});
        continue;
      }
    }
    for (const std::size_t part : crowd) {
      if (part < found.size()) {
        groups.push_back(found[part]);
      } else {
        leftovers.push_back(std::move(parts[part]));
      }
    }
  }
}

bool Inventory::isAtRest() const {
  // The separator has kept its own groups of one speed apart, but has not seen the long ones.
  const auto mayTouch = [](const Group& a, const Group& b) {
    const bool isLong = std::max(a.cycle->period(), b.cycle->period()) > firstEffort.longestPeriod;
    return a.keepsPaceWith(b) ? isLong && distance(a.boxAt(0), b.boxAt(0)) <= a.cycle->reach + 1
                              : a.meeting(b, 0).has_value();
  };
  for (std::size_t i = 0; leftovers.empty() && i < groups.size(); ++i) {
    const Cycle& cycle = *groups[i].cycle;
    const bool isPlain = !cycle.moves() && cycle.period() <= firstEffort.longestPeriod;
    for (std::size_t j = 0; !isPlain && j < groups.size(); ++j) {
      if (j != i && mayTouch(groups[i], groups[j])) {
        return false;
      }
    }
  }
  return leftovers.empty();
}

} // namespace petri
