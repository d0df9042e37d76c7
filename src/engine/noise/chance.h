#pragma once

// Random bits for every cell of a bounded grid, in every generation.
//
// The generator is counter-based: a bit is a function of the seed, the generation and its place, so
// threads need share nothing, a margin that is computed twice comes out the same, and a run can be
// resumed. Places count through the grid in reading order, with each row padded to a whole byte,
// and are drawn a *chunk* at a time.
//
// A chance is split into a few binary digits and a small rest. Each digit costs a hash for every
// word. The rest costs something only for the bits that it sets: their number in a chunk is drawn
// from a Poisson distribution, and then their places, which leaves the cells independent.

#include <vector>

#include "base/buffer.h"
#include "engine/engine.h"

namespace petri {

class Chance {
public:
  /// The chance is above 0. `stream` tells the uses of one seed apart.
  Chance(double chance, std::uint64_t stream, const EngineSetup& setup);

  std::int64_t chunkBytes() const { return chunkBytes_; }
  void draw(std::int64_t generation, std::int64_t chunk, std::uint8_t* bits) const noexcept;

private:
  void tabulate(double mean);

  const kernel::Routines& routines_;
  std::uint64_t key_;
  std::int64_t chunkBytes_;
  /// Above a half, it is the clear bits that are rare.
  bool isInverted_;
  int digits_ = 0;
  unsigned numerator_ = 0;
  /// The Poisson distribution, cumulated, in 2^63ths. The guide table says where to start looking.
  std::vector<std::uint64_t> atMost_;
  std::array<std::uint16_t, 256> guide_{};
};

/// One thread's view of a `Chance`, or of none.
class ChanceReader {
public:
  /// It reads up to `maxBytes` at a time.
  ChanceReader(const std::optional<Chance>& chance, std::int64_t maxBytes);

  /// Valid until the next call, and for 64 bytes more than were asked. Null if there is no chance.
  const std::uint8_t* read(std::int64_t generation, std::int64_t firstByte,
                           std::int64_t bytes) noexcept;

private:
  const Chance* chance_;
  Buffer bits_;
  /// The chunks that are there.
  std::int64_t generation_ = -1;
  std::int64_t first_ = 0;
  std::int64_t end_ = 0;
};

/// The two chances of a setup's noise.
struct Chances {
  explicit Chances(const EngineSetup& setup);

  /// That a cell does not follow the rule.
  std::optional<Chance> waits;
  std::optional<Chance> flips;
};

} // namespace petri
