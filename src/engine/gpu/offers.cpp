#include <algorithm>
#include <unistd.h>

#include "engine/gpu/device.h"

namespace petri::gpu {

std::vector<Offer> offers() {
  std::vector<Offer> all = cudaOffers();
  for (Offer& offer : openClOffers()) {
    all.push_back(std::move(offer));
  }
  std::stable_partition(all.begin(), all.end(),
                        [](const Offer& offer) { return offer.gpu.isReal; });
  return all;
}

bool mayHaveCard() {
#ifdef __linux__
  const std::array nodes{"/dev/nvidiactl", "/dev/dri/renderD128", "/dev/kfd", "/dev/dxg",
                         "/dev/mali0"};
  return std::any_of(nodes.begin(), nodes.end(),
                     [](const char* node) { return access(node, F_OK) == 0; });
#else
  return true;
#endif
}

} // namespace petri::gpu
