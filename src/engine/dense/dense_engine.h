#pragma once

#include "engine/engine.h"

namespace petri {

/// Every cell of a bounded grid, bit-sliced and blocked in time.
std::unique_ptr<Engine> makeDenseEngine(const EngineSetup& setup);

} // namespace petri
