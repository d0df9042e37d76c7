#include "handover.h"

#include <cerrno>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "complaints.h"

namespace petri::cli {

namespace fs = std::filesystem;

fs::path programFolder() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return fs::canonical(path.data()).parent_path();
#else
  return fs::canonical("/proc/self/exe").parent_path();
#endif
}

void handOver(const char* program, char** commandLine) {
  const fs::path path = programFolder() / program;
  execv(path.c_str(), commandLine);
  failOn(path, "start", errno);
}

} // namespace petri::cli
