#pragma once

#include <map>

#include "analysis/inventory.h"
#include "petri/analysis.h"

namespace petri {

/// The objects that a pattern gains in one period of its source.
class Gain {
public:
  /// From the pattern before and after a period in which the source moves by that step. What has
  /// just moved with it is the same in both, and needs no naming.
  Gain(const Inventory& before, const Inventory& after, Point step, Classifier& classifier);

  /// Whether it gains something and loses no object.
  bool isGrowth() const;
  /// Of the same objects, and as many other cells.
  bool isLike(const Gain& other) const {
    return counts_ == other.counts_ && otherCells() == other.otherCells();
  }
  /// The commonest first.
  std::vector<Emission> emissions(const Classifier& classifier) const;
  /// The mean population of the objects. Nothing if it also gains other cells, such as a wick's.
  std::optional<double> cells() const;

private:
  /// An object's number, its speed and its direction.
  using Stream = std::tuple<std::uint32_t, std::string, std::string>;

  std::int64_t otherCells() const;
  void count(const std::vector<Shape>& parts, int sign, Classifier& classifier);

  /// Neither has an entry of 0.
  std::map<Stream, std::int64_t> counts_;
  std::map<Shape, std::int64_t> others_;
  double cells_ = 0;
};

} // namespace petri
