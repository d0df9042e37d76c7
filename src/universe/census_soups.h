#pragma once

#include "kernel/kernel.h"
#include "petri/pattern.h"

namespace petri {

/// Makes a census's soups. docs/formats.md defines their cells.
class SoupMaker {
public:
  /// Throws if the symmetry, side or density is not one that it knows.
  explicit SoupMaker(const Soups& soups);

  /// With every default filled in.
  const Soups& soups() const { return soups_; }
  Point size() const { return size_; }
  /// One word for each row, in reading order.
  std::span<const std::uint64_t> make(std::uint64_t number);
  /// What `readSample` takes.
  std::string sampleName(std::uint64_t number) const;

private:
  Soups soups_;
  Point size_;
  /// For each cell, the first that the symmetry maps it to.
  std::vector<std::uint32_t> sources_;
  std::vector<std::uint8_t> draws_;
  std::vector<std::uint64_t> rows_;
};

/// Reads `soup-SYMMETRY-SEED-NUMBER[-SIDE-PERCENT]/RULE`.
Pattern readSample(std::string_view name);

/// The next of SplitMix64's numbers.
inline std::uint64_t splitMix(std::uint64_t& state) {
  std::uint64_t word = state += kernel::goldenGamma;
  word = (word ^ word >> 30) * kernel::mixFactors[0];
  word = (word ^ word >> 27) * kernel::mixFactors[1];
  return word ^ word >> 31;
}

} // namespace petri
