#pragma once

#include <cmath>
#include <vector>

#include "petri/bigint.h"

namespace petri::session {

/// The least and the greatest population seen in each stretch of a run. The stretches, or bins, are
/// merged in pairs as the run grows, so that a run of any length takes the same room.
class Chart {
public:
  struct Bin {
    bool isKnown() const { return max >= 0; }

    double min = HUGE_VAL;
    double max = -1;
  };

  explicit Chart(const BigInt& first = 0) : first_(first), uncounted_(first) {}

  /// Makes room for the generations up to that one.
  void reach(const BigInt& generation);
  void note(const BigInt& generation, const BigInt& population);
  /// Forgets that generation and all after it.
  void cutAt(const BigInt& generation);

  const std::vector<Bin>& bins() const { return bins_; }
  std::int64_t binOf(const BigInt& generation) const;
  BigInt startOf(std::int64_t bin) const { return first_ + width_ * bin; }
  /// Every generation before this one has been noted.
  const BigInt& uncounted() const { return uncounted_; }

private:
  BigInt first_;
  /// The generations in a bin, which are a power of two.
  BigInt width_ = 1;
  std::vector<Bin> bins_{1};
  BigInt uncounted_;
};

} // namespace petri::session
