#pragma once

#include "engine/gpu/layout.h"

namespace petri::gpu {

/// The kernels of kernels.cl, and two from step.cl: `leap`, of the layout's depth, and `creep`, of
/// one generation.
std::string sourceFor(const Rule& rule, const Layout& layout);

} // namespace petri::gpu
