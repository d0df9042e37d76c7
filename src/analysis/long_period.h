#pragma once

#include <unordered_map>

#include "petri/analysis.h"

namespace petri {

/// Finds the period of an oscillator or a spaceship that is too large or slow to step through.
///
/// It takes Shanks's baby steps and giant steps. One universe takes single steps, and keeps a hash
/// of each generation's shape. Another takes steps as long as that list, which suit HashLife, and
/// must land on a shape in it within one period. So a period p takes about 2√p looks.
class LongPeriodFinder {
public:
  /// The pattern is in unbounded space, at a multiple of the rule's stride.
  LongPeriodFinder(const Pattern& pattern, const Monitor& monitor);

  /// Goes on to periods of that length. Once it has confirmed one cell for cell, it describes it.
  bool seek(std::int64_t longest, Identity& identity);
  /// It has found no period up to this.
  std::int64_t reached() const { return reached_; }

private:
  bool advance(Universe& universe, std::int64_t generations) const;
  bool confirm(Universe& universe, std::int64_t period, Identity& identity) const;

  Pattern start_;
  const Monitor& monitor_;
  /// Under B0, odd generations may be stored inverted.
  std::int64_t unit_;
  Universe baby_;
  Universe giant_;
  /// The generations of the baby's shapes, by their hashes.
  std::unordered_multimap<std::uint64_t, std::int64_t> seen_;
  std::int64_t stride_ = 0;
  std::int64_t reached_ = 0;
  bool isHopeless_ = false;
};

} // namespace petri
