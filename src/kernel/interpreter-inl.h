// Runs a rule's own formula, without compiling it. Each instruction works on a dozen vectors, whose
// accumulators stay in registers, so choosing it costs less than doing it.

#if defined(PETRI_KERNEL_INTERPRETER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_INTERPRETER_INL_H
#undef PETRI_KERNEL_INTERPRETER_INL_H
#else
#define PETRI_KERNEL_INTERPRETER_INL_H
#endif

#include "kernel/gates-inl.h"
#include "kernel/kernel.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

class Interpreter {
public:
  /// Sets the inputs for one of up to `maxSolidSlices` vectors.
  template <std::size_t bits>
  HWY_INLINE void give(std::ptrdiff_t place, Bits alive, const Number<bits>& count) {
    memory_[place] = alive;
    HWY_UNROLL(5)
    for (std::size_t bit = 0; bit < bits; ++bit) {
      memory_[(bit + 1) * maxSolidSlices + place] = count[bit];
    }
  }

  /// Writes the results for the first `count` places.
  HWY_NOINLINE void run(const Formula& formula, std::uint8_t* to, std::ptrdiff_t stride,
                        std::ptrdiff_t count) {
    for (std::ptrdiff_t first = 0; first < count; first += formulaBatch) {
      runBatch(formula, &memory_[first], to + first * stride, stride, count - first,
               std::make_index_sequence<formulaBatch>());
    }
  }

private:
  template <std::size_t... i>
  static HWY_INLINE void runBatch(const Formula& formula, Bits* memory, std::uint8_t* to,
                                  std::ptrdiff_t stride, std::ptrdiff_t count,
                                  std::index_sequence<i...> /*places*/) {
    const Bits* const loaded =
        memory + std::size_t{formula.instructions()[0].operand} * maxSolidSlices;
    finishBatch(formula, memory, to, stride, count, loaded[i]...);
  }

  /// The accumulators are separate variables, since g++ would keep an array of them in memory.
  template <class... Values>
  static HWY_INLINE void finishBatch(const Formula& formula, Bits* memory, std::uint8_t* to,
                                     std::ptrdiff_t stride, std::ptrdiff_t count,
                                     Values... values) {
    for (const auto& [gate, operand] : formula.instructions().subspan(1)) {
      Bits* at = memory + std::size_t{operand} * maxSolidSlices;
      switch (gate) {
      case Formula::Gate::Load:
        ((values = *at++), ...);
        continue;
      case Formula::Gate::Store:
        ((*at++ = values), ...);
        continue;
      case Formula::Gate::And:
        ((values = values & *at++), ...);
        continue;
      case Formula::Gate::AndNot:
        ((values = without(values, *at++)), ...);
        continue;
      case Formula::Gate::NotAnd:
        ((values = without(*at++, values)), ...);
        continue;
      case Formula::Gate::Or:
        ((values = values | *at++), ...);
        continue;
      case Formula::Gate::Xor:
        ((values = values ^ *at++), ...);
        continue;
      case Formula::Gate::Not:
        ((values = hn::Not(values)), ...);
        continue;
      }
      __builtin_unreachable();
    }
    if (count >= formulaBatch) {
      ((store(values, to), to += stride), ...);
    } else {
      (void)((store(values, to), to += stride, --count > 0) && ...);
    }
  }

  std::array<Bits, std::size_t{Formula::memorySize} * maxSolidSlices> memory_;
};

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
