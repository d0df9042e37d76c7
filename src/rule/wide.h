#pragma once

#include "rule/transitions.h"

namespace petri {

/// A rule that sums the cells within a range: Larger than Life, or HROT.
struct WideRule {
  /// From `min` to `max`, inclusive.
  struct Counts {
    std::int64_t min;
    std::int64_t max;

    friend bool operator==(const Counts&, const Counts&) = default;
  };

  static constexpr int maxRange = 500;

  int weightAt(Point offset) const {
    return weights.empty() ? 1 : weights[(offset.y + range) * (2 * range + 1) + offset.x + range];
  }
  int weightOf(State state) const {
    return stateWeights.empty() ? static_cast<int>(state == 1) : stateWeights[state];
  }
  /// The least and the greatest sum.
  Counts possibleCounts() const;
  /// Whether a cell in state 0 or 1 is alive after that sum.
  bool lives(bool alive, std::int64_t sum) const;
  /// For a range of 1.
  State next(const Transitions::Block& block) const;

  /// Gives each offset that has a weight, and that weight, in reading order.
  template <class Visit> void forEachOffset(Visit visit) const {
    for (int z = dimensions == 3 ? -range : 0; z <= (dimensions == 3 ? range : 0); ++z) {
      for (int y = -range; y <= range; ++y) {
        for (int x = -range; x <= range; ++x) {
          if (const int weight = weightAt({x, y}); weight != 0) {
            visit(Point{x, y, z}, weight);
          }
        }
      }
    }
  }

  int dimensions = 2;
  /// How far the farthest neighbour is. On triangles that may be twice the notation's range.
  int range = 1;
  int states = 2;
  /// `Moore` stands for any shape on squares that has no value of its own. On triangles, the
  /// weights are those of one with its flat side up.
  Neighbourhood shape = Neighbourhood::Moore;
  /// For the square within range, in reading order. A whole square or cube has none.
  std::vector<std::int16_t> weights;
  /// If there are none, only state 1 counts.
  std::vector<std::uint8_t> stateWeights;
  /// In order, and apart. The sums include the cell itself, if it has a weight.
  std::vector<Counts> birth;
  std::vector<Counts> survival;

  friend bool operator==(const WideRule&, const WideRule&) = default;
};

} // namespace petri
