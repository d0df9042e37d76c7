// Steps many small tori at once, by bit-slicing across them.
//
// A byte holds one place of eight grids, which make a *group*. A cell's neighbours are then the
// same bit of the bytes around, which is how the kernel sees an interleaved row whose parts are one
// byte long. Groups lie side by side in a *sheet* that fits the first-level cache, each within a
// border that is copied from its opposite edges as often as it is spoilt.
//
// Rules that the kernel cannot step in that way, and large grids, go through a universe one by one.

#include "base/arithmetic.h"
#include "base/bits.h"
#include "base/buffer.h"
#include "base/machine.h"
#include "universe/setup.h"
#include "universe/world.h"

namespace petri {
namespace {

constexpr std::int64_t groupSize = 8;
constexpr std::int64_t sheetBytes = 13 << 10;
constexpr std::int64_t maxSheetCells = 1 << 16;
/// With less to do than this many cells for a generation, a thread costs more than it saves.
constexpr double cellsPerThread = 3e7;

/// The columns of a border. It lasts that many generations, and is copied as one word.
constexpr int borderWidth = 2;

class Sheet {
public:
  Sheet(Point size, const kernel::Program& program, const kernel::Routines& routines)
      : program_(program), routines_(routines),
        step_(routines.chooseSteps(program).interleavedSlab), width_(size.x), height_(size.y),
        groups_(groupsFor(size)),
        stride_(roundUp(groups_ * (width_ + 2 * borderWidth), routines.vectorBytes)),
        planeBytes_((height_ + 2) * stride_ + 64), planes_(2 * planeBytes_ + 64),
        group_(std::max<std::int64_t>(width_ * height_, routines.vectorBytes)) {}

  static std::int64_t groupsFor(Point size) {
    return std::max<std::int64_t>(sheetBytes / (size.y + 2) / 64 * 64 / (size.x + 2 * borderWidth),
                                  1);
  }

  /// False if a state is above 1.
  bool pack(std::span<const State> grids) {
    bool areBits = true;
    forEachGroup(grids, [&](std::span<const State> own, int count, std::uint8_t* first) {
      // Grids that are smaller than a vector are spread out to fill one each.
      const std::int64_t area = width_ * height_;
      for (int grid = 0; isTiny() && grid < count; ++grid) {
        std::copy_n(&own[grid * area], area, &spread_[grid * group_.size()]);
      }
      areBits &= routines_.packGrids(isTiny() ? spread_.data() : own.data(), std::ssize(group_),
                                     count, group_.data());
      copyRows(group_.data(), width_, first, stride_);
    });
    return areBits;
  }

  /// Generations count from the last packing.
  void step(std::int64_t generation) {
    const std::int64_t width = width_;
    const std::int64_t stride = stride_;
    std::uint8_t* const first = row(0);
    std::uint8_t* const end = row(height_);
    for (std::int64_t group = 0; generation % borderWidth == 0 && group < groups_; ++group) {
#pragma GCC unroll 4
      for (std::uint8_t* cells = firstOf(group); cells < end; cells += stride) {
        std::memcpy(cells - borderWidth, cells + width - borderWidth, borderWidth);
        std::memcpy(cells + width, cells, borderWidth);
      }
    }
    std::copy_n(end - stride, stride, first - stride);
    std::copy_n(first, stride, end);
    plane_ = 1 - plane_;
    step_(program_, {first, row(0), kernel::interleaving, static_cast<std::ptrdiff_t>(stride),
                     static_cast<std::ptrdiff_t>(height_), static_cast<std::ptrdiff_t>(stride)});
  }

  void unpack(std::span<State> grids) {
    forEachGroup(grids, [&](std::span<State> own, int count, const std::uint8_t* first) {
      const std::int64_t area = width_ * height_;
      copyRows(first, stride_, group_.data(), width_);
      routines_.unpackGrids(group_.data(), std::ssize(group_), count,
                            isTiny() ? spread_.data() : own.data());
      for (int grid = 0; isTiny() && grid < count; ++grid) {
        std::copy_n(&spread_[grid * group_.size()], area, &own[grid * area]);
      }
    });
  }

private:
  bool isTiny() const { return width_ * height_ < std::ssize(group_); }
  std::uint8_t* row(std::int64_t y) const {
    return planes_.data() + 64 + plane_ * planeBytes_ + (y + 1) * stride_;
  }
  std::uint8_t* firstOf(std::int64_t group) const {
    return row(0) + group * (width_ + 2 * borderWidth) + borderWidth;
  }

  void copyRows(const std::uint8_t* from, std::int64_t fromStride, std::uint8_t* to,
                std::int64_t toStride) const {
    for (std::int64_t y = 0, rows = height_, width = width_; y < rows; ++y) {
      copyRow(to + y * toStride, from + y * fromStride, width);
    }
  }

  /// Gives the states of each group's grids, their number, and its first cell in the sheet.
  template <class States, class Visit> void forEachGroup(States grids, Visit visit) {
    const std::int64_t area = width_ * height_;
    for (std::int64_t group = 0; !grids.empty(); ++group) {
      const auto count =
          static_cast<int>(std::min<std::int64_t>(groupSize, std::ssize(grids) / area));
      visit(grids.first(count * area), count, firstOf(group));
      grids = grids.subspan(count * area);
    }
  }

  const kernel::Program& program_;
  const kernel::Routines& routines_;
  kernel::StepFunction step_;
  std::int64_t width_;
  std::int64_t height_;
  std::int64_t groups_;
  std::int64_t stride_;
  std::int64_t planeBytes_;
  Buffer planes_;
  int plane_ = 0;
  /// One group, with no border.
  std::vector<std::uint8_t> group_;
  std::array<State, groupSize * 64> spread_{};
};

} // namespace

void stepMany(const Rule& rule, Point size, std::span<const State> from, std::span<State> to,
              std::int64_t generations, const Resources& resources, const Monitor& monitor) {
  const Grid grid = rule.dimensions() == 2 ? Grid::flat(size.x, size.y) : Grid::solid(size);
  if (!grid.isBounded() || grid.size() != size || volumeOf(grid.box()) > 0x1p40 ||
      from.size() % (size.x * size.y * size.z) != 0 || to.size() != from.size()) {
    throw Error(Subject::Size, "the states must be those of whole grids, in the rule's dimensions");
  }
  if (generations < 0) {
    throw Error(Subject::Generations, "here the generations cannot run backwards");
  }
  const std::int64_t cells = size.x * size.y * size.z;
  const kernel::Routines& routines = kernel::routinesFor(resources.simd);
  std::optional<kernel::Program> program;
  if (rule.isTotalistic() && rule.states() == 2 && rule.dimensions() == 2 &&
      size.x >= borderWidth && cells <= maxSheetCells && resources.engine == "auto") {
    program.emplace(rule);
  }
  const std::int64_t length = program ? cells * groupSize * Sheet::groupsFor(size) : cells;
  const double work = static_cast<double>(from.size()) * (static_cast<double>(generations) + 10);
  ThreadPool pool(work < cellsPerThread ? 1 : ThreadPool::sizeFor(resources.threads));
  std::vector<std::optional<Sheet>> sheets(pool.size());
  std::vector<std::optional<Universe>> universes(pool.size());

  pool.forEach(ceilDiv(std::ssize(from), length), pool.size(), [&](std::int64_t index, int member) {
    const std::span<const State> given =
        from.subspan(index * length)
            .first(std::min<std::int64_t>(length, std::ssize(from) - index * length));
    const std::span<State> result = to.subspan(index * length, given.size());
    if (monitor.isStopped()) {
      return;
    }
    if (program) {
      Sheet& sheet =
          sheets[member] ? *sheets[member] : sheets[member].emplace(size, *program, routines);
      if (!sheet.pack(given)) {
        requireState(rule, *std::max_element(given.begin(), given.end()));
      }
      for (std::int64_t generation = 0; generation < generations && !monitor.isStopped();
           ++generation) {
        sheet.step(generation);
      }
      sheet.unpack(result);
      return;
    }
    std::optional<Universe>& universe = universes[member];
    if (!universe) {
      const std::uint64_t share = memoryLimit(resources.memory) / pool.size();
      universe.emplace(rule, grid, Resources{resources.engine, 1, share, resources.simd});
    }
    if (phasesOf(rule).size() > 1) {
      universe->clear(); // Each grid starts in the rule's first phase.
    }
    universe->writeRegion(grid.box(), given);
    universe->advance(generations, {.stop = monitor.stop});
    universe->readRegion(grid.box(), 0, result);
  });
}

} // namespace petri
