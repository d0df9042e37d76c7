#include "engine/dense/disturber.h"

namespace petri {

Disturber::Disturber(const Chances& chances, const kernel::Routines& routines,
                     std::int64_t rowBytes)
    : routines_(routines), rowBytes_(rowBytes),
      rowsAtOnce_(std::max<std::int64_t>(2048 / rowBytes, 1)),
      waits_(chances.waits, rowsAtOnce_ * rowBytes), flips_(chances.flips, rowsAtOnce_ * rowBytes) {
}

void Disturber::disturbRows(std::int64_t generation, std::int64_t firstRow, std::int64_t rows,
                            std::int64_t stride, const std::uint8_t* before,
                            std::uint8_t* cells) noexcept {
  for (std::int64_t done = 0, count = 0; done < rows; done += count) {
    // Batches start at multiples of their size, and so seldom straddle the masks' chunks.
    count = std::min(rowsAtOnce_ - (done == 0 ? firstRow % rowsAtOnce_ : 0), rows - done);
    const std::int64_t first = (firstRow + done) * rowBytes_;
    routines_.disturb({cells + done * stride, before + done * stride,
                       waits_.read(generation, first, count * rowBytes_),
                       flips_.read(generation, first, count * rowBytes_),
                       static_cast<std::ptrdiff_t>(rowBytes_), static_cast<std::ptrdiff_t>(stride),
                       static_cast<std::ptrdiff_t>(count)});
  }
}

void Disturber::disturbGrid(std::int64_t generation, std::int64_t firstRow, std::int64_t rows,
                            const BitGrid& before, BitGrid& cells) noexcept {
  constexpr std::int64_t pieceBytes = 256;
  const int planes = cells.planes();
  for (std::int64_t row = firstRow; row < firstRow + rows; row += rowsAtOnce_) {
    const std::int64_t bytes = std::min(rowsAtOnce_, firstRow + rows - row) * rowBytes_;
    const std::uint8_t* const waits = waits_.read(generation, row * rowBytes_, bytes);
    const std::uint8_t* const flips = flips_.read(generation, row * rowBytes_, bytes);
    // These loops write no byte of another thread's rows, and the compiler vectorises them.
    for (std::int64_t first = 0; first < bytes; first += pieceBytes) {
      const std::int64_t length = std::min(pieceBytes, bytes - first);
      std::array<std::uint8_t, pieceBytes> occupied{};
      for (int plane = planes - 1; plane >= 0; --plane) {
        std::uint8_t* const now = cells.row(plane, row, 0) + first;
        const std::uint8_t* const old = before.row(plane, row, 0) + first;
        for (std::int64_t at = 0; waits != nullptr && at < length; ++at) {
          now[at] ^= (now[at] ^ old[at]) & waits[first + at];
        }
        const std::uint8_t isLowest = plane == 0 ? 0xff : 0;
        for (std::int64_t at = 0; flips != nullptr && at < length; ++at) {
          occupied[at] |= now[at];
          now[at] ^= (now[at] ^ (~occupied[at] & isLowest)) & flips[first + at];
        }
      }
    }
  }
  const auto padding = static_cast<int>(8 * rowBytes_ - cells.size().x);
  for (std::int64_t row = firstRow; padding > 0 && row < firstRow + rows; ++row) {
    cells.row(0, row, 0)[rowBytes_ - 1] &= 0xff >> padding;
  }
}

} // namespace petri
