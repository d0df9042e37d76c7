#pragma once

#include "engine/engine.h"

namespace petri {

/// What the dense engine is for rules that cannot be bit-sliced, on any grid.
std::unique_ptr<Engine> makeByteEngine(const EngineSetup& setup);

} // namespace petri
