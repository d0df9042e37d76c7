#pragma once

#include "session/framer.h"
#include "session/pacer.h"

namespace petri::session {

/// The cells as RLE, with a script that shows them as that view does, in place of any that they
/// had.
std::string postOf(const Session& session, const View& view, const Speed& speed, bool hasLines,
                   bool plays);

} // namespace petri::session
