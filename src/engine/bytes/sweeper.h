#pragma once

#include "engine/bytes/byte_grid.h"
#include "engine/engine.h"

namespace petri {

/// Takes a box of cells through one generation. Each thread needs its own.
class Sweeper {
public:
  virtual ~Sweeper() = default;

  /// The working memory for a box of that size.
  virtual double bytesFor(Point size) const = 0;
  /// Takes that memory, so that `sweep` need not. It comes before every `sweep`.
  virtual void prepare(Point size) = 0;
  /// `to` holds the box. It may be left unfinished if `stop` gets set.
  virtual void sweep(const ByteGrid& from, const ByteGrid& to, const Box& box,
                     const Stop& stop) = 0;
};

/// For a phase that is a `WideRule`.
std::unique_ptr<Sweeper> makeWideSweeper(const Rule& phase, const EngineSetup& setup);
/// For one that is `Transitions`.
std::unique_ptr<Sweeper> makeTableSweeper(const Rule& phase, const EngineSetup& setup);

} // namespace petri
