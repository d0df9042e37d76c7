#pragma once

// What all formats share that give cells by their coordinates.

#include "formats/source.h"

namespace petri {

/// Runs that may come in any order, and overlap.
class Scatter {
public:
  explicit Scatter(const Source& in) : in_(in) {}

  /// `at` is the place for an error.
  void add(const Run& run, const char* at);
  /// Throws if a cell was given two states.
  std::shared_ptr<const Cells> sorted();

private:
  const Source& in_;
  std::vector<Run> runs_;
};

/// Calls `visit` with each run, moved by `offset`.
template <class Visit> void forEachRun(const Pattern& pattern, Point offset, Visit visit) {
  pattern.cells->visitRuns([&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      visit(Run{run.first + offset, run.length, run.state});
    }
  });
}

} // namespace petri
