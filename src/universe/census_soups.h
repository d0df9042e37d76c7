#pragma once

#include "formats/catagolue.h"
#include "kernel/kernel.h"

namespace petri {

/// Makes a census's soups. docs/formats.md defines their cells.
class SoupMaker {
public:
  static constexpr int cellsPerWord = kernel::TileShape<2>::size.x;

  /// Throws if the symmetry, side or density is not one that it knows.
  explicit SoupMaker(const Soups& soups);

  /// With every default filled in.
  const Soups& soups() const { return soups_; }
  Point size() const { return size_; }
  /// The rows in reading order. Each has a word for every `cellsPerWord` of its cells, or part.
  std::span<const std::uint64_t> make(std::uint64_t number);
  /// What `builtInPattern` takes.
  std::string sampleName(std::uint64_t number) const;

private:
  void useCatagolueLayout();

  Soups soups_;
  Point size_;
  /// For each cell, the first that the symmetry maps it to.
  std::vector<std::uint32_t> sources_;
  std::vector<std::uint8_t> draws_;
  /// In place of those two, for Catagolue's soups.
  std::vector<HashedCell> layout_;
  std::vector<std::uint64_t> rows_;
};

/// A rule as Catagolue spells it, such as `b3s23` or `g4b2s345`. Throws if it has none there.
std::string catagolueSpellingOf(const Rule& rule);

/// Reads `soup-SYMMETRY-SEED-NUMBER[-SIDE-PERCENT]/RULE`.
Pattern readSample(std::string_view name);

} // namespace petri
