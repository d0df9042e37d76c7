#pragma once

#include "rule/symmetry.h"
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
    for (int turn = 0; isotropic && turn < 4; ++turn, image = quarterTurn.ofBlock(image)) {
      table[image] = table[flipX.ofBlock(image)] = lives;
    }
  }
  return Rule::fromTable(table, randomStates(dice));
}

inline Rule randomWideRule(Dice& dice, int dimensions) {
  const int range = dice.between(1, dimensions == 2 ? 7 : 2);
  // No shape has fewer cells than a diamond.
  const int max = 2 * range * (range + 1) * (dimensions == 3 ? 2 * range : 1);
  const auto counts = [&] {
    const int min = dice.between(1, max);
    return std::to_string(min) + "-" + std::to_string(dice.between(min, max));
  };
  std::string text = "R" + std::to_string(range) + ",C" + std::to_string(randomStates(dice));
  text += ",S" + counts() + (dice.oneIn(3) ? ",0,1" : "");
  text += ",B" + counts();
  return Rule::parse(text + ",N" + (dimensions == 2 ? dice.pick({"M", "N", "C"}) : "M"),
                     dimensions);
}

/// It leaves empty space empty.
inline Rule randomTabledRule(Dice& dice) {
  if (dice.oneIn(2)) {
    return Rule::parse(dice.pick({"LifeHistory", "B2/S34HSuper", "B2-a/S12History"}));
  }
  const int states = dice.pick({2, 3, 5, 256});
  std::string text = "@RULE Random\n@TABLE\nn_states:" + std::to_string(states) +
                     "\nneighborhood:Moore\nsymmetries:none\n";
  for (int cell = 0; cell < 9; ++cell) {
    text += "var a" + std::to_string(cell) + "={0,1," + std::to_string(states - 1) + "}\n";
  }
  for (int line = 0; line < 12; ++line) {
    for (int cell = 0, live = dice.between(0, 8); cell < 9; ++cell) {
      text += cell == live ? "1," : dice.oneIn(5) ? "0," : "a" + std::to_string(cell) + ",";
    }
    text += std::to_string(dice.pick({0, 1, states - 1})) + "\n";
  }
  return Rule::fromFile(text);
}

/// Some of the counts from `min` to `max`, in the digits of a triangular rule.
inline std::string randomDigits(Dice& dice, int min, int max) {
  std::string digits;
  for (int count = min; count <= max; ++count) {
    digits += dice.oneIn(2) ? std::string(1, "0123456789XYZ"[count]) : "";
  }
  return digits;
}

/// A permutation of 16 values that keeps 0, unless it swaps that with 15.
inline std::string randomBlockList(Dice& dice, bool flashes) {
  std::array<int, 16> values{};
  for (int index = 1; index < (flashes ? 15 : 16); ++index) {
    values[index] = index;
    std::swap(values[index], values[dice.between(1, index)]);
  }
  std::string list = flashes ? "15" : "0";
  for (int index = 1; index < 16; ++index) {
    list += "," + std::to_string(values[index]);
  }
  return list;
}

/// A 2D rule of a family that depends on parity, or that has weights or a shape of its own.
inline Rule randomFurtherRule(Dice& dice) {
  const auto triangular = [&](const std::pair<std::string, int>& shape) {
    const std::string birth = randomDigits(dice, 1, shape.second);
    return "B" + birth + "/S" + randomDigits(dice, 0, shape.second) + shape.first;
  };
  const auto shape = dice.pick<std::pair<std::string, int>>(
      {{"L", 12}, {"LE", 3}, {"LV", 9}, {"LI", 6}, {"LO", 6}, {"LB", 9}, {"LR", 3}});
  const int range = dice.between(1, 4);
  const std::string wide = "R" + std::to_string(range) + dice.pick({",C2", ",C2", ",C5"});
  switch (dice.between(0, 8)) {
  case 0:
    return Rule::parse(triangular(shape));
  case 1:
    return Rule::parse(triangular(shape) + "|B2/S13" + shape.first);
  case 2:
    return Rule::parse("M" + randomBlockList(dice, dice.oneIn(3)));
  case 3:
    return Rule::parse("2PCA4," + randomBlockList(dice, false));
  case 4:
    return Rule::parse("B3" + randomDigits(dice, 4, 8) + "/S23|B2-a/S12");
  case 5:
    return Rule::parse(wide + ",S1-3,B2,N" + "2BD+X*#HA3LGF"[dice.between(0, 12)]);
  case 6: {
    std::string weights;
    for (int cell = 0; cell < (2 * range + 1) * (2 * range + 1); ++cell) {
      weights += dice.pick({"0", "1", "1", "2", "7", "9"});
    }
    return Rule::parse(wide + ",S2-15,B3-9,NW" + weights + dice.pick({"", "H", "L"}));
  }
  case 7:
    return Rule::parse(dice.pick({"345/34/4L", "23/3/4|345/2/4", "R2,C2,S5-9,B7-8|R2,C2,S4-8,B6-7",
                                  "R2,C2,S1,3,B0,2,4,NN", "B0356/S14L", "R2/T2/C5/NN/GH"}));
  default:
    return Rule::parse(dice.pick({"W73", "C1599K3R1", "R2,W1D041AC8", "LifeInvestigator", "JvN29",
                                  "Hutton32", "B2o/S2m34H", "B1/S12HT"}));
  }
}

inline Grid randomFlatGrid(Dice& dice, int widest, int tallest) {
  // Rows of whole vectors take a path of their own.
  const int width = dice.oneIn(5) ? dice.pick({64, 128, 256, 512, 1024}) : dice.between(1, widest);
  const int height = dice.between(1, tallest);
  const int shift = dice.between(-9, 9);
  switch (dice.between(0, 11)) {
  case 0:
    return Grid::flat(width, height).shifted(shift, 0);
  case 1:
    return Grid::flat(width, height).shifted(0, shift);
  case 2:
    return Grid::flat(width, height, Edges::KleinTopBottom).shifted(shift % 2, 0);
  case 3:
    return Grid::flat(width, height, Edges::KleinLeftRight).shifted(0, shift % 2);
  case 4:
    return Grid::flat(width, height, Edges::CrossSurface);
  case 5:
    return Grid::flat(height, height, Edges::Sphere);
  default:
    return Grid::flat(width, height, dice.pick({Edges::Wrap, Edges::Dead}));
  }
}

inline Grid randomSolidGrid(Dice& dice, Point max) {
  for (int axis = 0; axis < 3; ++axis) {
    max[axis] = dice.between(1, static_cast<int>(max[axis]));
  }
  return Grid::solid(max, dice.pick({Edges::Wrap, Edges::Dead}));
}

/// A rule of any near family.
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
