#pragma once

#include <memory>
#include <string_view>

#include "base/boxes.h"
#include "base/budget.h"
#include "base/thread_pool.h"
#include "engine/region.h"
#include "engine/stop.h"
#include "kernel/kernel.h"
#include "petri/error.h"
#include "petri/pattern.h"
#include "petri/resources.h"
#include "rule/phases.h"

namespace petri {

/// What an engine can do with the cells that it has now. Callers ask this, and never for its name.
struct Abilities {
  /// Its snapshot is a tree, which may hold far more cells than could be listed.
  bool savesTree = false;
  /// Its snapshot copies nothing, since its cells never change.
  bool savesFreely = false;
  /// It memoises steps of one length, and so is slowed by a change of length.
  bool memoises = false;
};

/// Cells, and where their origin lies.
struct PlacedCells {
  std::shared_ptr<const Cells> cells;
  Point position;
};

/// Holds a universe's cells and steps them. Its caller has checked that every position given to it
/// lies on the grid and that every state belongs to the rule.
class Engine : public Cells {
public:
  virtual std::string_view name() const = 0;
  /// Sets each run's cells, moved by `offset`, to the run's state, which may be 0.
  virtual void write(std::span<const Run> runs, Point offset) = 0;
  /// Replaces a box's cells.
  virtual void fill(const Box& box, const Soup& soup) = 0;
  virtual void readRow(Point first, std::span<State> states) const = 0;
  /// Advances by as many generations as suit the engine, up to `maxGenerations`, and returns how
  /// many. If `stop` gets set meanwhile it may return early, but always at a whole generation. If
  /// it throws, the cells are as they were.
  virtual BigInt advance(const BigInt& maxGenerations, const Stop& stop) = 0;

  // The rest have plain forms, which an engine replaces where it can do better.

  /// Adds a pattern's cells, moved by `offset`, to an engine that is still empty.
  virtual void load(const std::shared_ptr<const Cells>& cells, Point offset);
  /// Makes the calls of `write` and `fill` in `writes`, all or none. Any cells that they bring to
  /// life lie in the box. An engine whose writes cannot fail has nothing more to do.
  virtual void edit(const std::optional<Box>& /*born*/, const std::function<void()>& writes) {
    writes();
  }
  /// A copy of the cells, which later changes leave alone.
  virtual PlacedCells snapshot() const;
  virtual Abilities abilities() const { return {}; }
  virtual void readRegion(Region& region) const;
  /// About how many tiles the cells occupy, or 0 if the engine cannot tell.
  virtual double occupiedTiles() const { return 0; }
  /// A hash of the cells.
  virtual std::uint64_t fingerprint() const;
  /// Copies the cells, within the claim's room. The result says whether they are the same again.
  virtual std::function<bool()> remember(Claim& claim) const;
  /// The places that have a cell now or in one of its own snapshots, if it has a quick way to
  /// count.
  virtual std::optional<BigInt> populationWith(const Cells& /*snapshot*/) const { return {}; }
};

/// An engine that keeps its cells in another.
class ForwardingEngine : public Engine {
public:
  void write(std::span<const Run> runs, Point offset) override { cells->write(runs, offset); }
  void fill(const Box& box, const Soup& soup) override { cells->fill(box, soup); }
  void edit(const std::optional<Box>& born, const std::function<void()>& writes) override {
    cells->edit(born, writes);
  }
  void readRow(Point first, std::span<State> states) const override {
    cells->readRow(first, states);
  }
  void readRegion(Region& region) const override { cells->readRegion(region); }
  PlacedCells snapshot() const override { return cells->snapshot(); }
  Abilities abilities() const override { return cells->abilities(); }
  const Quadtree* asQuadtree() const override { return cells->asQuadtree(); }
  BigInt population() const override { return cells->population(); }
  std::optional<Bounds> bounds() const override { return cells->bounds(); }
  void visitRuns(const RunVisitor& visit) const override { cells->visitRuns(visit); }
  std::optional<BigInt> populationWith(const Cells& snapshot) const override {
    return cells->populationWith(snapshot);
  }

protected:
  mutable std::unique_ptr<Engine> cells;
};

struct EngineSetup {
  Rule rule;
  Grid grid;
  /// Outlives the engine.
  ThreadPool& pool;
  const kernel::Routines& routines;
  /// The most that this engine may take, which may be only a share of the budget.
  std::uint64_t memory;
  /// The generation at which it starts. Without noise, only its value modulo `maxPhases` matters.
  std::int64_t generation = 0;
  /// As in `Resources`.
  std::optional<int> device;
  Network* network = nullptr;
  std::shared_ptr<MemoryBudget> budget = std::make_shared<MemoryBudget>(memory);
  /// Only on a bounded grid.
  std::optional<Noise> noise;

  /// Keeps the phase right as generations pass.
  void addGenerations(const BigInt& generations) { generation += phaseAt(generations); }
  /// What an engine may hold now.
  std::uint64_t roomFor(const Claim& claim) const { return std::min(memory, claim.room()); }
};

/// Throws, before allocating anything, if the engine cannot serve the setup.
using MakeEngine = std::unique_ptr<Engine> (*)(const EngineSetup& setup);

/// Throws if the setup's memory does not allow for a grid of that many bytes.
void requireRoom(const EngineSetup& setup, std::string_view engine, double bytes);
/// The same within what other engines have left, and then claims them.
void claimRoom(const EngineSetup& setup, std::string_view engine, double bytes, Claim& claim);

/// The cells have outgrown the memory allowed.
class OutOfRoom : public Error {
public:
  explicit OutOfRoom(const MemoryBudget& budget);
};

/// How far cells in the box are from the last coordinate of an endless axis, beyond which only
/// tiles and HashLife can follow them. Throws if that is less than `reach`.
std::int64_t roomToEdgeOfSpace(const Grid& grid, const Box& cells, std::int64_t reach);

/// Writes cells, moved by `offset`, except those that then lie outside the box or have a state of
/// `states` or more.
void copyCells(const Cells& from, Engine& to, Point offset, const Box& box, int states);

} // namespace petri
