#pragma once

#include "base/arithmetic.h"
#include "engine/engine.h"
#include "engine/soup.h"
#include "pattern/blocks.h"

namespace petri {

/// Editing and reading, for an engine that keeps unbounded space in equal blocks.
class BlockEngine : public Engine {
public:
  void write(std::span<const Run> runs, Point offset) override;
  void fill(const Box& box, const Soup& soup) override;
  void readRow(Point first, std::span<State> states) const override;

protected:
  /// Block 0,0,0 starts at `origin`, and each takes about `blockBytes`.
  BlockEngine(const EngineSetup& setup, Point origin, Point blockSize, std::size_t blockBytes)
      : setup_(setup), origin_(origin), size_(blockSize), blockBytes_(blockBytes) {}

  /// Gives a state to the cells of a block's row whose bits are set.
  virtual void paint(Point block, int row, std::uint64_t cells, State state) = 0;
  virtual RowBits readBlockRow(Point block, int row) const = 0;

  EngineSetup setup_; // NOLINT(*-naming)

private:
  template <class Visit> void forEachPiece(Point first, std::int64_t length, Visit visit) const;
  void requireRoomFor(Point size) const;

  Point origin_;
  Point size_;
  std::size_t blockBytes_;
};

} // namespace petri
