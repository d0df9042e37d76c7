// `new` is replaced, and the linker sends the library's calls of calloc and realloc here.

#include "failing.h"

#include <atomic>
#include <cstdlib>
#include <new>

namespace petri {
namespace {

std::atomic<bool> isArmed = false;
std::atomic<bool> isPersistent = false;
std::atomic<std::int64_t> left = 0;

bool mustFail() {
  if (!isArmed) {
    return false;
  }
  const std::int64_t before = left--;
  return before == 0 || (before < 0 && isPersistent);
}

} // namespace

FailingAllocation::FailingAllocation(std::int64_t n, bool persists) {
  left = n;
  isPersistent = persists;
  isArmed = true;
}

FailingAllocation::~FailingAllocation() { isArmed = false; }

bool FailingAllocation::hasFailed() { return left < 0; }

} // namespace petri

// NOLINTBEGIN(*-reserved-identifier, *-identifier-naming, *-no-malloc)
extern "C" {

void* __real_calloc(std::size_t count, std::size_t size);
void* __real_realloc(void* block, std::size_t size);

void* __wrap_calloc(std::size_t count, std::size_t size) {
  return petri::mustFail() ? nullptr : __real_calloc(count, size);
}

void* __wrap_realloc(void* block, std::size_t size) {
  return petri::mustFail() ? nullptr : __real_realloc(block, size);
}
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return petri::mustFail() ? nullptr : std::malloc(size > 0 ? size : 1);
}

void* operator new(std::size_t size) {
  void* block = operator new(size, std::nothrow);
  return block != nullptr ? block : throw std::bad_alloc();
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  void* block = nullptr;
  if (petri::mustFail() || posix_memalign(&block, static_cast<std::size_t>(alignment), size) != 0) {
    throw std::bad_alloc();
  }
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(block);
}
// NOLINTEND(*-reserved-identifier, *-identifier-naming, *-no-malloc)
