#pragma once

#include "engine/hashlife/node_store.h"

namespace petri::hashlife {

/// Finds out whether keeping streams apart would pay. It samples the nodes whose results had to be
/// computed, ever more seldom, and counts those that are nothing but two opposing streams in
/// separate lanes.
class StreamDetector {
public:
  /// Takes a batch that has just taken a full step, and the count of all results so far.
  bool isConvincedBy(const NodeStore<2>& store, std::span<const Id> batch, int level,
                     std::uint64_t results) {
    return results >= nextSample_ && level >= minLevel && level <= maxLevel &&
           sample(store, batch[results % batch.size()], level, results);
  }

private:
  /// A smaller node's result seldom holds both streams.
  static constexpr int minLevel = 9;
  static constexpr int maxLevel = 29;

  bool sample(const NodeStore<2>& store, Id node, int level, std::uint64_t results);

  std::uint64_t nextSample_ = 10'000;
  /// A bit for each of the latest samples.
  std::uint32_t verdicts_ = 0;
};

} // namespace petri::hashlife
