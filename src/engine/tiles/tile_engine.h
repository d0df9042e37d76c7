#pragma once

#include "engine/engine.h"

namespace petri {

/// Unbounded space in tiles, of which only the changing ones cost time.
std::unique_ptr<Engine> makeTileEngine(const EngineSetup& setup);

} // namespace petri
