// To go backwards is to run the reversed rule forwards, in a universe whose generation has the
// opposite sign.

#include <utility>
#include <variant>

#include "rule/lattice.h"
#include "universe/world.h"

namespace petri {
namespace {

/// The rule that takes the world's cells backwards, or else the reason why there is none.
std::variant<Rule, std::string> reversalOf(const World& world) {
  const std::optional<Rule> backwards =
      world.rule.isReversible() ? reversed(storedRule(world.rule, world.grid)) : std::nullopt;
  if (!backwards) {
    return world.rule.text() + " is not reversible";
  }
  if (world.noise || !world.pastes.empty()) {
    return world.noise ? "noise is not reversible" : "its script pastes cells on the way";
  }
  // Only a plain torus loses no cells. Busy Boxes never cross a dead edge, so they lose none.
  const bool keepsCells = hasPlainSides(world.grid) && world.grid.edges() == Edges::Wrap;
  if (!keepsCells && latticeOf(world.rule) != Lattice::Chequers) {
    return "cells are lost at this grid's edges, unlike those of a torus";
  }
  return *backwards;
}

} // namespace

bool Universe::canRunBackwards() const { return reversalOf(impl_->world).index() == 0; }

BigInt Universe::Impl::rewind(Universe& universe, const BigInt& generations,
                              const Monitor& monitor) {
  const std::variant<Rule, std::string> reversal = reversalOf(world);
  if (const auto* reason = std::get_if<std::string>(&reversal)) {
    throw Error(Subject::Generations, "the generations cannot run backwards, since " + *reason);
  }
  const BigInt start = world.generation();
  World backwards = emptyWorld(std::get<Rule>(reversal), world.grid, BigInt() - start, {});
  const Pattern cells = world.snapshot();
  backwards.engine->load(cells.cells, *cells.position);
  std::swap(world, backwards);
  BigInt done;
  Pattern earlier;
  try {
    done = universe.advance(generations, monitor);
    earlier = world.snapshot();
  } catch (...) {
    std::swap(world, backwards);
    throw;
  }
  std::swap(world, backwards);
  BigInt undone = BigInt() - done;
  replaceCells(earlier, start - done, {});
  return undone;
}

} // namespace petri
