// Prints the cells a second that Life would reach if this core did nothing but its logic gates, at
// the widest vector and in registers.

#include <chrono>
#include <iostream>

#include "kernel/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "limit.cpp"
#include <hwy/foreach_target.h>

#include "kernel/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

/// One gate, which the compiler can neither drop nor merge with another.
HWY_INLINE void applyGate(Bits& bits, Bits other, [[maybe_unused]] Bits third) {
#if PETRI_TERNARY_LOGIC
  bits = gate<0x96>(bits, other, third);
#else
  bits = bits ^ other;
#endif
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  asm volatile("" : "+g"(bits.raw));
#elif HWY_ARCH_X86
  asm volatile("" : "+v"(bits.raw));
#else
  asm volatile("" : "+w"(bits.raw));
#endif
}

template <class... Chains> double gatesPerSecond(Chains... chains) {
  constexpr int rounds = 5'000'000;
  const auto start = std::chrono::steady_clock::now();
  const Bits other = splat(start.time_since_epoch().count());
  const Bits third = other + other;
  for (int round = 0; round < rounds; ++round) {
    (applyGate(chains, other, third), ...);
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return 1.0 * rounds * sizeof...(chains) / taken.count();
}

double limit() {
  constexpr int gatesPerWord = PETRI_TERNARY_LOGIC != 0 ? 8 : 17;
  const Bits one = splat(1);
  // Twelve independent chains hide every gate's latency and still fit in 16 registers.
  const double rate = gatesPerSecond(one, one, one, one, one, one, one, one, one, one, one, one);
  return rate * vectorBytes * 8 / gatesPerWord;
}

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::kernel {
HWY_EXPORT(limit);
double bestLimit() { return HWY_DYNAMIC_DISPATCH(limit)(); }
} // namespace petri::kernel

int main() { std::cout << petri::kernel::bestLimit() << '\n'; }
#endif
