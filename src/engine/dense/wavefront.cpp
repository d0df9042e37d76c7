// Wavefront time skewing. It takes one block through all the generations of a pass while it is in
// cache.
//
// Slices enter a small window a band at a time. Generation g can then be computed up to g slices
// short of the newest, so each band sends a slanted front through every generation:
//
//     slice         0 1 2 3 4 5 6 7 8 9
//     generation 0  . . . . . . # # # #    copied in
//     generation 1    . . . . # # # #
//     generation 2      . . # # # #        copied out
//
// Two planes are enough, for even and odd generations: what the front overwrites is never needed
// again. When the window is full, the slices still needed slide back to its start.

#include "engine/dense/wavefront.h"

#include "base/arithmetic.h"
#include "base/bits.h"
#include "engine/dense/gatherer.h"
#include "pattern/blocks.h"

namespace petri {
namespace {

struct WindowLayout {
  WindowLayout(const Frame& frame, const Plan& plan)
      : windowBytes((plan.depth + 1) * frame.sliceBytes +
                    std::max(2 * plan.band * frame.sliceBytes, roomToSlide)),
        slices(windowBytes / frame.sliceBytes),
        padding(roundUp(frame.rowBytes + Gatherer::overrun, 64)),
        planeBytes(roundUp(windowBytes + padding, 4096) + stagger),
        spareRow(roundUp(frame.sliceBytes, 64) + padding), firstPlane(spareRow + 2 * padding) {}

  /// More makes slides rarer, but the window should stay in the second-level cache.
  static constexpr std::int64_t roomToSlide = 160 << 10;
  /// Keeps the planes from sharing the low address bits by which loads are checked against stores.
  static constexpr std::int64_t stagger = 13 * 64;

  /// Of one plane. It never shrinks as a frame grows, so the largest frame bounds all the others.
  std::int64_t windowBytes;
  std::int64_t slices;
  std::int64_t padding;
  std::int64_t planeBytes;
  /// Where these lie. The mask comes first.
  std::int64_t spareRow;
  std::int64_t firstPlane;
};

class Wavefront {
public:
  Wavefront(const Pass& pass, const Box& block, const Buffer& window)
      : pass_(pass), block_(block), dimensions_(pass.grid.dimensions()), depth_(pass.plan.depth),
        size_(sliced(pass.from.size(), dimensions_)), frame_(block, pass.plan, pass.work),
        layout_(frame_, pass.plan), gatherer_(pass.grid, pass.from, frame_), mask_(window.data()),
        spareRow_(mask_ + layout_.spareRow), planes_(mask_ + layout_.firstPlane),
        masked_(pass.grid.edges() == Edges::Dead && !Box{{}, size_}.contains(frame_.box)) {
    if (pass.chances != nullptr) {
      disturber_.emplace(*pass.chances, pass.routines, pass.from.rowBytes());
    }
  }

  void run(StealableBlock& stealable, const std::function<void()>& meanwhile) {
    if (masked_) {
      makeMask();
    }
    for (std::int64_t front = 0; front < frame_.box.size.z && !pass_.stop;) {
      frame_.box.size.z = stealable.keep(front + pass_.plan.band - 2 * depth_) + 2 * depth_;
      const std::int64_t next = std::min(front + pass_.plan.band, frame_.box.size.z);
      if (next - firstSlice_ > layout_.slices) {
        slide(front);
      }
      copyIn(front, next);
      for (int generation = 1; generation <= depth_; ++generation) {
        step(generation, std::max<std::int64_t>(front - generation, generation), next - generation);
      }
      copyOut(std::max<std::int64_t>(front - depth_, depth_), next - depth_);
      front = next;
      if (meanwhile) {
        meanwhile();
      }
    }
  }

private:
  static constexpr int firstStatePlane = 2;
  static constexpr int wordBytes = 8;

  bool decays() const { return pass_.states > 2; }

  std::uint8_t* at(int plane, std::int64_t slice) const {
    return planes_ + plane * layout_.planeBytes + (slice - firstSlice_) * frame_.sliceBytes;
  }

  /// Marks the cells of a slice that lie inside dead edges.
  void makeMask() {
    std::memset(mask_, 0, frame_.sliceBytes);
    const Point first = frame_.box.first;
    const Point end = first + frame_.box.size;
    const std::int64_t left = std::max<std::int64_t>(first.x, 0);
    for (std::int64_t y = std::max<std::int64_t>(first.y, 0); y < std::min(end.y, size_.y); ++y) {
      fillBits(mask_ + (y - first.y) * frame_.rowBytes, left - first.x,
               std::min(end.x, size_.x) - left, true);
    }
    if (pass_.plan.interleaves) {
      std::memcpy(spareRow_, mask_, frame_.rowBytes);
      pass_.routines.interleave(spareRow_, mask_, frame_.rowBytes);
    }
  }

  void slide(std::int64_t front) {
    const std::int64_t oldest = front - depth_ - 1;
    for (int plane = 0; plane < windowPlanes(pass_.states); ++plane) {
      std::memmove(at(plane, firstSlice_) - frame_.flankBytes,
                   at(plane, oldest) - frame_.flankBytes,
                   (front - oldest) * frame_.sliceBytes + frame_.flankBytes);
    }
    firstSlice_ = oldest;
  }

  void copyIn(std::int64_t first, std::int64_t end) {
    for (int plane = 0; plane < pass_.from.planes(); ++plane) {
      for (std::int64_t slice = first; slice < end; ++slice) {
        std::uint8_t* const to = at(decays() ? firstStatePlane + plane : 0, slice);
        gatherer_.copySlice(plane, slice, pass_.plan.interleaves ? spareRow_ : to);
        if (pass_.plan.interleaves) {
          pass_.routines.interleave(spareRow_, to, frame_.rowBytes);
        }
      }
    }
    if (decays()) {
      findAlive(first, end);
    }
    stitch(0, first, end);
  }

  void findAlive(std::int64_t first, std::int64_t end) {
    const std::int64_t bytes = (end - first) * frame_.sliceBytes;
    std::uint8_t* alive = at(0, first);
    std::memcpy(alive, at(firstStatePlane, first), bytes);
    for (int plane = 1; plane < pass_.from.planes(); ++plane) {
      const std::uint8_t* dying = at(firstStatePlane + plane, first);
      for (std::int64_t i = 0; i < bytes; ++i) {
        alive[i] &= ~dying[i];
      }
    }
  }

  /// It must write nothing but its own slices. The next one holds an earlier generation that is
  /// still needed, and so does the flank before it.
  void step(int generation, std::int64_t first, std::int64_t end) {
    if (first >= end) {
      return;
    }
    const int plane = generation % 2;
    // The rows of a 3D slice's margin are left out as they are spoilt.
    const std::int64_t spoilt = dimensions_ == 3 ? generation * frame_.rowBytes : 0;
    const std::int64_t skipped = spoilt / pass_.work.vectorBytes * pass_.work.vectorBytes;
    const auto& [program, steps] =
        pass_.phases[(pass_.generation + generation - 1) % pass_.phases.size()];
    const kernel::StepFunction stepSlab =
        pass_.plan.interleaves ? steps.interleavedSlab : steps.slab;
    stepSlab(program, {at(1 - plane, first) + skipped, at(plane, first) + skipped,
                       static_cast<std::ptrdiff_t>(frame_.rowBytes),
                       static_cast<std::ptrdiff_t>(frame_.sliceBytes),
                       static_cast<std::ptrdiff_t>(end - first),
                       static_cast<std::ptrdiff_t>(frame_.steppedBytes - 2 * skipped),
                       (frame_.box.first.z + first) % 2 != 0});
    if (disturber_) {
      disturb(generation, first, end);
    }
    if (masked_) {
      killOutside(plane, first, end);
    }
    if (decays()) {
      pass_.routines.decay({at(plane, first), at(firstStatePlane, first),
                            static_cast<std::ptrdiff_t>(layout_.planeBytes),
                            static_cast<std::ptrdiff_t>(frame_.sliceBytes),
                            static_cast<std::ptrdiff_t>(end - first),
                            static_cast<std::ptrdiff_t>(frame_.steppedBytes),
                            static_cast<unsigned>(pass_.states - 1)});
    }
    stitch(plane, first, end);
  }

  /// A margin along x gets no noise. Its one cell that matters is copied from the other side.
  void disturb(int generation, std::int64_t first, std::int64_t end) {
    const int plane = generation % 2;
    const std::int64_t margin = frame_.margin.x;
    for (std::int64_t slice = first, rows = 0; slice < end; slice += rows) {
      const std::int64_t row = floorMod(frame_.box.first.z + slice, size_.z);
      rows = std::min(end - slice, size_.z - row);
      disturber_->disturbRows(pass_.generation + generation - 1, row, rows, frame_.sliceBytes,
                              at(1 - plane, slice) + margin / 8, at(plane, slice) + margin / 8);
    }
    for (std::int64_t slice = first; !frame_.stitched && slice < end; ++slice) {
      std::uint8_t* const cells = at(plane, slice);
      putInByte(cells, margin - 1, bitAt(cells, margin + size_.x - 1) ? 1 : 0, 1);
      putInByte(cells, margin + size_.x, bitAt(cells, margin) ? 1 : 0, 1);
    }
  }

  void stitch(int plane, std::int64_t first, std::int64_t end) const {
    const bool wraps = pass_.grid.edges() == Edges::Wrap;
    if (pass_.plan.interleaves) {
      pass_.routines.flank({at(plane, first), static_cast<std::ptrdiff_t>(frame_.rowBytes),
                            static_cast<std::ptrdiff_t>(frame_.sliceBytes),
                            static_cast<std::ptrdiff_t>(end - first), wraps});
      return;
    }
    if (!frame_.stitched) {
      return;
    }
    const std::uint64_t joined = wraps ? ~std::uint64_t{0} : 0;
    const std::int64_t length = frame_.rowBytes;
    const std::int64_t stride = frame_.sliceBytes;
    for (std::uint8_t *row = at(plane, first), *last = at(plane, end); row < last; row += stride) {
      storeWord(loadWord(row + length - wordBytes) & joined, row - wordBytes);
      storeWord(loadWord(row) & joined, row + length);
    }
  }

  void killOutside(int plane, std::int64_t first, std::int64_t end) {
    if (!frame_.stitched) {
      pass_.routines.maskSlices(at(plane, first), mask_, frame_.sliceBytes, end - first,
                                frame_.steppedBytes);
    }
    for (const std::int64_t outside : {std::int64_t{-1}, size_.z}) {
      // Only the slice next to the edge can reach the grid.
      if (const std::int64_t slice = outside - frame_.box.first.z; slice >= first && slice < end) {
        std::memset(at(plane, slice), 0, frame_.steppedBytes);
      }
    }
  }

  void copyOut(std::int64_t first, std::int64_t end) {
    const std::int64_t bytes = ceilDiv(block_.size.x, 8);
    const auto lastByteMask = static_cast<std::uint8_t>(0xff >> (bytes * 8 - block_.size.x));
    const std::int64_t fromBytes = frame_.rowBytes;
    const std::int64_t toBytes = pass_.to.rowBytes();
    const std::int64_t rows = block_.size.y;
    for (int plane = 0; plane < pass_.to.planes(); ++plane) {
      for (std::int64_t slice = first; slice < end; ++slice) {
        std::uint8_t* from = at(decays() ? firstStatePlane + plane : depth_ % 2, slice);
        if (pass_.plan.interleaves) {
          pass_.routines.interleave(from, spareRow_, fromBytes);
          from = spareRow_;
        }
        from += frame_.margin.y * fromBytes + frame_.margin.x / 8;
        const std::int64_t z = frame_.box.first.z + slice;
        std::uint8_t* to =
            pass_.to.row(plane, z * size_.y + block_.first.y, 0) + block_.first.x / 8;
        // Apart from the copying, whose wide loads would wait for each byte's store.
        for (std::int64_t row = 0; lastByteMask != 0xff && row < rows; ++row) {
          from[row * fromBytes + bytes - 1] &= lastByteMask;
        }
        for (std::int64_t row = 0; row < rows; ++row, from += fromBytes, to += toBytes) {
          if (pass_.activity != nullptr) {
            pass_.activity->compare({block_.first.x, block_.first.y + row, z}, to, from, bytes);
          }
          copyRow(to, from, bytes);
        }
      }
    }
  }

  const Pass& pass_;
  Box block_;
  int dimensions_;
  int depth_;
  Point size_;
  Frame frame_;
  WindowLayout layout_;
  Gatherer gatherer_;
  std::uint8_t* mask_;
  /// Holds a row in its usual layout, on its way in or out.
  std::uint8_t* spareRow_;
  std::uint8_t* planes_;
  bool masked_;
  std::optional<Disturber> disturber_;
  /// The frame's slice that lies at the start of the window.
  std::int64_t firstSlice_ = 0;
};

} // namespace

int windowPlanes(int states) { return states == 2 ? 2 : 2 + planesFor(states); }

std::size_t windowBytes(const Workload& work, const Plan& plan) {
  const WindowLayout layout(Frame({{}, plan.blockSize}, plan, work), plan);
  return layout.firstPlane + work.windowPlanes * layout.planeBytes;
}

void advanceBlock(const Pass& pass, const Box& block, const Buffer& window,
                  StealableBlock& stealable, const std::function<void()>& meanwhile) {
  stealable.start(block);
  Wavefront(pass, block, window).run(stealable, meanwhile);
}

} // namespace petri
