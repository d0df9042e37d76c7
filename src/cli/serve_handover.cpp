#include <cerrno>
#include <unistd.h>

#include "commands.h"
#include "files.h"

namespace petri::cli {

ExitStatus serve(const ServeOptions& options) {
  const std::filesystem::path server = programFolder() / "petri-serve";
  execv(server.c_str(), options.commandLine);
  throw Error(Subject::Other, "cannot start it: " + std::generic_category().message(errno),
              {server});
}

} // namespace petri::cli
