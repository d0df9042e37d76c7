#pragma once

#include "engine/engine.h"

namespace petri {

/// Whether the engine of that name, which may be `auto`, is made for such a rule and grid.
bool canServe(std::string_view name, const Rule& rule, const Grid& grid);
/// Throws if it is not, and says which are.
std::unique_ptr<Engine> makeEngine(std::string_view name, const EngineSetup& setup);
/// By what `Engine::name` gives.
bool usesSimd(std::string_view name);

} // namespace petri
