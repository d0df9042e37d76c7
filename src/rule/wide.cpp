#include "rule/wide.h"

#include <algorithm>

namespace petri {

WideRule::Counts WideRule::possibleCounts() const {
  if (weights.empty()) {
    const std::int64_t side = 2 * range + 1;
    return {0, side * side * (dimensions == 3 ? side : 1)};
  }
  const int heaviest =
      stateWeights.empty() ? 1 : *std::max_element(stateWeights.begin(), stateWeights.end());
  Counts all{0, 0};
  for (const std::int64_t weight : weights) {
    (weight < 0 ? all.min : all.max) += weight * heaviest;
  }
  return all;
}

bool WideRule::lives(bool alive, std::int64_t sum) const {
  const std::vector<Counts>& list = alive ? survival : birth;
  return std::any_of(list.begin(), list.end(),
                     [&](Counts counts) { return counts.min <= sum && sum <= counts.max; });
}

State WideRule::next(const Transitions::Block& block) const {
  std::int64_t sum = 0;
  forEachOffset([&](Point offset, std::int64_t weight) {
    sum += weight * weightOf(block[indexInBlock(offset)]);
  });
  const int state = block[Transitions::middle];
  if (state <= 1 && lives(state == 1, sum)) {
    return 1;
  }
  return state > 0 ? (state + 1) % states : 0;
}

} // namespace petri
