#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace petri {

class Network;

/// How a universe computes. None of this changes a result.
struct Resources {
  /// `auto`, or one of `engineNames()`.
  std::string engine = "auto";
  /// 0 means every core.
  int threads = 0;
  /// The most bytes to use for cells. 0 means three quarters of the machine's memory.
  std::uint64_t memory = 0;
  /// One of `simdTargets()`. Empty means the best.
  std::string simd;
  /// For the GPU engine, an index into `gpus()`. By default, the first.
  std::optional<int> device;
  /// The ranks that share the work, as cluster.h explains. Threads and memory are then for each.
  Network* network = nullptr;
};

/// The engines that can be asked for by name.
std::vector<std::string> engineNames();
/// The instruction sets that this machine and build can use, best first.
std::vector<std::string> simdTargets();

/// A device that the GPU engine can use.
struct Gpu {
  std::string name;
  /// `CUDA` or `OpenCL`. A card may be listed under both.
  std::string api;
  std::uint64_t memory = 0;
  /// False for a CPU that poses as one, which `auto` never takes.
  bool isReal = false;
};

/// Real ones first. This loads the drivers.
std::vector<Gpu> gpus();
/// The bytes that `Resources::memory` allows by default.
std::uint64_t availableMemory();
/// The number of cores that this process may use.
int availableThreads();
/// The library's, such as `0.2.0`.
std::string_view version();

} // namespace petri
