#pragma once

#include "rule/neighbourhood.h"
#include "support.h"

namespace petri {

inline int randomStates(Dice& dice) {
  return dice.pick({2, 2, 2, 2, 2, 2, 3, 4, 5, 8, 9, 40, 256});
}

inline Rule randomCountingRule(Dice& dice, int dimensions) {
  using enum Neighbourhood;
  const Neighbourhood shape =
      dimensions == 2 ? dice.pick({Moore, Moore, Moore, VonNeumann, Hexagonal})
                      : dice.pick({Moore, Moore, Moore, VonNeumann, Hexagonal, Edges, Corners});
  const int neighbours = static_cast<int>(Offsets(shape, dimensions).count);
  const int highest = dice.oneIn(3) ? neighbours : dice.between(2, neighbours);
  std::array<std::vector<int>, 2> lists;
  for (std::vector<int>& list : lists) {
    for (int count = 0; count <= highest; ++count) {
      if (dice.oneIn(2)) {
        list.push_back(count);
      }
    }
  }
  return Rule::fromCounts(lists[0], lists[1], dimensions, shape, randomStates(dice));
}

inline Rule randomTableRule(Dice& dice, bool isotropic) {
  Rule::Table table;
  for (unsigned index = 0; index < table.size(); ++index) {
    const bool lives = dice.oneIn(2);
    unsigned image = index;
    table[index] = lives;
    for (int turn = 0; isotropic && turn < 4; ++turn, image = turned(image)) {
      table[image] = table[mirrored(image)] = lives;
    }
  }
  return Rule::fromTable(table, randomStates(dice));
}

/// A rule of any family.
inline Rule randomRule(Dice& dice, int dimensions) {
  const int family = dimensions == 2 ? dice.between(0, 9) : 9;
  if (family < 2) {
    return Rule::fromCounts({3}, {2, 3}, 2, Neighbourhood::Moore, randomStates(dice));
  }
  if (family < 4) {
    return randomTableRule(dice, family == 2);
  }
  return family == 4 ? Rule::parse("W" + std::to_string(2 * dice.between(0, 127)))
                     : randomCountingRule(dice, dimensions);
}

} // namespace petri
