#pragma once

#include "engine/engine.h"

namespace petri {

/// Holds cells in unbounded space, where they can be measured and written but not stepped.
std::unique_ptr<Engine> makeStillEngine(const EngineSetup& setup);

} // namespace petri
