// Stands in for this folder in a build without the solver.

#include "petri/search.h"

namespace petri {

SearchResult search(const Search& /*sought*/, const Resources& /*resources*/,
                    const Monitor& /*monitor*/) {
  throw Error(Subject::Other,
              "a search needs a native build of Petri with the CaDiCaL library, which is "
              "libcadical-dev in Debian; install that, and configure the build again");
}

void writeDimacs(std::ostream& /*out*/, const Search& sought, const Resources& resources) {
  search(sought, resources);
}

} // namespace petri
