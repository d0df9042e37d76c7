#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "base/team.h"
#include "kernel/kernel.h"
#include "petri/pattern.h"

namespace petri {

/// Holds a universe's cells and steps them. Its caller has checked that every position given to it
/// lies on the grid and that every state belongs to the rule.
class Engine : public Cells {
public:
  /// Sets each run's cells, moved by `offset`, to the run's state, which may be 0.
  virtual void write(std::span<const Run> runs, Point offset) = 0;
  /// Adds a pattern's cells, moved by `offset`, to an engine that is still empty.
  virtual void load(const std::shared_ptr<const Cells>& cells, Point offset);
  /// Sets the pattern's cells and position. The engine itself serves, unless it has a tree.
  virtual void save(Pattern& pattern) const;
  /// Replaces a box's cells.
  virtual void fill(const Box& box, const Soup& soup) = 0;
  virtual void readRow(Point first, std::span<State> states) const = 0;
  /// Advances by as many generations as suit the engine, from 1 to `most`, and returns how many.
  /// If `stop` gets set meanwhile it may return early, even with 0, but at a whole generation.
  virtual BigInt advance(const BigInt& most, const std::atomic<bool>& stop) = 0;
};

struct EngineSetup {
  Rule rule;
  Grid grid;
  /// Outlives the engine.
  Team& team;
  const kernel::Routines& routines;
  std::uint64_t memory;
};

struct EngineKind {
  std::string_view name;
  bool usesSimd;
  /// Throws, before allocating anything, if the engine cannot serve the setup.
  std::unique_ptr<Engine> (*make)(const EngineSetup& setup);
};

/// The engines that can be asked for by name.
std::span<const EngineKind> engineKinds();
/// The engine of that name, or the best for the work if the name is `auto`.
const EngineKind& chooseEngine(std::string_view name, const Rule& rule, const Grid& grid);

/// Throws if the setup's memory does not allow for that many bytes.
void requireRoom(const EngineSetup& setup, std::string_view engine, double bytes);

} // namespace petri
