#pragma once

#include "base/machine.h"
#include "engine/engine.h"
#include "petri/universe.h"

namespace petri {

/// Everything that a restart replaces, so that it can be built in full before it takes over.
struct World {
  Rule rule;
  Grid grid;
  std::shared_ptr<Engine> engine;
  std::optional<Soup> soup;
  /// The name, comments and generation, with no cells.
  Pattern notes;
  std::vector<std::string> warnings;

  /// A copy, which later changes leave alone.
  Pattern snapshot() const;
  /// For use before the next change. It copies nothing.
  Pattern current() const;
};

struct Universe::Impl {
  explicit Impl(const Resources& resources);

  World emptyWorld(const Rule& rule, const Grid& grid, const BigInt& generation = 0);
  /// The same world with other cells, which are a tree centred on `treeOrigin`.
  void replaceCells(const std::shared_ptr<const Cells>& tree);

  std::string engineName;
  std::uint64_t memory;
  const kernel::Routines& routines;
  ThreadPool pool;
  std::optional<int> device;
  Network* network;
  World world;
};

void requireState(const Rule& rule, State state);

} // namespace petri
