#include <algorithm>

#include "commands.h"
#include "handover.h"

namespace petri::cli {

int amongRanks(int argc, char** argv, const std::function<int(const Resources&)>& program) {
  if (std::none_of(argv, argv + argc, [](std::string_view word) {
        return word == "--mpi" || word.starts_with("--mpi=");
      })) {
    return program({});
  }
  if (!std::filesystem::exists(programFolder() / "petri-mpi")) {
    throw Error(Subject::Other, "this Petri was built with no MPI; install one, and build again",
                {"--mpi"});
  }
  handOver("petri-mpi", argv);
}

} // namespace petri::cli
