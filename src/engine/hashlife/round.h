#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <vector>

#include "engine/hashlife/node_id.h"
#include "engine/stop.h"

namespace petri::hashlife {

/// The step that is being taken, in which a change can spread by 2^`exponent` cells.
struct Step {
  int exponent = 0;
  /// Whether it starts at an odd generation, under a rule that can tell.
  bool isOdd = false;
  /// Whether streams are told from other cells.
  bool findsStreams = false;

  /// Whether a node of that level goes as far as it can.
  bool isFullAt(int level) const { return exponent >= level - 2; }
  std::uint16_t stampAt(int level) const {
    return 4 * (std::min(exponent, level - 2) + 1) + (findsStreams ? 2 : 0) + (isOdd ? 1 : 0);
  }
};

enum class Outcome { Done, Stopped, OutOfRoom };

/// What threads share while they work on a step. It lasts until the step is done, or until they
/// must all leave it.
struct Round {
  /// Above this level, threads do not share a step.
  static constexpr int maxSharedLevel = 255;

  /// For each level, whether a thread is being helped with its batch there.
  struct alignas(64) Help {
    std::array<std::atomic<bool>, maxSharedLevel + 1> atLevel{};
  };

  Step step;
  int members;
  /// The most nodes in a batch.
  std::size_t batchSize;
  /// The stamp of a claim, by which those of earlier rounds are known to be void.
  std::uint16_t claimStamp;
  Stop stop;
  /// For each member.
  std::vector<Help> helps;
  std::atomic<bool> isOver = false;
};

/// Unwinds a thread's recursion when its round is over.
struct RoundOver {};

} // namespace petri::hashlife
