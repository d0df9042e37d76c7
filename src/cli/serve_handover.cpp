#include "commands.h"
#include "handover.h"

namespace petri::cli {

ExitStatus serve(const ServeOptions& options) { handOver("petri-serve", options.commandLine); }

} // namespace petri::cli
