#include "base/budget.h"

#include <algorithm>

namespace petri {

void MemoryBudget::reserveFor(std::uint64_t toSave) {
  if (reserved_ < toSave) {
    const std::uint64_t bytes = toSave + toSave / 4; // So that it is seldom made again.
    releaseReserve();
    reserve_.reset(new char[bytes]);
    reserved_ = bytes;
  }
  toSave_ = std::max(toSave_, toSave);
}

void Claim::enlarge(std::uint64_t bytes, [[maybe_unused]] std::uint64_t toSave) {
  // In WebAssembly there is no such thing as untouched memory, and the limit is set below the most
  // that there can be.
#ifndef __EMSCRIPTEN__
  // Small universes are often made by the thousand, and do not exhaust a system.
  constexpr std::uint64_t smallBytes = 256 << 10;
  constexpr std::uint64_t writersBytes = 3 << 19;
  if (bytes > smallBytes) {
    budget_->reserveFor(writersBytes + toSave);
  }
#endif
  budget_->claimed_ += bytes - bytes_;
  bytes_ = bytes;
}

} // namespace petri
