#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace petri {

/// The least limit on the process's control group or any above it, as containers, systemd and Slurm
/// set them. `root` is put before the system's paths.
std::optional<std::uint64_t> controlGroupMemory(const std::string& root);
std::optional<std::int64_t> controlGroupCores(const std::string& root);

/// The cores that this process may use, allowing for affinity and a container's quota.
int usableCores();
/// The machine's memory, or the container's if that is less.
std::uint64_t usableMemory();
/// What `ulimit -v` allows, or the largest number if it sets no limit.
std::uint64_t addressSpace();
/// The limit asked for, or for 0 a safe share of the machine's memory.
inline std::uint64_t memoryLimit(std::uint64_t asked) {
  return asked != 0 ? asked : usableMemory() / 4 * 3;
}
/// The size of one core's first-level data cache.
std::int64_t firstCacheBytes();

/// Asks for the cache line that holds an address.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  // GCC drops the calls of a function that only prefetches, as having no effect.
  asm volatile("");
}

} // namespace petri
