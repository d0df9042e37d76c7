#include "petri/resources.h"

#include "base/machine.h"
#include "engine/gpu/gpu_engine.h"

namespace petri {

std::vector<std::string> simdTargets() {
  std::vector<std::string> names;
  for (const kernel::Routines* routines : kernel::availableRoutines()) {
    names.emplace_back(routines->name);
  }
  return names;
}

std::vector<Gpu> gpus() { return listGpus(); }
std::uint64_t availableMemory() { return memoryLimit(0); }
int availableThreads() { return usableCores(); }

std::string_view version() { return PETRI_VERSION; }

} // namespace petri
