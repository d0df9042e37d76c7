#pragma once

#include "engine/engine.h"

namespace petri {

/// Unbounded space in tiles or HashLife, whichever is proving quicker.
std::unique_ptr<Engine> makeAutoEngine(const EngineSetup& setup);

} // namespace petri
