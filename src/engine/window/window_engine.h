#pragma once

#include "engine/engine.h"

namespace petri {

/// The engine that a window makes for each pass.
struct InnerEngine {
  std::string_view name;
  /// Whether it is made for bounded grids, or else for unbounded space.
  bool bounded;
  MakeEngine make;
};

/// Runs a grid that is endless on some axes with an engine that was not made for it.
std::unique_ptr<Engine> makeWindowEngine(const EngineSetup& setup, const InnerEngine& inner);

} // namespace petri
