#pragma once

#include "engine/engine.h"

namespace petri {

/// Unbounded space as a tree that remembers the future of each of its parts.
std::unique_ptr<Engine> makeHashLifeEngine(const EngineSetup& setup);

/// What HashLife turns on when it finds that it pays. A test may set these first, and read them.
struct HashLifeChoices {
  bool findsStreams = false;
  bool usesEveryThread = false;
};

std::unique_ptr<Engine> makeHashLifeEngineWith(const std::shared_ptr<HashLifeChoices>& choices,
                                               const EngineSetup& setup);

} // namespace petri
