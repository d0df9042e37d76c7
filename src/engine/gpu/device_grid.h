#pragma once

#include "engine/dense/bit_grid.h"
#include "engine/gpu/device.h"

namespace petri::gpu {

/// A grid on a device. After any call has thrown, its cells are lost.
class DeviceGrid {
public:
  /// Compiles the rule and takes the memory, but has no cells yet.
  DeviceGrid(const Offer& offer, const Rule& rule, const Grid& grid, const Layout& layout);

  void upload(const BitGrid& cells);
  void download(BitGrid& cells);
  /// Returns when they are done.
  void advance(std::int64_t generations);
  int depth() const { return layout_.depth; }

  struct Survey {
    std::uint64_t population;
    /// Counted from the grid's first cell.
    std::optional<Box> occupied;
  };
  Survey survey();

private:
  struct Kernel {
    Device::Handle handle;
    Shape shape;
    std::uint64_t groups;
  };

  Kernel prepare(const char* name, int depth);
  void launch(const Kernel& kernel, Device::Handle from, Device::Handle to);

  Layout layout_;
  Shape shape_;
  std::unique_ptr<Device> device_;
  Device::Handle current_;
  Device::Handle spare_;
  Kernel leap_;
  Kernel creep_;
  Kernel deal_;
  Kernel gather_;
  Kernel survey_;
};

} // namespace petri::gpu
