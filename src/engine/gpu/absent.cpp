// Stands in for the rest of this folder in a build with PETRI_GPU off.

#include "engine/dense/dense_engine.h"
#include "engine/gpu/gpu_engine.h"

namespace petri {

std::vector<Gpu> listGpus() { return {}; }

std::unique_ptr<Engine> makeGpuEngine(const EngineSetup& /*setup*/) {
  throw Error(Subject::Engine, "this build of Petri has no GPU engine");
}

std::unique_ptr<Engine> makeFastestBoundedEngine(const EngineSetup& setup) {
  return makeActivityEngine(setup);
}

} // namespace petri
