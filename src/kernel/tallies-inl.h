// The routines of tallies.h. Those that mix bytes with sums are plain loops, which the compiler
// vectorises for each instruction set.

#if defined(PETRI_KERNEL_TALLIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNEL_TALLIES_INL_H
#undef PETRI_KERNEL_TALLIES_INL_H
#else
#define PETRI_KERNEL_TALLIES_INL_H
#endif

#include <algorithm>
#include <numeric>

#include "kernel/gates-inl.h"
#include "kernel/tallies.h"

HWY_BEFORE_NAMESPACE();
namespace petri::kernel::HWY_NAMESPACE {

/// By byte shuffles, each of which looks in 16 entries.
inline void lookUp(std::span<const std::uint8_t> table, const std::uint8_t* from, std::uint8_t* to,
                   std::ptrdiff_t count) noexcept {
  std::ptrdiff_t done = 0;
#if HWY_TARGET != HWY_SCALAR
  HWY_ALIGN std::array<std::uint8_t, 256 + 16> entries;
  std::fill_n(std::copy(table.begin(), table.end(), entries.begin()), 16, 0);
  for (; done + vectorBytes <= count; done += vectorBytes) {
    const Bytes index = hn::LoadU(Octets(), from + done);
    const Bytes low = index & hn::Set(Octets(), 15);
    Bytes high = index ^ low;
    Bytes found = hn::Zero(Octets());
    for (std::size_t first = 0; first < table.size(); first += 16) {
      const Bytes some = hn::TableLookupBytes(hn::LoadDup128(Octets(), &entries[first]), low);
      found = found | hn::IfThenElseZero(high == hn::Zero(Octets()), some);
      high = high - hn::Set(Octets(), 16);
    }
    hn::StoreU(found, Octets(), to + done);
  }
#endif
  for (; done < count; ++done) {
    to[done] = table[from[done]];
  }
}

template <class Sum> struct TallyRoutines {
  using Outcomes = typename SumRoutines<Sum>::Outcomes;
  using Term = typename SumRoutines<Sum>::Term;

  using Cells = const std::uint8_t* HWY_RESTRICT;

  static void slide(Sum* HWY_RESTRICT sums, Cells gained, Cells lost,
                    std::ptrdiff_t count) noexcept {
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      sums[x] += static_cast<std::int8_t>(isAlive(gained[x]) - isAlive(lost[x]));
    }
  }

  static void widen(Cells bytes, bool ifAlive, Sum* HWY_RESTRICT sums,
                    std::ptrdiff_t count) noexcept {
    if (!ifAlive) {
      std::copy_n(bytes, count, sums);
      return;
    }
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      sums[x] = isAlive(bytes[x]);
    }
  }

  static HWY_INLINE std::uint8_t isAlive(std::uint8_t state) { return state == 1; }

  static void prefixSum(const Sum* terms, Sum* sums, std::ptrdiff_t count) noexcept {
#if HWY_TARGET == HWY_SCALAR
    std::partial_sum(terms, terms + count, sums);
#else
    const hn::CappedTag<Sum, 32 / sizeof(Sum)> tag;
    const hn::Repartition<std::uint8_t, decltype(tag)> bytes;
    constexpr auto lastLane = static_cast<Sum>(0x0f0e0d0cU >> (32 - 8 * sizeof(Sum)));
    const auto last = hn::BitCast(bytes, hn::Set(tag, lastLane));
    auto carried = hn::Zero(tag);
    for (std::ptrdiff_t x = 0; x < count; x += hn::MaxLanes(tag)) {
      auto run = hn::LoadU(tag, terms + x);
      if constexpr (sizeof(Sum) == 1) {
        run = run + hn::ShiftLeftBytes<1>(tag, run);
      }
      if constexpr (sizeof(Sum) <= 2) {
        run = run + hn::ShiftLeftBytes<2>(tag, run);
      }
      run = run + hn::ShiftLeftBytes<4>(tag, run);
      run = run + hn::ShiftLeftBytes<8>(tag, run);
      // Those shifts stay within blocks of 16 bytes.
      auto whole = hn::BitCast(tag, hn::TableLookupBytes(hn::BitCast(bytes, run), last));
      if constexpr (hn::MaxLanes(bytes) == 32) {
        run = run + hn::ConcatLowerLower(tag, whole, hn::Zero(tag));
        whole = whole + hn::ConcatLowerUpper(tag, whole, whole);
      }
      hn::StoreU(run + carried, tag, sums + x);
      carried = carried + whole;
    }
#endif
  }

  template <class Vector> static HWY_INLINE Vector times(Vector values, Sum factor) {
    const hn::ScalableTag<Sum> sums;
    if constexpr (sizeof(Sum) > 1) {
      return hn::Mul(values, hn::Set(sums, factor));
    } else {
      // Bytes have no multiplication, so this doubles and adds.
      auto product = hn::Zero(sums);
      for (unsigned rest = factor; rest != 0; rest /= 2, values = values + values) {
        product = rest % 2 != 0 ? product + values : product;
      }
      return product;
    }
  }

  static void gather(std::span<const Term> terms, Sum* counts, std::ptrdiff_t count) noexcept {
    const hn::ScalableTag<Sum> sums;
    for (std::size_t term = 0; term < terms.size(); ++term) {
      const auto [rows, factor] = terms[term];
      for (std::ptrdiff_t x = 0; x < count; x += hn::MaxLanes(sums)) {
        auto part = hn::LoadU(sums, rows[0] + x) - hn::LoadU(sums, rows[1] + x) +
                    hn::LoadU(sums, rows[2] + x) - hn::LoadU(sums, rows[3] + x);
        part = factor == 1 ? part : times(part, factor);
        hn::StoreU(term == 0 ? part : part + hn::LoadU(sums, counts + x), sums, counts + x);
      }
    }
  }

  /// Gives life to cells by one range of each list.
  template <bool isFirst>
  static HWY_INLINE void judge(const Outcomes& outcomes, std::size_t turn, const Sum* upper,
                               const Sum* lower, Cells from, std::uint8_t* HWY_RESTRICT to,
                               std::ptrdiff_t count) {
    const auto birth = outcomes.birth[turn];
    const auto survival = outcomes.survival[turn];
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      const Sum within = upper[x] - lower[x];
      const std::uint8_t isBorn = static_cast<Sum>(within - birth.min) <= birth.span;
      const std::uint8_t survives = static_cast<Sum>(within - survival.min) <= survival.span;
      to[x] = (isFirst ? 0 : to[x]) | (isBorn & static_cast<std::uint8_t>(from[x] == 0)) |
              (survives & static_cast<std::uint8_t>(from[x] == 1));
    }
  }

  static void decide(const Sum* upper, const Sum* lower, const Outcomes& outcomes, Cells from,
                     std::uint8_t* HWY_RESTRICT to, std::ptrdiff_t count) noexcept {
    judge<true>(outcomes, 0, upper, lower, from, to, count);
    // Both lists are equally long.
    for (std::size_t turn = 1; turn < outcomes.birth.size(); ++turn) {
      judge<false>(outcomes, turn, upper, lower, from, to, count);
    }
    const std::uint8_t last = outcomes.lastState;
    for (std::ptrdiff_t x = 0; x < (last > 1 ? count : 0); ++x) {
      const std::uint8_t later =
          static_cast<std::uint8_t>(from[x] - 1) < last - 1 ? from[x] + 1 : 0;
      to[x] = to[x] != 0 ? 1 : later;
    }
  }

  static constexpr SumRoutines<Sum> all{slide, widen, prefixSum, gather, decide};
};

} // namespace petri::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
