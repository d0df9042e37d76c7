#pragma once

#include <cstddef>
#include <cstdint>

namespace petri {

/// Asks that a large block come in huge pages, which spares page faults and address lookups.
void preferHugePages(void* block, std::size_t bytes);

/// Zeroed memory that starts on a cache line. Pages of a large one cost nothing until written.
class Buffer {
public:
  Buffer() = default;
  /// Throws Error if the system refuses.
  explicit Buffer(std::size_t bytes);
  Buffer(Buffer&& other) noexcept;
  Buffer& operator=(Buffer&& other) noexcept;
  ~Buffer();

  std::uint8_t* data() const { return data_; }
  std::size_t size() const { return size_; }

private:
  void* block_ = nullptr;
  std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

} // namespace petri
