#include "engine/sparse/stepper.h"

#include <algorithm>
#include <bit>

#include "base/arithmetic.h"
#include "pattern/blocks.h"

namespace petri {
namespace {

/// A bit for each layer of a cube of rows that has a cell, and one for each row's place in a layer.
std::array<std::uint32_t, 2> occupiedIn(const std::uint64_t* cube, int side) {
  std::array<std::uint64_t, 32> throughLayers{};
  std::array<std::uint32_t, 2> occupied{};
  for (int z = 0; z < side; ++z) {
    std::uint64_t any = 0;
    for (int y = 0; y < side; ++y) {
      any |= cube[z * side + y];
      throughLayers[y] |= cube[z * side + y];
    }
    occupied[0] |= std::uint32_t{any != 0} << z;
  }
  for (int y = 0; y < side; ++y) {
    occupied[1] |= std::uint32_t{throughLayers[y] != 0} << y;
  }
  return occupied;
}

} // namespace

Stepper::Stepper(const Rule& rule, const kernel::Routines& routines, int side, Point origin)
    : routines_(routines), rule_(storedRule(rule, Grid::unbounded(rule.dimensions()))),
      programs_{kernel::Program(phaseOf(rule_, 0), origin),
                kernel::Program(phaseOf(rule_, 1), origin)},
      steps_{routines.chooseSteps(programs_[0]), routines.chooseSteps(programs_[1])}, side_(side),
      planes_(planesFor(rule.states())), range_(rule.range()),
      words_(rule.dimensions() == 3 ? side * side : side), planeWords_(words_ + 2 * padding),
      alternates_(phasesOf(rule_).size() > 1),
      isPlain_(rule.dimensions() == 2 && planes_ == 1 && rule_.family() == Rule::Family::Near) {}

void Stepper::runByGeneration(const Buffer& block, int generations, bool odd) const noexcept {
  const auto bytes = [](std::uint64_t* words) { return reinterpret_cast<std::uint8_t*>(words); };
  std::uint64_t* states = plane(block, 0);
  std::uint64_t* alive = planes_ == 1 ? states : plane(block, planes_);
  std::uint64_t* spare = plane(block, planes_ + 1);
  if (alive != states) {
    std::copy_n(states, words_, alive);
  }
  for (int index = 1; index < planes_; ++index) {
    std::transform(alive, alive + words_, plane(block, index), alive,
                   [](std::uint64_t cells, std::uint64_t dying) { return cells & ~dying; });
  }
  // In 3D most of a block is empty, so only the light cone of its live cells is stepped.
  const bool isSolid = programs_[0].dimensions == 3;
  const auto [layers, rows] = isSolid ? occupiedIn(alive, side_) : std::array<std::uint32_t, 2>{};
  if (isSolid) {
    std::fill_n(spare, words_, 0);
  }
  const int vectorRows = static_cast<int>(routines_.vectorBytes) / 8;
  for (int generation = 1; generation <= generations; ++generation, odd = !odd) {
    const kernel::Program& program = programs_[odd ? 1 : 0];
    const kernel::Steps& steps = steps_[odd ? 1 : 0];
    if (!isSolid) {
      steps.square(program, alive, 1);
    } else if (layers != 0) {
      const int front = std::max(std::countr_zero(layers) - generation, generation);
      const int back = std::min<int>(std::bit_width(layers) + generation, side_ - generation);
      const int top = std::max(std::countr_zero(rows) - generation, 0) / vectorRows * vectorRows;
      const int bottom =
          std::min<int>(roundUp(std::bit_width(rows) + generation, vectorRows), side_);
      const int first = front * side_ + top;
      steps.slab(program, {bytes(alive + first), bytes(spare + first), 8, side_ * 8, back - front,
                           (bottom - top) * 8});
      std::swap(alive, spare);
    }
    if (planes_ > 1) {
      routines_.decay(
          {bytes(alive), bytes(states), planeWords_ * 8, 0, 1, words_ * 8, rule_.states() - 1U});
    }
  }
  if (planes_ == 1 && alive != states) {
    std::copy_n(alive, words_, states);
  }
}

} // namespace petri
