#pragma once

#include "engine/engine.h"

namespace petri {

/// Adds the setup's noise to an engine for a bounded grid that knows nothing of it.
std::unique_ptr<Engine> makeNoisyEngine(const EngineSetup& setup, std::unique_ptr<Engine> inner);

} // namespace petri
