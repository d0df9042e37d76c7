#pragma once

#include "engine/engine.h"

namespace petri {

/// Unbounded space as a tree that remembers the future of each of its parts.
std::unique_ptr<Engine> makeHashLifeEngine(const EngineSetup& setup);

} // namespace petri
