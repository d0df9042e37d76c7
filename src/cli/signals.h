#pragma once

#include <atomic>

namespace petri::cli {

/// From now on, Ctrl-C, SIGTERM and SIGHUP only set this.
const std::atomic<bool>& catchInterrupts();

/// Says that only saving is left to do, so that the next Ctrl-C is meant for that.
void beginLastSaves();

/// Whether a run's save should be given up. The signal that stops a run asks for the save, so it
/// takes a further one; and a save that is nearly done is given a moment to finish.
bool isSaveGivenUp();

} // namespace petri::cli
