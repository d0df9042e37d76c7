// The routines of tallies.h. Those that mix bytes with sums are plain loops, which the compiler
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

  static void runAlong(const std::uint8_t* cells, const Sum* above, Sum* sums,
                       std::ptrdiff_t count) noexcept {
    Sum total = 0;
#if HWY_TARGET == HWY_SCALAR
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      total += cells[x] == 1 ? 1 : 0;
      sums[x] = above[x] + total;
    }
#else
    // A vector's cells are summed as bytes, and widened only to take the total so far.
    const hn::CappedTag<std::uint8_t, 32> bytes;
    constexpr std::size_t lanes = hn::MaxLanes(bytes);
    const hn::CappedTag<Sum, lanes> wide;
    const auto one = hn::Set(bytes, 1);
    const auto last = hn::Set(bytes, 15);
    auto carried = hn::Zero(bytes);
    for (std::ptrdiff_t x = 0; x < count; x += lanes) {
      auto run = hn::IfThenElseZero(hn::LoadU(bytes, cells + x) == one, one);
      run = run + hn::ShiftLeftBytes<1>(bytes, run);
      run = run + hn::ShiftLeftBytes<2>(bytes, run);
      run = run + hn::ShiftLeftBytes<4>(bytes, run);
      run = run + hn::ShiftLeftBytes<8>(bytes, run);
      // Those shifts stay within blocks of 16.
      auto whole = hn::TableLookupBytes(run, last);
      if constexpr (lanes == 32) {
        run = run + hn::ConcatLowerLower(bytes, whole, hn::Zero(bytes));
        whole = whole + hn::ConcatLowerUpper(bytes, whole, whole);
      }
      if constexpr (sizeof(Sum) == 1) {
        hn::StoreU(run + carried + hn::LoadU(bytes, above + x), bytes, sums + x);
        carried = carried + whole;
      } else {
        const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
        alignas(32) std::array<std::uint8_t, lanes> partial;
        hn::Store(run, bytes, partial.data());
        for (std::size_t lane = 0; lane < lanes; lane += hn::MaxLanes(wide)) {
          hn::StoreU(hn::PromoteTo(wide, hn::Load(narrow, &partial[lane])) + hn::Set(wide, total) +
                         hn::LoadU(wide, above + x + lane),
                     wide, sums + x + lane);
        }
        total += hn::GetLane(whole);
      }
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

  /// Gives life to cells by one range of each list. `countAt` gives a cell's count.
  template <bool isFirst, class CountAt>
  static HWY_INLINE void judge(const Outcomes& outcomes, std::size_t turn, CountAt countAt,
                               const std::uint8_t* HWY_RESTRICT from, std::uint8_t* HWY_RESTRICT to,
                               std::ptrdiff_t count) {
    const auto birth = outcomes.birth[turn];
    const auto survival = outcomes.survival[turn];
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      const Sum within = countAt(x);
      const std::uint8_t isBorn = static_cast<Sum>(within - birth.least) <= birth.span;
      const std::uint8_t survives = static_cast<Sum>(within - survival.least) <= survival.span;
      to[x] = (isFirst ? 0 : to[x]) | (isBorn & static_cast<std::uint8_t>(from[x] == 0)) |
              (survives & static_cast<std::uint8_t>(from[x] == 1));
    }
  }

  static void decide(std::span<const Sum* const> taps, const Outcomes& outcomes, Sum* counts,
                     const std::uint8_t* HWY_RESTRICT from, std::uint8_t* HWY_RESTRICT to,
                     std::ptrdiff_t count) noexcept {
    // Both lists are equally long.
    if (taps.size() == 4 && outcomes.birth.size() == 1) {
      const auto direct = [a = taps[0], b = taps[1], c = taps[2], d = taps[3]](std::ptrdiff_t x)
                              HWY_ATTR { return static_cast<Sum>(a[x] - b[x] + c[x] - d[x]); };
      judge<true>(outcomes, 0, direct, from, to, count);
    } else {
      const auto gathered = [counts](std::ptrdiff_t x) HWY_ATTR { return counts[x]; };
      gather(taps, counts, count);
      judge<true>(outcomes, 0, gathered, from, to, count);
      for (std::size_t turn = 1; turn < outcomes.birth.size(); ++turn) {
        judge<false>(outcomes, turn, gathered, from, to, count);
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
