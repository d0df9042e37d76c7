#pragma once

#include "engine/engine.h"

namespace petri {

/// The rules as a textbook states them, to which every other engine is held.
std::unique_ptr<Engine> makeReferenceEngine(const EngineSetup& setup);

} // namespace petri
