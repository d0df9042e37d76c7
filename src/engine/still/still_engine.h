#pragma once

#include "engine/engine.h"

namespace petri {

/// Holds a loaded pattern just as it came, for when it will not or cannot be stepped.
std::unique_ptr<Engine> makeStillEngine(const EngineSetup& setup);

} // namespace petri
