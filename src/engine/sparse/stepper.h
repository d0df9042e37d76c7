#pragma once

#include "base/buffer.h"
#include "engine/engine.h"

namespace petri {

/// Steps a small block whose rows are single words: 64 rows in 2D, or a cube of rows in 3D.
class Stepper {
public:
  /// `side` is the number of rows along y, and in 3D along z. Blocks start at places that have the
  /// parity of the origin.
  Stepper(const Rule& rule, const kernel::Routines& routines, int side, Point origin = {});

  const kernel::Routines& routines() const { return routines_; }
  int planes() const { return planes_; }
  int range() const { return range_; }
  /// Whether even and odd generations have different rules.
  bool alternates() const { return alternates_; }

  /// Whether `runBands` and `runQuads` serve the rule.
  bool isPlain() const { return isPlain_; }
  void runBands(kernel::Bands& bands) const noexcept {
    routines_.stepBands(programs_[0], steps_[0].lanes, bands);
  }
  void runQuads(kernel::Quads& quads) const noexcept { steps_[0].quads(programs_[0], quads); }

  /// Room for a block. Each thread needs its own.
  Buffer makeBlock() const { return Buffer((planes_ + 3) * planeWords_ * 8); }
  /// One bit of every state in the block.
  std::uint64_t* plane(const Buffer& block, int index) const {
    return reinterpret_cast<std::uint64_t*>(block.data()) + padding + index * planeWords_;
  }

  /// Each generation spoils a range of cells at each side. `odd` describes the first generation.
  void run(const Buffer& block, int generations, bool odd) const noexcept {
    if (isPlain_) {
      steps_[0].square(programs_[0], plane(block, 0), generations);
    } else {
      runByGeneration(block, generations, odd);
    }
  }

private:
  static constexpr int padding = 16;

  void runByGeneration(const Buffer& block, int generations, bool odd) const noexcept;

  const kernel::Routines& routines_;
  /// As the cells are stored.
  Rule rule_;
  std::array<kernel::Program, 2> programs_;
  std::array<kernel::Steps, 2> steps_;
  int side_;
  int planes_;
  int range_;
  int words_;
  int planeWords_;
  bool alternates_;
  bool isPlain_;
};

} // namespace petri
