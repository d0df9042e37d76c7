#pragma once

#include "engine/engine.h"

namespace petri {

/// Runs a bounded grid on another engine, and skips whole cycles once the grid has repeated.
std::unique_ptr<Engine> makeCycleEngine(const EngineSetup& setup, std::unique_ptr<Engine> inner);

} // namespace petri
