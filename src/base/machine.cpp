#include "base/machine.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#endif

#include "base/text.h"

namespace petri {

namespace {

/// Calls `visit` with the folder of the process's control group, and with that of each group above
/// it, since a limit on any of them holds. Version 1 has a tree for each controller.
template <class Visit>
void forEachControlGroup(const std::string& root, std::string_view controller, Visit visit) {
  const std::string top = root + "/sys/fs/cgroup";
  // In a container the listed path may not be visible, and the top is the container's own group.
  visit(top);
  visit(top + "/" + std::string(controller));
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    auto [controllers, path] = splitOnce(splitOnce(line, ':').second, ':');
    const std::vector<std::string_view> names = split(controllers, ',');
    if (controllers.empty() || std::count(names.begin(), names.end(), controller) > 0) {
      const std::string tree = controllers.empty() ? top : top + "/" + std::string(controller);
      for (; path.size() > 1 && path[0] == '/'; path = path.substr(0, path.rfind('/'))) {
        visit(tree + std::string(path));
      }
    }
  }
}

} // namespace

std::optional<std::uint64_t> controlGroupMemory(const std::string& root) {
  std::optional<std::uint64_t> least;
  forEachControlGroup(root, "memory", [&](const std::string& folder) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      if (std::uint64_t limit = 0; std::ifstream(folder + file) >> limit) {
        least = std::min(least.value_or(limit), limit);
      }
    }
  });
  return least;
}

std::optional<std::int64_t> controlGroupCores(const std::string& root) {
  std::optional<std::int64_t> least;
  forEachControlGroup(root, "cpu", [&](const std::string& folder) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) {
      const std::int64_t cores = (quota + period - 1) / period;
      least = std::min(least.value_or(cores), cores);
    }
  });
  return least;
}

// Every universe asks these two, and reading the system's files takes longer than making a small
// one.

int usableCores() {
#ifdef __linux__
  static const std::int64_t max =
      controlGroupCores("").value_or(std::numeric_limits<std::int64_t>::max());
  cpu_set_t allowed;
  const std::int64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                 ? CPU_COUNT(&allowed)
                                 : std::int64_t{std::thread::hardware_concurrency()};
  return static_cast<int>(std::clamp<std::int64_t>(cores, 1, max));
#else
  return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
#endif
}

std::uint64_t usableMemory() {
#ifdef __EMSCRIPTEN__
  return std::uint64_t{1} << 30;
#else
  static const std::uint64_t usable = [] {
    const auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                       static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    return std::min(bytes, controlGroupMemory("").value_or(bytes));
  }();
  return usable;
#endif
}

std::uint64_t addressSpace() {
#ifndef __EMSCRIPTEN__
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    return limit.rlim_cur;
  }
#endif
  return std::numeric_limits<std::uint64_t>::max();
}

std::int64_t firstCacheBytes() {
  constexpr std::int64_t defaultBytes = 32768;
#ifdef _SC_LEVEL1_DCACHE_SIZE
  return std::clamp<std::int64_t>(sysconf(_SC_LEVEL1_DCACHE_SIZE), defaultBytes, 4 * defaultBytes);
#else
  return defaultBytes;
#endif
}

} // namespace petri
