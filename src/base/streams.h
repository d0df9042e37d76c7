#pragma once

#include <sstream>

namespace petri {

/// A plain stream would cut its text short in silence if memory ran out. This one throws.
inline std::ostringstream strictStream() {
  std::ostringstream stream;
  stream.exceptions(std::ios::badbit);
  return stream;
}

} // namespace petri
