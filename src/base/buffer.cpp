#include "base/buffer.h"

#include <cstdlib>
#include <memory>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "base/text.h"
#include "petri/error.h"

namespace petri {

void preferHugePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  // Whole pages round the block, so that it stays one mapping which realloc can move.
  const std::size_t before = reinterpret_cast<std::uintptr_t>(block) % 4096;
  if (bytes >= 2 << 20) {
    madvise(static_cast<char*>(block) - before, before + bytes, MADV_HUGEPAGE);
  }
#endif
}

Buffer::Buffer(std::size_t bytes) : size_(bytes) {
  constexpr std::size_t hugePage = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= hugePage ? hugePage : 64;
  std::size_t room = bytes + alignment;
  block_ = std::calloc(room, 1);
  if (block_ == nullptr) {
    throw Error(Subject::Size, "the system has no room for another " +
                                   bytesText(static_cast<double>(bytes)) + " of cells");
  }
  void* start = block_;
  data_ = static_cast<std::uint8_t*>(std::align(alignment, bytes, start, room));
  preferHugePages(data_, bytes / hugePage * hugePage);
}

Buffer::Buffer(Buffer&& other) noexcept { *this = std::move(other); }

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  std::swap(block_, other.block_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Buffer::~Buffer() { std::free(block_); }

} // namespace petri
