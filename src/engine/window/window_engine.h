#pragma once

#include "engine/engine.h"

namespace petri {

/// Runs a grid that is endless on some axes with an engine that was not made for it.
std::unique_ptr<Engine> makeWindowEngine(const EngineSetup& setup, const EngineKind& inner);

} // namespace petri
