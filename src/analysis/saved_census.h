#pragma once

// A census as text: our checkpoint, or Catagolue's haul. docs/discover.md describes both.

#include "analysis/tally.h"
#include "petri/pattern.h"

namespace petri {

struct SavedCensus {
  /// Reads either. Throws if it is damaged, and names `source`.
  static SavedCensus read(std::string_view text, const std::string& source);

  std::string checkpoint() const;

  Soups soups;
  Tally tally;
};

/// The first lines of a checkpoint, which say what its soups are.
std::string termsOf(const Soups& soups);

bool isHaul(std::string_view text);
SavedCensus readHaul(std::string_view text, const std::string& source);
/// The soups are Catagolue's.
std::string haulOf(const SavedCensus& census);

} // namespace petri
