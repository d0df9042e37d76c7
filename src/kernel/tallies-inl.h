// The routines of tallies.h. But for the running sum, they are plain loops that the compiler
// vectorises for each instruction set.

#if defined(PETRI_KERNEL_TALLIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_TALLIES_INL_H
#undef PETRI_KERNEL_TALLIES_INL_H
#else
#define PETRI_KERNEL_TALLIES_INL_H
#endif

#include "kernel/gates-inl.h"
#include "kernel/tallies.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

template <class Sum> struct TallyRoutines {
  using Outcomes = typename Tallies<Sum>::Outcomes;

  static void runAlong(const std::uint8_t* cells, Sum* sums, std::ptrdiff_t count) noexcept {
#if HWY_TARGET == HWY_SCALAR
    Sum total = 0;
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      sums[x] = total += cells[x] == 1 ? 1 : 0;
    }
#else
    // Sixteen cells are summed as bytes, and widened only to take the total so far.
    const hn::FixedTag<std::uint8_t, 16> bytes;
    const hn::CappedTag<Sum, 16> wide;
    const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
    const auto one = hn::Set(bytes, 1);
    Sum total = 0;
    for (std::ptrdiff_t x = 0; x < count; x += 16) {
      auto run = hn::IfThenElseZero(hn::LoadU(bytes, cells + x) == one, one);
      run = run + hn::ShiftLeftBytes<1>(bytes, run);
      run = run + hn::ShiftLeftBytes<2>(bytes, run);
      run = run + hn::ShiftLeftBytes<4>(bytes, run);
      run = run + hn::ShiftLeftBytes<8>(bytes, run);
      alignas(16) std::array<std::uint8_t, 16> partial;
      hn::Store(run, bytes, partial.data());
      for (std::size_t lane = 0; lane < 16; lane += hn::MaxLanes(wide)) {
        hn::StoreU(hn::PromoteTo(wide, hn::Load(narrow, &partial[lane])) + hn::Set(wide, total),
                   wide, sums + x + lane);
      }
      total += partial[15];
    }
#endif
  }

  static void add(const Sum* a, const Sum* b, Sum* to, std::ptrdiff_t count) noexcept {
    const hn::ScalableTag<Sum> sums;
    for (std::ptrdiff_t x = 0; x < count; x += hn::MaxLanes(sums)) {
      hn::StoreU(hn::LoadU(sums, a + x) + hn::LoadU(sums, b + x), sums, to + x);
    }
  }

  static void gather(std::span<const Sum* const> taps, Sum* counts, std::ptrdiff_t count) {
    const hn::ScalableTag<Sum> sums;
    for (std::size_t tap = 0; tap < taps.size(); tap += 4) {
      const std::array rows{taps[tap], taps[tap + 1], taps[tap + 2], taps[tap + 3]};
      for (std::ptrdiff_t x = 0; x < count; x += hn::MaxLanes(sums)) {
        const auto part = hn::LoadU(sums, rows[0] + x) - hn::LoadU(sums, rows[1] + x) +
                          hn::LoadU(sums, rows[2] + x) - hn::LoadU(sums, rows[3] + x);
        hn::StoreU(tap == 0 ? part : part + hn::LoadU(sums, counts + x), sums, counts + x);
      }
    }
  }

  static void decide(std::span<const Sum* const> taps, const Outcomes& outcomes,
                     Sum* HWY_RESTRICT counts, const std::uint8_t* HWY_RESTRICT from,
                     std::uint8_t* HWY_RESTRICT to, std::ptrdiff_t count) noexcept {
    gather(taps, counts, count);
    // Both lists are equally long. Each turn gives life to more cells.
    for (std::size_t turn = 0; turn < outcomes.birth.size(); ++turn) {
      const auto birth = outcomes.birth[turn];
      const auto survival = outcomes.survival[turn];
      const std::uint8_t kept = turn == 0 ? 0 : 1;
      for (std::ptrdiff_t x = 0; x < count; ++x) {
        const std::uint8_t isBorn = static_cast<Sum>(counts[x] - birth.least) <= birth.span;
        const std::uint8_t survives = static_cast<Sum>(counts[x] - survival.least) <= survival.span;
        to[x] = (to[x] & kept) | (isBorn & static_cast<std::uint8_t>(from[x] == 0)) |
                (survives & static_cast<std::uint8_t>(from[x] == 1));
      }
    }
    const std::uint8_t last = outcomes.lastState;
    for (std::ptrdiff_t x = 0; x < (last > 1 ? count : 0); ++x) {
      const std::uint8_t later =
          static_cast<std::uint8_t>(from[x] - 1) < last - 1 ? from[x] + 1 : 0;
      to[x] = to[x] != 0 ? 1 : later;
    }
  }

  static constexpr Tallies<Sum> all{runAlong, add, decide};
};

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
