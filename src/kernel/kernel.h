#pragma once

// The kernel steps bit-sliced cells. It knows nothing of edges, threads or caches.
//
// Layout. A cell is one bit, and x runs from the lowest bit of a byte upwards, so a vector holds
// 128 to 512 cells in a line and every logic instruction works on all of them. Cells lie in
// *slices* along the last axis: a slice is one row in 2D, and a plane of rows laid end to end in
// 3D. A cell's neighbours are therefore one bit, `rowBytes` and `sliceBytes` away. Cells at the
// ends of a row see the next row's cells and come out wrong; the caller surrounds what it wants
// with a margin, into which that error creeps by one cell a generation.
//
// Neighbours along x cost a shift each, and on most processors that is three instructions. So for a
// deep pass, a 2D row is *interleaved*: cut into 8 parts, whose bits are then exchanged so that
// part i has every cell whose x is i modulo 8. The cells to the west and east of a vector are then
// whole vectors, one part away. The first and last parts find theirs in the row's *flanks*.
//
// Circuit. The kernel walks down one column of vectors at a time (slabs-inl.h). For each slice it
// adds up the 3 cells (9 in 3D) around every position with full adders, giving a number whose bits
// lie in separate vectors, and keeps that in registers for the three slices that need it. Three
// such sums make the count, and two slices at a time share the two that they have in common
// (stencils-inl.h). For Life, that is 17 two-input gates a vector, or 8 with three inputs.
//
// Outcome. Any other rule is known only at run time. In 2D its outcome is picked from the count's
// bits in registers (outcomes-inl.h). In 3D there are too many counts for that, so the rule is
// minimised to a formula of its own (formula.h), which is run on a batch of vectors at a time.
//
// Parity. On triangles and in Margolus blocks a cell's part depends on its place. Masks then say
// which part each bit of a row has, and change from one row to the next (parities-inl.h).
//
// Local structs of vectors are not `const`, because g++ 12 then also writes them to the stack.
//
// States. With more than two, a separate plane says which cells are alive. It is stepped as above,
// which gives a verdict for each cell, and `decay` then moves the states on and corrects the
// verdict. So every neighbourhood gets Generations for nothing.

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/formula.h"
#include "kernel/tallies.h"
#include "rule/transitions.h"

namespace petri::kernel {

/// Consecutive slices to step. Both buffers start on a vector and `sliceBytes` is a multiple of
/// one. The slices before and after are read too, and beyond those a row, in whole vectors, and 8
/// bytes.
struct Slab {
  const std::uint8_t* from;
  std::uint8_t* to;
  std::ptrdiff_t rowBytes;
  std::ptrdiff_t sliceBytes;
  std::ptrdiff_t slices;
  /// How much of each slice to step: whole vectors.
  std::ptrdiff_t steppedBytes;
  /// Whether the first slice is an odd number of rows from the program's origin.
  bool isOdd = false;
};

/// The parts of an interleaved row.
inline constexpr int interleaving = 8;
/// The slices that a formula decides at a time. A 3D slab does best with a multiple.
inline constexpr int formulaBatch = 12;
/// Limits on a 3D slab.
inline constexpr int maxSolidSlices = 24;
inline constexpr int maxSolidRowBytes = 192;

/// Interleaved rows, each with room for a part, rounded up to whole vectors, at either end.
struct Flanks {
  std::uint8_t* first;
  std::ptrdiff_t rowBytes;
  std::ptrdiff_t sliceBytes;
  std::ptrdiff_t slices;
  /// Whether a row's ends are joined. If not, dead cells lie beyond them.
  bool wraps;
};

/// Slices of cells with more than two states, as in a `Slab`. Bit i of each state lies at
/// `states + i * planeBytes`.
struct Decay {
  std::uint8_t* verdicts;
  std::uint8_t* states;
  std::ptrdiff_t planeBytes;
  std::ptrdiff_t sliceBytes;
  std::ptrdiff_t slices;
  std::ptrdiff_t steppedBytes;
  unsigned lastState;
};

/// Rows of two-state cells that have just been stepped, and what chance does to each. The masks'
/// rows lie end to end, and either mask may be null. All may be read a vector past a row's end.
struct Disturbance {
  std::uint8_t* cells;
  const std::uint8_t* before;
  /// The cells that go back to how they were, and those that are then inverted.
  const std::uint8_t* waits;
  const std::uint8_t* flips;
  std::ptrdiff_t rowBytes;
  std::ptrdiff_t sliceBytes;
  std::ptrdiff_t slices;
};

/// One phase of a rule, compiled to the constants that the circuits read.
struct Program {
  /// The origin is the place of the first cell of each even row, as the rule counts parity.
  explicit Program(const Rule& rule, Point origin = {});

  /// Whether a count's fourth bit need only say that it is 8 or more.
  bool saturates() const {
    return dimensions == 3 && neighbourhood == Neighbourhood::Moore && highestLivingCount < 8;
  }

  enum class Circuit { Life, Counting, Table, Triangles, Blocks };
  Circuit circuit = Circuit::Table;
  int dimensions;
  Neighbourhood neighbourhood;

  /// For a dead and for a live cell, all ones at each count that gives life. A count includes the
  /// cell itself in the Moore neighbourhood, whose sums are shared.
  std::array<std::uint64_t, 28> ifDead{};
  std::array<std::uint64_t, 28> ifAlive{};
  int highestLivingCount = 0;
  /// The same in algebraic normal form: whether the product of an index's bits is a term, in bit 0
  /// for a dead cell and in bit 1 for a live one.
  std::array<std::uint8_t, 14> terms{};
  /// In 3D, the same as a function of "alive" and then the count's bits.
  Formula formula;

  /// Bit `below` of entry `above | middle << 3`, each being three cells with the west one lowest.
  std::array<std::uint8_t, 64> table{};

  /// A word for even and for odd rows in turn, enough for a vector of rows that starts at either.
  using Mask = std::array<std::uint64_t, 9>;
  /// On triangles, those of `TriangleRule::Part`. In blocks, the terms of the algebraic normal form
  /// in the cell, the one beside it, the one above or below it, and the opposite one.
  std::array<Mask, 16> masks{};
  /// The cells that have their flat side up, or are at the top of their block.
  Mask isUpper{};
  Mask isLeft{};
};

using StepFunction = void (*)(const Program& program, const Slab& slab) noexcept;

inline constexpr int squareSide = 64;

/// Rows `first` up to `end` of a 2D tile, to be stepped as `TileRoutines` would step them all.
struct Band {
  const std::uint64_t* const* around;
  std::uint64_t* rows;
  int first;
  int end;
  /// Gains a bit for each row that changes near the west side, anywhere, and near the east side.
  std::array<std::uint64_t, 3> changed;
  /// Says afterwards whether any of the tile's rows has a cell.
  bool isOccupied;
};

/// A batch of bands, none of which is empty. They read the rows at `offset` in the tiles around.
struct Bands {
  static constexpr int capacity = 64;

  int count = 0;
  int generations = 0;
  std::ptrdiff_t offset = 0;
  std::array<Band, capacity> items{};
};

/// Steps rows that are one vector each, and whose lanes are unrelated. They have a margin of as
/// many rows as generations, and the `height` rows that result begin where that margin did.
using LanesFunction = void (*)(const Program& program, std::uint64_t* rows, int height,
                               int generations) noexcept;

/// A batch of squares of 32x32 cells, each made of four leaves of 16 rows of 16 bits.
struct Quads {
  static constexpr int capacity = 128;
  static constexpr int wordsEach = 4;
  static constexpr int generations = 8;

  /// Gives a square its leaves, in reading order.
  void set(int quad, const std::array<const std::uint8_t*, 4>& leaves) {
    for (int leaf = 0; leaf < 4; ++leaf) {
      for (int word = 0; word < 4; ++word) {
        std::memcpy(&words[word % 2 * 2 + leaf % 2][quad * wordsEach + leaf / 2 * 2 + word / 2],
                    leaves[leaf] + std::ptrdiff_t{8} * word, 8);
      }
    }
  }

  /// The leaf at a square's centre, once it has been stepped.
  std::array<std::uint64_t, 4> centreOf(int quad) const {
    const int first = quad * wordsEach;
    return {words[0][first + 1], words[2][first + 1], words[0][first + 2], words[2][first + 2]};
  }

  int count = 0;
  std::array<std::array<std::uint64_t, std::size_t{capacity} * wordsEach>, 4> words{};
};

struct Steps {
  StepFunction slab;
  /// Null if the rule cannot step interleaved rows.
  StepFunction interleavedSlab;
  /// For a 2D rule: steps 64 rows of one word each, in place, by up to 16 generations.
  void (*square)(const Program& program, std::uint64_t* rows, int generations) noexcept;
  /// These two are null if the rule depends on place.
  LanesFunction lanes;
  void (*quads)(const Program& program, Quads& quads) noexcept;
};

/// A tile's rows are words, with its cells in the middle and zeros either side. It is stepped as a
/// block with a margin of rows all round, and so by at most that many generations.
template <int dimensions> struct TileShape {
  static constexpr Point size = dimensions == 2 ? Point{48, 48, 1} : Point{48, 16, 16};
  static constexpr int margin = dimensions == 2 ? 8 : 4;
  static constexpr int rows = size.y * size.z;
  static constexpr int blockRows = size.y + 2 * margin;
  static constexpr int around = dimensions == 2 ? 9 : 27;
  static constexpr int firstBit = 8;
  static constexpr std::uint64_t columns = ((std::uint64_t{1} << size.x) - 1) << firstBit;
};

inline constexpr std::uint32_t tileIsOccupied = 1U << 31;

struct TileRoutines {
  /// Makes a block from the rows at `offset` in a tile and those around it, in reading order.
  void (*gather)(const std::uint64_t* const* around, std::ptrdiff_t offset,
                 std::uint64_t* block) noexcept;
  /// Overwrites a tile's rows with a block's middle. Returns a bit for each tile, in the same
  /// order, that lies within a margin of a cell which changed, and perhaps `tileIsOccupied`.
  std::uint32_t (*settle)(const std::uint64_t* block, std::uint64_t* rows) noexcept;
};

/// Every routine, built for one instruction set.
struct Routines {
  std::string_view name;
  std::ptrdiff_t vectorBytes;

  Steps (*chooseSteps)(const Program& program);
  /// For 2D and for 3D.
  std::array<TileRoutines, 2> tiles;
  void (*stepBands)(const Program& program, LanesFunction step, Bands& bands) noexcept;
  /// Makes 64 rows from 16 leaves in reading order, each 16 rows of 16 bits.
  void (*joinLeaves)(const std::uint8_t* const* leaves, std::uint64_t* rows) noexcept;
  /// Changes a row's layout, either way. It may read and spoil a vector beyond the ends.
  void (*interleave)(const std::uint8_t* from, std::uint8_t* to, std::ptrdiff_t rowBytes) noexcept;
  /// Writes the parts that lie beyond each end of interleaved rows.
  void (*flank)(const Flanks& rows) noexcept;
  /// Turns verdicts into the cells now alive, and moves their states on in place.
  void (*decay)(const Decay& cells) noexcept;
  /// Clears the bits of each slice that are clear in the mask, which is one slice long.
  void (*maskSlices)(std::uint8_t* cells, const std::uint8_t* mask, std::ptrdiff_t sliceBytes,
                     std::ptrdiff_t slices, std::ptrdiff_t steppedBytes) noexcept;
  /// The positions at which any of the planes has a bit set. `bytes` is a multiple of 64.
  std::uint64_t (*countCells)(const std::uint8_t* cells, std::ptrdiff_t bytes,
                              std::ptrdiff_t planeBytes, int planes) noexcept;
  /// Puts the states of up to 8 grids, which lie end to end, in the bits of one grid's bytes. False
  /// if a state is above 1. A grid has at least a vector's bytes.
  bool (*packGrids)(const std::uint8_t* states, std::ptrdiff_t cells, int grids,
                    std::uint8_t* bytes) noexcept;
  void (*unpackGrids)(const std::uint8_t* bytes, std::ptrdiff_t cells, int grids,
                      std::uint8_t* states) noexcept;
  /// Replaces each counter with 64 bits that are set with a chance of `chance / 65536`, which is
  /// below 1. The number of counters is a multiple of 8. docs/formats.md defines the bits.
  void (*randomise)(std::span<std::uint64_t> counters, unsigned chance) noexcept;
  /// Sets each bit with probability `numerator / 2^digits`. The numerator is odd. It
  /// is several times as fast as `randomise`, whose bits stored soups depend on. There are at most
  /// 2^16 bytes, in a multiple of 64.
  void (*drawBits)(std::span<std::uint8_t> bits, std::uint64_t key, unsigned numerator,
                   int digits) noexcept;
  void (*disturb)(const Disturbance& rows) noexcept;
  RowTransitions::LookUp lookUp;
  SumRoutines<std::uint8_t> byteSums;
  SumRoutines<std::uint16_t> shortSums;
  SumRoutines<std::uint32_t> longSums;
};

/// The instruction sets that this build and processor share, best first.
std::vector<const Routines*> availableRoutines();
/// The best when the name is empty. Throws if there is none of that name.
const Routines& routinesFor(std::string_view name);
/// For a rank whose processor may lack the instruction set that another has named.
const Routines& routinesOrBest(std::string_view name);

} // namespace petri::kernel
