#pragma once

#include "engine/engine.h"
#include "formats/pastes.h"
#include "petri/universe.h"

namespace petri {

/// Everything that a restart replaces, so that it can be built in full before it takes over.
struct World {
  Rule rule;
  Grid grid;
  std::shared_ptr<MemoryBudget> budget;
  std::shared_ptr<Engine> engine;
  std::optional<Soup> soup;
  std::optional<Noise> noise;
  /// The name and comments, with no cells.
  Pattern notes;
  /// Those of the script among the comments that come after generation 0.
  std::vector<Paste> pastes;
  std::vector<std::string> warnings;
  /// The generation is the sum of these two. To add vast numbers takes memory, and an engine's step
  /// must be counted even if there is none.
  mutable BigInt counted;
  mutable BigInt uncounted;

  const BigInt& generation() const;
  /// The next at which the script pastes.
  std::optional<std::int64_t> nextPaste() const;

  /// A copy, which later changes leave alone.
  Pattern snapshot() const;
  /// For use before the next change. It copies nothing.
  Pattern current() const;
};

struct Universe::Impl {
  explicit Impl(const Resources& resources);

  Resources resources() const;
  /// It has a budget of its own unless one is given.
  World emptyWorld(const Rule& rule, const Grid& grid, const BigInt& generation,
                   const std::optional<Noise>& noise,
                   std::shared_ptr<MemoryBudget> budget = nullptr);
  /// The same world with a pattern's cells, at a generation and with a noise.
  void replaceCells(const Pattern& cells, const BigInt& generation,
                    const std::optional<Noise>& noise);
  /// The same for the cells alone, which are a tree centred on `treeOrigin`.
  void replaceCells(const std::shared_ptr<const Cells>& tree);
  /// Runs a reversible rule backwards, and returns minus the generations that it has undone.
  BigInt rewind(Universe& universe, const BigInt& generations, const Monitor& monitor);

  std::string engineName;
  std::uint64_t memory;
  /// The part of that which is for the cells.
  std::uint64_t cellMemory = memory;
  const kernel::Routines& routines;
  ThreadPool pool;
  std::optional<int> device;
  Network* network;
  World world;
};

} // namespace petri
